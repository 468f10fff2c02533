# Questions for playbook.yaml, under the id that answers them. A language model wrote and labelled them, from its
# recall of what the programs print. The last of each list is a description in plain words.
mysql-down:
  - "pymysql.err.OperationalError: (2003, \"Can't connect to MySQL server on 'db' ([Errno 111] Connection refused)\")"
  - 'dial tcp 172.18.0.3:3306: connect: connection refused'
  - "ERROR 2002 (HY000): Can't connect to local MySQL server through socket '/var/run/mysqld/mysqld.sock' (2)"
  - mariadb is not accepting connections
mysql-login:
  - "java.sql.SQLException: Access denied for user 'shop'@'10.0.0.7' (using password: YES)\n\tat com.mysql.cj.jdbc.exceptions.SQLError.createSQLException(SQLError.java:129)"
  - "SQLSTATE[HY000] [1045] Access denied for user 'forge'@'localhost' (using password: NO)"
  - mysql won't take my password
mongo-down:
  - 'pymongo.errors.ServerSelectionTimeoutError: localhost:27017: [Errno 111] Connection refused, Timeout: 30s'
  - 'MongoNetworkError: failed to connect to server [mongo:27017] on first connect [Error: connect ECONNREFUSED 172.19.0.2:27017]'
  - mongo isn't up
pg-slots:
  - 'org.postgresql.util.PSQLException: FATAL: remaining connection slots are reserved for non-replication superuser connections'
  - 'pq: too many connections for role "api"'
  - postgres hit its connection limit
pg-deadlock:
  - "ERROR:  deadlock detected\nDETAIL:  Process 4112 waits for ShareLock on transaction 9981; blocked by process 4109."
  - 'ActiveRecord::Deadlocked (PG::TRDeadlockDetected: ERROR:  deadlock detected'
  - two transactions are waiting on each other in postgres
pg-unique:
  - 'pq: duplicate key value violates unique constraint "orders_pkey"'
  - "Traceback (most recent call last):\n  File \"/app/seed.py\", line 9, in <module>\n    user.save()\ndjango.db.utils.IntegrityError: duplicate key value violates unique constraint \"auth_user_username_key\"\nDETAIL:  Key (username)=(ann) already exists."
  - insert fails because the key already exists
redis-noauth:
  - 'redis.exceptions.AuthenticationError: Authentication required.'
  - '(error) NOAUTH Authentication required.'
  - redis asks for auth
conn-reset:
  - 'ConnectionResetError: [Errno 104] Connection reset by peer'
  - 'read tcp 10.0.0.4:51234->10.0.0.9:443: read: connection reset by peer'
  - "java.net.SocketException: Connection reset\n\tat java.base/sun.nio.ch.NioSocketImpl.implRead(NioSocketImpl.java:323)"
  - the server keeps dropping my connection
tls-name:
  - 'x509: certificate is valid for a.example.com, not b.example.com'
  - "ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: Hostname mismatch, certificate is not valid for 'db.example.com'. (_ssl.c:1007)"
  - "curl: (60) SSL: no alternative certificate subject name matches target host name 'example.org'"
  - the cert is for a different domain
cors:
  - 'Cross-Origin Request Blocked: The Same Origin Policy disallows reading the remote resource at https://api.example.com/me.'
  - 'Origin http://localhost:8080 is not allowed by Access-Control-Allow-Origin.'
  - frontend gets a cors error calling the backend
http-502:
  - 'AxiosError: Request failed with status code 502'
  - 'requests.exceptions.HTTPError: 502 Server Error: Proxy Error for url: https://example.com/api'
  - site shows bad gateway after the deploy
http-413:
  - 413 Request Entity Too Large
  - 'PayloadTooLargeError: request entity too large'
  - big file uploads get rejected by nginx
git-conflict:
  - Automatic merge failed; fix conflicts and then commit the result.
  - "Auto-merging README.md\nCONFLICT (add/add): Merge conflict in README.md\nerror: could not apply 1a2b3c4... Add a readme"
  - rebase stopped with conflicts
git-owner:
  - "fatal: unsafe repository ('/github/workspace' is owned by someone else)"
  - "repository path '/src' is not owned by current user; class=Config (7); code=Owner (-36)"
  - git refuses to work in a repo owned by another user
git-dirty:
  - "error: Your local changes to the following files would be overwritten by merge:\n\tpackage.json\nPlease commit your changes or stash them before you merge.\nAborting"
  - 'error: cannot pull with rebase: You have unstaged changes.'
  - can't switch branch because of uncommitted changes
git-identity:
  - "fatal: unable to auto-detect email address (got 'root@build.(none)')"
  - Author identity unknown
  - git commit wants my name and email
ssh-key-mode:
  - Permissions 0644 for '/home/ann/.ssh/id_rsa' are too open.
  - 'Load key "deploy.pem": bad permissions'
  - ssh ignores my key because of its file permissions
npm-global:
  - "npm error code EACCES\nnpm error syscall rename\nnpm error path /usr/lib/node_modules/npm"
  - npm WARN checkPermissions Missing write access to /usr/local/lib/node_modules
  - npm install -g needs sudo
node-esm:
  - 'Error: require() of ES Module /srv/node_modules/node-fetch/src/index.js from /srv/api.js not supported.'
  - 'Must use import to load ES Module: /app/node_modules/got/dist/source/index.js'
  - can't require a package that is esm only
node-openssl:
  - "Error: error:0308010C:digital envelope routines::unsupported\n    at new Hash (node:internal/crypto/hash:71:19)"
  - webpack 4 crashes with an openssl error since upgrading node
watchers:
  - 'OSError: [Errno 28] inotify watch limit reached'
  - 'Failed to watch /var/log; upper limit on inotify watches reached!'
  - dev server can't watch that many files
pip-no-version:
  - 'ERROR: Could not find a version that satisfies the requirement tensorflow==1.15 (from versions: 2.8.0, 2.9.0)'
  - pip can't find the version I pinned
py-decode:
  - "Traceback (most recent call last):\n  File \"load.py\", line 4, in <module>\n    text = f.read()\nUnicodeDecodeError: 'charmap' codec can't decode byte 0x9d in position 1021: character maps to <undefined>"
  - "UnicodeDecodeError: 'ascii' codec can't decode byte 0xe2 in position 12: ordinal not in range(128)"
  - python chokes on the encoding of a csv
cuda-oom:
  - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.50 GiB. GPU 0 has a total capacity of 23.64 GiB'
  - 'RuntimeError: CUDA error: out of memory'
  - training runs out of gpu memory
docker-arch:
  - 'standard_init_linux.go:228: exec user process caused: exec format error'
  - 'bash: ./tool: cannot execute binary file: Exec format error'
  - image built on my arm mac won't run on the amd64 server
docker-name:
  - 'Error: creating container storage: the container name "db" is already in use by 8c1d. You have to remove that container to be able to reuse that name'
  - 'Conflict. The name "/cache" is already in use by container 5a6b7c.'
  - docker says a container with that name already exists
k8s-oom:
  - worker-6c9f7d5b8-abcde   0/1     OOMKilled   3   5m
  - 'Memory cgroup out of memory: Killed process 2231 (java) total-vm:4194304kB'
  - pod gets killed for using too much memory
k8s-pending:
  - 'Warning  FailedScheduling  12s  default-scheduler  0/5 nodes are available: 5 Insufficient memory.'
  - pod can't be scheduled, not enough cpu on the nodes
go-nil:
  - "http: panic serving 10.0.0.2:41234: runtime error: invalid memory address or nil pointer dereference\ngoroutine 34 [running]:\nnet/http.(*conn).serve.func1()"
  - golang service panics on a nil pointer
java-class:
  - "Caused by: java.lang.ClassNotFoundException: com.fasterxml.jackson.databind.ObjectMapper\n\tat java.base/jdk.internal.loader.BuiltinClassLoader.loadClass(BuiltinClassLoader.java:641)"
  - jar can't find a class when I run it
apt-lock:
  - 'E: Could not get lock /var/lib/apt/lists/lock - open (11: Resource temporarily unavailable)'
  - 'dpkg: error: dpkg frontend lock was locked by another process with pid 4121'
  - another process is using apt
crlf:
  - "/usr/bin/env: 'bash\\r': No such file or directory"
  - "./build.sh: line 2: $'\\r': command not found"
  - shell script edited on windows won't run
shared-lib:
  - 'ImportError: libGL.so.1: cannot open shared object file: No such file or directory'
  - 'Error loading shared library libstdc++.so.6: No such file or directory (needed by /app/server)'
  - binary won't start, a shared library is missing
read-only:
  - "OSError: [Errno 30] Read-only file system: '/data/cache'"
  - "mkdir: cannot create directory '/etc/app': Read-only file system"
  - can't write anything, the disk is mounted read only
ledger-closed:
  - '2025-01-04 09:00:12 ERROR [billing] invoice 8812 rejected: period 2024-12 is closed for posting'
  - '{"level":"error","msg":"post failed","err":"accounting period 2024-11 closed for posting"}'
  - can't post an invoice to last month's period
webhook-signature:
  - 'Webhook Error: No signatures found matching the expected signature for payload. Are you passing the raw request body you received?'
  - "com.stripe.exception.SignatureVerificationException: No signatures found matching the expected signature for payload\n\tat com.stripe.net.Webhook$Signature.verifyHeader(Webhook.java:102)"
  - stripe webhook signature check fails
osgi-unresolved:
  - 'Unresolved requirement: Import-Package: com.example.search; version="[2.0.0,3.0.0)"'
  - osgi bundle won't resolve, missing imported package
ffmpeg-moov:
  - "moov atom not found\nupload.mp4: Invalid data found when processing input"
  - mp4 video is truncated
ldap-size:
  - "javax.naming.SizeLimitExceededException: [LDAP: error code 4 - Sizelimit Exceeded]; remaining name 'ou=people'"
  - 'LDAP Result Code 4 "Size Limit Exceeded"'
  - ldap search stops at 1000 results
smtp-relay:
  - 'NOQUEUE: reject: RCPT from unknown[10.0.0.8]: 554 5.7.1 <bob@example.org>: Relay access denied'
  - 'Net::SMTPFatalError (554 5.7.1 Relay access denied)'
  - the mail server refuses to relay
stale-element:
  - "org.openqa.selenium.StaleElementReferenceException: stale element reference: stale element not found\n  (Session info: chrome=120.0.6099.109)"
  - 'StaleElementReferenceError: stale element reference: element is not attached to the page document'
  - selenium test is flaky with stale elements
proj-db:
  - 'rasterio.errors.CRSError: The EPSG code is unknown. PROJ: proj_identify: Cannot find proj.db'
  - gdal can't find the proj database

# Problems that the playbook lacks. Most share their wording with one that it has.
unknown:
  - 'Error: connect ECONNREFUSED 127.0.0.1:5432'
  - 'Error: connect ECONNREFUSED 127.0.0.1:33060'
  - 'dial tcp 127.0.0.1:9200: connect: connection refused'
  - "ERROR 1049 (42000): Unknown database 'shop'"
  - "ERROR 1044 (42000): Access denied for user 'shop'@'%' to database 'mysql'"
  - 'ERROR 1040 (HY000): Too many connections'
  - 'FATAL:  password authentication failed for user "app"'
  - 'MongoServerError: Authentication failed.'
  - 'psycopg2.errors.ForeignKeyViolation: insert or update on table "orders" violates foreign key constraint "orders_user_id_fkey"'
  - 'psycopg2.errors.NotNullViolation: null value in column "email" violates not-null constraint'
  - 'fatal error: all goroutines are asleep - deadlock!'
  - 'ReplyError: WRONGTYPE Operation against a key holding the wrong kind of value'
  - 'Error: connect ETIMEDOUT 10.0.0.9:443'
  - 'BrokenPipeError: [Errno 32] Broken pipe'
  - 'x509: certificate has expired or is not yet valid'
  - 'x509: certificate signed by unknown authority'
  - "Refused to load the script 'https://cdn.example.com/a.js' because it violates the following Content Security Policy directive"
  - 504 Gateway Time-out
  - 'AxiosError: Request failed with status code 403'
  - 414 Request-URI Too Large
  - 'fatal: refusing to merge unrelated histories'
  - 'fatal: not a git repository (or any of the parent directories): .git'
  - "error: pathspec 'main' did not match any file(s) known to git"
  - 'git@example.com: Permission denied (publickey).'
  - 'Load key "id_rsa": invalid format'
  - npm ERR! code ERESOLVE
  - "PermissionError: [Errno 13] Permission denied: '/var/log/app.log'"
  - "Error: Cannot find module 'express'"
  - 'Error: ENOSPC: no space left on device, write'
  - 'OSError: [Errno 24] Too many open files'
  - "ModuleNotFoundError: No module named 'torch'"
  - 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
  - 'RuntimeError: CUDA error: device-side assert triggered'
  - 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'
  - 'exec /app/start.sh: no such file or directory'
  - 'Bind for 0.0.0.0:8080 failed: port is already allocated'
  - 'Error response from daemon: No such container: web'
  - '0/3 nodes are available: 3 node(s) had untolerated taint {dedicated: gpu}.'
  - 'panic: runtime error: index out of range [3] with length 3'
  - 'panic: assignment to entry in nil map'
  - "java.lang.NoSuchMethodError: 'void org.slf4j.Logger.trace(java.lang.String)'"
  - 'java.lang.NullPointerException: Cannot invoke "String.length()" because "name" is null'
  - 'E: Unable to locate package libfoo-dev'
  - "fatal: Unable to create '/repo/.git/index.lock': File exists."
  - 'bash: ./run.py: /usr/bin/python: bad interpreter: No such file or directory'
  - "./app: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.34' not found (required by ./app)"
  - 'sqlite3.OperationalError: attempt to write a readonly database'
  - 'LedgerError: account 4410 is frozen'
  - 'LedgerError: period 2031-01 does not exist'
  - 'stripe.error.SignatureVerificationError: Timestamp outside the tolerance zone'
  - 'stripe.error.CardError: Your card was declined.'
  - 'org.osgi.framework.BundleException: A bundle is already installed with the name "com.example.portal"'
  - '[mov,mp4,m4a,3gp,3g2,mj2 @ 0x55d0] Could not find codec parameters for stream 0'
  - "ldap.TIMELIMIT_EXCEEDED: {'desc': 'Time limit exceeded'}"
  - "smtplib.SMTPRecipientsRefused: {'ann@example.com': (550, b'5.1.1 User unknown')}"
  - 'selenium.common.exceptions.NoSuchElementException: Message: no such element: Unable to locate element'
  - 'ERROR 1: PROJ: proj_create_from_database: crs not found'
  - redis is using too much memory
  - postgres is slow
  - the docker daemon is not running
  - my ssl certificate expired
  - git push is rejected
  - the build is broken
  - invoice pdf has the wrong font
