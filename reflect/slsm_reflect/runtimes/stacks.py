"""The lines that stack traces are made of, in any runtime. `Runtime` says what each kind is."""

import re
from collections.abc import Iterable

from slsm_reflect.compiling import lazy
from slsm_reflect.logs.formats import FORMATS
from slsm_reflect.runtimes import RUNTIMES, python


def _any(sources: Iterable[str], before: str = "", flags: int = 0) -> re.Pattern[str]:
    return lazy(f"{before}(?:{'|'.join(filter(None, sources))})", flags)


INSTALLED = _any(runtime.installed for runtime in RUNTIMES)
FRAME = _any((runtime.frame for runtime in RUNTIMES), r"\s*+")
LEAD_IN = _any(runtime.lead_in for runtime in RUNTIMES)
CRASH = _any(runtime.crash for runtime in RUNTIMES)
DEATH = _any((runtime.death for runtime in RUNTIMES), r"\n", re.MULTILINE)  # which is found far faster than ^
PREFIXED_PART = _any((r"\s | $", *(runtime.prefixed for runtime in RUNTIMES)))
ECHO = _any(runtime.echo for runtime in RUNTIMES)
_CLOSING_BRACKETS = r"""\"?[\])}][\])},;\s]*$"""
FOOTNOTE = _any((_CLOSING_BRACKETS, *(entry.footnote for entry in RUNTIMES), *(entry.footnote for entry in FORMATS)))

# The first line of an exception: "KeyError: 'id'", "java.io.IOException", "Error [ERR_X]: text", "Foo::Bar (text):".
EXCEPTION = lazy(
    r"""(?: (?:[\w$]++(?:\.|::|\\))*+ [\w$]*? (?:Error|Exception|Throwable|Timeout|Fault)
            (?: $ | : | \ \[\w+\]: | \ \(.*\): )
          | [A-Z]\w++(?:::\w++)++ (?: :\ | \ \(.*\):$ ) )"""
)
OTHER_HEAD = _any(runtime.head for runtime in RUNTIMES)
CAUSED_BY = _any((runtime.link for runtime in RUNTIMES), r"\s*+")
IMPLICIT = _any((runtime.implicit for runtime in RUNTIMES), r"\s*+")
WORDED = _any(runtime.worded for runtime in RUNTIMES)
INNER_END = _any(runtime.inner_end for runtime in RUNTIMES)
CHAIN_MARK = _any(  # the group that matched is named after the field
    f"(?P<{field}>{_any(getattr(runtime, field) for runtime in RUNTIMES).pattern})"
    for field in ("aside", "link", "wrapper", "relisting", "placed")
)

TRACEBACK_STARTS, PYTHON_CHAINS = python.TRACEBACK_STARTS, python.CHAINS

# npm starts every line of a report in the same way.
REPORT_PREFIXES = ("npm ERR!", "npm error", "E  ")
