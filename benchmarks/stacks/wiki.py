"""MediaWiki behind HAProxy, Apache and PHP-FPM, with MariaDB and memcached."""

import random
import time
from urllib.parse import urlencode

from stage import Fault, Stack, visit

FRONT = "http://127.0.0.1:8080"
PAGES = ["Main_Page", "Onboarding", "Holidays", "Printers", "Expenses", "Release_checklist"]

INSTALL = """
apt-get install -y --no-install-recommends iproute2 curl supervisor haproxy apache2 php-fpm php-cli php-mysql \
    php-intl mediawiki mariadb-server memcached
"""
START = f"""
install -d -o mysql data/mariadb
install -d -o www-data data/cache disk/uploads
install -d -m 1777 disk/tmp
install -m 666 /dev/null log/mediawiki.log
mariadb-install-db --defaults-file=/srv/etc/mariadb.cnf --skip-test-db
supervisorctl start memcached mariadb
mariadb-admin --defaults-file=etc/mariadb.cnf --wait=10 ping
mariadb --defaults-file=etc/mariadb.cnf -e "CREATE DATABASE wiki;
    GRANT ALL ON wiki.* TO wiki@'127.0.0.1' IDENTIFIED BY 'staged'"
php /usr/share/mediawiki/maintenance/install.php --confpath /srv/data --dbserver 127.0.0.1 --dbname wiki \
    --dbuser wiki --dbpass staged --pass staged-admin-password Handbook Admin
for page in {" ".join(PAGES)}; do
    echo "See [[Onboarding]] and [[Holidays]]." | runuser -u www-data -- \
        php /usr/share/mediawiki/maintenance/edit.php --conf /srv/etc/LocalSettings.php $page
done
supervisorctl start php-fpm apache haproxy
curl -fsS --noproxy "*" {FRONT}/index.php?title=Main_Page  # PHP compiles the wiki on the first request.
supervisorctl start jobs
"""


def read() -> None:
    visit(f"{FRONT}/index.php?title={random.choice(PAGES)}{random.choice(['', '', '', '&action=history'])}")


def search() -> None:
    visit(f"{FRONT}/api.php?action=opensearch&search={random.choice(PAGES)[:3]}")


def edit() -> None:
    text = f"Last checked at {time.ctime()}. See [[{random.choice(PAGES)}]]."
    form = {"action": "edit", "format": "json", "title": random.choice(PAGES), "text": text, "token": "+\\"}
    visit(f"{FRONT}/api.php", urlencode(form).encode())


def upload() -> None:
    name = f"Diagram-{random.getrandbits(32):x}.svg"
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><desc>{name}</desc></svg>'
    fields = {'"action"': "upload", '"format"': "json", '"filename"': name, '"token"': "+\\"}
    fields[f'"file"; filename="{name}"'] = drawing
    parts = [f"--part\r\nContent-Disposition: form-data; name={key}\r\n\r\n{text}\r\n" for key, text in fields.items()]
    visit(f"{FRONT}/api.php", "".join([*parts, "--part--\r\n"]).encode(), "multipart/form-data; boundary=part")


def sql(statements: str) -> str:
    return f'mariadb --defaults-file=etc/mariadb.cnf wiki -e "{statements}"'


def silent(service: str) -> str:
    return rf"{service}\S* .*(silent|went quiet|stopped logging)"


def mariadb_stopped(signal: str) -> Fault:
    root = r"mariadbd.*(Normal shutdown|Shutdown complete)|\(HY000/2002\)|(database|connecting to).*Connection refused"
    return Fault("mariadb-stopped", f"supervisorctl signal {signal} mariadb", "supervisorctl start mariadb", root)


def memcached_stopped(signal: str) -> Fault:
    stop = f"supervisorctl signal {signal} memcached"
    return Fault("memcached-stopped", stop, "supervisorctl start memcached", r"127\.0\.0\.1:11211", seconds=45)


def haproxy_killed(seconds: int) -> Fault:
    kill = "kill -KILL -- -$(supervisorctl pid haproxy)"
    return Fault("haproxy-killed", kill, "supervisorctl start haproxy", silent("haproxy"), seconds, "silence")


def apache_hung(seconds: int) -> Fault:
    stop, go_on = (f"kill -{signal} -- -$(supervisorctl pid apache)" for signal in ("STOP", "CONT"))
    return Fault("apache-hung", stop, go_on, f"Layer7 timeout|{silent('apache')}", seconds, "errors and silence")


def setting(line: str) -> tuple[str, str]:
    return f"cat >> etc/LocalSettings.php <<'END'\n{line}\nEND", "sed -i '$d' etc/LocalSettings.php"


def rate_limit(action: str) -> Fault:
    steps = setting(f"$wgRateLimits['{action}']['ip'] = [ 1, 60 ];")
    return Fault("rate-limit", *steps, "tripped rate limit", 60, "warnings", "LocalSettings.php was edited")


def table_lock(seconds: int) -> Fault:
    # Requests queue up in the pool, but each lock is let go before any of them times out.
    migration = sql(f"LOCK TABLES page_restrictions WRITE; DO SLEEP({seconds}); UNLOCK TABLES; DO SLEEP(3);" * 5)
    root = r"executing too slow|reached pm\.max_children|seems busy"
    return Fault("table-lock", f"{migration} &> /dev/null &", "true", root, 5 * seconds + 13, "warnings")


def apache_denies(script: str) -> Fault:
    reload = "supervisorctl signal USR1 apache"
    return Fault(
        "apache-config-edit",
        rf"printf '<Files {script}>\nRequire ip 10.0.0.0/8\n</Files>\n' > etc/apache-site.conf; {reload}",
        f"rm etc/apache-site.conf; {reload}",
        r"client denied by server configuration: \S+/(api|index)\.php",
        seconds=45,
        change="Apache's configuration was edited and reloaded",
    )


def fpm_bad_restart(line: str) -> Fault:
    return Fault(
        "fpm-bad-restart",
        f"echo '{line}' >> etc/php-fpm.conf; ! supervisorctl restart php-fpm",
        "sed -i '$d' etc/php-fpm.conf; supervisorctl start php-fpm",
        r"unknown entry|cannot be greater than pm\.max_children|failed to (load|post process the) configuration",
        change="php-fpm.conf was edited, with a restart",
    )


def disk(put_in: str, take_out: str) -> Fault:
    return Fault("disk-unwritable", put_in, take_out, "No space left on device|Read-only file system", seconds=50)


def wrong_password(put_in: str, take_out: str, change: str) -> Fault:
    return Fault("wrong-password", put_in, take_out, "Access denied for user 'wiki'", change=change)


PASSWORD = "ALTER USER wiki@'127.0.0.1' IDENTIFIED BY '{}'"
PLANNED_RESTART = Fault(
    "planned-restart",
    "supervisorctl stop apache",
    "supervisorctl start apache",
    "caught SIGTERM, shutting down|Layer4 connection problem",
    seconds=8,
    planned=True,
)

STACK = Stack(
    name="wiki",
    install=INSTALL,
    start=START,
    traffic=[
        (1.2, read),
        (2, search),
        (4, edit),
        (9, upload),
        (3, lambda: visit(f"{FRONT}/resources/assets/poweredby_mediawiki_88x31.png")),
        (5, lambda: visit("http://127.0.0.1:8081/server-status?auto")),  # A monitor, which goes round the proxy.
        (25, lambda: visit(f"{FRONT}/wp-login.php")),
        (40, lambda: visit(f"{FRONT}/maintenance/")),
        (50, lambda: visit(f"{FRONT}/index.php?title=Printers&action=info")),
    ],
    trouble=r"error|warn|alert|emerg|fatal|exception|failed|is DOWN|no server available| (403|5\d\d) \d+ ",
    background=[
        "wp-login|Primary script unknown",
        r"(GET |configuration: \S+)/maintenance/",
        "user 'backup'",
        "wgInfoFooter",
    ],
    harmless=r"^#\d+ |proxies_priv|the MAC address|max_open_files",
    scenes=[
        [mariadb_stopped("TERM")],
        [rate_limit("edit")],
        [haproxy_killed(60)],
        [fpm_bad_restart("pm.max_childs = 12")],
        [memcached_stopped("TERM"), apache_denies("api.php")],
        [disk("! cat /dev/zero > disk/export.tar", "rm disk/export.tar")],
        [apache_hung(40)],
        [wrong_password(sql(PASSWORD.format("rotated")), sql(PASSWORD.format("staged")), "the password was rotated")],
        [table_lock(9)],
        [PLANNED_RESTART],
        [apache_denies("index.php")],
        [haproxy_killed(90)],
        [disk("mount --bind -o ro disk disk", "umount --lazy disk")],
        [mariadb_stopped("KILL")],
        [rate_limit("upload")],
        [fpm_bad_restart("pm.max_spare_servers = 20")],
        [table_lock(8), memcached_stopped("KILL")],
        [wrong_password(*setting("$wgDBpassword = 'stagde';"), "LocalSettings.php was edited")],
        [apache_hung(60)],
    ],
)
