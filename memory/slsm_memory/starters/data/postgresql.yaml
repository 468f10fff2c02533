# PostgreSQL. Errors that every SQL database shares are in sql.yaml.

- id: starter-postgres-refused
  title: PostgreSQL connection refused
  category: database
  severity: high
  pattern:
    - '(ECONNREFUSED|refused|Connect call failed).{0,120}(:|\bport\W{0,3}|, )5432\b'
    - '(:|\bport\W{0,3}|, )5432\b.{0,160}(refused|ECONNREFUSED)'
    - 'could not connect to server: (Connection refused|No such file)'
    - '\.s\.PGSQL\.\d+"? failed: (No such file|Connection refused)'
    - '(ENOENT|dial unix) \S*\.s\.PGSQL\.\d+'
    - 'Is the server running (on that host|on host|locally)'
    - 'Check that the hostname and port are correct and that the postmaster'
    - '(Can''t reach database server at|Npgsql.{0,60}Failed to connect to) .{0,80}(:|\bport\W{0,3}|, )5432\b'
    - 'connection to server at .{1,120}port \d+ failed: Connection refused'
  symptoms:
    - ECONNREFUSED 127.0.0.1:5432
    - 'psycopg2.OperationalError: connection to server at "localhost" (127.0.0.1), port 5432 failed: Connection refused'
    - 'dial tcp [::1]:5432: connect: connection refused'
    - "ConnectionRefusedError: [Errno 111] Connect call failed ('127.0.0.1', 5432)"
    - 'org.postgresql.util.PSQLException: Connection to db:5433 refused. Check that the hostname and port are correct and that the postmaster is accepting TCP/IP connections.'
    - 'psql: error: connection to server on socket "/var/run/postgresql/.s.PGSQL.5432" failed: No such file or directory'
    - 'Error: connect ENOENT /tmp/.s.PGSQL.5432'
    - 'PG::ConnectionBad: could not connect to server: Connection refused'
    - Is the server running on that host and accepting TCP/IP connections?
    - "Error: P1001: Can't reach database server at `localhost:5432`"
  near_misses:
    - ECONNREFUSED 127.0.0.1:54321
    - 'connection to server at "localhost" (::1), port 5432 failed: FATAL:  password authentication failed for user "app"'
  keywords: [postgres is not running, cannot connect to postgresql, postgres connection refused, postgres database is down]
  values:
    - 'socket "(?P<host>/[^"]*)/\.s\.PGSQL\.(?P<port>\d+)'
  root_causes:
    - PostgreSQL is not running, or is still starting
    - It listens on another port or address
    - Inside a container, localhost is the container and not the database host
  fixes:
    - step: See whether it accepts connections
      command: pg_isready -h <host> -p <port>
    - step: Start PostgreSQL, and read its log if it stops again
      when: '!compose'
      command: sudo systemctl start postgresql
    - step: Or, for a server of your own, start it from its data directory
      when: '!compose'
      command: pg_ctl -D <data_directory> start
    - step: Start the project's services
      when: compose
      command: docker compose up -d --wait
    - step: In Docker Compose, use the service name as the host and wait for its health check

- id: starter-postgres-password
  title: PostgreSQL rejected the password
  category: database
  severity: high
  pattern:
    - 'password authentication failed for user'
    - '\b28P01\b|InvalidPasswordError'
    - 'fe_sendauth: no password supplied'
    - 'SASL: SCRAM-SERVER-FIRST-MESSAGE: client password must be'
    - 'P1000: Authentication failed against database server'
  symptoms:
    - 'FATAL:  password authentication failed for user "app"'
    - 'failed SASL auth (FATAL: password authentication failed for user "app" (SQLSTATE 28P01))'
    - 'asyncpg.exceptions.InvalidPasswordError: password authentication failed for user "app"'
    - 'psycopg2.OperationalError: fe_sendauth: no password supplied'
    - 'Error: SASL: SCRAM-SERVER-FIRST-MESSAGE: client password must be a string'
    - 'Error: P1000: Authentication failed against database server at `localhost`'
  near_misses:
    - 'FATAL:  Peer authentication failed for user "postgres"'
  keywords: [postgres login rejected, postgresql credentials do not work, postgres password authentication]
  values:
    - 'for user \\?"(?P<user>[^"\\]+)'
    - '(?P<unset>no password supplied|password must be a string)'
  root_causes:
    - The password is wrong or unset, or has characters that need URL-encoding
    - POSTGRES_PASSWORD only applies when the data volume is first created
    - Another PostgreSQL answers on that port
  fixes:
    - step: The password is unset. Put it in the connection URL, load the .env file before connecting, or set it
      when: unset
      command: export PGPASSWORD=<password>
    - step: Try the same credentials by hand
      when: '!unset'
      command: psql -h <host> -p <port> -U <user> -d postgres
    - step: Or set the role's password; other clients will need the new one
      when: '!unset'
      command: sudo -u postgres psql -c '\password <user>'
      destructive: true

- id: starter-postgres-peer-auth
  title: PostgreSQL peer authentication failed
  category: database
  severity: medium
  pattern:
    - '(Peer|Ident) authentication failed for user'
  symptoms:
    - 'psql: error: connection to server on socket "/var/run/postgresql/.s.PGSQL.5432" failed: FATAL:  Peer authentication failed for user "postgres"'
    - 'PG::ConnectionBad: FATAL:  Ident authentication failed for user "app"'
  near_misses:
    - 'FATAL:  password authentication failed for user "app"'
  keywords: [postgres peer authentication, postgres ident login fails]
  values:
    - 'for user \\?"(?P<user>[^"\\]+)'
  root_causes:
    - Over the Unix socket, the role name must equal the name of the system user
  fixes:
    - step: Connect over TCP, where a password is used
      command: export PGHOST=localhost
    - step: Or connect as the matching system user
      command: sudo -u <user> psql

- id: starter-postgres-hba
  title: No pg_hba.conf entry for the client
  category: database
  severity: medium
  pattern:
    - 'no pg_hba\.conf entry for'
  symptoms:
    - 'FATAL:  no pg_hba.conf entry for host "10.0.3.7", user "app", database "shop", no encryption'
    - 'error: no pg_hba.conf entry for host "172.18.0.1", user "app", database "shop", SSL off'
  near_misses:
    - 'FATAL:  database "shop" does not exist'
  keywords: [postgres rejects remote host, pg_hba entry missing, postgres requires ssl]
  root_causes:
    - The server accepts only TLS and the client did not use it
    - No rule covers this address, user and database
  fixes:
    - step: If the message ends in "no encryption" or "SSL off", add sslmode=require to the connection string
    - step: Otherwise list the rules, add a narrow one and reload
      command: sudo -u postgres psql -c 'TABLE pg_hba_file_rules'

- id: starter-postgres-role-missing
  title: PostgreSQL role does not exist
  category: database
  severity: medium
  pattern:
    - '(^|: +)(?-i:role) \\?"[^"]+" does not exist'
  symptoms:
    - 'psql: error: FATAL:  role "root" does not exist'
    - 'pq: role "app" does not exist'
  near_misses:
    - 'ERROR:  relation "roles" does not exist'
  keywords: [postgres user does not exist, missing postgres role, create postgres user]
  values:
    - 'role \\?"(?P<user>[^"\\]+)'
  root_causes:
    - No user was given, so the client used the system user's name
    - The role was never created on this server
  fixes:
    - step: List the roles
      command: psql -U postgres -c '\du'
    - step: Connect as one of them with -U or PGUSER, or create it. Where only peer logins work, put sudo -u postgres first
      command: createuser -U postgres <user>

- id: starter-postgres-too-many-connections
  title: PostgreSQL has no connection slots left
  category: database
  severity: high
  pattern:
    - 'too many clients already'
    - 'remaining connection slots are reserved'
    - 'too many connections for (role|database)'
    - '\b53300\b.{0,5}(too many|sorry|remaining)|SQLSTATE.53300|TooManyConnectionsError'
    - 'no more connections allowed \(max_client_conn\)'
  symptoms:
    - 'FATAL:  sorry, too many clients already'
    - 'FATAL: remaining connection slots are reserved for roles with the SUPERUSER attribute (SQLSTATE 53300)'
    - 'pq: too many connections for role "app"'
    - 'ERROR: no more connections allowed (max_client_conn)'
  near_misses:
    - 'ERROR 1040 (HY000): Too many connections'
  keywords: [postgres max connections reached, postgres out of connections, too many database clients]
  root_causes:
    - Connections leak or sit idle in a transaction
    - Pool size times the number of processes exceeds max_connections
  fixes:
    - step: See who holds them
      command: psql -c 'SELECT usename, application_name, state, count(*) FROM pg_stat_activity GROUP BY 1, 2, 3'
    - step: Close the leak, shrink the pools, or put PgBouncer in front

- id: starter-postgres-starting
  title: PostgreSQL is starting, recovering or shutting down
  category: database
  severity: medium
  pattern:
    - 'the database system is (starting up|shutting down|in recovery mode|not yet accepting)'
    - 'terminating connection due to administrator command'
  symptoms:
    - 'FATAL:  the database system is starting up'
    - 'pq: the database system is in recovery mode'
    - 'psycopg2.errors.AdminShutdown: terminating connection due to administrator command'
  near_misses:
    - 'FATAL:  sorry, too many clients already'
  keywords: [postgres not ready yet, postgres in recovery mode, postgres restarted]
  root_causes:
    - The client connected before start-up finished
    - The server was restarted, or is recovering from a crash
  fixes:
    - step: Wait until it is ready, and make clients retry
      command: pg_isready -h <host> -p <port>
    - step: If nobody restarted it, read why it stopped
      command: journalctl -u 'postgresql*' -n 100

- id: starter-postgres-aborted-transaction
  title: Statement sent in an aborted transaction
  category: database
  severity: medium
  in_code: true
  pattern:
    - 'current transaction is aborted'
    - 'InFailedSqlTransaction|\b25P02\b'
    - 'transaction has been rolled back due to a previous exception|Can''t reconnect until invalid transaction is rolled back'
    - 'You can''t execute queries until the end of the ''atomic'' block'
  symptoms:
    - 'ERROR:  current transaction is aborted, commands ignored until end of transaction block'
    - 'psycopg2.errors.InFailedSqlTransaction: current transaction is aborted, commands ignored until end of transaction block'
    - "sqlalchemy.exc.PendingRollbackError: This Session's transaction has been rolled back due to a previous exception during flush."
    - "django.db.transaction.TransactionManagementError: An error occurred in the current transaction. You can't execute queries until the end of the 'atomic' block."
  near_misses:
    - 'ERROR:  cannot execute INSERT in a read-only transaction'
  keywords: [transaction aborted commands ignored, session needs rollback, every query fails after one error]
  root_causes:
    - An earlier statement failed, and its error was caught without a rollback
  fixes:
    - step: Find the first error in the transaction, just above this one in the log
    - step: Roll back in the error handler, or put the statement that may fail in a savepoint

- id: starter-postgres-privilege
  title: PostgreSQL role lacks a privilege
  category: database
  severity: medium
  several: true
  pattern:
    - 'permission denied (for|to create) (table|relation|schema|sequence|database|function|view|extension)\b'
    - 'must be owner of (table|relation|schema|database|extension)'
    - 'InsufficientPrivilege|SQLSTATE.42501'
  symptoms:
    - 'ERROR:  permission denied for schema public'
    - 'psycopg2.errors.InsufficientPrivilege: permission denied for table orders'
    - 'ERROR: must be owner of table orders (SQLSTATE 42501)'
  near_misses:
    - 'bash: ./migrate.sh: Permission denied'
  keywords: [postgres permission denied on table, grant privileges in postgres, cannot create table in public schema]
  values:
    - 'denied for (?:(?:table|relation|view) (?P<table>\w+)|schema (?P<schema>\w+)|sequence (?P<sequence>\w+))'
  root_causes:
    - The object belongs to another role
    - Since PostgreSQL 15, ordinary roles cannot create objects in the public schema
  fixes:
    - step: As its owner, grant what the role needs
      when: table
      command: psql -U <owner> -c 'GRANT SELECT, INSERT, UPDATE ON <table> TO <role>'
    - step: As its owner, grant what the role needs
      when: schema
      command: psql -U <owner> -c 'GRANT USAGE, CREATE ON SCHEMA <schema> TO <role>'
    - step: As its owner, grant what the role needs
      when: sequence
      command: psql -U <owner> -c 'GRANT USAGE ON SEQUENCE <sequence> TO <role>'
    - step: Show the owners and privileges
      when: '!table !schema !sequence'
      command: psql -c '\dp' -c '\dn+'
    - step: Run it as the owner, or have the owner grant what is needed
      when: '!table !schema !sequence'
      command: psql -U <owner> -c 'GRANT <privilege> ON <object> TO <role>'

- id: starter-postgres-database-in-use
  title: PostgreSQL database is in use by other sessions
  category: database
  severity: low
  pattern:
    - 'database \\?"[^"]+" is being accessed by other users'
  symptoms:
    - 'ERROR:  database "shop_test" is being accessed by other users'
    - 'PG::ObjectInUse: ERROR:  source database "template1" is being accessed by other users'
  near_misses:
    - 'sqlite3.OperationalError: database is locked'
  keywords: [cannot drop postgres database, database has other sessions, database in use]
  values:
    - 'database \\?"(?P<database>[^"\\]+)'
  root_causes:
    - A server, console or database tool is still connected
  fixes:
    - step: See who is connected, and close those programs
      command: psql -d postgres -c "SELECT pid, application_name FROM pg_stat_activity WHERE datname = '<database>'"
    - step: Or end their sessions; open transactions are lost
      command: psql -d postgres -c "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '<database>'"
      destructive: true

- id: starter-postgres-client-version
  title: pg_dump or pg_restore is older than the server or the dump
  category: database
  severity: low
  pattern:
    - 'aborting because of server version mismatch|unsupported version \([\d.]+\) in file header'
  symptoms:
    - 'pg_dump: error: aborting because of server version mismatch'
  near_misses:
    - 'FATAL:  database files are incompatible with server'
  keywords: [pg_dump server version mismatch]
  values:
    - 'server version: (?P<version>\d+)'
  root_causes:
    - These tools read only their own and older versions
  fixes:
    - step: Install the client of the server's version, from PostgreSQL's own apt repository if need be
      command: sudo apt install postgresql-client-<version>

- id: starter-postgres-data-version
  title: The data directory is from another major version
  category: database
  severity: high
  pattern:
    - 'database files are incompatible with server|data directory was initialized by PostgreSQL version'
  symptoms:
    - 'FATAL:  database files are incompatible with server'
  near_misses:
    - 'pg_dump: error: aborting because of server version mismatch'
  keywords: [postgres upgrade data directory incompatible]
  root_causes:
    - The server or its image was upgraded, and the data was not
  fixes:
    - step: Keep the data, and start the version that DETAIL names, for instance by pinning the image's tag
    - step: Then upgrade with pg_upgrade, or with pg_dumpall and a restore into a new directory

- id: starter-postgres-dump-format
  title: The dump is for the other restore tool
  category: database
  severity: low
  several: true
  pattern:
    - 'input file appears to be a text format dump|input is a PostgreSQL custom-format dump'
  symptoms:
    - 'pg_restore: error: input file appears to be a text format dump. Please use psql.'
  near_misses:
    - 'pg_restore: error: unsupported version (1.15) in file header'
  keywords: [pg_restore text dump, psql custom format dump]
  values:
    - '(?P<custom>custom-format)'
    - '^\$ .* (?:-d ?|--dbname=)(?P<database>\w+)'
    - '^\$ .*[ <](?P<file>[\w./-]+\.\w+)$'
  root_causes:
    - psql reads plain SQL dumps, and pg_restore reads the other formats
  fixes:
    - step: Use psql for a plain SQL dump, and pg_restore for the other formats
    - step: Load it with psql
      when: '!custom'
      command: psql -v ON_ERROR_STOP=1 -d <database> -f <file>
    - step: Load it with pg_restore
      when: custom
      command: pg_restore -d <database> <file>

- id: starter-postgres-extension
  title: A PostgreSQL extension is missing
  category: database
  severity: medium
  several: true
  pattern:
    - 'extension "[^"]+" is not available|could not open extension control file|function (uuid_generate_v\d|gen_salt|similarity|unaccent)\(.{0,40}does not exist|type "(vector|citext|hstore|geometry)" does not exist'
  symptoms:
    - 'ERROR:  extension "vector" is not available'
    - 'ERROR:  function uuid_generate_v4() does not exist'
  near_misses:
    - 'ERROR:  relation "vector" does not exist'
  keywords: [postgres extension not available, uuid_generate_v4 does not exist]
  values:
    - '(?P<absent>is not available|control file)|(?P<uuid>uuid_generate)|type "(?P<extension>vector|citext|hstore)"'
  root_causes:
    - An extension is installed on the server, and then created in each database
  fixes:
    - step: Install its package on the server, or use an image that has it, such as pgvector's or PostGIS's
      when: absent
    - step: Create it in this database
      when: uuid
      command: psql -c 'CREATE EXTENSION "uuid-ossp"'
    - step: Create it in this database
      when: '!absent !uuid'
      command: psql -c 'CREATE EXTENSION <extension>'

- id: starter-postgres-read-only
  title: PostgreSQL takes no writes on this connection
  category: database
  severity: high
  pattern:
    - 'cannot execute [A-Z ]+ in a read-only transaction'
  symptoms:
    - 'ERROR:  cannot execute INSERT in a read-only transaction'
  near_misses:
    - attempt to write a readonly database
  keywords: [postgres read-only transaction, connected to a replica]
  root_causes:
    - The client is connected to a replica, perhaps since a failover, or the session is set to be read-only
  fixes:
    - step: See which it is
      command: psql -c 'SELECT pg_is_in_recovery()' -c 'SHOW default_transaction_read_only'
    - step: Connect to the primary, or find out who made the session read-only

- id: starter-postgres-no-tls
  title: The client demands TLS and PostgreSQL has none
  category: database
  severity: medium
  pattern:
    - 'server does not support SSL|SSL is not enabled on the server|server refused TLS connection|rejected SSL upgrade'
  symptoms:
    - 'psql: error: server does not support SSL, but SSL was required'
    - 'pq: SSL is not enabled on the server'
    - 'Error: The server does not support SSL connections'
  near_misses:
    - 'SSL connection has been closed unexpectedly'
  keywords: [local postgres has no ssl]
  root_causes:
    - Settings for a hosted database are used with a local one. Go's lib/pq demands TLS by default
  fixes:
    - step: For a server on this machine, set sslmode=disable in the connection string
    - step: For any other, keep TLS, and set ssl = on with a certificate in the server's postgresql.conf
