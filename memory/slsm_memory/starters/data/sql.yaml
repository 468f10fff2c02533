# Errors that every SQL database shares, and SQLite.

- id: starter-sql-table-missing
  title: The table does not exist
  category: database
  severity: high
  pattern:
    - '(error|exception|UndefinedTable|pq):? +relation \\?"[^"]+" does not exist|^relation "[^"]+" does not exist'
    - 'UndefinedTable|\b42P01\b|ER_NO_SUCH_TABLE'
    - '(?-i:no such table)|Table ''[^'']+'' doesn''t exist|Invalid object name '''
    - 'The table \S+ does not exist in the current database'
  symptoms:
    - 'ERROR:  relation "users" does not exist'
    - 'psycopg2.errors.UndefinedTable: relation "orders" does not exist'
    - 'sqlite3.OperationalError: no such table: auth_user'
    - "ERROR 1146 (42S02): Table 'shop.orders' doesn't exist"
    - The table `public.User` does not exist in the current database.
  near_misses:
    - 'ERROR:  column "email" of relation "users" does not exist'
    - 'FATAL:  database "shop" does not exist'
  keywords: [table missing, migrations were not run, relation does not exist]
  root_causes:
    - The migrations have not run against this database
    - The connection goes to another database, schema or SQLite file
  fixes:
    - step: Check which database the program uses, and whether you have yet to run the migrations on it
      when: '!django'
    - step: See whether you have yet to run the migrations, and what they would do
      when: django
      command: python3 manage.py migrate --plan
    - step: Run the pending migrations
      when: django
      command: python3 manage.py migrate
    - step: Run the pending migrations
      when: alembic
      command: alembic upgrade head
    - step: Run the pending migrations
      when: prisma
      command: npx prisma migrate deploy
    - step: Run the pending migrations
      when: rails
      command: bin/rails db:migrate
    - step: 'Run the pending migrations: manage.py migrate, alembic upgrade head, prisma migrate deploy or rails db:migrate'
      when: '!django !alembic !prisma !rails'

- id: starter-sql-column-missing
  title: The column does not exist
  category: database
  severity: high
  pattern:
    - '\bcolumn (\\?["`]\S+|\w+\.\S+) (of relation \S+ )?does not exist|UndefinedColumn'
    - '(?-i:no such column)|has no column named|Unknown column ''|Invalid column name '''
  symptoms:
    - 'ERROR:  column "email" of relation "users" does not exist'
    - 'django.db.utils.ProgrammingError: column orders.shipped_at does not exist'
    - 'sqlite3.OperationalError: no such column: users.email'
    - "ERROR 1054 (42S22): Unknown column 'email' in 'field list'"
  near_misses:
    - 'ERROR:  relation "users" does not exist'
  keywords: [column missing after deploy, model and schema out of sync]
  root_causes:
    - The model changed, and its migration was not made or not applied
    - A string is in double quotes, or a mixed-case name is not
  fixes:
    - step: Make the migration, and read it. A field that was renamed and also changed is dropped and added again, with its data lost
      when: django
      command: python3 manage.py makemigrations
    - step: Once it keeps your data, apply it
      when: django
      command: python3 manage.py migrate
    - step: Compare the table's columns with the query, then make and apply the migration
      when: '!django'

- id: starter-sql-database-missing
  title: The database does not exist
  category: database
  severity: high
  pattern:
    - 'database \\?["`][^"`]+["`] does not exist|InvalidCatalogName'
    - 'Unknown database ''|ER_BAD_DB_ERROR|ActiveRecord::NoDatabaseError'
  symptoms:
    - 'FATAL:  database "shop" does not exist'
    - "ERROR 1049 (42000): Unknown database 'shop'"
  near_misses:
    - 'FATAL:  role "shop" does not exist'
  keywords: [database was never created, unknown database name]
  values:
    - 'database \\?["`''](?P<database>[^"`''\\]+)'
    - '(?P<mysql>Unknown database|ER_BAD_DB)'
  root_causes:
    - It was never created, or the URL names another
    - A container creates its database only when the data volume is new
  fixes:
    - step: List the databases, with the same host and user
      when: '!mysql'
      command: psql -l
    - step: Correct the name, or create it
      when: '!mysql'
      command: createdb <database>
    - step: Correct the name, or create it
      when: mysql
      command: mysql -e 'CREATE DATABASE `<database>`'

- id: starter-sql-already-exists
  title: A migration creates something that exists
  category: database
  severity: medium
  in_code: true
  several: true
  pattern:
    - '\b(relation|table|column|index) \\?["''`]\S+ (of relation \S+ )?already exists'
    - 'Error: table \w+ already exists|Duplicate(Table|Column)\b|duplicate column name'
  symptoms:
    - 'psycopg2.errors.DuplicateTable: relation "users" already exists'
    - "ERROR 1050 (42S01): Table 'users' already exists"
    - 'sqlite3.OperationalError: duplicate column name: email'
  near_misses:
    - 'DETAIL:  Key (email)=(a@example.com) already exists.'
  keywords: [migration fails because table exists, migration applied twice]
  root_causes:
    - The schema was made by hand, by a restore or by a half-finished run, and the migration is not recorded
  fixes:
    - step: Compare the real schema with what the migration would make
    - step: 'Only if they agree, record it as applied: migrate --fake, alembic stamp or prisma migrate resolve'

- id: starter-sql-unique
  title: A unique constraint was violated
  category: database
  severity: medium
  plain_bug: true
  pattern:
    - 'violates unique constraint|UniqueViolation|UNIQUE constraint failed'
    - 'Duplicate entry ''.{0,200}'' for key|ER_DUP_ENTRY|Cannot insert duplicate key|E11000 duplicate key'
  symptoms:
    - 'ERROR:  duplicate key value violates unique constraint "users_email_key"'
    - 'sqlite3.IntegrityError: UNIQUE constraint failed: users.email'
    - "ERROR 1062 (23000): Duplicate entry 'a@example.com' for key 'users.email'"
    - 'MongoServerError: E11000 duplicate key error collection: shop.users index: email_1'
    - 'Unique constraint failed on the fields: (`email`)'
  near_misses:
    - 'sqlite3.IntegrityError: NOT NULL constraint failed: users.email'
  keywords: [duplicate key on insert, row already exists]
  root_causes:
    - A retry, a second seed run or a race inserted the same value twice
    - After an import, the id sequence is behind the table
  fixes:
    - step: Select the row that has the value; if repeats are expected, use an upsert
    - step: If the key is a generated id, compare the sequence with max(id), and advance it

- id: starter-sql-foreign-key
  title: A foreign key constraint was violated
  category: database
  severity: medium
  plain_bug: true
  pattern:
    - 'violates foreign key constraint|ForeignKeyViolation|foreign key constraint (fail|violated)'
    - 'conflicted with the (FOREIGN KEY|REFERENCE) constraint'
  symptoms:
    - 'ERROR:  insert or update on table "orders" violates foreign key constraint "orders_user_id_fkey"'
    - 'sqlite3.IntegrityError: FOREIGN KEY constraint failed'
    - 'ERROR 1452 (23000): Cannot add or update a child row: a foreign key constraint fails'
  near_misses:
    - 'sqlite3.IntegrityError: UNIQUE constraint failed: users.email'
  keywords: [parent row missing, cannot delete referenced row]
  root_causes:
    - The parent row does not exist yet, or a row being deleted still has children
  fixes:
    - step: Look up the referenced id; insert parents first, and remove children first

- id: starter-sql-not-null
  title: A required column got no value
  category: database
  severity: medium
  plain_bug: true
  pattern:
    - 'violates not-null constraint|NotNullViolation|NOT NULL constraint failed'
    - 'Column ''[^'']+'' cannot be null|Field ''[^'']+'' doesn''t have a default value|column \S+ (of relation \S+ )?contains null values'
  symptoms:
    - 'ERROR:  null value in column "email" of relation "users" violates not-null constraint'
    - 'sqlite3.IntegrityError: NOT NULL constraint failed: users.email'
    - "ERROR 1048 (23000): Column 'email' cannot be null"
  near_misses:
    - 'sqlite3.IntegrityError: FOREIGN KEY constraint failed'
  keywords: [null in required column, adding not null column fails]
  root_causes:
    - The insert leaves the column out, or a migration adds it to rows that exist
  fixes:
    - step: Supply the value or a default; in a migration, add the column as nullable, fill it, then require it

- id: starter-sql-deadlock
  title: Database deadlock
  category: database
  severity: medium
  in_code: true
  pattern:
    - 'deadlock detected|DeadlockDetected|\b40P01\b'
    - 'Deadlock found when trying to get lock|ER_LOCK_DEADLOCK|chosen as the deadlock victim'
  symptoms:
    - 'ERROR:  deadlock detected'
    - 'ERROR 1213 (40001): Deadlock found when trying to get lock; try restarting transaction'
    - Transaction (Process ID 57) was deadlocked on lock resources with another process and has been chosen as the deadlock victim.
  near_misses:
    - 'fatal error: all goroutines are asleep - deadlock!'
    - Lock wait timeout exceeded; try restarting transaction
  keywords: [transactions block each other, sql deadlock]
  root_causes:
    - Two transactions lock the same rows in different orders
  fixes:
    - step: Read both statements in the server's log, or in SHOW ENGINE INNODB STATUS
    - step: Lock rows in one order, keep transactions short, and retry the whole transaction

- id: starter-sql-timeout
  title: A statement ran or waited too long
  category: database
  severity: medium
  in_code: true
  several: true
  pattern:
    - 'Lock wait timeout exceeded|ER_LOCK_WAIT_TIMEOUT'
    - 'canceling statement due to (lock|statement) timeout|maximum statement execution time exceeded'
  symptoms:
    - 'ERROR 1205 (HY000): Lock wait timeout exceeded; try restarting transaction'
    - 'psycopg2.errors.QueryCanceled: canceling statement due to statement timeout'
    - 'ERROR:  canceling statement due to lock timeout'
  near_misses:
    - 'ERROR:  deadlock detected'
  keywords: [query times out, blocked by a long transaction, slow sql query]
  root_causes:
    - An open transaction holds the lock, or the query lacks an index
  fixes:
    - step: Find long transactions in pg_stat_activity, or in MySQL's sys.innodb_lock_waits
    - step: If nothing blocks it, run EXPLAIN on the query

- id: starter-sql-pool-exhausted
  title: The connection pool is exhausted
  category: database
  severity: high
  pattern:
    - 'QueuePool limit of size|Connection is not available, request timed out'
    - 'Timed out fetching a new connection from the connection pool|Timeout acquiring a connection'
    - 'could not obtain a connection from the pool|connection pool exhausted|prior to obtaining a connection from the pool'
  symptoms:
    - 'sqlalchemy.exc.TimeoutError: QueuePool limit of size 5 overflow 10 reached, connection timed out, timeout 30.00'
    - 'java.sql.SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after 30000ms.'
    - Timed out fetching a new connection from the connection pool.
    - 'KnexTimeoutError: Knex: Timeout acquiring a connection. The pool is probably full.'
  near_misses:
    - 'FATAL:  sorry, too many clients already'
  keywords: [database connection leak, no free connection in pool]
  root_causes:
    - Connections are not given back, or slow queries hold them all
    - The database is unreachable, so the pool cannot fill
  fixes:
    - step: See on the server whether the connections are busy, idle in a transaction or absent
    - step: Release each connection on every path, before you enlarge the pool

- id: starter-sqlite-locked
  title: SQLite database is locked
  category: database
  severity: medium
  pattern:
    - 'database (table |file )?is locked|SQLITE_(BUSY|LOCKED)'
  symptoms:
    - 'sqlite3.OperationalError: database is locked'
    - 'Error: SQLITE_BUSY: database is locked'
    - 'SQLite3::BusyException: database is locked'
  near_misses:
    - 'sqlite3.OperationalError: no such table: users'
  keywords: [sqlite busy, sqlite concurrent writes]
  values:
    - '^\$ .*?(?P<file>[\w./-]+\.(?:db|sqlite3?))\b'
  root_causes:
    - Another connection has an open write transaction; SQLite allows one writer
  fixes:
    - step: See who has the file open
      command: lsof <file>
    - step: Commit promptly, set a busy timeout, and on a local disk use WAL
      command: sqlite3 <file> 'PRAGMA journal_mode=WAL'

- id: starter-sqlite-cannot-open
  title: SQLite cannot open or write its file
  category: database
  severity: medium
  pattern:
    - 'unable to open database file|SQLITE_(CANTOPEN|READONLY)|attempt to write a readonly database'
  symptoms:
    - 'sqlite3.OperationalError: unable to open database file'
    - 'Error: SQLITE_CANTOPEN: unable to open database file'
    - 'sqlite3.OperationalError: attempt to write a readonly database'
  near_misses:
    - 'sqlite3.OperationalError: database is locked'
  keywords: [sqlite path wrong, sqlite database is read only]
  values:
    - '(?:^\$ .*?|database ")(?P<file>[\w./-]+\.(?:db|sqlite3?))\b'
  root_causes:
    - The directory is missing, or a relative path starts from another directory
    - The user cannot write to the file or to its directory, where the journal goes
  fixes:
    - step: Check each part of the path, and give it in full
      command: namei -l <file>
    - step: Create the directory, or give the user the right to write to it and to the file

- id: starter-sql-syntax
  title: SQL syntax error
  category: database
  severity: medium
  several: true
  plain_bug: true
  pattern:
    - 'syntax error at (or near|end of input)|You have an error in your SQL syntax|ER_PARSE_ERROR'
    - 'near "[^"]*": syntax error|Incorrect syntax near'
  symptoms:
    - 'ERROR:  syntax error at or near "FROM"'
    - 'ERROR 1064 (42000): You have an error in your SQL syntax; check the manual'
    - 'sqlite3.OperationalError: near "order": syntax error'
  near_misses:
    - "bash: syntax error near unexpected token `('"
  keywords: [invalid sql query, reserved word as column name]
  root_causes:
    - A reserved word is used as a name, a comma is left over, or the placeholder style is another driver's
    - A value was pasted into the statement
  fixes:
    - step: Log the statement as it is sent, and read what comes just before the quoted token
    - step: Pass values as parameters, and quote names that are reserved words

- id: starter-sqlite-other-thread
  title: An SQLite connection is used from another thread
  category: database
  severity: medium
  in_code: true
  pattern:
    - 'SQLite objects created in a thread can only be used'
  symptoms:
    - 'sqlite3.ProgrammingError: SQLite objects created in a thread can only be used in that same thread.'
  near_misses:
    - 'sqlite3.ProgrammingError: Cannot operate on a closed database.'
  keywords: [sqlite connection shared between threads]
  root_causes:
    - One connection is shared, while the server or the pool runs its work in several threads
  fixes:
    - step: Open a connection in each thread
    - step: Or pass check_same_thread=False, if only one thread uses it at a time
