"""Words that mean the same in an error, or in the way people describe one."""


def _table(rows: str) -> dict[str, str]:
    """Map every word of each row to the row's first."""
    return {word: row.split()[0] for row in rows.strip().splitlines() for word in row.split()}


SERVICES = _table("""
    postgresql postgres psql psycopg psycopg2 npgsql asyncpg pgx pq pg pgbouncer psqlexception postmaster
    mysql mariadb mysqld pymysql mysqldb mysql2 mysqli innodb
    sqlite sqlite3
    redis valkey jedis ioredis
    mongodb mongo mongod mongoose pymongo mongosh
    rabbitmq amqp pika
    kafka
    elasticsearch opensearch
    memcached
    cassandra
    mssql sqlserver
    ssh sshd openssh
""")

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

TOOLS = _table("""
    docker dockerd dockerfile podman
    kubernetes k8s kube kubectl kubelet pod helm
    git github gitlab
    systemd systemctl journalctl
    apt dpkg
    aws boto3 botocore s3 iam
    tls ssl https x509
""")

FILLER = frozenset(
    """a about after again all also am an and any are as at be because been before being but by can could did do does
    during each even every for from get gets getting got had has have how i if in into is it its just keep keeps let
    may me might my now of on one or our please re s say says seem seems should so some something still that the their
    them then there these they this those though to tried try trying us ve was we were what when where which
    while why will with would you your err errno error errors exception fatal warn warning""".split()  # noqa: SIM905
)

# A pair of words is joined by "_".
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
