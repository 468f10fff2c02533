"""Whether the analysis takes linear time on long runs of the text that each of its regexes likes."""

import sys
import time

from measuring import show
from slsm_memory.lookup.query import parse_query
from slsm_reflect.diagnosis.cause import cause_of
from slsm_reflect.diagnosis.shapes import Shaper
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.redaction import redact
from slsm_reflect.rules import NO_RULES

RUNS = (
    *"a1 .:/\\-_=\"'[({<@#|\t",
    *("a.", "a-", "a:", "a/", "1.", "1:", "a=", "a ", "A::", "[a]", "(a)", "a=b ", '\\"', "at ", " -", "://", "eyJ"),
    *("password=", "token ", "Bearer ", "mysql ", "Error", "err=", "error ", "failed ", "status ", "\x1b[", "GET /"),
    *("-----BEGIN PRIVATE KEY-----", "Caused by: ", ":in `", ", in ", "\n", "\n ", "\n\tat a(b)", "\nERROR "),
)
STARTS = (
    *("", "error: ", "2026-01-05 10:00:00 ERROR ", "Jan  5 10:00:00 web a: ", '{"level":50,"msg":"', "level=error "),
    *("TypeError: a\n", "TypeError: a\n  at ", 'Traceback (most recent call last):\n  File "', "thread '", "= "),
)


def seconds(text: str) -> float:
    started = time.process_time()
    for event in Reader(NO_RULES, Level.ERROR).read(text.encode(), first_line=1, now=0, final=True).events:
        Shaper(NO_RULES).shape_of(cause_of(redact(event.message, NO_RULES)))
    parse_query(text, NO_RULES)
    return time.process_time() - started


if __name__ == "__main__":
    worst, steep = 0.0, []
    for start in STARTS:
        for run in RUNS:
            short, long = (seconds(start + run * (size // len(run))) for size in (5_000, 40_000))
            worst = max(worst, long)
            if long > 0.1 and long > 24 * short:  # eight times the text; quadratic time would be 64 times
                steep.append(f"{start!r} + {run!r}: {short:.3f} s, then {long:.3f} s")
    show(f"The slowest of {len(STARTS) * len(RUNS)} hostile texts of 40 kB", f"{worst:.2f} s")
    sys.exit("\n".join(steep) or None)
