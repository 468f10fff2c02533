"""What CI systems put around a command's output, and where they say that a step starts and fails."""

from bisect import bisect
from collections.abc import Iterator

from slsm_reflect.compiling import lazy
from slsm_reflect.output.terminal import rendered
from slsm_reflect.tuples import NamedTuple

_PREFIX = lazy(
    r"""(?: [^\t]{1,200}+\t[^\t]{1,300}+\t )? \ufeff? (?P<time>\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z) (?:\ |\r?$)  # GitHub
      | (?P<time_>\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}Z)\ \d\d[OE][\ +]?  # GitLab"""
)
_BUILDKIT = lazy(r"\#\d\d?\ \d++\.\d++(?:\ |$)")
_ANT_TASK = lazy(r"^\ *+\[[a-z]++\](?:\ |$)")
_FOLD = lazy(r"(?:travis_(?:fold|time):(?:start|end)|section_(?:start|end)):[^\s\x1b]*+\r?")
_ANNOTATION = lazy(r"\#\#\[(error|warning)\]")
_NAMES_ITS_LEVEL = lazy(r"(?i: .{0,300}?\b(?:error|warning)\b | \[notice\] | \S+:\d )")

_STEP_START = ("$ ", "##[group]Run ", "##[section]Starting: ", "[Pipeline] sh", "[Pipeline] bat", "Executing(%")
STEP_FAILED = r"""(?x:
      (?:The\ command\ ".*)?"\ (?:failed\ and\ )?exited\ with\ [1-9]  # Travis
    | Error:\ (?:Process\ completed\ with\ exit\ code\ [1-9] | The\ process\ '.*'\ failed\ with\ exit\ code)  # GitHub
    | ERROR:\ Job\ failed  # GitLab
    | Error:\ \S+\ exited\ with\ code\ '[1-9] | Exited\ with\ code\ (?:exit\ status\ )?[1-9]  # Azure, CircleCI
    | ERROR:\ script\ returned\ exit\ code  # Jenkins
    | error:\ Bad\ exit\ status\ from  # RPM
)"""
_STEP_FAILED = lazy(STEP_FAILED)
_GAVE_UP = (
    "No output has been received in the last",
    "The job exceeded the maximum",
    "Error: The operation was canceled",
    "Error: The job running on runner",
)
# These say that the job failed, and not in which step.
_VERDICTS = ("Done. Your build exited with 1", "RPM build errors:")
_JENKINS_VERDICT = "Finished: FAILURE"

_GITHUB_CLEANS_UP, _GITHUB_ENDS = "Post job cleanup.", "Cleaning up orphan processes"

# GitLab and Jenkins report a failure only after they have cleaned up. A page that was copied has no sections.
_ENDS_GITLAB_SCRIPT = lazy(r"section_end:\d++:(?:step|build)_script")
_GITLAB_CLEANS_UP = ("Running after_script", "Uploading artifacts for failed job", "Cleaning up project directory and")
_GITLAB_PASSED = ("Uploading artifacts for successful job", "Job succeeded")  # the upload, or another job, may yet fail
_JENKINS_CLEANS_UP = lazy(
    r"""Stage\ .*\ skipped\ due\ to\ earlier\ failure | Failed\ in\ branch[ ] | \[Pipeline\]\ \{\ \(Declarative:\ Post
      | Build\ step\ '.*'\ marked\ build\ as\ failure"""
)
_JENKINS_TIME = lazy(r"^(?:\[\d{4}-\d\d-\d\dT[\d:.]{12}Z\]\ ? | \d\d:\d\d:\d\d\ {0,2})")


class LineRange(NamedTuple):
    start: int
    end: int  # the index after its last line


class Job(NamedTuple):
    lines: list[str]  # as a terminal would show them, without the CI system's prefixes and folds
    failed_steps: list[LineRange]  # each ends before the CI system's own remark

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
    if any(line.startswith("Buildfile: ") for line in lines):
        lines = [_ANT_TASK.sub("", line) for line in lines]
    if any(_JENKINS_TIME.sub("", line) == _JENKINS_VERDICT for line in lines if line.endswith(_JENKINS_VERDICT)):
        lines = [_JENKINS_TIME.sub("", line) for line in lines]  # in any other log, such a time is a server's
        return Job(lines, _failed_in_jenkins(lines))
    failed = _said_to_fail(raws, lines) or _annotated(raws, lines) or _last_step(lines)
    for cleanup in list(_github_cleanups(lines, failed)):
        _blank(lines, cleanup)
    return Job(lines, failed)


def _said_to_fail(raws: list[str], lines: list[str]) -> list[LineRange]:
    """Blanks what GitLab prints while it cleans up, where errors follow from the failure or are harmless."""
    failed, start, remark = list[LineRange](), 0, 0
    script: LineRange | None = None
    for index, (raw, line) in enumerate(zip(raws, lines, strict=True)):
        if ("_script" in raw and _ENDS_GITLAB_SCRIPT.search(raw)) or line.startswith(_GITLAB_CLEANS_UP):
            script = script or LineRange(start, index)
        if line.startswith(_GITLAB_PASSED):
            start, script = index, None
        if starts_step(line):
            start = index
        elif line.startswith(_GAVE_UP):
            failed.append(LineRange(start, index + 1))
        elif fails_step(line):
            failed.append(script or LineRange(start, remark if remark > start else index))
            _blank(lines, LineRange(script.end if script else index, index))
            start, script = index + 1, None
        elif line.startswith('The command "'):  # Travis quotes a command of several lines whole
            remark = 0 if " exited with " in line or "failed. Retrying" in line else index
    return failed


def _annotated(raws: list[str], lines: list[str]) -> list[LineRange]:
    """A GitHub action has no exit status. It fails with an annotation, which is also what stderr may become."""
    marks = [index for index, raw in enumerate(raws) if "##[error]" in raw and "##[error][notice]" not in raw]
    if not marks:
        return []
    starts = (
        index for index, line in enumerate(lines) if starts_step(line) or line in (_GITHUB_CLEANS_UP, _GITHUB_ENDS)
    )
    edges = [0, *starts, len(lines)]
    return [LineRange(*edges[later - 1 : later + 1]) for later in sorted({bisect(edges, mark) for mark in marks})]


def _last_step(lines: list[str]) -> list[LineRange]:
    """The one before the job's verdict, if it has one."""
    end = next((index for index, line in enumerate(lines) if line.startswith(_VERDICTS)), 0)
    return [LineRange(_step_before(lines, end), end)] if end else []


def _failed_in_jenkins(lines: list[str]) -> list[LineRange]:
    """Blanks the pipeline's own lines. If no script failed, the pipeline ends with the exception that stopped it."""
    verdict = lines.index(_JENKINS_VERDICT)
    status = next((index for index in range(verdict) if fails_step(lines[index])), verdict)
    end = next((index for index in range(status) if _JENKINS_CLEANS_UP.match(lines[index])), status)
    failed = [LineRange(_step_before(lines, end), end)]
    if status == verdict and "[Pipeline] End of Pipeline" in lines[end:verdict]:
        failed.append(LineRange(lines.index("[Pipeline] End of Pipeline", end), verdict))
    for index, line in enumerate(lines):
        if (line.startswith("[Pipeline] ") and not starts_step(line)) or _JENKINS_CLEANS_UP.match(line):
            lines[index] = ""
    return failed


def _step_before(lines: list[str], end: int) -> int:
    return next((index for index in reversed(range(end)) if starts_step(lines[index])), 0)


def _blank(lines: list[str], part: LineRange) -> None:
    lines[part.start : part.end] = [""] * (part.end - part.start)


def _github_cleanups(lines: list[str], failed: list[LineRange]) -> Iterator[LineRange]:
    """Those of the jobs in which a step failed. A log may hold several jobs."""
    ends, has_failed, start = {step.end for step in failed}, False, 0
    for index, line in enumerate(lines if failed and _GITHUB_CLEANS_UP in lines else ()):
        has_failed |= index in ends
        if line == _GITHUB_CLEANS_UP and has_failed:
            start = start or index
        elif line == _GITHUB_ENDS or (start and starts_step(line)):
            yield LineRange(start or index, index)
            has_failed, start = False, 0
    if start:
        yield LineRange(start, len(lines))
