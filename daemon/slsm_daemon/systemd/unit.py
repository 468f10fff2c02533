"""The user unit's text and its file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.files import replace_file
from slsm_memory.home import Home
from slsm_reflect.tuples import NamedTuple

UNIT = "slsm.service"

_TEMPLATE = Path(__file__).with_name(UNIT)  # a link to systemd/slsm.service, which the wheel holds as a copy
# They move the transcripts, and a service has no shell profile.
_INHERITED = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME")


def unit_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser() / "systemd" / "user" / UNIT


def render_unit(executable: Path, home: Home, environment: Mapping[str, str]) -> str:
    if re.search(r"""["'\\\x00-\x1f]""", str(executable)):
        raise SlsmError(f"systemd runs no program with quotes or backslashes in its path. Move {executable}.")
    variables = {"SLSM_HOME": str(home.root)} | {name: environment[name] for name in _INHERITED if name in environment}
    replacements = {
        "ExecStart": f"ExecStart={_quote(str(executable))} daemon",
        "ExecReload": f"ExecReload={_quote(str(executable))} service reload",
        "Environment": "\n".join(f"Environment={_quote(f'{name}={value}')}" for name, value in variables.items()),
    }
    lines = _TEMPLATE.read_text().splitlines()
    return "".join(replacements.get(line.partition("=")[0], line) + "\n" for line in lines)


def write_unit(text: str) -> Path:
    check_ownership()
    path = unit_path()
    replace_file(path, os.fsencode(text))
    path.chmod(0o644)  # systemd warns about a unit that others cannot read
    return path


def remove_unit() -> None:
    unit_path().unlink(missing_ok=True)
    # Left behind when there was no manager to disable the unit.
    (unit_path().parent / "default.target.wants" / UNIT).unlink(missing_ok=True)


class Installed(NamedTuple):
    executable: Path
    home: Home


def installed_unit() -> Installed | None:
    """What the installed unit starts, if `render_unit` wrote it."""
    path = unit_path()
    text = os.fsdecode(path.read_bytes()) if path.is_file() else ""
    executable = re.search(r'^ExecStart="(.*)" daemon$', text, re.MULTILINE)
    home = re.search(r'^Environment="SLSM_HOME=(.*)"$', text, re.MULTILINE)
    return Installed(Path(_unescape(executable[1])), Home(Path(_unescape(home[1])))) if executable and home else None


def is_outdated(installed: Installed) -> bool:
    """Whether this version of slsm would write settings that the installed unit lacks."""
    wanted = render_unit(installed.executable, installed.home, {}).splitlines()
    present = os.fsdecode(unit_path().read_bytes()).splitlines()
    return any(line not in present for line in wanted if not line.startswith("#"))


def check_ownership() -> None:
    """A unit that the user wrote, linked or masked is theirs."""
    path = unit_path()
    heading = _TEMPLATE.read_bytes().partition(b"\n")[0]
    if path.is_symlink() or (path.exists() and not path.read_bytes().startswith(heading)):
        raise SlsmError(f"{path} was not written by slsm, so it was left alone. Move it away and try again.")


def _quote(text: str) -> str:
    """One word of a unit file, as systemd.syntax(7) describes it."""
    escaped = re.sub(r'["\\\x00-\x1f]', lambda match: f"\\x{ord(match[0]):02x}", text)
    return f'"{escaped.replace("%", "%%")}"'


def _unescape(text: str) -> str:
    return re.sub(r"\\x([0-9a-f]{2})", lambda match: chr(int(match[1], 16)), text).replace("%%", "%")
