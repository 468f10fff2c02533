"""The exceptions in a failed test's report: which one of a chain mattered, and whether the test only staged it."""

from itertools import pairwise

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.cause import cause_in_chain
from slsm_reflect.diagnosis.chains import ChainLink
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.runtimes import stacks

_MIN_STAGED_CHARS = 6

_PYTEST_FRAME = lazy(r"(?P<file>\S+\.py):(?P<line>\d+):(?:\ in\ (?P<function>\S+)|\ [\w.]*)?$")
_PYTEST_DEFINITION = lazy(r"[\s>]++(?:async\ )?def\ (\w+)")
_PYTEST_THROWN = lazy(r"E\ ++([\w.]++(?::\ .*)?)$")
_FILE = lazy(r"""([^\s"(]+\.(?:py|[cm]?[jt]sx?|rb)) (?: :\d | ",\ line\ \d )""")
_MOCK_LIBRARY = lazy(r"[/\\](?:unittest|mock)[/\\]mock\.py$")
_TEST_FILE = lazy(r"(?:^|[/\\]) test_\w+\.py$ | [._](?:test|spec)\.\w+$ | __(?:tests|mocks)__")
_CLASS_AND_ERRNO = lazy(r"(?:[\w.$]+:\ )? (?:\[Errno\ \d+\]\ )?")


def with_named_frames(lines: list[str]) -> list[str]:
    """Each frame as pytest's short style has it. The long one names a function only in the source that it quotes."""
    named, function = [], ""
    for line in lines:
        if definition := _PYTEST_DEFINITION.match(line):
            function = function or definition[1]
        elif frame := _PYTEST_FRAME.match(line[:MAX_CAUSE_CHARS]):
            line = f"{frame['file']}:{frame['line']}: in {function}" if function and not frame["function"] else line
            function = ""
        named.append(line)
    return named


def in_pytest_chain(lines: list[str]) -> tuple[int, str] | None:
    """The index and the words of the exception that a plain traceback of the same chain would be put down to."""
    starts = [0, *(index for index, line in enumerate(lines) if line.startswith(stacks.PYTHON_CHAINS))]
    links: list[ChainLink] = []
    for start, end in pairwise([*starts, len(lines)]) if starts[1:] else ():
        heads = ((head[1], index) for index in range(start, end) if (head := _PYTEST_THROWN.match(lines[index])))
        if not (thrown := next(heads, None)):
            return None
        is_implicit = end < len(lines) and lines[end].startswith("During handling")
        links.insert(0, ChainLink(*thrown, "\n".join(filter(_PYTEST_FRAME.match, lines[start:end])), is_implicit))
    cause = cause_in_chain(links) if links else None
    return cause and (cause.line, cause.text)


def is_staged(message: str, lines: list[str], line: int) -> bool:
    """Whether a mock raised what stands on this line of the report, or the test did, in words of its own source."""
    file = _raising_file(lines, line)
    if _MOCK_LIBRARY.search(file):
        return True
    words = _CLASS_AND_ERRNO.sub("", message, count=1)
    quoted = [f"{mark}{words}{mark}" for mark in "\"'`"] if len(words) >= _MIN_STAGED_CHARS else []
    others = (text for index, text in enumerate(lines) if index and index != line)
    return bool(_TEST_FILE.search(file)) and any(literal in text for text in others for literal in quoted)


def _raising_file(lines: list[str], line: int) -> str:
    """The nearest frame after the exception names it, except in a traceback, where frames come first."""
    end = next((n for n in range(line, len(lines)) if lines[n].startswith(stacks.PYTHON_CHAINS)), len(lines))
    nearby = (*lines[line + 1 : end], *reversed(lines[1:line]))
    return next((file[1] for text in nearby if (file := _FILE.search(text[:300]))), "")
