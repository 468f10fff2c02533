"""`slsm doctor`: what is wrong with this installation, and how to mend it."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import counted
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.repo import find_repo

if TYPE_CHECKING:
    from slsm_daemon.diagnostics.doctor import Finding

_STYLES = {"ok": None, "warning": "yellow", "fault": "red"}
_SHOWN_PER_CHECK = 10


@click.command(cls=Command, examples=["slsm doctor"])
def doctor() -> None:
    """Check the setup, and give each problem's remedy.

    Looks at permissions, the config, the sources, the journal, the playbooks, the database, the service, the shell
    and the connected agents. A damaged database is restored from its copy, and nothing else is changed. Exits with
    1 if there is a fault; a warning alone does not.
    """
    from slsm_cli.agents.setup.checks import check_agents
    from slsm_cli.shell.startup import check_shell
    from slsm_daemon.diagnostics.doctor import check_up

    home, repo = Home.from_environment(), find_repo(Path())
    findings = [*check_up(home, repo), check_shell(), *check_agents(home, repo or Path.cwd())]
    checks = [finding._asdict() for finding in findings]
    if faults := sum(finding.status == "fault" for finding in findings):
        if not output.wants_json():
            _show(findings)
        raise SlsmError(f"{counted(faults, 'fault')} found.", checks=checks)
    output.reply({"checks": checks}, lambda: _show(findings))


def _show(findings: list["Finding"]) -> None:
    for check, group in groupby(findings, lambda finding: finding.check):
        worst_first = sorted(group, key=lambda finding: -list(_STYLES).index(finding.status))
        for _, status, message in worst_first[:_SHOWN_PER_CHECK]:
            output.say(f"{status:8} {check:12} {message}", _STYLES[status])
        if more := len(worst_first[_SHOWN_PER_CHECK:]):
            output.say(f"{'':8} {check:12} and {more:,} more, which --json lists.", "dim")
