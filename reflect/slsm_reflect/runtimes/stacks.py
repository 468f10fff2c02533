"""The lines that stack traces and diagnostics are made of. To add a runtime, add an entry with samples."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.logs.formats import FORMATS

TRACEBACK_STARTS = ("Traceback (most recent call last)", "Exception Group Traceback")
PYTHON_CHAINS = ("The above exception was the direct cause", "During handling of the above exception")
_PYTHON_MAIN = r"""File\ (?: "<frozen\ runpy>" | .*,\ in\ <module>$ )"""
_RUBY_EXCEPTION = r"\S+:\d+:in\ [`'].*\ \([A-Z][\w:]*\)$"
_GO_FRAME = r"\t\S+\.(?:go|s):\d+ | goroutine\ \d+\ .*\]:$ | \[signal\ SIG | runtime\ stack: | created\ by\ \S+\."


class Runtime(NamedTuple):
    """Each field but the first two is a regex in verbose syntax, for the start of a line."""

    name: str
    samples: dict[str, bool]  # a whole trace, and whether it ends the program
    frame: str = ""  # after any indentation
    link: str = ""  # brings in the next exception of a chain
    footnote: str = ""  # anything else that it prints under an error
    lead_in: str = ""  # an error whose exception comes on a later line
    crash: str = ""  # a process or a thread died, so this never belongs to what was logged before it
    death: str = ""  # some line of the trace shows that the whole program died


RUNTIMES = (
    Runtime(
        "Python",
        frame=r"""File\ ".*",\ line\ \d""",
        footnote=r"\[(?:SQL|parameters):\ | \(Background\ on\ ",
        crash=r"Fatal\ Python\ error:",
        death=rf"Fatal\ Python\ error: | [ +]*+(?:Exception\ Group\ )?Traceback\ \(.*\n[ |]*{_PYTHON_MAIN}",
        samples={
            'Traceback (most recent call last):\n  File "a.py", line 9, in <module>\n    pay()\nKeyError: 1': True,
            'Traceback (most recent call last):\n  File "a.py", line 2, in pay\nKeyError: 1\n[SQL: SELECT 1]': False,
        },
    ),
    Runtime(
        "JVM",
        frame=r"at\ [^\s(]++(?:\ [^\s(]++){0,3}+\ ?\(.*\) | \.\.\.\ \d+\ (?:more|common\ frames)",
        link=r"Caused\ by:\ ?",
        footnote=r"Error\ has\ been\ observed\ at | Original\ Stack\ Trace: | Stack\ trace:$ | \#\#\#\ ",
        crash=r"Exception\ in\ thread\ ",
        death=r"""Exception\ in\ thread\ "main" """,
        samples={
            'Exception in thread "main" a.BadException\n\tat a.B.c(B.java:1)\nCaused by: a.Odd\n\t... 2 more': True,
            "a.BadException: closed\n\tat a.B.c(B.java:1)\nError has been observed at the following site(s):\n"
            "\t*__checkpoint\nOriginal Stack Trace:\n\t\tat a.B.c(B.java:1)": False,
        },
    ),
    Runtime(
        "Node.js",
        frame=r"at\ (?:async\ )?\S+:\d+ | \.\.\.\ \d+\ lines\ matching",
        link=r"\[cause\]:\ ",
        footnote=r"Require\ stack: | Node\.js\ v\d",
        death=r"Node\.js\ v\d",
        samples={"Error: no\n    at /a.js:1:2 {\n  [cause]: Error: why\n}\n\nNode.js v22.1.0": True},
    ),
    Runtime(
        "Go",
        footnote=r"exit\ status\ \d+$",
        crash=r"panic:\ | fatal\ error:\ ",
        death=r"(?:panic|fatal\ error):\ (?s:.*)\ngoroutine\ ",
        samples={
            "panic: no stock\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:8 +0x1d\nexit status 2": True,
            "2026/01/05 10:00:00 http: panic serving [::1]:5: no stock\ngoroutine 7 [running]:\n"
            "panic({0x6, 0x7})\n\t/go/panic.go:7 +0x1\ncreated by net/http.Serve\n\t/go/server.go:3 +0x4": False,
        },
    ),
    Runtime(
        "Ruby",
        frame=r"from\ \S+:\d+:in\ | (?:\[[\w-]++\]\ )*+ (?:\S++\ \([\w.]++\)\ )? \S+:\d+:in\ [`'][^']*'\ *$",
        footnote=r"Did\ you\ mean",
        lead_in=r"Completed\ 5\d\d\ ",
        crash=_RUBY_EXCEPTION,
        death=r".*:in\ [`']<main>'",
        samples={
            "a.rb:2:in 'pay': no (RuntimeError)\n\tfrom a.rb:5:in '<main>'\na.rb:1:in 'ask': why (IOError)": True,
            "Completed 500 Internal Server Error in 5ms\n\nKeyError (no sku):\n\napp/cart.rb:3:in `total'\n"
            "rack (3.0.8) lib/rack/etag.rb:29:in `call'": False,
        },
    ),
    Runtime(
        "PHP",  # it prints the root first, so "Next" brings in a wrapper and no cause
        frame=r"""\#\d+\ (?:/|\{main\}|\[internal) | PHP\ +\d+\.\ | (?:PHP\ )?Stack\ trace:$
                  | Next\ [\w\\]*?(?:Exception|Error)\b""",
        link=r"\[previous\ exception\]\ ",
        footnote=r"\[stacktrace\]",
        crash=r"(?:PHP\ )?Fatal\ error:",
        samples={"Fatal error: Uncaught Error: no in /a.php:3\nStack trace:\n#0 {main}\n  thrown in /a.php": False},
    ),
    Runtime(
        "Rust",
        link=r"caused\ by:\ ?",
        footnote=r"stack\ backtrace:",
        crash=r"thread\ '.*\ panicked\ at\ ",
        death=r"thread\ 'main'",
        samples={"thread 'main' panicked at a.rs:4:5:\nno stock\nstack backtrace:\n   0: a::pay": True},
    ),
    Runtime(
        ".NET",
        frame=r"---\ End\ of\ ",
        link=r"--->\ ",
        crash=r"Unhandled\ [Ee]xception[.:]",
        death=r"Unhandled\ [Ee]xception[.:]",
        samples={
            "Unhandled exception. A.BadException: no\n ---> A.Odd: why\n   at A.B()\n--- End of stack trace ---": True
        },
    ),
    Runtime(
        "Elixir",
        crash=r"\*\*\ \([A-Z][\w.]*Error\)\ ",
        samples={"** (KeyError) key :sku not found\n    (shop 0.1.0) lib/cart.ex:3: Cart.total/1": False},
    ),
    Runtime(
        "Lua",
        footnote=r"stack\ traceback:",
        samples={"lua: a.lua:1: cannot open a\nstack traceback:\n\t[C]: in ?": False},
    ),
    Runtime(
        "native code",
        frame=r"\#\d+\ +0x",
        crash=r"terminate\ called\ | (?:Segmentation\ fault|Aborted|Killed)(?:\ \(core\ dumped\))?$",
        death=r"terminate\ called\ | Segmentation\ fault | Killed$ | .*\(core\ dumped\)",
        samples={"terminate called after throwing an instance of 'Bad'\n  what():  no": True, "Killed": True},
    ),
    Runtime(
        "compilers",
        footnote=r"\d++\ +[|+~-] | \.\.\.$ | (?:hint|note|help): | \S+:\d+(?::\d+)?:\ note:",
        samples={"a.c:3:5: error: no\n    3 | x\na.c:1:1: note: here": False},
    ),
)


def _any(sources: Iterable[str], before: str = "", flags: int = 0) -> re.Pattern[str]:
    return lazy(f"{before}(?:{'|'.join(filter(None, sources))})", flags)


FRAME = _any((runtime.frame for runtime in RUNTIMES), r"\s*+")
CAUSED_BY = _any((runtime.link for runtime in RUNTIMES), r"\s*+")
LEAD_IN = _any(runtime.lead_in for runtime in RUNTIMES)
CRASH = _any(runtime.crash for runtime in RUNTIMES)
DEATH = _any((runtime.death for runtime in RUNTIMES), "^", re.MULTILINE)
_CLOSING_BRACKETS = r"""\"?[\])}][\])},;\s]*$"""
FOOTNOTE = _any((_CLOSING_BRACKETS, *(entry.footnote for entry in RUNTIMES), *(entry.footnote for entry in FORMATS)))

GO_FRAME = lazy(_GO_FRAME)
RUBY_EXCEPTION = lazy(_RUBY_EXCEPTION)
PYTHON_MAIN = lazy(rf"\s*{_PYTHON_MAIN}")
PYTHON_EXCEPTION = lazy(r"[A-Za-z_][\w.<>]*+ (?: $ | : )")  # after the frames of a traceback, any name will do
NODE_CRASH_SITE = lazy(r"(?:node:|file://|/)\S+:\d+$")

# The first line of an exception: "KeyError: 'id'", "java.io.IOException", "Error [ERR_X]: text", "Foo::Bar (text):".
EXCEPTION = lazy(
    r"""(?: (?:[\w$]++(?:\.|::|\\))*+ [\w$]*? (?:Error|Exception|Throwable|Timeout|Fault)
            (?: $ | : | \ \[\w+\]: | \ \(.*\): )
          | [A-Z]\w++(?:::\w++)++ (?: :\ | \ \(.*\):$ ) )"""
)

# What may continue an error even under a header of its own. It is tried on every line, so it is kept short.
PREFIXED_PART = lazy(
    r"""\s | $ | at\ | File\ | Traceback\ | Caused\ by | \#\d | -> | \[Help | To\ see | Re-run | For\ m
      | (?:\S++\ \(\S++\ )? [^\s:]++:\d++:in\ """
)

# A build tool reports again that one of its steps failed. The error itself came earlier.
ECHO = lazy(
    r"""g?make(?:\[\d+\])?:\ \*\*\*\ (?:\[|Waiting) | collect2:\ error | compilation\ terminated | ninja:\ build\ stop
      | error:\ (?:could\ not\ compile|aborting\ due\ to) | (?:For\ more\ information|Some\ errors\ have\ detailed)
      | \d+\ (?:errors?|warnings?\ and\ \d+\ errors?)(?:\ generated\.)?$ | Found\ \d+\ errors?
      | ->\ \[Help\ \d | \[Help\ \d\] | To\ see\ the\ full\ stack\ trace | Re-run\ Maven | COMPILATION\ ERROR
      | BUILD\ FAIL(?:ED|URE) | FAIL(?:\t|$) | FAILED\ \((?:errors|failures)= | test\ result:\ FAILED
      | =+\ .*\ =+$ | error\ Command\ failed\ with\ exit\ code | \s*ELIFECYCLE
      | \d+\ failed\b.*\ in\ [\d.]+s | (?:Tests|Test\ Suites):\ +\d+\ failed | BEGIN\ failed--
      | tar:\ (?:Error\ is\ not\ recoverable|Exiting\ with\ failure)"""
)

# npm starts every line of a report in the same way.
REPORT_PREFIXES = ("npm ERR!", "npm error", "E  ")
