"""`slsm playbook`: read and change the patterns."""

import click

from slsm_cli.commands.base import Group
from slsm_cli.commands.playbook.changing import add, disable, edit, enable, remove, undo
from slsm_cli.commands.playbook.files import export, import_, merge, repair, validate
from slsm_cli.commands.playbook.reading import get, list_


@click.group(
    cls=Group,
    commands=[list_, get, add, edit, remove, undo, disable, enable, export, import_, validate, repair, merge],
    examples=["slsm playbook list", "slsm playbook get slsm-001", "slsm playbook export > backup.yaml"],
)
def playbook() -> None:
    """List, add, edit and share patterns.

    \b
    Both playbooks may also be edited by hand:
      yours     ~/.sls-memory/playbook.yaml, or in $SLSM_HOME
      a team's  .sls-memory/playbook.yaml in its repository
    """
