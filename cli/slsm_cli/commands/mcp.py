"""`slsm mcp`: the MCP server."""

import sys
import time
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_memory.home import Home


@click.command(cls=Command, examples=["slsm setup claude    # registers it", "claude mcp add slsm -- slsm mcp"])
def mcp() -> None:
    """Serve fixes and incidents to an agent over MCP.

    Speaks the Model Context Protocol on stdin and stdout. The agent starts it; `slsm setup` tells the agent how.
    """
    from slsm_cli.agents.mcp import build_server
    from slsm_cli.agents.mcp.tools import Tools

    if sys.stdin.isatty():
        output.warn("waiting for an MCP client on stdin; Ctrl-D ends it. To connect an agent, run `slsm setup`.")
    build_server(Tools(Home.from_environment(), Path.cwd(), time.time)).run()
