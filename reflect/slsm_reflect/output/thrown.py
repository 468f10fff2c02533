"""The exceptions in a failed test's report: which one of a chain mattered, and whether the test only staged it."""

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.cause import find_cause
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


def in_pytest_chain(lines: list[str]) -> tuple[int, str] | None:
    """The index and the words of the exception that a plain traceback of the same chain would be put down to."""
    if not any(line.startswith(stacks.PYTHON_CHAINS) for line in lines):
        return None
    starts = [0, *(index for index, line in enumerate(lines) if line.startswith(stacks.PYTHON_CHAINS))]
    traceback, origins = list[str](), dict[int, int]()
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        heads = ((index, head[1]) for index in range(start, end) if (head := _PYTEST_THROWN.match(lines[index])))
        if not (thrown := next(heads, None)):
            return None
        traceback += [lines[start] if start else "", f"{stacks.TRACEBACK_STARTS[0]}:", *_frames(lines[start:end])]
        origins[len(traceback)] = thrown[0]
        traceback.append(thrown[1])
    cause = find_cause("\n".join(traceback))
    return (origins[cause.line], cause.text) if cause.line in origins else None


def _frames(lines: list[str]) -> list[str]:
    """As Python prints them. pytest's long style names a function only in the source that it quotes above the place."""
    frames, function = [], ""
    for line in lines:
        if definition := _PYTEST_DEFINITION.match(line):
            function = function or definition[1]
        elif frame := _PYTEST_FRAME.match(line[:MAX_CAUSE_CHARS]):
            name, function = frame["function"] or function or "<module>", ""
            frames.append(f'  File "{frame["file"]}", line {frame["line"]}, in {name}')
    return frames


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
