"""What terminals, runtimes and log collectors put around a program's own lines."""

import re
from collections.abc import Mapping

import stringzilla

from slsm_reflect.compiling import lazy
from slsm_reflect.decoding import STRAY_BYTES
from slsm_reflect.events import Level
from slsm_reflect.logs.levels import level_of_priority
from slsm_reflect.tuples import NamedTuple


class Unwrapped(NamedTuple):
    text: str
    stream: str = ""  # lines continue only lines of the same stream
    stamp: str = ""
    level: Level | None = None  # stands only if the text states none
    partial: bool = False  # the line goes on in the stream's next record
    service: str = ""
    program: str = ""  # who wrote the line, which may be systemd on the service's behalf


_ISO = r"\d{4}-\d\d-\d\dT[\d:.]++(?:Z|[+-]\d\d:?\d\d)"
_CRI = lazy(rf"(?P<time>{_ISO})\ (?P<stream>stdout|stderr)\ (?P<tag>[PF])(?:\ |$)")
_RFC_5424 = lazy(
    r"""<(?P<priority>\d{1,3})>\d\ (?P<time>\S++)\ (?P<stream>\S++\ (?P<tag>\S++)\ \S++)\ \S++
        \ (?:-|(?:\[(?:[^\]\\]|\\.)*+\])++)\ ?\ufeff?"""
)
_RFC_3164 = lazy(
    rf"""(?:<(?P<priority>\d{{1,3}})>)? (?P<time>[A-Z][a-z]{{2}}\ [\ \d]?\d\ \d\d:\d\d:\d\d(?:\.\d++)?|{_ISO})
         \ (?! [A-Z]{{3,8}}\ | [A-Z]\ | [a-z]{{4,5}}\ \ | (?:info|warn|debug|error|fatal)\ )  # a level is no host
         (?P<stream>(?:\w[\w.-]*+\ |(?=\S++(?<=\]:)))
           (?P<tag>[^\s:\[]++) (?: (?:\ [A-Z]\w*+){{0,3}}\[[\w.]++\](?:\ \([^)]*+\))? | (?:\ [\d.]++)? )):(?:\ |$)"""
)
_PREFIX = lazy(
    r"""(?: (?P<replica>[a-zA-Z][\w.-]*+(?<=\d))(?<![a-zA-Z]\d)\ ++ | (?P<name>[a-z][\w.-]++)\ {2,}+ ) \|(?:\ |$)
      | \[pod/[^\]/]++/(?P<container>[^\]]++)\]\ | \[(?!error|warn|info|debug)(?P<podman>[a-z][\w.-]*+)\]\ ++\|(?:\ |$)
      | \d{1,3}\|(?P<pm2>[\w.-]++)\ *+\|(?:\ |$) | (?P<time>[\d:]{8})\ (?P<foreman>\w++\.\d++)\ ++\|(?:\ |$)"""
)
_REQUEST_TAG = lazy(r"\[[\da-f]{8}-[\da-f-]{27}\](?:\ |$)")  # Rails puts it before each line
_PRIORITY = lazy(r"<([0-7])>")  # as a service tells systemd its level
_RUNTIME_STAMP = lazy(  # a program may write nanoseconds itself, and then its level follows
    r"(?P<time>\d{4}-\d\d-\d\dT[\d:]{8}\.(?: \d{7}Z | \d{8,9}Z (?!\ ++(?:[A-Z]{1,5}\ |[a-z]{4,7}\ \ )) ))\ "
)
_ESCAPE_CODE = lazy(
    r"""(?:\x1b|\#033)\[[0-9;:?]{0,40}[A-Za-z] | \x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)
      | \x1b (?: [()][A-Z0-9] | [=>78DEMc] )
      | \^\[ (?: \[ (?: [0-9;?][0-9;:?]{0,40}[A-Za-z] | [mKGJ] ) | \(B(?=\^\[) )  # as gh writes it; not ^[[:alpha:]]
      | \^\[\]\d;[^^]{0,500} (?:\^G|\^\[\\)"""
)
_CONTROL = lazy(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_CONTROL_BYTES = bytes({*range(0x20), 0x7F} - {*b"\t\n"})
_SYSLOG_ESCAPES = {"#011": "\t", "#012": "\n", "#015": "\r"}
_SPLIT_BYTES = 8 << 10  # runtimes split only long lines; a short one with no newline was stripped by a shipper
_UNIT_FIELDS = ("CONTAINER_NAME", "COREDUMP_USER_UNIT", "USER_UNIT", "UNIT", "_SYSTEMD_USER_UNIT", "_SYSTEMD_UNIT")


def has_controls(text: str) -> bool:
    """Whether a terminal might show it otherwise than as it stands."""
    return stringzilla.find_first_of(text.encode(errors="replace"), _CONTROL_BYTES) >= 0 or _spells_escape(text)


def without_colour(text: str) -> str:
    return _ESCAPE_CODE.sub("", text) if "\x1b" in text or _spells_escape(text) else text


def _spells_escape(text: str) -> bool:
    return ("#" in text and "#033" in text) or ("^" in text and "^[" in text)


def without_controls(text: str) -> str:
    """Without escape codes and bells, and without what backspaces erased. Tabs and line ends stay."""
    text = without_colour(text)
    if not _CONTROL.search(text):
        return text
    kept: list[str] = []
    for character in text:
        if character == "\b":
            del kept[-1:]
        else:
            kept.append(character)
    return _CONTROL.sub("", "".join(kept))


def unwrap_text(line: str) -> Unwrapped | None:
    if " std" in line[:40] and (cri := _CRI.match(line)):
        return Unwrapped(line[cri.end() :], cri["stream"], cri["time"], partial=cri["tag"] == "P")
    if ("|" in line or line.startswith("[pod/")) and (prefix := _PREFIX.match(line)):
        stamp = prefix["time"] or ""
        stream = prefix[0].removeprefix(stamp).strip(" |")
        return Unwrapped(line[prefix.end() :], stream, stamp, service=prefix[prefix.lastindex or 0])
    if line[37:38] == "]" and (tag := _REQUEST_TAG.match(line)):
        return Unwrapped(line[tag.end() :])
    if line[:1] == "<" or line[3:4] == " " or line[10:11] == "T":
        if stamped := _RUNTIME_STAMP.match(line):  # `docker logs --timestamps`, and CI systems
            return Unwrapped(line[stamped.end() :], stamp=stamped["time"])
        if syslog := _RFC_3164.match(line) or _RFC_5424.match(line):
            return _of_syslog(syslog)
        if priority := _PRIORITY.match(line):
            return Unwrapped(line[priority.end() :], level=level_of_priority(int(priority[1])))
    return None


def unwrap_json(record: Mapping[str, object]) -> Unwrapped | None:
    """Docker's own records and the journal's. Those of shippers are told by their fields: see `structured`."""
    text, stream = record.get("log"), record.get("stream")
    if isinstance(text, str) and isinstance(stream, str) and record.keys() <= {"log", "stream", "time", "attrs"}:
        is_partial = not text.endswith("\n") and len(text.encode(errors="replace")) >= _SPLIT_BYTES
        return Unwrapped(text.rstrip("\r\n"), stream, str(record.get("time", "")), partial=is_partial)
    return _of_journal(record) if "__REALTIME_TIMESTAMP" in record or "__CURSOR" in record else None


def _of_syslog(match: re.Match[str]) -> Unwrapped:
    text, tag = match.string[match.end() :], match["tag"].strip("-")
    if "#01" in text:
        for escape, character in _SYSLOG_ESCAPES.items():
            text = text.replace(escape, character)
    level = level_of_priority(int(match["priority"])) if match["priority"] else None
    return Unwrapped(text, match["stream"], match["time"], level, service=tag, program=tag)


def _of_journal(entry: Mapping[str, object]) -> Unwrapped:
    priority, program = _field(entry, "PRIORITY"), _field(entry, "SYSLOG_IDENTIFIER")
    container = _field(entry, "CONTAINER_NAME")
    is_told = priority in tuple("01234567") and not container  # all of a container's stderr has priority 3
    units = (_field(entry, name) for name in _UNIT_FIELDS if name in entry)
    service = next((unit for unit in units if not unit.endswith(".scope") and not unit.startswith("user@")), program)
    return Unwrapped(
        _field(entry, "MESSAGE").rstrip("\n"),
        " ".join((_field(entry, "_HOSTNAME"), program, _field(entry, "_PID"), container, container and priority)),
        _field(entry, "__REALTIME_TIMESTAMP"),
        level_of_priority(int(priority)) if is_told else None,
        _field(entry, "CONTAINER_PARTIAL_MESSAGE") == "true" and _field(entry, "CONTAINER_PARTIAL_LAST") != "true",
        service,
        program,
    )


def _field(entry: Mapping[str, object], name: str) -> str:
    """journalctl gives text with control characters as an array of bytes, and a repeated field as an array of both."""
    value = entry.get(name)
    if not isinstance(value, list):
        return "" if value is None else str(value)
    if all(isinstance(byte, int) for byte in value):
        return bytes(byte % 256 for byte in value).decode(errors=STRAY_BYTES)
    values = [_field({name: each}, name) for each in value if not isinstance(each, list) or _is_flat(each)]
    return "\n".join(values) if name == "MESSAGE" else "".join(values[:1])


def _is_flat(values: list[object]) -> bool:
    return all(isinstance(value, int) for value in values)
