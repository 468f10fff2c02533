"""What runtimes and log collectors put around a program's own lines."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.events import Level
from slsm_reflect.logs.levels import level_of_priority


class Unwrapped(NamedTuple):
    text: str
    stream: str = ""  # lines continue only lines of the same stream
    stamp: str = ""
    level: Level | None = None  # stands only if the text states none
    partial: bool = False  # the line goes on in the stream's next record


_ISO = r"\d{4}-\d\d-\d\dT[\d:.]++(?:Z|[+-]\d\d:?\d\d)"
_CRI = lazy(rf"(?P<time>{_ISO})\ (?P<stream>stdout|stderr)\ (?P<tag>[PF])(?:\ |$)")
_SYSLOG = lazy(
    rf"""(?:<(?P<priority>\d{{1,3}})>)?
         (?: 1\ (?P<time>\S++)\ (?P<stream>\S++\ \S++\ \S++)\ \S++\ (?:-|(?:\[(?:[^\]\\]|\\.)*+\])++)\ ?\ufeff?
           | (?P<time_>[A-Z][a-z]{{2}}\ [\ \d]?\d\ \d\d:\d\d:\d\d(?:\.\d++)?|{_ISO})
             \ (?! [A-Z]{{3,8}}\ | [a-z]{{4,5}}\ \ | (?:info|warn|debug|error|fatal)\ )  # a level is no host
             (?P<stream_>\w[\w.-]*+\ [^\s:\[]++
                         (?: (?:\ [A-Z]\w*+){{0,3}}\[\d++\](?:\ \([^)]*+\))? | (?:\ [\d.]++)? )):
             (?:\ |$) )"""
)
_COMPOSE = lazy(r"(?P<stream>[a-zA-Z][\w.-]*+(?<=\d))(?<![a-zA-Z]\d)\ ++\|(?:\ |$) | (?P<pod>\[pod/[^\]]++\])\ ")
_COMPOSE_BY_NAME = lazy(r"(?P<stream>[a-z][\w.-]++)\ {2,}+\|(?:\ |$)")
_RUNTIME_STAMP = lazy(r"(?P<time>\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7,9}Z)\ (?![A-Z]{4,5}\ |\ [A-Z]{4}\ )")
_COLOUR = lazy(r"(?:\x1b|\#033)\[[0-9;?]{0,40}[A-Za-z] | \x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)")
_ESCAPES = {"#011": "\t", "#012": "\n", "#015": ""}


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text) if "\x1b" in text or "#033" in text else text


def unwrap_text(line: str) -> Unwrapped | None:
    if " std" in line and (cri := _CRI.match(line)):
        return Unwrapped(line[cri.end() :], cri["stream"], cri["time"], partial=cri["tag"] == "P")
    if (" |" in line or line.startswith("[pod/")) and (compose := _COMPOSE.match(line) or _COMPOSE_BY_NAME.match(line)):
        return Unwrapped(line[compose.end() :], compose[0].rstrip(" |"))
    if line[:1] == "<" or line[3:4] == " " or line[10:11] == "T":
        if syslog := _SYSLOG.match(line):
            return _of_syslog(syslog)
        if stamped := _RUNTIME_STAMP.match(line):  # `docker logs --timestamps`, and CI systems
            return Unwrapped(line[stamped.end() :], stamp=stamped["time"])
    return None


def unwrap_json(record: Mapping[str, object]) -> Unwrapped | None:
    text, stream = record.get("log"), record.get("stream")
    if isinstance(text, str) and isinstance(stream, str):
        return Unwrapped(text.rstrip("\r\n"), stream, str(record.get("time", "")), partial=not text.endswith("\n"))
    return _of_journal(record) if "__REALTIME_TIMESTAMP" in record or "__CURSOR" in record else None


def _of_syslog(match: re.Match[str]) -> Unwrapped:
    text = match.string[match.end() :]
    if "#01" in text:
        for escape, character in _ESCAPES.items():
            text = text.replace(escape, character)
    level = level_of_priority(int(match["priority"])) if match["priority"] else None
    return Unwrapped(text, match["stream"] or match["stream_"], match["time"] or match["time_"], level)


def _of_journal(entry: Mapping[str, object]) -> Unwrapped:
    message, priority = entry.get("MESSAGE"), str(entry.get("PRIORITY"))
    if isinstance(message, list):  # journalctl gives text with control characters as an array of bytes
        message = bytes(byte % 256 for byte in message if isinstance(byte, int)).decode(errors="replace")
    return Unwrapped(
        message.rstrip("\n") if isinstance(message, str) else "",
        " ".join(str(entry.get(field, "")) for field in ("_HOSTNAME", "SYSLOG_IDENTIFIER", "_PID")),
        str(entry.get("__REALTIME_TIMESTAMP", "")),
        level_of_priority(int(priority)) if priority in tuple("01234567") else None,
    )
