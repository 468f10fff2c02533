"""The real coding agents, each in a scratch home, against a stand-in model. `make test-agents` runs this."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from clients.agents import AGENTS
from clients.model import Model

PROGRAMS = Path(__file__).with_name("node_modules") / ".bin"
ERROR = "Error: the ledger schema is behind"
CHECK = f'#!/bin/sh\ncd ci\n[ -f upgraded ] && [ -f local.conf ] && echo ok && exit\necho "{ERROR}"\nexit 3\n'


class Workbench:
    def __init__(self, agent, root):
        self.agent, self.model, self.repo, home = agent, Model(), root / "shop", root / "home"
        subprocess.run(["git", "init", "-q", self.repo], check=True)
        self.write(self.repo / "ci/check.sh", CHECK)
        self.write(self.repo / "upgrade.sh", "touch ci/upgraded\n")
        for name, text in agent.files.items():
            self.write(home / name, text.replace("$URL", self.model.url))
        (root / "tmp").mkdir()
        node = Path(subprocess.check_output(["node", "-p", "process.execPath"], text=True)).parent
        self.environment = {
            "PATH": os.pathsep.join(map(str, (PROGRAMS, node, os.defpath))),
            "HOME": str(home),
            "TMPDIR": str(root / "tmp"),
            **{name: value.replace("$URL", self.model.url) for name, value in agent.environment.items()},
        }

    @staticmethod
    def write(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def run(self, *command):
        options = {"cwd": self.repo, "env": self.environment, "stdin": subprocess.DEVNULL, "timeout": 180}
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def slsm(self, *arguments):
        return json.loads(self.run(Path(sys.executable).with_name("slsm"), "--json", *arguments))

    def session(self, *calls):
        """What the model is sent after each call."""
        for name in ("upgraded", "local.conf"):
            (self.repo / "ci" / name).unlink(missing_ok=True)
        self.model.calls, self.model.requests = list(calls), []
        self.run(*shlex.split(self.agent.command))
        assert len(self.model.requests) == len(calls) + 1
        return self.model.requests[1:]


def tell(what, request, words):
    assert words in request, f"{what}: the model was not sent {words!r}"
    print(f"  {what}: …{words}…")


@pytest.mark.parametrize("name", AGENTS)
def test_what_one_session_solves_reaches_the_next(name, tmp_path):
    agent = AGENTS[name]
    bench = Workbench(agent, tmp_path)
    print(f"\n{name} ({bench.run(agent.client, '--version').splitlines()[0]})")
    bench.slsm("setup", agent.client, "--allow")
    assert {check["status"] for check in bench.slsm("doctor")["checks"] if check["check"] == "agents"} == {"ok"}
    check = agent.shell("sh ci/check.sh")
    fix = agent.shell("sh upgrade.sh"), agent.write(str(bench.repo / "ci/local.conf"), "port = 7311")

    failed, *_, passed = bench.session(check, *fix, check)
    assert "[slsm]" not in failed
    tell("It fails, is fixed and passes", passed, "slsm has kept what you changed")

    # It asks last, since Gemini CLI with no terminal refuses a command that it has read in a tool's result.
    failed, *_, answered = bench.session(check, *fix, check, agent.mcp("slsm_context", error=ERROR))
    tell("A new session fails alike", failed, "slsm has an unconfirmed fix for it")
    assert "sh upgrade.sh" not in failed
    tell("It asks slsm_context", answered, "Run the script upgrade.sh")

    if agent.client in ("claude", "codex", "gemini"):
        assert bench.slsm("reflect", "--agents")["events"] == 2
    (waiting,) = bench.slsm("context", ERROR)["unconfirmed"]
    assert [step["step"] for step in waiting["fixes"]] == ["Run the script upgrade.sh", "Edit ci/local.conf"]
    assert waiting["sessions"] == 2
    bench.slsm("review", "confirm", waiting["id"])

    failed, _ = bench.session(check, agent.mcp("slsm_feedback", id="slsm-001", helpful=True))
    tell("Once a person has confirmed it", failed, "$ sh upgrade.sh")
    assert bench.slsm("playbook", "get", "slsm-001")["pattern"]["feedback"]["helpful"] == 1
    bench.model.shutdown()
