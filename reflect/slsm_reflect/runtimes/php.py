"""PHP, and PHPUnit's lists of files."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import Frame, FrameSyntax, Groups, Runtime, by_line, module_of

# Only a whole path may have spaces.
_PATH = r"(?P<path>(?:[A-Za-z]:[\\/]|/) (?:(?!\ /|\ [A-Z]:|\.php|:\ ).){0,300}+ \.php | [^\s(]+\.php)"
_LIBRARY = lazy(  # or a compiled template
    r"/vendor/ | /usr/share/php/ | ^phar: | /wp-includes/ | /storage/framework/ | /var/cache/ | /[\da-f]{16}[^/]*+$"
)
_HANDLER = lazy(r"(?i) handle_?error | error_?handler")  # it turns a warning into an exception of the caller's


def _frame(match: Groups) -> Frame:
    """A line of the trace has the file of one frame, and the next line has its function."""
    owner, _, function = (match["function"] or "").replace("->", "::").rpartition("::")
    is_closure = not function or "{" in match["function"]
    is_built_in = (match["again"] is not None and not is_closure) or _HANDLER.search(function)
    is_own = not is_built_in and not _LIBRARY.search(match["path"])
    module = (
        owner.rpartition("\\")[2]
        if owner and "@anonymous" not in owner and not is_closure
        else module_of(match["path"])
    )
    return Frame(module, "" if is_closure else function.rpartition("\\")[2], is_own, is_closure)


def _file(match: Groups) -> Frame:
    return Frame(module_of(match["path"]), "", not _LIBRARY.search(match["path"]), is_closure=True)


PHP = Runtime(
    "PHP",
    frame=r"""\#\d+\ (?:/|[A-Z]:\\|\{main\}|\[internal) | PHP\ +\d+\.\ | (?:PHP\ )?Stack\ trace:$
              | Next\ (?:exception|[\w\\]*?(?:Exception|Error))\b""",
    link=r"\[previous\ exception\]\ ",
    wrapper=r"Next\ (?=[\w\\]++(?::|\ in\ |\ '))",
    footnote=r"\[stacktrace\]",
    crash=r"(?:PHP\ )?Fatal\ error:",
    prefixed=r"\#\d",
    samples={"Fatal error: Uncaught Error: no in /a.php:3\nStack trace:\n#0 {main}\n  thrown in /a.php": False},
    frames=(
        FrameSyntax(
            ("\n#0 ",),
            by_line(
                rf"""(?<!\S) {_PATH} [:(] (?P<line>\d++) .*+ \n (?:.*+\n)?? (?= \#\d++\ (?: \{{main\}} |
                    (?: (?P<again>(?P=path)\((?P=line)\)) | [^\s\[].*?\(\d++\) | \[internal\ function\] )
                    :\ (?P<function>[^\s(]++) ) )"""
            ),
            _frame,
            {
                "DivisionByZeroError: no in /app/Cart.php:3\nStack trace:\n#0 /app/Cart.php(3): intdiv()\n"
                "#1 /app/index.php(9): App\\Cart->total()\n#2 {main}": "Cart.total",
            },
        ),
        FrameSyntax(
            (".php",),
            by_line(rf"\ in\ {_PATH} (?::|\ on\ line\ )\d"),
            _file,
            {'Undefined array key "sku" in /app/Cart.php on line 3': "Cart"},
        ),
    ),
)

PHPUNIT = Runtime(
    "PHPUnit",
    samples={},
    frames=(
        FrameSyntax(
            (".php:",),
            by_line(rf"^\ *+ {_PATH} :\d++$"),
            _file,
            {"TypeError: no\n\n/app/vendor/money/Money.php:8\n/app/Cart.php:3\n/app/tests/CartTest.php:12": "Cart"},
        ),
    ),
)
