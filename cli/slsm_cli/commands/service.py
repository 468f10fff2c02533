"""`slsm service`: the daemon as a systemd user service."""

import os
import sys
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Group
from slsm_daemon.systemd import manager, unit
from slsm_memory.config.settings import load_settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home

_RELOAD_PATIENCE_SECONDS = 80  # systemd gives up after 90


@click.group(cls=Group, examples=["slsm service install", "slsm service uninstall"])
def service() -> None:
    """Run the daemon as a systemd user service."""


@service.command(examples=["slsm service install", "slsm service install --dry-run"])
@click.option("--dry-run", is_flag=True, help="Print the unit and change nothing.")
def install(dry_run: bool) -> None:
    """Write the user unit, enable it and start it.

    Run it again after moving or upgrading slsm.
    """
    home = Home.from_environment()
    executable = Path(sys.argv[0]).absolute()  # links are kept: they outlast an upgrade, and their targets may not
    text = unit.render_unit(executable, home, os.environ)
    if dry_run:
        output.reply({"unit": text, "unitPath": str(unit.unit_path())}, lambda: output.say(text.rstrip()))
        return
    settings = load_settings(home)  # the service could not start on a broken config
    path = unit.write_unit(text)
    _start(home, path)
    lingering = manager.lingers()

    def render() -> None:
        output.say(f"Wrote {path} and started the service.", "green")
        if not settings.sources:
            output.say("It has nothing to watch yet. Add a log with `slsm watch add PATH`.")
        if not lingering:
            output.say("It runs only while you are logged in. To start it at boot and keep it running after you")
            output.say("log out, turn on lingering:")
            output.say(f"  {manager.how_to_linger()}")
        output.say("Follow it with `slsm status` or `journalctl --user -u slsm`.")

    output.reply(
        {"unitPath": str(path), "executable": str(executable), "started": True, "lingering": lingering}, render
    )


@service.command(examples=["slsm service uninstall"])
def uninstall() -> None:
    """Stop the service and remove its unit. What slsm has learned stays."""
    path = unit.unit_path()
    if not os.path.lexists(path):
        reply = {"unitPath": str(path), "removed": False, "stopped": False}
        output.reply(reply, lambda: output.say("The service is not installed."))
        return
    unit.check_ownership()
    managed = manager.service_pid() is not None
    if managed:
        manager.stop_service()
    unit.remove_unit()
    if managed:
        manager.reload_units()

    def render() -> None:
        output.say(f"Stopped the service and removed {path}." if managed else f"Removed {path}.")
        if not managed:
            output.say("No systemd user manager answers here, so nothing was stopped.")
        output.say(f"Your playbook and settings stay in {Home.from_environment().root}.")

    output.reply({"unitPath": str(path), "removed": True, "stopped": managed}, render)


@service.command(examples=["slsm service reload"])
def reload() -> None:
    """Have the daemon read the config again, and wait until it has.

    If the config is broken, the daemon keeps the old one and this exits with 1. `systemctl --user reload slsm` runs it.
    """
    from slsm_daemon.service.liveness import reload_daemon

    if not reload_daemon(Home.from_environment(), _RELOAD_PATIENCE_SECONDS):
        raise SlsmError("The daemon is not running. Start it with `slsm service install` or `slsm daemon`.")
    output.reply({"reloaded": True}, lambda: output.say("The daemon has read the config."))


def _start(home: Home, path: Path) -> None:
    from slsm_daemon.service.liveness import running_pid

    service_pid = manager.service_pid()
    if service_pid is None:
        raise SlsmError(
            f"Wrote {path}, but no systemd user manager answers here (a container, or a shell from su or sudo). "
            "Try again from a real login, or run `slsm daemon` in the foreground.",
            unitPath=str(path),
            started=False,
        )
    if (pid := running_pid(home)) and pid != service_pid:
        raise SlsmError(
            f"Wrote {path}, but a daemon already runs on this home (pid {pid}). Stop it and try again.",
            unitPath=str(path),
            started=False,
        )
    manager.start_service()
