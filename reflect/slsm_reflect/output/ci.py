"""What CI systems put around a command's output, and where they say that a step starts and fails."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.output.terminal import rendered

_PREFIX = lazy(
    r"""(?: [^\t]{1,200}+\t[^\t]{1,300}+\t )? \ufeff? (?P<time>\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z) (?:\ |\r?$)  # GitHub
      | (?P<time_>\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}Z)\ \d\d[OE][\ +]?  # GitLab"""
)
_BUILDKIT = lazy(r"\#\d\d?\ \d++\.\d++(?:\ |$)")
_FOLD = lazy(r"(?:travis_(?:fold|time):(?:start|end)|section_(?:start|end)):[^\s\x1b]*+\r?")
_ANNOTATION = lazy(r"\#\#\[(error|warning)\]")
_NAMES_ITS_LEVEL = lazy(r"(?i: .{0,300}?\b(?:error|warning)\b | \S+:\d )")

_STEP_START = ("$ ", "##[group]Run ", "##[section]Starting: ", "[Pipeline] sh")
STEP_FAILED = r"""(?x:
      (?:The\ command\ ".*)?"\ (?:failed\ and\ )?exited\ with\ [1-9]  # Travis
    | Error:\ (?:Process\ completed\ with\ exit\ code\ [1-9] | The\ process\ '.*'\ failed\ with\ exit\ code)  # GitHub
    | ERROR:\ Job\ failed  # GitLab
    | Error:\ \S+\ exited\ with\ code\ '[1-9] | Exited\ with\ code\ (?:exit\ status\ )?[1-9]  # Azure, CircleCI
    | ERROR:\ script\ returned\ exit\ code  # Jenkins
)"""
_STEP_FAILED = lazy(STEP_FAILED)
_GAVE_UP = (
    "No output has been received in the last",
    "The job exceeded the maximum",
    "Error: The operation was canceled",
    "Error: The job running on runner",
)
_ENDS_GITLAB_SCRIPT = lazy(r"section_end:\d++:(?:step|build)_script")


class LineRange(NamedTuple):
    start: int
    end: int  # the index after its last line


class Job(NamedTuple):
    lines: list[str]  # as a terminal would show them, without the CI system's prefixes and folds
    failed_steps: list[LineRange]  # each ends before the CI system's own remark
    is_marked: bool  # a CI system wrote it

    def has_failed_at(self, index: int) -> bool:
        """Whether that line is in a step that failed."""
        later = bisect(self.failed_steps, index, key=lambda step: step.start)
        return later > 0 and index < self.failed_steps[later - 1].end


def unwrapped(raw: str) -> str:
    """One line as the command printed it, and as a terminal would show it."""
    if "Z" in raw and raw.count(":") > 1 and "T" in raw and (prefix := _PREFIX.match(raw)):
        raw = raw[prefix.end() :]
    if "travis_" in raw or "section_" in raw:
        raw = _FOLD.sub("\r", raw)
    line = rendered(raw)
    if line.startswith("##[") and (annotation := _ANNOTATION.match(line)):
        line = line[annotation.end() :]
        line = line if _NAMES_ITS_LEVEL.match(line) else f"{annotation[1].title()}: {line}"
    if line.startswith("#") and (step := _BUILDKIT.match(line)):
        line = line[step.end() :]
    return line


def is_wrapped(raw: str) -> bool:
    """Whether `unwrapped` does more to the line than to take off colours."""
    if "\r" in raw.rstrip("\r") or "\x08" in raw or "##[" in raw or "travis_" in raw or "section_" in raw:
        return True
    return bool(_BUILDKIT.match(raw) or ("Z" in raw and _PREFIX.match(raw)))


def stamp_of(raw: str) -> str:
    """The time that the CI system gave the line, as GitHub writes it, or nothing."""
    prefix = _PREFIX.match(raw)
    return prefix["time"] or prefix["time_"].replace("Z", "0Z") if prefix else ""


def starts_step(line: str) -> bool:
    return line.startswith(_STEP_START)


def header_of(step: LineRange, lines: list[str]) -> range:
    """GitHub starts a step with its script and settings, which the command did not print."""
    own = lines[step.start : step.end]
    has_header = own and own[0].startswith("##[group]Run ") and "##[endgroup]" in own
    return range(step.start, step.start + own.index("##[endgroup]") + 1 if has_header else 0)


def interrupts(line: str) -> bool:
    """Whether the CI system speaks, so that the command's output has ended."""
    return starts_step(line) or fails_step(line)


def fails_step(line: str) -> bool:
    return ("xit" in line or "Job failed" in line) and bool(_STEP_FAILED.match(line))


def read_job(raws: list[str]) -> Job:
    lines = [unwrapped(raw) for raw in raws]
    failed, start, remark, is_marked = list[LineRange](), 0, 0, False
    script: LineRange | None = None  # GitLab reports a failure only after it has cleaned up
    cleanups = list[LineRange]()  # after a failure, where errors follow from it or are harmless
    for index, (raw, line) in enumerate(zip(raws, lines, strict=True)):
        if len(raw) > len(line) + 8 and not is_marked:
            is_marked = bool(_PREFIX.match(raw) or _FOLD.search(raw) or _ANNOTATION.match(raw))
        if "_script" in raw and _ENDS_GITLAB_SCRIPT.search(raw):
            script = LineRange(start, index)
        if "section_start" in raw and "_on_success" in raw:  # the script passed, so the upload is what may fail
            start, script = index, None
        if starts_step(line):
            start = index
        elif line.startswith(_GAVE_UP):
            failed.append(LineRange(start, index + 1))
        elif fails_step(line):
            failed.append(script or LineRange(start, remark if remark > start else index))
            cleanups += [LineRange(script.end, index)] if script else []
            start, script = index + 1, None
        elif line.startswith('The command "'):  # Travis quotes a command of several lines whole
            remark = 0 if " exited with " in line or "failed. Retrying" in line else index
        elif line.startswith("Done. Your build exited with 1") and not failed:
            failed.append(LineRange(start, index))
    for cleanup in (*cleanups, *_github_cleanups(lines, failed)):
        lines[cleanup.start : cleanup.end] = [""] * (cleanup.end - cleanup.start)
    return Job(lines, failed, is_marked or bool(failed))


def _github_cleanups(lines: list[str], failed: list[LineRange]) -> Iterator[LineRange]:
    """Those of the jobs in which a step failed. A log may hold several jobs."""
    ends, has_failed, start = {step.end for step in failed}, False, 0
    for index, line in enumerate(lines if failed and "Post job cleanup." in lines else ()):
        has_failed |= index in ends
        if line == "Post job cleanup." and has_failed:
            start = start or index
        elif line == "Cleaning up orphan processes" or (start and starts_step(line)):
            yield LineRange(start or index, index)
            has_failed, start = False, 0
    if start:
        yield LineRange(start, len(lines))
