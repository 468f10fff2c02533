"""Postfix and Dovecot behind HAProxy, with OpenDKIM, and their users in MariaDB."""

import imaplib
import random
import smtplib
from contextlib import suppress

from stage import Fault, Stack

USERS = ["ann", "bob", "eve", "joe"]

INSTALL = """
echo 'postfix postfix/main_mailer_type select No configuration' | debconf-set-selections
apt-get install -y --no-install-recommends iproute2 supervisor haproxy mariadb-server postfix postfix-mysql \
    dovecot-imapd dovecot-lmtpd dovecot-mysql opendkim
"""
START = f"""
install -d -o mysql data/mariadb
install -d -o mail disk/mail
install -d -m 1777 disk/tmp
install -d disk/queue
install -d -o postfix data/postfix
cp -rn /etc/postfix/. etc/postfix
mount --bind etc/postfix /etc/postfix
openssl genrsa -out data/dkim.key 1024
mariadb-install-db --defaults-file=/srv/etc/mariadb.cnf --skip-test-db
supervisorctl start mariadb opendkim
mariadb-admin --defaults-file=etc/mariadb.cnf --wait=10 ping
mariadb --defaults-file=etc/mariadb.cnf -e "CREATE DATABASE post; CREATE TABLE post.users (name TEXT, password TEXT);
    INSERT INTO post.users VALUES {", ".join(f"('{user}', 'staged')" for user in USERS)};
    GRANT ALL ON post.* TO post@'127.0.0.1' IDENTIFIED BY 'staged'"
supervisorctl start dovecot postfix haproxy
"""


def send(to: str = "") -> None:
    with suppress(OSError), smtplib.SMTP("127.0.0.1", 8025, "desk.example.test", timeout=20) as server:
        server.sendmail("shop@example.test", f"{to or random.choice(USERS)}@example.test", "Subject: Order\n\nSent.")


def fetch(password: str = "staged") -> None:
    with suppress(OSError, imaplib.IMAP4.error), imaplib.IMAP4("127.0.0.1", 8143, timeout=20) as box:
        box.login(random.choice(USERS), password)
        box.select()
        box.store("1:*", "+FLAGS", r"\Deleted")
        box.expunge()


def babble() -> None:
    with suppress(OSError), smtplib.SMTP("127.0.0.1", 8025, timeout=20) as server:
        server.docmd("GET / HTTP/1.1")


def sql(statements: str) -> str:
    return f'mariadb --defaults-file=etc/mariadb.cnf post -e "{statements}"'


def silent(service: str) -> str:
    return rf"{service}\S* .*(silent|went quiet|stopped logging)"


def stopped(service: str, root: str, seconds: int = 35) -> Fault:
    return Fault(f"{service}-stopped", f"supervisorctl stop {service}", f"supervisorctl start {service}", root, seconds)


def disk(put_in: str, take_out: str) -> Fault:
    root = "No space left on device|Read-only file system|not enough free space|Insufficient system storage"
    return Fault("disk-unwritable", put_in, take_out, root, seconds=45)


PASSWORD = "ALTER USER post@'127.0.0.1' IDENTIFIED BY '{}'; KILL USER post"
RENAME = "ALTER TABLE users RENAME COLUMN {} TO {}"
DOVECOT = "$(pgrep -f '^(dovecot/|/usr/sbin/dovecot)')"
RATE_LIMIT = Fault(
    "rate-limit",
    "postconf -e smtpd_client_message_rate_limit=2; postfix reload",
    "postconf -X smtpd_client_message_rate_limit; postfix reload",
    "rate limit exceeded",
    45,
    "warnings",
    "main.cf was edited and reloaded",
)
MIGRATION = Fault(
    "column-renamed", sql(RENAME.format("password", "hash")), sql(RENAME.format("hash", "password")), "Unknown column"
)

STACK = Stack(
    name="mail",
    install=INSTALL,
    start=START,
    traffic=[(1.5, send), (2, fetch), (30, lambda: send("gone")), (40, lambda: fetch("old")), (45, babble)],
    trouble=r"(error|warning|fatal|panic)[:\]]|reject:|status=deferred|is DOWN|no server available",
    background=["gone@example", "auth failed|Password mismatch", "non-SMTP command"],
    harmless=r"proxies_priv|max_open_files|Aborted connection|backwards.compat|symlink leaves",
    scenes=[
        [stopped("mariadb", r"mariadbd.*(Normal shutdown|Shutdown complete)|Can't connect to (\w+ )?server")],
        [RATE_LIMIT],
        [
            Fault(
                "haproxy-killed",
                "kill -KILL -- -$(supervisorctl pid haproxy)",
                "supervisorctl start haproxy",
                silent("haproxy"),
                50,
                "silence",
            )
        ],
        [
            Fault(
                "dovecot-bad-restart",
                "echo 'mail_locaton = x' >> etc/dovecot.conf; ! supervisorctl restart dovecot",
                "sed -i '$d' etc/dovecot.conf; supervisorctl start dovecot",
                "Unknown setting",
                change="dovecot.conf was edited, with a restart",
            )
        ],
        [stopped("opendkim", "connect to Milter service", 40), MIGRATION],
        [disk("! cat /dev/zero > disk/export.tar", "rm disk/export.tar")],
        [
            Fault(
                "dovecot-hung",
                f"kill -STOP {DOVECOT}",
                f"kill -CONT {DOVECOT}",
                f"timed out while receiving|Layer7 timeout|{silent('dovecot')}",
                40,
                "errors and silence",
            )
        ],
        [Fault("wrong-password", sql(PASSWORD.format("rotated")), sql(PASSWORD.format("staged")), "Access denied")],
        [Fault("mail-permissions", "chmod 0 disk/mail", "chmod 755 disk/mail", "Permission denied")],
        [
            Fault(
                "planned-restart",
                "postfix stop",
                "supervisorctl start postfix",
                "terminating on signal|stopping the Postfix|Layer4 connection problem",
                seconds=8,
                planned=True,
            )
        ],
        [disk("mount --bind -o ro disk/mail disk/mail", "umount --lazy disk/mail")],
        [MIGRATION, RATE_LIMIT],
    ],
)
