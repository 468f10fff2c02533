"""What slsm knows about the words of error messages."""

from slsm_reflect.compiling import lazy

_PASSING = lazy(
    r"""(?: \.(?:log|out|err|txt|jsonl?|ndjson|gz|xz|bz2|zstd?|old|bak|service|scope) | [._-]\d++ )++ $ | @.*
      | [._-]?\d{4}-?\d\d-?\d\d (?:[T_-][\d:-]++)? | -[\da-f]{8,}+(?:-[a-z\d]{5})? \b"""
)
_PROXY = lazy(
    r"(?i) proxy | nginx | caddy | traefik | envoy | varnish | lighttpd | ingress | gateway | balancer | front"
)
_ANY_LOG = ("access", "current", "error", "stderr", "stdout")  # their folder says whose they are


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(rows: str) -> dict[str, str]:
    """Maps every word of each row to the row's first."""
    return {word: row.split()[0] for row in rows.strip().splitlines() for word in row.split()}


# They say what happened. Messages that differ in one of them are different problems, whatever the evidence.
OUTCOMES = _words("""
    abort aborted accepted added allowed already bad blocked broken busy canceled cancelled cannot can't closed closing
    completed conflict connected corrupt corrupted couldn't crashed created deadlock deleted denied deprecated disabled
    disconnected down dropped duplicate enabled error exceeded exception exhausted exists exited expected expired fail
    failed failure fatal finished forbidden found full ignored illegal incompatible incomplete incorrect insufficient
    interrupted invalid killed locked lost malformed mismatch missing no not offline ok online opened opening overflow
    panic paused received refused registered rejected removed required reset resumed revoked sent skipped stale started
    starting stopped stopping succeeded success successful successfully terminated timed timeout too truncated unable
    unauthorized unavailable undeclared undefined unexpected unhealthy unknown unreachable unrecognized unregistered
    unresolved unsupported up violates violation warning wrong
""")

# They belong to the sentence and not to the data in it, so seeing them vary is no evidence of a variable.
COMMON = OUTCOMES | _words("""
    a about access account acquire active add address after all allocate an and any append application apply are
    argument array as at attempt attribute auth authenticate backend be because been before begin bind block body
    boolean buffer build but by byte bytes cache call can certificate change channel character check checksum child
    class clean client close cluster code column command commit compile config connect constraint container content
    context convert copy could count cpu create current cursor data database date decode decrypt default delete deploy
    device dict did directory disk do does domain done download driver due during element empty encode encrypt end entry
    event exec execute exist exit export false fetch field file find first float flush for foreign format frame from
    function get group handle handler handshake has have head header heap host id idle if import in index init
    initialize input insert install int integer interface internal into is it item its job join key large last length
    level limit line link list listen load local lock log login logout long lookup main map master max maximum memory
    merge message method min minimum mode module mount move must name network new next node null number object of off
    offset old on only open option or out output owner package packet page parameter parent parse password patch path
    payload peer ping pipe point policy pool port post primary process property protocol proxy publickey publish pull
    push put query queue quota range rate read ready receive record recv register release reload remote remove rename
    render reply request resolve resource response restart restore result resume retry return role rollback route row
    rule run save scan schedule schema secret select send server service session set setup short should shutdown signal
    signature size sleep slow small socket source space stack stage start startup stat state statement status stop
    storage store str stream string submit subscribe sync syntax system table target task text than that the this thread
    time to token true type unique unlink unlock update upload upstream use user valid validate value verify version via
    view wait wake was when while will with without worker would write
""")

# Somebody's name follows, which is data: the fix is the same for the next person.
PERSONS = _words("account author customer login member owner recipient sender tenant user username")

# A name from the code follows. Two messages that differ there are two problems, unless one site is seen to raise both.
CODE_NOUNS = _words("""
    attribute class classnotfoundexception column constant constraint directive extension field function index key
    keyerror library method module noclassdeffounderror nosuchfielderror nosuchmethoderror option package parameter
    plugin property reading relation schema service setting symbol table template unit variable
""")

# After one of these and "=" or ":" comes what happened, not a name.
TELLING_KEYS = _words("action cause code err error kind level method op operation reason result state status type")

# Failing to reach one of these is another problem than failing to reach the next. A row has one service's names.
SERVICES = _table("""
    postgresql postgres psql psycopg psycopg2 npgsql asyncpg pgx pq pg pgbouncer psqlexception postmaster postgrex
    mysql mariadb mysqld pymysql mysqldb mysql2 mysqli innodb
    sqlite sqlite3
    mssql sqlserver
    oracle
    cockroachdb
    clickhouse
    redis valkey jedis ioredis
    memcached
    mongodb mongo mongod mongoose pymongo mongosh
    cassandra
    dynamodb
    elasticsearch opensearch
    rabbitmq amqp pika
    kafka
    nats
    mqtt
    zookeeper
    etcd
    consul
    vault
    ldap
    smtp
    ssh sshd openssh
""")
DATABASES = _words("postgresql mysql sqlite mssql oracle cockroachdb clickhouse redis mongodb cassandra dynamodb")

# 80, 443, 3000 and 8080 are absent: they name no service in particular.
SERVICE_PORTS = {
    22: "ssh", 25: "smtp", 53: "dns", 389: "ldap", 465: "smtp", 587: "smtp", 636: "ldap", 1433: "mssql",
    1521: "oracle", 1883: "mqtt", 2181: "zookeeper", 2375: "docker", 2376: "docker", 2379: "etcd", 3306: "mysql",
    4222: "nats", 5432: "postgresql", 5671: "rabbitmq", 5672: "rabbitmq", 6379: "redis", 6432: "postgresql",
    6443: "kubernetes", 8200: "vault", 8500: "consul", 9042: "cassandra", 9092: "kafka", 9200: "elasticsearch",
    11211: "memcached", 11434: "ollama", 26257: "cockroachdb", 27017: "mongodb",
}  # fmt: skip

# Errors that are worded "<one of these>: <the rest>" have their cause in the rest.
WRAPPING = _words("because cause caused err error exception fail failed failure fatal panic reason")

PREPOSITIONS = _words("after as at by for from in into of on to via with within")

# Each row has the names by which a language, or a platform, shows in an error.
LANGUAGES = _table("""
    python python3 py pip pip3 venv virtualenv pytest django flask poetry
    node nodejs javascript js npm npx yarn pnpm webpack vite
    java jvm jdk jre jar javac maven mvn gradle
    go golang goroutine
    rust rustc cargo crate
    ruby gem bundler rails
    php composer laravel
    dotnet nuget
""")

PLATFORMS = _table("""
    docker dockerd dockerfile podman
    kubernetes k8s kube kubectl kubelet pod helm
    git github gitlab
    systemd systemctl journalctl
    apt dpkg
    aws boto3 botocore s3 iam
    tls ssl https x509
""")

# They say nothing about which problem it is.
FILLER = _words("""
    a about after again all also am an and any are as at be because been before being but by can could did do does
    during each even every for from get gets getting got had has have how i if in into is it its just keep keeps let may
    me might my now of on one or our please re s say says seem seems should so some something still that the their them
    then there these they this those though to tried try trying us ve was we were what when where which while why will
    with would you your err errno error errors exception fatal warn warning
""")

# Each row means the same in an error, or in the way people describe one. A pair of words is joined by "_".
SYNONYMS = _table("""
    not no cannot cant unable fail failure without never wont dont doesnt isnt
    missing not_found not_find not_such not_exist not_locate not_known lack absent nonexistent gone
    down not_running not_started stopped offline
    connect reach conn
    reject deny forbidden decline block disallow not_allowed not_permitted
    permission privilege
    auth authenticate login unauthorized unauthenticated credential
    wrong invalid incorrect bad
    certificate cert
    expire expiry
    timeout timed_out hang
    exhaust out ran_out run_out not_enough insufficient
    memory ram oom
    database db
    directory dir folder
    dependency dep
    package pkg
    library lib
    repository repo
    config configuration conf
    environment env
    variable var
    host hostname
    resolve resolution lookup
    build built compile
    crash die
    old outdated stale
    big large huge
    mismatch not_match incompatible differ
    circular cycle cyclic
    duplicate twice
    null nil
    parse syntax malformed
    execute exec
    download fetch
    delete remove
""")

ERRNO_TEXTS = {
    "operation not permitted": "EPERM", "no such file or directory": "ENOENT", "input/output error": "EIO",
    "bad file descriptor": "EBADF", "resource temporarily unavailable": "EAGAIN", "cannot allocate memory": "ENOMEM",
    "permission denied": "EACCES", "device or resource busy": "EBUSY", "file exists": "EEXIST",
    "not a directory": "ENOTDIR", "is a directory": "EISDIR", "too many open files": "EMFILE",
    "no space left on device": "ENOSPC", "read-only file system": "EROFS", "broken pipe": "EPIPE",
    "file name too long": "ENAMETOOLONG", "directory not empty": "ENOTEMPTY", "address already in use": "EADDRINUSE",
    "cannot assign requested address": "EADDRNOTAVAIL", "network is unreachable": "ENETUNREACH",
    "connection reset": "ECONNRESET", "connection timed out": "ETIMEDOUT", "connection refused": "ECONNREFUSED",
    "no route to host": "EHOSTUNREACH", "disk quota exceeded": "EDQUOT", "exec format error": "ENOEXEC",
}  # fmt: skip


def is_common(word: str) -> bool:
    """Whether it is one of the everyday words, or a form of one."""
    word = word.lower()
    stems = [word.removesuffix(ending) for ending in ("s", "ed", "ing", "ion", "ation", "ly") if word.endswith(ending)]
    return word in COMMON or any(not COMMON.isdisjoint((stem, f"{stem}e", stem[:-1])) for stem in stems if stem[2:])


def is_proxy(service: str) -> bool:
    """Whether its name is that of a server which stands in front of others."""
    return bool(_PROXY.search(service))


def service_name(origin: str) -> str:
    """A unit, a container or a log's path, without what changes from one day, run or replica to the next."""
    folder, _, name = origin.rpartition("/")
    if ":" in origin.partition("/")[0]:  # such as stdin:3fa9 and journal:user
        return origin.partition(":")[0]
    name = _PASSING.sub("", name).strip("._-")
    if name.lower() in _ANY_LOG or not name.strip("0123456789"):
        return "-".join(filter(None, (_PASSING.sub("", folder.rpartition("/")[2]), name.strip("0123456789")))) or name
    return name
