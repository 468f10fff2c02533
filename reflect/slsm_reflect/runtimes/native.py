"""Native programs, and the compilers and Unix tools that build them."""

from slsm_reflect.runtimes.runtime import Runtime

NATIVE = Runtime(
    "native code",
    frame=r"\#\d+\ +0x",
    footnote=r"\d++\ +[|+~-] | \.\.\.$ | (?:hint|note|help): | \S+:\d+(?::\d+)?:\ note:",
    crash=r"terminate\ called\ | (?:Segmentation\ fault|Aborted|Killed)(?:\ \(core\ dumped\))?$",
    death=r"terminate\ called\ | Segmentation\ fault | Killed$ | .*\(core\ dumped\)",
    echo=r"""g?make(?:\[\d+\])?:\ \*\*\*\ (?:\[|Waiting) | collect2:\ error | compilation\ terminated
             | ninja:\ build\ stop | \d+\ (?:errors?|warnings?\ and\ \d+\ errors?)(?:\ generated\.)?$ | BEGIN\ failed--
             | \S+:\d++:\ recipe\ for\ target | scons:\ (?:\*\*\*\ \[|building\ terminated)
             | (?i: (?:build|compilation)\ (?:failed\.?$|(?:failed|finished)\ with\ \d++\ error) )
             | tar:\ (?:Error\ is\ not\ recoverable|Exiting\ with\ failure|Child\ returned\ status)""",
    samples={
        "terminate called after throwing an instance of 'Bad'\n  what():  no": True,
        "Killed": True,
        "a.c:3:5: error: no\n    3 | x\na.c:1:1: note: here": False,
    },
)
