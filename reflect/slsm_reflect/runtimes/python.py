"""Python, and pytest's short tracebacks."""

from slsm_reflect.compiling import lazy
from slsm_reflect.runtimes.runtime import ChainSyntax, Frame, FrameSyntax, Groups, Runtime, Thrown, by_line, module_of

TRACEBACK_STARTS = ("Traceback (most recent call last)", "Exception Group Traceback")
_HANDLING = "During handling of the above exception"
CHAINS = ("The above exception was the direct cause", _HANDLING)
_MAIN = r"""File\ (?: "<frozen\ runpy>" | .*,\ in\ <module>$ )"""
MAIN = lazy(rf"\s*{_MAIN}")
LISTS_FIELDS = lazy(r"\ validation\ errors?\ for\ \S++$")  # pydantic names each on a line of its own below

_EXCEPTION = lazy(r"[A-Za-z_][\w.<>]*+ (?: $ | : )")  # after the frames of a traceback, any name will do
_CLASS = lazy(r"(?:\w++\.)*+ _?[A-Z]")
_LIBRARY = lazy(
    r"""/(?:site|dist)-packages/ | /lib(?:64)?/(?:python|pypy)\d | /Lib/ | ^< | \.(?:pyx|pxi)$
        | /s?bin/[\w-]+$"""
)
_MARGIN = " |+╭─"
_SECOND_MEMBER = lazy(r"\ *\+-+\ 2\ -+$")
_PYTEST_FRAME = by_line(r"^(?P<path>[^\s:][^\n:]*?\.py|<[^>\n]++>):\d++:\ in\ (?P<function>\S++)$")
_PYTEST_HEAD = lazy(r"E\ ++([\w.]++(?::\ .*)?)$")


def _frame(match: Groups) -> Frame:
    path, function = match["path"], match["function"] or "<module>"
    is_closure = function.startswith("<")
    return Frame(module_of(path), "" if is_closure else function, not _LIBRARY.search(path), is_closure)


def starts_traceback(text: str) -> bool:
    return "Traceback (" in text and (
        text.lstrip(_MARGIN).startswith(TRACEBACK_STARTS) or text.endswith("(most recent call last):")
    )


def continues_traceback(text: str, previous: str) -> bool:
    """Some formatters draw marks in the margin, and some log viewers drop the indentation."""
    is_part = text[0].isspace() or text.startswith(("File ", "> File ", "^", "~", "│", "╰")) or previous[:5] == "File "
    return is_part or bool(_EXCEPTION.match(text))


def ends_traceback(text: str, previous: str) -> bool:
    return bool(_EXCEPTION.match(text) and (previous[:5] != "File " or _CLASS.match(text)))


def _chain(lines: list[str]) -> list[Thrown]:
    """Python prints the root of a chain first, and the members of a group after the group."""
    groups: list[Thrown] = []
    chain: list[Thrown] = []
    start, margin = 0, None
    for index, line in enumerate(lines):
        text = line.lstrip(_MARGIN)
        depth = len(line) - len(text)
        if text.startswith(TRACEBACK_STARTS):
            start, margin = index, depth
        elif margin is not None and depth <= margin and ends_traceback(text, lines[index - 1]):
            link = Thrown(text, index, "\n".join(lines[start : index + 3]))
            if "ExceptionGroup" in text.partition(":")[0]:
                groups, chain = [*groups, link._replace(trace="\n".join(lines[start:index]))], []
                start, margin = index, depth + 2
            else:
                chain, margin = [link, *chain], None
        elif chain and text.startswith(_HANDLING):
            chain[0] = chain[0]._replace(is_implicit=True)
        elif chain and groups and _SECOND_MEMBER.match(line):
            break
    return groups + chain


def _pytest_chain(lines: list[str]) -> list[Thrown]:
    """Each exception is the first line marked E under its frames."""
    chain: list[Thrown] = []
    start = None
    for index, line in enumerate(lines):
        if start is None and _PYTEST_FRAME.match(line):
            start = index
        elif start is not None and (head := _PYTEST_HEAD.match(line)):
            chain, start = [Thrown(head[1], index, "\n".join(lines[start : index + 1])), *chain], None
        elif chain and line.startswith(_HANDLING):
            chain[0] = chain[0]._replace(is_implicit=True)
    return chain


PYTHON = Runtime(
    "Python",
    frame=r"""(?:>\ )?File\ ".*",\ line\ \d""",
    footnote=r"\[(?:SQL|parameters):\ | \(Background\ on\ | [a-z_]++:\ <\w.*>$",
    lead_in=r"Exception\ ignored\ ",
    crash=r"Fatal\ Python\ error:",
    death=rf"Fatal\ Python\ error: | [ +]*+(?:Exception\ Group\ )?Traceback\ \(.*\n[ |]*{_MAIN}",
    prefixed=r'File\ " | Traceback\ ',
    echo=r"FAILED\ \((?:errors|failures)=",
    installed=r"(?:site|dist)-packages",
    chain=ChainSyntax("Traceback", _chain),
    samples={
        'Traceback (most recent call last):\n  File "a.py", line 9, in <module>\n    pay()\nKeyError: 1': True,
        'Traceback (most recent call last):\n  File "a.py", line 2, in pay\nKeyError: 1\n[SQL: SELECT 1]': False,
    },
    frames=(
        FrameSyntax(
            ('File "',),
            by_line(r"""^[ |>]*+ File\ "(?P<path>[^"\n]++)",\ line\ \d++ (?:,\ in\ (?P<function>\S++))?"""),
            _frame,
            {
                'Traceback (most recent call last):\n  File "/srv/7/cart.py", line 3, in total\n'
                '  File "/srv/7/cart.py", line 3, in <listcomp>\n'
                '  File "/usr/lib/python3.11/json/__init__.py", line 346, in loads\nValueError: no': "cart.total",
            },
            innermost_last=True,
        ),
        FrameSyntax(  # as Rich draws them
            ("│ ",),
            by_line(r"^│\ (?P<path>\S[^│\n]*?\.py):\d++\ in\ (?P<function>[^\s│]++)"),
            _frame,
            {"│ /srv/cart.py:2 in total    │\nKeyError: 1": "cart.total"},
            innermost_last=True,
        ),
    ),
)

PYTEST = Runtime(
    "pytest",
    echo=r"=+\ .*\ =+$ | \d+\ failed\b.*\ in\ [\d.]+s",
    chain=ChainSyntax(": in ", _pytest_chain),
    samples={},
    frames=(
        FrameSyntax(
            (": in ",),
            _PYTEST_FRAME,
            _frame,
            {
                "test_cart.py:9: in test_total\n    total({})\ncart.py:2: in total\n    return loads(cart)\n"
                ".venv/lib/python3.11/site-packages/json5/lib.py:5: in loads\nE   KeyError: 'sku'": "cart.total",
            },
            innermost_last=True,
        ),
    ),
)
