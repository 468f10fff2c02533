# MySQL, Redis and MongoDB.

- id: starter-mysql-refused
  title: MySQL connection refused
  category: database
  severity: high
  pattern:
    - '(ECONNREFUSED|refused|Connect call failed).{0,120}(:|\bport\W{0,3}|, )3306\b'
    - '(:|\bport\W{0,3}|, )3306\b.{0,160}(refused|ECONNREFUSED)'
    - 'Can''t connect to (local )?(MySQL )?server (on|through socket)'
    - 'SQLSTATE\[HY000\] \[2002\]|Can''t reach database server at .{0,80}(:|\bport\W{0,3}|, )3306\b|Communications link failure'
  symptoms:
    - 'Error: connect ECONNREFUSED 127.0.0.1:3306'
    - "ERROR 2002 (HY000): Can't connect to local MySQL server through socket '/var/run/mysqld/mysqld.sock' (2)"
    - 'pymysql.err.OperationalError: (2003, "Can''t connect to MySQL server on ''db'' ([Errno 111] Connection refused)")'
    - 'dial tcp 127.0.0.1:3306: connect: connection refused'
    - SQLSTATE[HY000] [2002] Connection refused
    - 'com.mysql.cj.jdbc.exceptions.CommunicationsException: Communications link failure'
  near_misses:
    - connect ECONNREFUSED 127.0.0.1:33061
    - "ERROR 1045 (28000): Access denied for user 'root'@'localhost'"
  keywords: [mysql is not running, cannot connect to mysql, mariadb is down]
  values:
    - 'server on ''(?P<host>[\w.-]+)(?::(?P<port>\d+))?'''
  root_causes:
    - MySQL is stopped or still starting
    - The host localhost means the Unix socket, and in a container it means the container
  fixes:
    - step: See whether it answers
      command: mysqladmin --no-defaults -h <host> -P <port> ping
    - step: Start the project's services; among them, use the service name as the host
      when: compose
      command: docker compose up -d --wait
    - step: Start MySQL, whose unit may be called mariadb or mysqld; in Compose, use the service name as the host
      when: '!compose'
      command: sudo systemctl start mysql

- id: starter-mysql-access-denied
  title: MySQL denied access
  category: database
  severity: high
  pattern:
    - 'Access denied for user ''[^'']*''@|ER_(DB)?ACCESS_DENIED_ERROR'
    - 'is not allowed to connect to this (MySQL|MariaDB) server'
  symptoms:
    - "ERROR 1045 (28000): Access denied for user 'root'@'localhost' (using password: YES)"
    - "Error: ER_ACCESS_DENIED_ERROR: Access denied for user 'app'@'172.18.0.1' (using password: NO)"
    - Host '172.18.0.1' is not allowed to connect to this MySQL server
  near_misses:
    - 'FATAL:  password authentication failed for user "app"'
  keywords: [mysql login rejected, mysql password not accepted]
  values:
    - 'for user ''(?P<user>[^'']+)'''
  root_causes:
    - 'The password is wrong; "using password: NO" means that none was sent'
    - The account is for another host, or root logs in only through sudo
  fixes:
    - step: Try the same credentials by hand
      command: mysql -h <server> -u <user> -p
    - step: See which accounts exist
      command: sudo mysql -e 'SELECT user, host, plugin FROM mysql.user'

- id: starter-mysql-gone-away
  title: MySQL closed the connection
  category: database
  severity: medium
  pattern:
    - '(MySQL )?server has gone away|Lost connection to (MySQL )?server (during|at)|PROTOCOL_CONNECTION_LOST'
    - 'bigger than ''max_allowed_packet'''
  symptoms:
    - 'ERROR 2006 (HY000): MySQL server has gone away'
    - "pymysql.err.OperationalError: (2013, 'Lost connection to MySQL server during query')"
    - "ERROR 1153 (08S01): Got a packet bigger than 'max_allowed_packet' bytes"
  near_misses:
    - 'ERROR 1040 (HY000): Too many connections'
  keywords: [mysql drops idle connections, mysql packet too large]
  root_causes:
    - A pooled connection outlived wait_timeout, a packet was too large, or the server restarted
  fixes:
    - step: Check the uptime and both limits
      command: mysql -e "SHOW STATUS LIKE 'Uptime'; SELECT @@wait_timeout, @@max_allowed_packet"
    - step: Recycle pooled connections sooner than wait_timeout, or raise the packet limit

- id: starter-mysql-too-many-connections
  title: MySQL has too many connections
  category: database
  severity: high
  pattern:
    - '\b(1040|08004)\b.{0,20}Too many connections|ER_CON_COUNT_ERROR'
    - '(SQL\w*Exception|Mysql2::Error\S*): .{0,80}Too many connections|''max_user_connections'''
  symptoms:
    - 'ERROR 1040 (HY000): Too many connections'
    - 'Error: ER_CON_COUNT_ERROR: Too many connections'
    - "pymysql.err.OperationalError: (1040, 'Too many connections')"
  near_misses:
    - 'FATAL:  too many connections for role "app"'
  keywords: [mysql connection limit reached, mysql max_connections]
  root_causes:
    - Connections leak, or all the pools together exceed max_connections
  fixes:
    - step: See who holds them, then close leaks or shrink the pools
      command: mysql -e 'SHOW PROCESSLIST'

- id: starter-redis-refused
  title: Redis connection refused
  category: database
  severity: high
  pattern:
    - '(ECONNREFUSED|refused|Connect call failed).{0,120}(:|\bport\W{0,3}|, )6379\b'
    - '(:|\bport\W{0,3}|, )6379\b.{0,160}(refused|ECONNREFUSED)'
    - '(Could not|Unable to|Cannot) connect to Redis|Error connecting to Redis|Redis::CannotConnectError'
    - 'redis\.exceptions\.ConnectionError: Error (111|61|10061)\b'
  symptoms:
    - 'Error: connect ECONNREFUSED 127.0.0.1:6379'
    - 'redis.exceptions.ConnectionError: Error 111 connecting to localhost:6379. Connection refused.'
    - 'Could not connect to Redis at 127.0.0.1:6379: Connection refused'
    - 'dial tcp [::1]:6379: connect: connection refused'
    - 'org.springframework.data.redis.RedisConnectionFailureException: Unable to connect to Redis'
  near_misses:
    - connect ECONNREFUSED 127.0.0.1:63790
    - NOAUTH Authentication required.
  keywords: [redis is not running, cannot connect to redis, redis is down]
  root_causes:
    - Redis is stopped, or listens on another address
    - Inside a container, localhost is the container and not the Redis host
  fixes:
    - step: See whether it answers
      command: redis-cli -h <host> -p <port> ping
    - step: Start the project's services; among them, use the service name as the host
      when: compose
      command: docker compose up -d --wait
    - step: Start Redis, whose unit may be called redis; in Compose, use the service name as the host
      when: '!compose'
      command: sudo systemctl start redis-server
    - step: Or start one of your own, for development
      command: redis-server --bind 127.0.0.1 --port <port> &

- id: starter-redis-auth
  title: Redis wants a password or rejected it
  category: database
  severity: high
  pattern:
    - '(?-i:\b(NOAUTH|WRONGPASS)\b)|invalid username-password pair'
    - 'redis\.exceptions\.AuthenticationError|without any password configured|Client sent AUTH, but no password is set'
    - 'must be called with the client already authenticated'
  symptoms:
    - 'ReplyError: NOAUTH Authentication required.'
    - WRONGPASS invalid username-password pair or user is disabled.
    - 'redis.exceptions.AuthenticationError: Authentication required.'
  near_misses:
    - WRONGTYPE Operation against a key holding the wrong kind of value
  keywords: [redis password wrong, redis authentication]
  root_causes:
    - The client's password or user is missing or differs from the server's
  fixes:
    - step: 'Give the client the password of requirepass: in a URL as redis://:PASSWORD@host, and to redis-cli like this'
      command: export REDISCLI_AUTH=<password>

- id: starter-redis-memory
  title: Redis is at its memory limit
  category: database
  severity: high
  pattern:
    - 'command not allowed when used memory'
  symptoms:
    - OOM command not allowed when used memory > 'maxmemory'.
    - "redis.exceptions.OutOfMemoryError: command not allowed when used memory > 'maxmemory'."
  near_misses:
    - MISCONF Redis is configured to save RDB snapshots
  keywords: [redis is full, redis maxmemory]
  values:
    - '^\$ .*redis-cli.* -p (?P<port>\d+)'
  root_causes:
    - Keys have no expiry, and the eviction policy frees nothing
  fixes:
    - step: See what takes the room, then set expiries or raise maxmemory
      command: redis-cli -p <port> info memory
    - step: If it is only a cache, let it evict keys
      command: redis-cli -p <port> config set maxmemory-policy allkeys-lru
      destructive: true

- id: starter-redis-persistence
  title: Redis refuses writes because it cannot save
  category: database
  severity: high
  pattern:
    - 'MISCONF (Redis|Errors writing)|configured to save RDB snapshots'
  symptoms:
    - MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk.
    - MISCONF Errors writing to the AOF file
  near_misses:
    - READONLY You can't write against a read only replica.
  keywords: [redis cannot persist, redis bgsave fails]
  values:
    - '^\$ .*redis-cli.* -p (?P<port>\d+)'
  root_causes:
    - The disk is full, the directory is not writable, or the fork for the save failed
  fixes:
    - step: Read the reason in Redis's log, and check its directory
      command: redis-cli -p <port> config get dir
    - step: Once there is room and it is writable, save again, which lifts the block
      command: redis-cli -p <port> bgsave

- id: starter-redis-read-only
  title: Redis is a read-only replica
  category: database
  severity: high
  pattern:
    - 'can''t write against a read.only (replica|slave)'
  symptoms:
    - READONLY You can't write against a read only replica.
    - "redis.exceptions.ReadOnlyError: You can't write against a read only slave."
  near_misses:
    - attempt to write a readonly database
  keywords: [redis writes fail after failover, connected to redis replica]
  root_causes:
    - The client uses a reader endpoint, or kept its connection through a failover
  fixes:
    - step: See the node's role, and reconnect to the primary
      command: redis-cli -h <host> -p <port> info replication

- id: starter-redis-wrong-type
  title: The Redis key holds another type
  category: database
  severity: low
  plain_bug: true
  pattern:
    - '(?-i:\bWRONGTYPE\b)|key holding the wrong kind of value'
  symptoms:
    - WRONGTYPE Operation against a key holding the wrong kind of value
    - 'redis.exceptions.ResponseError: Operation against a key holding the wrong kind of value'
  near_misses:
    - WRONGPASS invalid username-password pair
  keywords: [redis key type mismatch]
  root_causes:
    - Two parts of the code, or two versions of it, use one key for different types
  fixes:
    - step: See its type, then use that type's commands or another key
      command: redis-cli type <key>

- id: starter-mongo-unreachable
  title: MongoDB is not reachable
  category: database
  severity: high
  pattern:
    - '(ECONNREFUSED|refused).{0,120}(:|\bport\W{0,3}|, )27017\b'
    - '(:|\bport\W{0,3}|, )27017\b.{0,160}(refused|ECONNREFUSED)'
    - 'Mongo(ose)?ServerSelectionError|ServerSelectionTimeoutError|\(\)`? buffering timed out after'
  symptoms:
    - 'MongoNetworkError: connect ECONNREFUSED 127.0.0.1:27017'
    - 'pymongo.errors.ServerSelectionTimeoutError: localhost:27017: [Errno 111] Connection refused'
    - 'MongooseServerSelectionError: Could not connect to any servers in your MongoDB Atlas cluster.'
    - 'MongooseError: Operation `users.find()` buffering timed out after 10000ms'
  near_misses:
    - 'MongoServerError: Authentication failed.'
  keywords: [mongodb is not running, cannot connect to mongo, mongo server selection timeout]
  root_causes:
    - mongod is stopped, or localhost resolves to ::1 while it listens on 127.0.0.1
    - Atlas does not list your address, or the replica set's host names do not resolve here
  fixes:
    - step: See whether it answers
      command: "mongosh --host <host> --port <port> --eval 'db.runCommand({ping: 1})'"
    - step: Start it, and connect to 127.0.0.1 or to the Compose service
      command: sudo systemctl start mongod

- id: starter-mongo-auth
  title: MongoDB authentication failed
  category: database
  severity: high
  pattern:
    - 'Mongo\w*(Error|Exception): (bad auth|Authentication failed)|OperationFailure: (bad auth|Authentication failed)'
    - 'command (find\w*|insert|update|delete|aggregate|count|create\w*|list[A-Z]\w+) requires authentication|Exception authenticating MongoCredential'
  symptoms:
    - 'MongoServerError: Authentication failed.'
    - 'pymongo.errors.OperationFailure: bad auth : authentication failed'
    - 'MongoServerError: command find requires authentication'
  near_misses:
    - "fatal: Authentication failed for 'https://example.com/shop.git/'"
  keywords: [mongodb password rejected, mongo authsource]
  root_causes:
    - The user is defined in another database, usually admin, or the password needs URL-encoding
  fixes:
    - step: Try it by hand; if this works, add ?authSource=admin to the URI
      command: mongosh --host <host> -u <user> --authenticationDatabase admin
