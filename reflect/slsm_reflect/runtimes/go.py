"""Go."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import GENERICS, Frame, FrameSyntax, Groups, Runtime, by_line

_FILE = r"(?: \S+ | (?:[A-Z]:)?/[^:\n]+ )"  # only a whole path may have spaces
# The line that names a function looks like any other, so only those around it show a trace.
FRAME = lazy(
    rf"\t{_FILE}\.(?:go|s):\d+ | goroutine\ \d+\ .*\]:$ | \[signal\ SIG | runtime\ stack: | created\ by\ \S+\."
)

_LIBRARY_PATH = lazy(r"/pkg/mod/ | /vendor/ | @v\d | /(?:libexec|usr/local/go|lib/go[\w.-]*)/src/")
_LIBRARY = lazy(
    r"""panic$ | (?: bufio|bytes|compress|container|context|crypto|database/sql|encoding|errors|fmt|html|internal|io|log
                   |maps|math|net|os|reflect|regexp|runtime|slices|sort|strconv|strings|sync|syscall|testing|text|time
                 ) [./]"""
)
_CLOSURE = lazy(r"(?:\.(?:func|gowrap|deferwrap)?\d+ | -range\d+)+$")


def _frame(match: Groups) -> Frame:
    name = GENERICS.sub("", match["name"]).replace("(*", "").replace(")", "").removesuffix("-fm")
    package, _, function = name.rpartition("/")[2].partition(".")
    named = _CLOSURE.sub("", function)
    is_own = not (_LIBRARY.match(name) or _LIBRARY_PATH.search(match["path"]))
    return Frame(package, named, is_own, named != function)


GO = Runtime(
    "Go",
    footnote=r"exit\ status\ \d+$",
    crash=r"panic:\ | fatal\ error:\ ",
    death=r"(?:panic|fatal\ error):\ (?s:.*)\ngoroutine\ ",
    echo=r"FAIL(?:\t|$)",
    samples={
        "panic: no stock\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:8 +0x1d\nexit status 2": True,
        "2026/01/05 10:00:00 http: panic serving [::1]:5: no stock\ngoroutine 7 [running]:\n"
        "panic({0x6, 0x7})\n\t/go/panic.go:7 +0x1\ncreated by net/http.Serve\n\t/go/server.go:3 +0x4": False,
    },
    frames=(
        FrameSyntax(
            (".go:",),
            by_line(rf"^[ \t]*+ (?!created\ by) (?P<name>\S+?) (?:\([^()\n]*+\))? \n [ \t]++ (?P<path>{_FILE}\.go):\d"),
            _frame,
            {
                "panic: no\n\ngoroutine 7 [running]:\nstrings.Repeat({0x0, 0x1})\n\t/usr/lib/go/src/strings/s.go:5\n"
                "example.com/shop/cart.(*Cart).Total.func2(...)\n\t/src/cart/cart.go:12 +0x5": "cart.Cart.Total",
            },
        ),
    ),
)
