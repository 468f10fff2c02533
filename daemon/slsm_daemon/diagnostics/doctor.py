"""The checks of `slsm doctor`. Each problem's message ends with its remedy. Only a lost database is mended at once."""

import os
import shlex
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from slsm_daemon.changes.suggestions import suggest_places
from slsm_daemon.diagnostics.status import daemon_faults
from slsm_daemon.service.liveness import running_daemon, running_pid
from slsm_daemon.service.postman import delivery_faults
from slsm_daemon.sources.kinds import probe
from slsm_daemon.systemd import manager, unit
from slsm_memory.config.settings import Settings, load_settings
from slsm_memory.config.sources import JournalSettings, SourceSettings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.playbook.driver import Driver
from slsm_memory.playbook.file import read_playbook
from slsm_memory.repo import playbook_paths, trusted_repos
from slsm_memory.store.backups import is_sound, keep_copy, latest_copy
from slsm_memory.store.database import check_state, open_state
from slsm_memory.store.mutes import mutes
from slsm_memory.store.retention import crowding
from slsm_memory.times import moment
from slsm_reflect.tuples import NamedTuple

Status = Literal["ok", "warning", "fault"]
_Results = Iterator[tuple[Status, str]]

_LEAST_FREE_BYTES = 50 << 20
_LOCK_PATIENCE_SECONDS = 5.0


class Finding(NamedTuple):
    check: str
    status: Status
    message: str


def check_up(home: Home, repo: Path | None) -> list[Finding]:
    checks: dict[str, Callable[[], _Results]] = {
        "permissions": lambda: _permissions(home),
        "config": lambda: _config(home),
        "sources": lambda: _sources(home),
        "journal": lambda: _journal(home),
        "playbook": lambda: _playbooks(home, repo),
        "git": lambda: _merge_driver(home, repo),
        "changes": lambda: _changes(home, repo),
        "trust": lambda: _trust(home),
        "database": lambda: _database(home),
        "alerts": lambda: _alerts(home),
        "service": lambda: _service(home),
    }
    return [Finding(name, *result) for name, check in checks.items() for result in _survived(check())]


def _survived(results: _Results) -> _Results:
    """One check's failure must not hide what the others find."""
    try:
        yield from results
    except SlsmError as error:
        yield "fault", str(error)
    except OSError as error:
        yield "fault", f"{error.filename}: {error.strerror}. Check the path, its owner and its mode."


def _permissions(home: Home) -> _Results:
    root, quoted = home.root, shlex.quote(str(home.root))
    if not os.path.lexists(root):
        existing = next(folder for folder in root.parents if os.path.lexists(folder))
        if not (existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)):
            raise SlsmError(f"{root} cannot be created in {existing}. Set SLSM_HOME to a folder of your own.")
        yield "ok", f"{root} will be created when it is first needed."
        return
    if not root.is_dir():
        raise SlsmError(f"{root} is not a folder. Move it away, or set SLSM_HOME to a folder.")
    # The config is left out because it may be a read-only link, as dotfile managers make.
    written = (path for pattern in ("*.db*", "*.lock", "cache", "cache/*", "backups") for path in root.glob(pattern))
    if closed := next((path for path in (root, *written) if not os.access(path, os.R_OK | os.W_OK)), None):
        remedy = f'sudo chown -R "$USER" {quoted} && chmod -R u+rwX {quoted}'
        raise SlsmError(f"{closed} may not be written by this user, as happens after `sudo slsm`. Run `{remedy}`.")
    mode = stat.S_IMODE(root.stat().st_mode)
    if mode & 0o077:
        yield "warning", f"{root} holds lines of your logs and is open to others. Run `chmod 700 {quoted}`."
    else:
        yield "ok", f"{root} is yours alone."


def _config(home: Home) -> _Results:
    settings = load_settings(home)
    yield "ok", f"{home.config} is valid." if home.config.exists() else "There is none, so the defaults apply."
    for key, command in settings.commands.items():
        if problem := _why_not_runnable(command[0], home):
            yield "fault", f"The `{key}` command {problem}"
    if settings.alert and settings.alert.urls:
        from slsm_daemon.service.apprise_sender import unusable  # slow to import

        for name in unusable(settings.alert.urls):
            yield "fault", f"Apprise cannot use {name} of `alert`. Compare it with Apprise's page on that service."


def _why_not_runnable(program: str, home: Home) -> str | None:
    """Whether the daemon would find a program, which the user's shell may well do when the service does not."""
    here, path = shutil.which(program), _daemons_path(home)
    if here and (path is None or os.path.isabs(program)):
        return None
    if path and os.sep not in program and shutil.which(program, path=path):
        return None
    if here:
        return f"`{program}` is not on the daemon's PATH ({path}). Give its full path: {os.path.abspath(here)}"
    return f"`{program}` is not found. Install it, or give its full path."


def _daemons_path(home: Home) -> str | None:
    """None if it is this shell's, for all that is known."""
    if pid := running_pid(home):
        with suppress(OSError):
            variables = os.fsdecode(Path(f"/proc/{pid}/environ").read_bytes()).split("\0")
            return next((each.removeprefix("PATH=") for each in variables if each.startswith("PATH=")), os.defpath)
    return manager.service_path() if unit.installed_unit() else None


def _settings(home: Home) -> Settings | None:
    """None if the config is broken, which its own check reports."""
    try:
        return load_settings(home)
    except (SlsmError, OSError):
        return None


def _sources(home: Home) -> _Results:
    settings = _settings(home)
    if settings is None:
        yield "warning", "Not checked. Mend the config first."
    elif not settings.sources:
        yield "ok", "Nothing is watched. `slsm init` suggests logs."
    else:
        for source in settings.sources:
            if not isinstance(source, JournalSettings):
                yield from _readable(source)


def _readable(source: SourceSettings) -> _Results:
    troubled = [report for report in probe(source) if report.fault or report.notice]
    for report in sorted(troubled, key=lambda report: not report.fault):
        yield "fault" if report.fault else "warning", f"{report.origin}: {report.fault or report.notice}"
    if not troubled:
        yield "ok", f"{source.label} can be read."


def _journal(home: Home) -> _Results:
    """Someone who does not watch the journal needs no access to it, and still learns how to get it."""
    watched = [source for source in (_settings(home) or Settings()).sources if isinstance(source, JournalSettings)]
    for source in watched:
        yield from _readable(source)
    if not watched:
        (report,) = probe(JournalSettings())
        yield "ok", f"Not watched. {report.fault or report.notice or 'It can be read: `slsm watch add --journal`.'}"


def _playbooks(home: Home, repo: Path | None) -> _Results:
    for origin, path in playbook_paths(home, repo).items():
        patterns, faults, _ = read_playbook(path, origin, (_settings(home) or Settings()).rules)
        for fault in faults:
            yield "fault", fault
        if not path.exists():
            yield "ok", "There is none yet. `slsm review` and `slsm playbook add` start it."
        elif not faults:
            yield "ok", f"{path} has {len(patterns):,} {'pattern' if len(patterns) == 1 else 'patterns'} and no fault."


def _changes(home: Home, repo: Path | None) -> _Results:
    if (settings := _settings(home)) is None:
        return
    for path in settings.changes:
        if not os.access(os.path.expanduser(path), os.R_OK):
            yield "warning", f"{path} is listed under `changes`, but is missing or cannot be read."
    if places := suggest_places(settings, repo):
        yield "ok", f"To learn what changed before an error, list under `changes:` in the config: {', '.join(places)}"


def _merge_driver(home: Home, repo: Path | None) -> _Results:
    if not repo or "repo" not in playbook_paths(home, repo) or not shutil.which("git"):
        return
    driver, remedy = Driver(repo), "Run `slsm setup git`."
    if not (program := driver.registered_program()):
        yield "warning", f"This clone has no merge driver, so votes on two branches will conflict. {remedy}"
    elif not shutil.which(program):
        yield "fault", f"The merge driver runs {program}, which is gone. {remedy}"
    elif not driver.has_fallback():
        yield "warning", f"The merge driver is an older slsm's, and would drop patterns if slsm moved. {remedy}"
    elif driver.set_attribute(True, dry_run=True):
        yield "warning", f"{driver.attributes} does not name the merge driver. {remedy}"
    else:
        yield "ok", "The merge driver is registered."


def _trust(home: Home) -> _Results:
    for path, is_there in trusted_repos(home).items():
        if not is_there and os.path.exists(path):
            remedy = f"Run `slsm trust {shlex.quote(path)}` to trust this one, or add --revoke."
            yield "warning", f"{path} is not the repository that you trusted, so its files are left unread. {remedy}"


def _database(home: Home) -> _Results:
    if not (home.state.exists() or latest_copy(home).exists()):
        yield "ok", "There is none yet."
        return
    if (free := shutil.disk_usage(home.root).free) < _LEAST_FREE_BYTES:
        yield "fault", f"The disk of {home.root} has {free >> 20} MiB left. Free some, or reading will pause."
    if restored := check_state(home, _LOCK_PATIENCE_SECONDS):
        yield "warning", restored
    elif latest_copy(home).exists() and not is_sound(latest_copy(home)):
        yield "warning", f"Its copy was damaged{', and has been made again' * keep_copy(home)}."
    yield "ok", f"{home.state} is sound ({home.state.stat().st_size / 1e6:.1f} MB)."
    with open_state(home) as db:
        crowded = crowding(db)
    for origin, notice in crowded.items():
        yield "fault", f"{origin}: {notice}"


def _alerts(home: Home) -> _Results:
    """A broken config or database has been reported as such."""
    with suppress(SlsmError, OSError):
        if not (load_settings(home).alert and home.state.exists()):
            return
        with open_state(home, _LOCK_PATIENCE_SECONDS) as db:
            faults, muted = delivery_faults(db, time.time()), mutes(db, time.time())
        yield from (("fault", fault) for fault in faults)
        if muted:
            yield "warning", f"Alerts are muted until {moment(max(muted.values()))}. `slsm mute` shows which."
        elif not faults:
            yield "ok", "No delivery has failed."


def _service(home: Home) -> _Results:
    daemon, installed = running_daemon(home), unit.installed_unit()
    if daemon:
        problem = " ".join(daemon_faults(home, daemon, time.time()))
        yield ("fault", problem) if problem else ("ok", f"The daemon is running (pid {daemon.pid}).")
    if installed is None:
        if not daemon:
            yield "ok", "The daemon is not running. `slsm service install` starts it."
    elif not os.access(installed.executable, os.X_OK):
        yield "fault", f"The unit starts {installed.executable}, which is gone. Run `slsm service install` again."
    elif installed.home.root.resolve() != home.root.resolve():
        yield "warning", f"The unit serves {installed.home.root}. To serve this home, run `slsm service install`."
    elif daemon:
        if unit.is_outdated(installed):
            yield "warning", "The unit was written by an older slsm. Run `slsm service install` again."
        if not manager.lingers() and manager.service_pid() is not None:
            yield "warning", f"The service stops when you log out. To keep it running: {manager.how_to_linger()}."
    elif manager.service_pid() is None:
        yield "warning", "The unit is installed, but no systemd user manager answers here. Run `slsm daemon` instead."
    else:
        yield "fault", f"{_why_stopped(home)} run `systemctl --user restart slsm`."


def _why_stopped(home: Home) -> str:
    try:
        load_settings(home)
    except SlsmError as error:
        return f"The service cannot start on a broken config. {error} Then"
    said = manager.last_words()
    return f"The service has stopped.{f' It last said: {said}' if said else ''} See `journalctl --user -u slsm`, then"
