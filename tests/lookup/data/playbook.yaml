# A playbook as a person writes one: each pattern after one sighting, in one tool. questions.yaml asks it.
patterns:
  - id: mysql-down
    title: MySQL is not reachable
    pattern: ECONNREFUSED.*:3306
    category: database
    symptoms: ['Error: connect ECONNREFUSED 127.0.0.1:3306']
    root_causes: [mysqld is not running]
    fixes: [{step: Start MySQL}]
  - id: mysql-login
    title: MySQL login rejected
    pattern: 'ERROR 1045 \(28000\)'
    category: database
    symptoms: ["ERROR 1045 (28000): Access denied for user 'root'@'localhost' (using password: YES)"]
    root_causes: [Wrong password, The user has no grant for this host]
    fixes: [{step: Reset the password}]
  - id: mongo-down
    title: MongoDB connection refused
    pattern: 'MongooseServerSelectionError: connect ECONNREFUSED'
    category: database
    symptoms: ['MongooseServerSelectionError: connect ECONNREFUSED 127.0.0.1:27017']
    root_causes: [mongod is stopped]
    fixes: [{step: Start MongoDB}]
  - id: pg-slots
    title: Postgres is out of connections
    pattern: sorry, too many clients already
    category: database
    symptoms: ['FATAL:  sorry, too many clients already']
    root_causes: [The pools add up to more than max_connections, Connections leak]
    fixes: [{step: Shrink the pools or add PgBouncer}]
  - id: pg-deadlock
    title: Postgres deadlock
    pattern: 'DeadlockDetected: deadlock detected'
    category: database
    symptoms: ['psycopg2.errors.DeadlockDetected: deadlock detected']
    root_causes: [Two transactions lock rows in opposite order]
    fixes: [{step: Lock in one order and retry}]
  - id: pg-unique
    title: Unique constraint violated in Postgres
    pattern: 'UniqueViolation: duplicate key value'
    category: database
    symptoms: ['psycopg2.errors.UniqueViolation: duplicate key value violates unique constraint "users_email_key"']
    root_causes: [The row is inserted twice, The sequence is behind after a restore]
    fixes: [{step: Use ON CONFLICT}]
  - id: redis-noauth
    title: Redis needs a password
    pattern: 'ReplyError: NOAUTH'
    category: database
    symptoms: ['ReplyError: NOAUTH Authentication required.']
    root_causes: [requirepass is set and the client sends no password]
    fixes: [{step: Put the password in REDIS_URL}]
  - id: conn-reset
    title: Connection reset by peer
    pattern: read ECONNRESET
    category: network
    symptoms: ['Error: read ECONNRESET']
    root_causes: [The other side closed an idle keep-alive connection]
    fixes: [{step: Retry and lower the keep-alive timeout}]
  - id: tls-name
    title: Certificate does not match the hostname
    pattern: ERR_TLS_CERT_ALTNAME_INVALID
    category: tls
    symptoms: ["Error [ERR_TLS_CERT_ALTNAME_INVALID]: Hostname/IP does not match certificate's altnames"]
    root_causes: [The name is missing from the certificate's SANs]
    fixes: [{step: Reissue the certificate with that name}]
  - id: cors
    title: Browser blocks a cross-origin request
    pattern: has been blocked by CORS policy
    category: http
    symptoms: ["Access to fetch at 'https://api.example.com/' from origin 'http://localhost:3000' has been blocked by CORS policy"]
    root_causes: [The API sends no Access-Control-Allow-Origin header]
    fixes: [{step: Allow the origin on the server}]
  - id: http-502
    title: nginx returns 502
    pattern: 502 Bad Gateway
    category: http
    symptoms: [502 Bad Gateway]
    root_causes: [The upstream app is down]
    fixes: [{step: Restart the app}]
  - id: http-413
    title: Upload too large
    pattern: client intended to send too large body
    category: http
    symptoms: ['client intended to send too large body: 10485761 bytes']
    root_causes: [client_max_body_size is 1 MB by default]
    fixes: [{step: Raise client_max_body_size}]
  - id: git-conflict
    title: Git merge conflict
    pattern: 'CONFLICT \(content\): Merge conflict in'
    category: git
    symptoms: ['CONFLICT (content): Merge conflict in src/app.py']
    root_causes: [Both branches changed the same lines]
    fixes: [{step: Resolve the markers and commit}]
  - id: git-owner
    title: Git distrusts the repository's owner
    pattern: detected dubious ownership in repository
    category: git
    symptoms: ["fatal: detected dubious ownership in repository at '/workspace'"]
    root_causes: [The folder belongs to another user]
    fixes: [{step: Add it to safe.directory}]
  - id: git-dirty
    title: Local changes block a checkout
    pattern: would be overwritten by checkout
    category: git
    symptoms: ['error: Your local changes to the following files would be overwritten by checkout:']
    root_causes: [Uncommitted edits]
    fixes: [{step: Stash them}]
  - id: git-identity
    title: Git does not know who I am
    pattern: Please tell me who you are
    category: git
    symptoms: ['*** Please tell me who you are.']
    root_causes: [user.name and user.email are not set]
    fixes: [{step: Set them}]
  - id: ssh-key-mode
    title: SSH private key is readable by others
    pattern: UNPROTECTED PRIVATE KEY FILE
    category: ssh
    symptoms: ['WARNING: UNPROTECTED PRIVATE KEY FILE!']
    root_causes: [The key's permissions are too open]
    fixes: [{step: chmod 600 the key}]
  - id: npm-global
    title: npm cannot install globally
    pattern: npm ERR! code EACCES
    category: node
    symptoms: ["npm ERR! Error: EACCES: permission denied, mkdir '/usr/local/lib/node_modules/typescript'"]
    root_causes: [The global prefix belongs to root]
    fixes: [{step: Use a prefix in your home folder}]
  - id: node-esm
    title: require() of an ES module
    pattern: ERR_REQUIRE_ESM
    category: node
    symptoms: ['Error [ERR_REQUIRE_ESM]: require() of ES Module /app/node_modules/chalk/source/index.js not supported.']
    root_causes: [The package is ESM only]
    fixes: [{step: Use import, or pin the last CommonJS version}]
  - id: node-openssl
    title: Old webpack on Node 17 or later
    pattern: ERR_OSSL_EVP_UNSUPPORTED
    category: node
    symptoms: ["code: 'ERR_OSSL_EVP_UNSUPPORTED'"]
    root_causes: [OpenSSL 3 has dropped MD4]
    fixes: [{step: Upgrade webpack or use the legacy provider}]
  - id: watchers
    title: Out of inotify watches
    pattern: System limit for number of file watchers reached
    category: system
    symptoms: ['Error: ENOSPC: System limit for number of file watchers reached']
    root_causes: [fs.inotify.max_user_watches is too low]
    fixes: [{step: Raise the limit}]
  - id: pip-no-version
    title: pip finds no matching version
    pattern: No matching distribution found for
    category: python
    symptoms: ['ERROR: No matching distribution found for torch==1.4.0']
    root_causes: [No wheel for this Python version, A typo in the name]
    fixes: [{step: Loosen the pin}]
  - id: py-decode
    title: Python cannot decode a file
    pattern: "'utf-8' codec can't decode byte"
    category: python
    symptoms: ["UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte"]
    root_causes: [The file has another encoding]
    fixes: [{step: Pass the right encoding to open}]
  - id: cuda-oom
    title: GPU out of memory
    pattern: 'RuntimeError: CUDA out of memory'
    category: python
    symptoms: ['RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB']
    root_causes: [The batch is too large]
    fixes: [{step: Lower the batch size}]
  - id: docker-arch
    title: Image built for another architecture
    pattern: 'exec /.*: exec format error'
    category: docker
    symptoms: ['exec /usr/local/bin/docker-entrypoint.sh: exec format error']
    root_causes: [Built on an ARM Mac and run on amd64]
    fixes: [{step: Build with --platform}]
  - id: docker-name
    title: Container name is taken
    pattern: The container name ".*" is already in use
    category: docker
    symptoms: ['docker: Error response from daemon: Conflict. The container name "/web" is already in use by container "3f4e".']
    root_causes: [A stopped container still has the name]
    fixes: [{step: Remove the old container}]
  - id: k8s-oom
    title: Container killed for memory
    pattern: 'Reason:\s+OOMKilled'
    category: kubernetes
    symptoms: ['Reason:       OOMKilled']
    root_causes: [The memory limit is too low]
    fixes: [{step: Raise the limit}]
  - id: k8s-pending
    title: Pod stays Pending
    pattern: nodes are available.*Insufficient cpu
    category: kubernetes
    symptoms: ['0/3 nodes are available: 3 Insufficient cpu.']
    root_causes: [The requests exceed what any node has free]
    fixes: [{step: Lower the requests or add a node}]
  - id: go-nil
    title: Go nil pointer panic
    pattern: 'panic: runtime error: invalid memory address'
    category: go
    symptoms: ['panic: runtime error: invalid memory address or nil pointer dereference']
    root_causes: [An error was ignored and its nil result used]
    fixes: [{step: Check the error}]
  - id: java-class
    title: Class missing at run time
    pattern: java\.lang\.NoClassDefFoundError
    category: java
    symptoms: ['Exception in thread "main" java.lang.NoClassDefFoundError: org/slf4j/LoggerFactory']
    root_causes: [A dependency is not on the classpath]
    fixes: [{step: Build a fat jar}]
  - id: apt-lock
    title: apt is locked
    pattern: Could not get lock /var/lib/dpkg/lock-frontend
    category: system
    symptoms: ['E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 812 (unattended-upgr)']
    root_causes: [Unattended upgrades are running]
    fixes: [{step: Wait for it}]
  - id: crlf
    title: Script has Windows line endings
    pattern: '\^M: bad interpreter'
    category: shell
    symptoms: ['bash: ./deploy.sh: /bin/sh^M: bad interpreter: No such file or directory']
    root_causes: [Git converted the file to CRLF]
    fixes: [{step: Run dos2unix}]
  - id: shared-lib
    title: Shared library missing
    pattern: error while loading shared libraries
    category: system
    symptoms: ['./app: error while loading shared libraries: libssl.so.1.1: cannot open shared object file: No such file or directory']
    root_causes: [The package that has it is not installed]
    fixes: [{step: Install it and run ldconfig}]
  - id: read-only
    title: File system is read-only
    pattern: 'EROFS: read-only file system'
    category: system
    symptoms: ["Error: EROFS: read-only file system, open '/var/task/out.json'"]
    root_causes: [The volume is mounted ro]
    fixes: [{step: Write to /tmp}]

  # Problems that no starter pattern knows.
  - id: ledger-closed
    title: Posting to a closed accounting period
    pattern: 'LedgerError: period \S+ is closed'
    category: billing
    symptoms: ['LedgerError: period 2024-03 is closed for posting']
    root_causes: [A late invoice is dated before the month-end close]
    fixes: [{step: Reopen the period or redate the invoice}]
  - id: webhook-signature
    title: Payment webhook signature rejected
    pattern: 'SignatureVerificationError: No signatures found'
    category: billing
    symptoms: ['stripe.error.SignatureVerificationError: No signatures found matching the expected signature for payload']
    root_causes: [The body was parsed before it was verified, The secret belongs to another endpoint]
    fixes: [{step: Verify the raw body}]
  - id: osgi-unresolved
    title: Bundle stuck in INSTALLED
    pattern: 'BundleException: Could not resolve module'
    category: osgi
    symptoms: ['org.osgi.framework.BundleException: Could not resolve module: com.example.portal [812] Unresolved requirement: Import-Package: org.example.api']
    root_causes: [No bundle exports the imported package]
    fixes: [{step: Deploy the API bundle, then refresh}]
  - id: ffmpeg-moov
    title: Truncated MP4 upload
    pattern: '\[mov,mp4.*moov atom not found'
    category: media
    symptoms: ['[mov,mp4,m4a,3gp,3g2,mj2 @ 0x55d0] moov atom not found']
    root_causes: [The video was cut off before its index was written]
    fixes: [{step: Ask for the file again}]
  - id: ldap-size
    title: LDAP search returns too many entries
    pattern: ldap\.SIZELIMIT_EXCEEDED
    category: directory
    symptoms: ["ldap.SIZELIMIT_EXCEEDED: {'desc': 'Size limit exceeded'}"]
    root_causes: [The server caps a search at 1000 results]
    fixes: [{step: Use paged results}]
  - id: smtp-relay
    title: Mail server will not relay
    pattern: 'SMTPRecipientsRefused.*Relay access denied'
    category: mail
    symptoms: ["smtplib.SMTPRecipientsRefused: {'ann@example.com': (554, b'5.7.1 Relay access denied')}"]
    root_causes: [The sender is not authenticated or not in mynetworks]
    fixes: [{step: Log in before sending}]
  - id: stale-element
    title: Browser test holds a stale element
    pattern: selenium\.common\.exceptions\.StaleElementReferenceException
    category: testing
    symptoms: ['selenium.common.exceptions.StaleElementReferenceException: Message: stale element reference: element is not attached to the page document']
    root_causes: [The page rendered again after the element was found]
    fixes: [{step: Find it again}]
  - id: proj-db
    title: PROJ cannot find its database
    pattern: 'proj_create_from_database: Cannot find proj\.db'
    category: gis
    symptoms: ['ERROR 1: PROJ: proj_create_from_database: Cannot find proj.db']
    root_causes: [PROJ_DATA points at another installation of GDAL]
    fixes: [{step: Unset PROJ_DATA}]
