- starter: postgres-refused
  tools: psql pg_config
  unprivileged: true
  given: postgres_files; echo "unix_socket_directories = ''" >> ~/data/postgresql.conf; clean_up() { pg_ctl -D ~/data stop; }
  run: psql -c SELECT
  knows: {data_directory: ~/data}
  fix: [See whether!, 'Or, for a server']

- starter: postgres-password
  tools: psql pg_config
  unprivileged: true
  given: database "ALTER ROLE postgres PASSWORD 'opensesame'"; put ~/data/pg_hba.conf 'host all all 127.0.0.1/32 password'; pg_ctl -D ~/data reload; sleep 1
  run: psql -w -c SELECT
  knows: {password: opensesame}
  fix: [The password is unset]

- starter: postgres-peer-auth
  tools: psql pg_config
  unprivileged: true
  given: database; put ~/data/pg_hba.conf 'local all all peer\nhost all all samehost trust'; pg_ctl -D ~/data reload; sleep 1; PGHOST=~
  run: psql -c SELECT
  fix: [Connect over TCP]

- starter: postgres-role-missing
  tools: psql pg_config
  unprivileged: true
  given: database
  run: psql -U app -c SELECT
  fix: [List, Connect as]

- starter: sql-database-missing
  tools: psql pg_config
  unprivileged: true
  given: database
  run: psql -d shop -c SELECT
  fix: [List, Correct the name]

- starter: postgres-privilege
  tools: psql pg_config
  unprivileged: true
  given: database 'CREATE USER app; CREATE TABLE orders ()'
  run: psql -U app -c 'TABLE orders'
  knows: {owner: postgres, role: app}
  fix: [As its owner]

- starter: postgres-privilege
  tools: psql pg_config
  unprivileged: true
  given: database 'CREATE USER app; REVOKE CREATE ON SCHEMA public FROM PUBLIC'
  run: psql -U app -c 'CREATE TABLE orders ()'
  knows: {owner: postgres, role: app}
  fix: [As its owner]

- starter: postgres-database-in-use
  tools: psql pg_config
  unprivileged: true
  asked: true
  given: database 'CREATE DATABASE shop'; psql -d shop -c 'SELECT pg_sleep(100)' & sleep 1
  run: dropdb shop
  fix: [See who, Or end]

- starter: postgres-dump-format
  tools: psql pg_config
  unprivileged: true
  given: database; pg_dump > dump.sql; echo 'CREATE TABLE public.orders ();' >> dump.sql
  asked: true
  run: pg_restore -d postgres dump.sql
  knows: {database: postgres, file: dump.sql}
  fix: [Use psql, Load it]
  then: psql -c 'TABLE orders'

- starter: postgres-extension
  tools: psql pg_config
  unprivileged: true
  given: database
  run: psql -c 'SELECT uuid_generate_v4()'
  fix: [Create it]

- starter: postgres-read-only
  tools: psql pg_config
  unprivileged: true
  given: database; export PGOPTIONS='-c default_transaction_read_only=on'
  run: psql -c 'CREATE TABLE orders ()'
  fix:
    - See which
    - Connect to the primary: unset PGOPTIONS

- starter: postgres-no-tls
  tools: psql pg_config
  unprivileged: true
  given: database; export PGSSLMODE=require
  run: psql -c SELECT
  fix:
    - For a server on: PGSSLMODE=disable
