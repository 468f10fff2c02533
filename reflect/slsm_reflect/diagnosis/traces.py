"""A stack trace as a person wants to read it: their own frames, with the libraries' folded."""

from itertools import groupby

from slsm_reflect.runtimes.frames import frames_in

_MIN_FOLDED_FRAMES = 2


def folded(message: str, *, keep_ends: bool = False) -> str:
    """With `keep_ends`, each run of library frames keeps its first and last, so that the cause is still the same."""
    lines = message.split("\n")
    owners = _frames_by_line(message, lines)
    kept: list[str] = []
    for is_library, run in groupby(range(len(lines)), key=owners.__contains__):
        indexes = list(run)
        frames = list(dict.fromkeys(owners.get(index) for index in indexes))
        hidden = set(frames[1:-1] if keep_ends else frames)
        if not is_library or len(hidden) < _MIN_FOLDED_FRAMES:
            kept += [lines[index] for index in indexes]
            continue
        for is_hidden, part in groupby(indexes, key=lambda index: owners[index] in hidden):
            texts = [lines[index] for index in part]
            kept += [f"{texts[0][: _margin(texts[0])]}… {len(hidden)} library frames"] if is_hidden else texts
    return "\n".join(kept)


def _frames_by_line(message: str, lines: list[str]) -> dict[int, int]:
    """For each line that is part of a library's frame, the line where that frame starts."""
    owners: dict[int, int] = {}
    line = position = 0
    for frame, match in sorted(frames_in(message), key=lambda each: each[1].start()):
        line, position = line + message.count("\n", position, match.start()), match.start()
        if line and not frame.is_own and not lines[line].endswith(("Error)", "Exception)")):  # Ruby's is also a head
            end = line + 1
            while end < len(lines) and _margin(lines[end]) > _margin(lines[line]):  # its source, or its file
                end += 1
            owners |= dict.fromkeys(range(line, end), line)
    return owners


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" \t|"))
