# What cron would run: the wiki's job queue, a report, and a backup whose account was removed long ago.
for ((turn = 1; ; turn++)); do
    runuser -u www-data -- php /usr/share/mediawiki/maintenance/runJobs.php --maxjobs 20
    mariadb --defaults-file=/srv/etc/mariadb.cnf wiki > /dev/null \
        -e 'SELECT old_text, count(*) FROM text GROUP BY old_text ORDER BY 2 DESC LIMIT 5'
    if ((turn % 5 == 0)); then
        mariadb-dump --no-defaults -h 127.0.0.1 -u backup wiki > /dev/null
    fi
    sleep 12
done
