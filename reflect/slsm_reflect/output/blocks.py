"""Cutting an output into blocks: a failed test, a diagnostic, or an error with its stack trace."""

import re
from collections.abc import Iterator

from slsm_reflect.compiling import built_in, lazy
from slsm_reflect.diagnosis.cause import cause_of
from slsm_reflect.diagnosis.faults import Fault, fault_of
from slsm_reflect.diagnosis.templates import GAP
from slsm_reflect.events import Event, Level
from slsm_reflect.limits import MAX_CAUSE_CHARS, MAX_EVENT_LINES
from slsm_reflect.logs.reader import Reader
from slsm_reflect.output import ci
from slsm_reflect.output.reports import Report, reports_in
from slsm_reflect.output.thrown import in_pytest_chain, is_staged, with_named_frames
from slsm_reflect.output.tools.tool import Role, Tool
from slsm_reflect.output.vagueness import is_vague
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.runtimes import stacks
from slsm_reflect.tuples import NamedTuple

_MAX_NESTING = 3
_MAX_VALUES = 2

_UNDERLINE = lazy(r"\s*+(?:[|│╵]\s*+)?[~^]++[~^\s]*+$")
_QUOTED = lazy(r"\s*+(?:>\s*+)?\d*+\s*+[|│╵](?:\s|$) | \s*+\d++\ ++[+~-](?:\ |$) | LINE\ \d+: | \s*+([-=_⎯])\1{9}")
_PYTHON_FRAME = lazy(r"""\s*+File\ ".*",\ line\ \d | \S+\.py:\d+:\ in\ """)
_PLACE = lazy(r"\s*+(?:[❯\#]\ |-->\ )?(?:\S+\ )?\S+\.\w+:\d+(?::\d+)?(?::\ ?in\ .*|:\ \w*|:)?$")
_VALUE = lazy(
    r"\s*+(?:(?:Expected|Received|Actual)\b[^:]{0,30}(?::\s+\S|$)|(?:expected|got|actual|left|right)\s*:\s+\S)"
)
_GO_TEST = lazy(r"\s*+(?:===\ [A-Z]++|---\ (?P<outcome>[A-Z]++):)\ ++(?P<name>\S++)")
_GO_LOG = lazy(r"\s++\S+:\d+:(?:\ |$)")
_TESTIFY = lazy(r"\s++Error:\s++(\S.*)")


class Block(NamedTuple):
    """Its lines are indices. `message` is the cause of `text`, and neither is redacted yet."""

    start: int
    end: int  # the index after its last line
    line: int
    message: str
    text: str
    role: Role
    is_staged: bool = False

    @property
    def fault(self) -> Fault:
        return Fault.ASSERTION if self.is_staged else _fault_of(self.message, self.role)


def _fault_of(message: str, role: Role) -> Fault:
    return fault_of(message, in_test=role is Role.TEST, is_diagnostic=role is Role.DIAGNOSTIC)


def blocks_in(lines: list[str], rules: Rules, lowest: Level = Level.WARNING, depth: int = 0) -> list[Block]:
    """In order. Whatever is in no known report is read as a log is, down to `lowest`."""
    reader, blocks, done = Reader(rules, lowest), list[Block](), 0
    for report in reports_in(lines):
        blocks += _read_as_log(reader, lines, done, report.start)
        blocks += sorted(blocks_of(report, lines, depth))
        done = report.end
    return blocks + _read_as_log(reader, lines, done, len(lines))


def blocks_of(report: Report, lines: list[str], depth: int = 0) -> Iterator[Block]:
    tool, start, end, _ = report
    if tool is None or tool.role is Role.CHATTER:
        return
    own = _own_lines(tool, lines[start:end])
    own = with_named_frames(own) if tool.name == "pytest" else own
    if tool.name == "go-test":
        found = list(_go_tests(own))
    elif tool.name == "pytest" and (mattered := in_pytest_chain(own)):
        found = [_block(tool.role, own, *mattered)._replace(end=end - start)]
    elif tool.nests and depth < _MAX_NESTING and (inner := _nested(tool, own, depth)):
        found = [inner._replace(start=0, end=end - start)]
    else:
        found = [block._replace(end=end - start) for block in _said(tool, own)]
    for block in found:
        role = Role.ECHO if _is_echo(block) else Role.SUMMARY if tool.role is Role.SUMMARY else block.role
        yield block._replace(start=start + block.start, end=start + block.end, line=start + block.line, role=role)


def block_of_line(lines: list[str], index: int) -> Block:
    text = lines[index].strip()
    return Block(index, index + 1, index, cause_of(text), text, Role.TEXT)


def without_source(lines: list[str]) -> list[str]:
    """Source that is quoted beside a line number, over an underline or under a Python frame may say anything."""
    return [line for index, line in enumerate(lines) if not index or not _is_quoted(lines, index)]


def _is_quoted(lines: list[str], index: int) -> bool:
    line = lines[index]
    if not line or _QUOTED.match(line) or _UNDERLINE.match(line):
        return bool(line)
    if index + 1 < len(lines) and _UNDERLINE.match(lines[index + 1]):
        return True
    return line.startswith("    ") and bool(_PYTHON_FRAME.match(lines[index - 1])) and not _PYTHON_FRAME.match(line)


def _read_as_log(reader: Reader, lines: list[str], start: int, end: int) -> list[Block]:
    text = "\n".join(lines[start:end]).encode(errors="replace")
    events = reader.read(text, first_line=start, now=0, final=True).events if text.strip() else []
    return [_of_event(event, lines) for event in events if not _is_source(event, lines)]


def _is_source(event: Event, lines: list[str]) -> bool:
    """Node starts a crash with the line of source that threw."""
    return event.end_line == event.line + 1 and bool(_UNDERLINE.match(lines[event.end_line]))


def _is_echo(block: Block) -> bool:
    if block.role is Role.TEST:
        return block.message.endswith(("subtest failed", "subtests failed"))
    return block.role is not Role.DIAGNOSTIC and is_vague(block.message)


def _of_event(event: Event, lines: list[str]) -> Block:
    message = cause_of(event.message)
    role = Role.ERROR if event.level >= Level.ERROR else Role.WARNING if event.level >= Level.WARNING else Role.TEXT
    line = _line_of(message, lines, event.line, event.end_line + 1)
    return Block(event.line, event.end_line + 1, line, message, event.message, role)


def _line_of(message: str, lines: list[str], start: int, end: int) -> int:
    part = max(message.split(GAP), key=len)
    return next((index for index in range(start, end) if part in lines[index]), start)


def _own_lines(tool: Tool, lines: list[str]) -> list[str]:
    if tool.aside:
        lines = lines[: next((index for index, line in enumerate(lines) if built_in(tool.aside).match(line)), None)]
    return [built_in(f"^(?:{tool.margin})").sub("", line) for line in lines] if tool.margin else lines


def _nested(tool: Tool, lines: list[str], depth: int) -> Block | None:
    """The other program ended with its last error, unless it is a compiler, whose first one counts."""
    blocks = blocks_in(["", *lines[1:]], NO_RULES, Level.ERROR, depth + 1)
    telling = [block for block in blocks if block.role not in (Role.ECHO, Role.SUMMARY) and not is_vague(block.message)]
    reported = [block for block in telling if block.role is not Role.ERROR]
    return reported[0] if reported else telling[-1]._replace(role=tool.role) if telling else None


def _said(tool: Tool, lines: list[str]) -> Iterator[Block]:
    for source in tool.says:
        says = built_in(source)
        for index, line in enumerate(lines):
            is_candidate = says.groups or (index and not _is_quoted(lines, index))
            if is_candidate and (said := says.match(line[:MAX_CAUSE_CHARS])):
                yield _block(tool.role, lines, *_with_reason(tool, lines, *_words_at(lines, index, said)))
                return
    if not tool.only_if_said:
        is_bare_head = tool.role is Role.TEST and len(lines) == 1 and tool.until and not tool.body
        yield _block(Role.ECHO if is_bare_head else tool.role, lines, 0, lines[0])


def _words_at(lines: list[str], index: int, said: re.Match[str]) -> tuple[int, str]:
    first = said[1] if said.re.groups else lines[index]
    while not first and index + 1 < len(lines):
        index += 1
        first = lines[index]
    return index, first


def _with_reason(tool: Tool, lines: list[str], index: int, first: str) -> tuple[int, str]:
    for later in reversed(range(index + 1, len(lines)) if tool.because else ()):
        if said := built_in(tool.because).match(lines[later][:MAX_CAUSE_CHARS]):
            later, reason = _words_at(lines, later, said)
            return later, f"{first.strip()}{GAP}{reason.strip()}"
    return index, first


def _block(role: Role, lines: list[str], index: int, first: str) -> Block:
    """The text starts at the cause, so that its cause is the same for whoever reads it as an event."""
    after = without_source([first.strip(), *lines[index + 1 : index + MAX_EVENT_LINES]])
    frames = [line for line in lines[1:index][-MAX_EVENT_LINES:] if _is_frame(line)]
    if lines[index].startswith("E "):  # pytest quotes source all around the lines that it marks
        marked = next((n for n, line in enumerate(after) if n and not line.startswith("E")), len(after))
        frames += filter(_is_frame, after[marked:])  # the innermost one
        after = [after[0], *(line[4:] for line in after[1:marked])]
    text = "\n".join(filter(None, after + frames))
    message = cause_of(text)
    line = index if message.startswith(after[0]) else _line_of(message, lines, index, len(lines))
    if _fault_of(message, role) is Fault.ASSERTION:
        values = [" ".join(text.split()) for text in lines[line + 1 : line + 8] if _VALUE.match(text)]
        first = GAP.join(
            [message, *(value for value in values[:_MAX_VALUES] if value not in " ".join(message.split()))]
        )
        text = "\n".join([first, *filter(_is_frame, after[1:]), *frames])
        message = cause_of(text)
    elif role is Role.DIAGNOSTIC:  # its source is worth showing, unless that would pass for the cause
        whole = "\n".join([after[0], *lines[index + 1 : index + MAX_EVENT_LINES]])
        text = whole if cause_of(whole) == message else text
    staged = role is Role.TEST and not _fault_of(message, role).is_own_mistake and is_staged(message, lines, line)
    return Block(0, len(lines), line, message, text, role, staged)


def _is_frame(line: str) -> bool:
    return bool(stacks.FRAME.match(line) or _PLACE.match(line[:MAX_CAUSE_CHARS]))


def _go_tests(lines: list[str]) -> Iterator[Block]:
    """A test's last message is the one that failed it. With -v the messages come before the outcome."""
    name, failed, messages = "", dict[str, int](), dict[str, ci.LineRange]()
    for index, line in enumerate(lines):
        if test := _GO_TEST.match(line):
            name = test["name"]
            if test["outcome"] == "FAIL":
                failed[name] = index
        elif _GO_LOG.match(line):
            messages[name] = ci.LineRange(index, index + 1)
        elif name in messages and messages[name].end == index and line[:1].isspace():
            messages[name] = ci.LineRange(messages[name].start, index + 1)
    for name, outcome in failed.items():
        start, end = messages.get(name, (outcome, outcome + 1))
        own = lines[start:end]
        at, first = next(((n, said[1]) for n, line in enumerate(own) if (said := _TESTIFY.match(line))), (0, own[0]))
        block = _block(Role.TEST if name in messages else Role.ECHO, own, at, first)
        yield block._replace(start=min(start, outcome), end=end, line=start + block.line)
