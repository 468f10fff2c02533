"""Node.js, Deno and Bun, and Vitest's frames."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line, module_of

CRASH_SITE = lazy(r"(?:node:|file://|/|[A-Z]:\\)(?:\S+|[^:]++):\d+$")  # with the source under it, before the exception

_WHOLE_PATH = r"(?:[A-Z]:\\|/) [^:\n]++"  # it may have spaces
_HINTS = ("js:", ".ts:", ".tsx:", ".jsx:", "(node:")
_LIBRARY = lazy(
    r"""node_modules | ^(?:node|ext|bun|deno): | ^internal/ | /\.yarn/ | webpack/(?:bootstrap|runtime)
        | /(?:vendors?|chunk-vendors|polyfills|webpack-runtime)[.~/-]"""
)
_RECEIVER = lazy(r"(?!(?:Object|Module|Function|Promise|Generator|Timeout|Immediate|Layer)$) [A-Z]\w{2,}")
_NO_NAME = lazy(r".{0,2} | <\w+> | eval | exports | _onTimeout | _(?:callee|loop|ref|temp)\d*\$?")  # a compiler's


def _frame(match: Groups) -> Frame:
    path = match["path"] or match["bare"]
    *receivers, function = (match["function"] or "").split(".")
    if path in ("<anonymous>", "native"):
        return Frame(".".join(receivers), function, is_own=False)
    module, is_own = module_of(path.removeprefix("node:")), not _LIBRARY.search(path)
    if _NO_NAME.fullmatch(function):
        return Frame(module, "", is_own, is_closure=True)
    if receivers and _RECEIVER.fullmatch(receivers[-1]):  # a bundle has many classes in one file
        module = receivers[-1]
    return Frame(module, function, is_own)


JAVASCRIPT = Runtime(
    "JavaScript",
    frame=rf"at\ (?:async\ )? (?:\S+|{_WHOLE_PATH}):\d+ | \.\.\.\ \d+\ lines\ matching | Emitted\ '\w++'\ event\ ",
    link=r"\[cause\]:\  | \[errors\]:\ \[$",
    footnote=r"Require\ stack: | Node\.js\ v\d",
    death=r"Node\.js\ v\d",
    echo=r"""Found\ \d+\ errors? | error\ Command\ failed\ with\ exit\ code | \s*ELIFECYCLE
             | (?:Tests|Test\ Suites):\ +\d+\ failed | error:\ script\ "\S++\ exited\ with | ✖\ \d++\ problems?\ \(""",
    installed=r"node_modules",
    samples={"Error: no\n    at /a.js:1:2 {\n  [cause]: Error: why\n}\n\nNode.js v22.1.0": True},
    frames=(
        FrameSyntax(
            _HINTS,
            by_line(
                rf"""^[ \t]*+ at\ (?:async\ )?+(?:new\ )?+ (?: (?P<bare>{_WHOLE_PATH}|[^\s(]\S*?):\d++:\d++ (?!\S)
                    | (?:[gs]et\ )? (?P<function>\S++) (?:\ \[as\ [^\]\n]++\])?
                      \ \( (?P<path><anonymous>|native|.+?(?=:\d++:\d++\))) )"""
            ),
            _frame,
            {
                "TypeError: no\n    at /srv/9f2/cart.js:3:1\n    at Array.map (<anonymous>)\n"
                "    at async Object.total (/srv/9f2/cart.js:2:1)": "cart.total",
                "TypeError: no\n    at parse (/app/node_modules/qs/index.js:1:2)\n"
                "    at total (file:///app/dist/server-4f9a01bc.js:1:88)": "server.total",
            },
        ),
    ),
)

VITEST = Runtime(
    "Vitest",
    samples={},
    frames=(
        FrameSyntax(
            ("❯ ",),
            by_line(r"^\ *+ ❯\ (?:async\ )?+(?:new\ )?+ (?:(?P<function>\S++)\ )? (?P<path>\S+?) :\d++:\d++$"),
            _frame,
            {
                "TypeError: no\n ❯ parse node_modules/qs/index.js:1:2\n ❯ Module.total src/cart.ts:3:9\n"
                " ❯ src/cart.test.ts:5:10": "cart.total",
            },
        ),
    ),
)
