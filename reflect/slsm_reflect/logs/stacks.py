"""The lines that stack traces and diagnostics are made of."""

from slsm_reflect.compiling import lazy

TRACEBACK_STARTS = ("Traceback (most recent call last)", "Exception Group Traceback")
PYTHON_CHAINS = ("The above exception was the direct cause", "During handling of the above exception")

# The first line of an exception: "KeyError: 'id'", "java.io.IOException", "Error [ERR_X]: text", "Foo::Bar (text):".
EXCEPTION = lazy(
    r"""(?: (?:[\w$]++(?:\.|::|\\))*+ [\w$]*? (?:Error|Exception|Throwable|Timeout|Fault)
            (?: $ | : | \ \[\w+\]: | \ \(.*\): )
          | [A-Z]\w++(?:::\w++)++ (?: :\ | \ \(.*\):$ ) )"""
)

# After the frames of a Python traceback, any name will do.
PYTHON_EXCEPTION = lazy(r"[A-Za-z_][\w.<>]*+ (?: $ | : )")
PYTHON_MAIN = lazy(r"""\s*File\ (?: "<frozen\ runpy>" | .*,\ in\ <module>$ )""")

# A process or thread died. This never belongs to what was logged before it.
CRASH = lazy(
    r"""Exception\ in\ thread\ | panic:\ | fatal\ error:\ | thread\ '.*\ panicked\ at\ | Unhandled\ exception[.:]
      | (?:PHP\ )?Fatal\ error: | \S+:\d+:in\ [`'].*\ \([A-Z][\w:]*\)$"""
)
NODE_CRASH_SITE = lazy(r"(?:node:|file://|/)\S+:\d+$")

FRAME = lazy(
    r"""\s*+ (?: at\ (?: [^\s(]++(?:\ [^\s(]++){0,3}+\ ?\(.*\) | \S+:\d+ )  # JVM, Node, .NET and Rust
              | \.\.\.\ \d+\ (?:more|common\ frames|lines\ matching)
              | File\ ".*",\ line\ \d | from\ \S+:\d+:in\ | \S+\.rb:\d+:in\ [`'][^']*'$
              | \#\d+\ (?:/|\{main\}|\[internal|0x) | PHP\ +\d+\.\ | (?:PHP\ )?Stack\ trace:$
              | Next\ [\w\\]*?(?:Exception|Error)\b  # PHP prints the root first
              | ---\ End\ of\ )"""
)
GO_FRAME = lazy(r"\t\S+\.(?:go|s):\d+ | goroutine\ \d+\ .*\]:$ | \[signal\ SIG | runtime\ stack:")
CAUSED_BY = lazy(r"\s*+ (?: [Cc]aused\ by:\ ? | \[cause\]:\ | --->\ | \[previous\ exception\]\ )")

# What may continue an error even under a header of its own.
PREFIXED_PART = lazy(r"\s | $ | at\ | File\ | Traceback\ | Caused\ by | \#\d | -> | \[Help | To\ see | Re-run | For\ m")

# What a program adds under an error.
FOOTNOTE = lazy(
    r"""\"?[\])}][\])},;\s]*$ | \d++\ +[|+~-] | \.\.\.$ | \[(?:SQL|parameters):\ | \(Background\ on\ | \[stacktrace\]
      | (?:hint|note|help|DETAIL|HINT|CONTEXT|STATEMENT|QUERY|LOCATION|LINE\ \d+): | \S+:\d+(?::\d+)?:\ note:
      | stack\ backtrace: | Require\ stack: | Node\.js\ v\d | exit\ status\ \d+$ | Did\ you\ mean"""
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
