"""Seeded logs and playbooks to measure on."""

import json
import random
import string
from collections.abc import Iterator
from pathlib import Path

_PARTS = ("orders.OrderService", "billing.InvoiceWriter", "stock.ReservationPool", "mail.OutboundQueue")
_MESSAGES = (
    "request req_{0} for customer {1} took {2} ms on 10.0.{3}.{3}:{0}",
    "wrote /var/lib/shop/spool/{0}/part-{1}.dat, {2} bytes in all, and asked for a flush",
    "lease {0} held by node-{3} was renewed until tick {1} after {3} attempts",
    "upstream https://api.example.com/v2/items/{0}?page={3} answered after {2} ms with an empty body",
    "queue depth is {0}, with {1} waiting, {2} running and {3} parked since the last sweep",
    "session {0}-{1} ended; the error budget stands at {3} of {2}",
    "snapshot {0} of shard {3} is {1} records behind the primary on db-{3}.internal",
    "could not reserve {3} of item {0} for basket {1}: the warehouse reports none in stock",
)
_TEXT = "2026-01-05 {time},{ms:03} {level} [worker-{thread}] com.example.shop.{part}: {message}\n"
SYSLOG = "Jan  5 {time} web shop[{thread}]: {level} {message}\n"
JSON = '{{"level":"{level}","time":"2026-01-05T{time}.{ms:03}Z","logger":"{part}","msg":"{message}"}}\n'


def write_log(path: Path, lines: int, error_share: float, layout: str = _TEXT) -> int:
    """Returns how many of the lines are errors. Hardly any two are the same."""
    rng, errors = random.Random(1), 0
    with path.open("w") as log:
        for number in range(lines):
            is_error = rng.random() < error_share
            errors += is_error
            values = (rng.randrange(30_000, 60_000), rng.randrange(10**6), rng.randrange(10**4), rng.randrange(200))
            log.write(
                layout.format(
                    time=f"{number // 3_600_000:02}:{number // 60_000 % 60:02}:{number // 1000 % 60:02}",
                    ms=number % 1000,
                    level="ERROR" if is_error else "INFO",
                    thread=rng.randrange(32),
                    part=rng.choice(_PARTS),
                    message=rng.choice(_MESSAGES).format(*values),
                )
            )
    return errors


def sentences(count: int) -> Iterator[str]:
    """Unrelated to one another."""
    rng = random.Random(2)
    words = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 9))) for _ in range(5000)]
    return (" ".join(rng.choices(words, k=rng.randint(5, 10))) for _ in range(count))


def write_distinct(path: Path, count: int) -> None:
    with path.open("w") as log:
        log.writelines(f"ERROR {sentence}\n" for sentence in sentences(count))


def write_playbook(path: Path, count: int) -> None:
    with path.open("w") as playbook:
        playbook.write("patterns:\n")
        for number, text in enumerate(sentences(count), 1):
            entry = {"id": f"slsm-{number:03}", "title": text, "pattern": text, "symptoms": [text]}
            playbook.write(f"  - {json.dumps(entry | {'fixes': [{'step': 'Restart it'}]})}\n")
