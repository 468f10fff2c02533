"""Reading real formats, as CPU time over grep's. Each log has 40 MB, and 2% of its records are errors."""

import json
import random
import sys
import uuid
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measuring import SLSM, measure, scratch, show, succeeded

SIZE, ERROR_SHARE = 40_000_000, 0.02
_USERS = ("ann", "bob", "carol", "dmitri", "ingrid", "kwame", "mei", "priya", "tomas", "yusuf")
_QUIET = (
    "request {id} for {user} took {n} ms",
    "wrote /var/lib/shop/spool/{n}/part-{m}.dat",
    "sweep {m} done: {n} rows, 0 errors",
    "lease {m} was renewed until tick {n}",
    "session {id} ended",
)
_TROUBLE = (
    "cannot reserve item {m} for {user}",
    "connect to 10.0.0.7:5432 failed: connection refused",
    "request {id} timed out after {n} ms",
)
_JVM_TRACE = "\njava.lang.IllegalStateException: pool is closed" + "\n\tat com.shop.Pool.get(Pool.java:12)" * 12
_TRACEBACK = (
    "\nTraceback (most recent call last):" + '\n  File "/srv/a.py", line 7, in pay\n    pay()' * 4 + "\nKeyError: 1"
)


class Layout(NamedTuple):
    record: str
    quiet: str = "INFO"
    loud: str = "ERROR"
    trace: str = ""


LAYOUTS = {
    "Spring Boot": Layout("{iso} {level:>5} 7 --- [nio-8080-exec-{few}] c.s.Orders : {text}", trace=_JVM_TRACE),
    "Python's logging": Layout("{day} {clock},{ms} {level} [shop.jobs] {text}", trace=_TRACEBACK),
    "zap": Layout("{iso}\t{level}\tshop/jobs.go:{few}\t{text}"),
    "logrus": Layout('time="{iso}" level={level} msg="{text}" job={m}', "info", "error"),
    "pino": Layout('{{"level":{level},"time":{epoch}{ms},"pid":7,"hostname":"web-1","msg":"{text}"}}', "30", "50"),
    "Rails": Layout("{level[0]}, [{day}T{clock}.{ms}000 #7] {level:>5} -- : [{id}] {text}"),
    "klog": Layout("{level}0105 {clock}.{ms}000 {few:>7} sync.go:42] {text}", "I", "E"),
    "PostgreSQL": Layout("{day} {clock}.{ms} UTC [{n}] {user}@shop {level}:  {text}", "LOG"),
    "nginx's access log": Layout(
        '10.0.{few}.7 - - [05/Jan/2026:{clock} +0000] "GET /items/{m} HTTP/1.1" {level} {n} "-" "curl/8"', "200", "502"
    ),
    "Docker": Layout('{{"log":"{level} {text}\\n","stream":"stderr","time":"{iso}"}}'),
    "CRI": Layout("{iso} stderr F {day} {clock},{ms} {level} [shop.jobs] {text}"),
    "syslog with no levels": Layout("Jan  5 {clock} web shop[{n}]: {text}"),
    "stderr with no header": Layout("{text}"),
}


def write(path: Path, layout: Layout) -> int:
    """Returns how many errors it holds. Hardly any two lines are the same."""
    rng, errors, written, milliseconds = random.Random(1), 0, 0, 1_767_571_200_000
    with path.open("w") as log:
        while written < SIZE:
            milliseconds += rng.randrange(20)
            is_error, (epoch, ms) = rng.random() < ERROR_SHARE, divmod(milliseconds, 1000)
            day, clock = datetime.fromtimestamp(epoch, UTC).isoformat()[:19].split("T")
            values = {"n": rng.randrange(10**4), "m": rng.randrange(10**6), "few": rng.randrange(32)}
            names = {"id": uuid.UUID(int=rng.getrandbits(128)), "user": rng.choice(_USERS)}
            times = {"epoch": epoch, "day": day, "clock": clock, "ms": f"{ms:03}", "iso": f"{day}T{clock}.{ms:03}Z"}
            text = rng.choice(_TROUBLE if is_error else _QUIET).format(**values, **names)
            level = layout.loud if is_error else layout.quiet
            record = layout.record.format(level=level, text=text, **values, **names, **times)
            written += log.write(record + layout.trace * is_error + "\n")
            errors += is_error
    return errors


def over_grep(name: str, log: Path) -> tuple[float, int]:
    """Also how many errors slsm counted."""
    runs = [succeeded(measure(f"{SLSM} --json reflect {log} --dry-run 2>/dev/null")) for _ in range(2)]
    ours, errors = min(run.cpu_seconds for run in runs), json.loads(runs[0].output)["events"]
    grep = min(measure(f"LC_ALL=C grep -ciE 'error|fatal' {log}").cpu_seconds for _ in range(5))
    show(name, f"slsm {ours:.2f} s for {errors:,} errors, grep {grep:.3f} s")
    return ours / grep, errors


def times_grep(name: str, log: Path) -> float:
    errors = write(log, LAYOUTS[name])
    ratio, found = over_grep(name, log)
    if found != errors:
        sys.exit(f"{name}: the log holds {errors} errors, but {found} were counted")
    return ratio


if __name__ == "__main__":
    with scratch() as folder:
        ratios = {name: times_grep(name, folder / "app.log") for name in LAYOUTS}
    worst = max(ratios, key=ratios.__getitem__)
    show("The median format", f"{median(ratios.values()):.0f} times grep's time")
    show(f"The worst, {worst}", f"{ratios[worst]:.0f} times grep's time")
