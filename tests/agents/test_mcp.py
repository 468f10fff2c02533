"""The SDK's own client against the real command. A server takes seconds to start, so each test tells a whole story."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import mcp
import pytest

from slsm_memory.patterns import SEVERITIES

ERROR = "Error: connect ECONNREFUSED 127.0.0.1:7311"
SECRET = "hunter2hunter2"
PROTOCOLS = {"auto": "2026-07-28", "legacy": "2025-11-25"}
TOOLS_THAT_READ = {"slsm_context", "slsm_search", "slsm_list_proposals", "slsm_show_proposal", "slsm_list_incidents"}
TOOLS_THAT_WRITE = {"slsm_add_pattern", "slsm_feedback", "slsm_suggest_fix", "slsm_add_incident"}

pytestmark = pytest.mark.usefixtures("indexed", "playbook")


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(f"slsm_{tool}", arguments)
        (block,) = result.content
        assert not result.is_error, block.text
        assert json.loads(block.text) == result.structured_content
        assert result.structured_content["success"] is True
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(f"slsm_{tool}", arguments)
        assert result.is_error
        assert json.loads(result.content[0].text)["success"] is False
        return result.content[0].text


@pytest.fixture
def connect(home, tmp_path):
    @asynccontextmanager
    async def connected(mode="auto", folder=tmp_path):
        command = str(Path(sys.executable).with_name("slsm"))
        server = mcp.StdioServerParameters(command=command, args=["mcp"], env={"SLSM_HOME": str(home.root)}, cwd=folder)
        async with mcp.Client(server, mode=mode) as client:
            assert client.protocol_version == PROTOCOLS[mode]
            yield Agent(client)

    return connected


@pytest.mark.parametrize("mode", PROTOCOLS)
def test_every_tool_is_described_and_works(connect, slsm, repo, mode):
    slsm.json("reflect", "-", stdin="".join(f"ERROR sprocket {n} fell off\n" for n in range(4)))

    async def story():
        async with connect(mode, repo) as agent:
            for chapter in (descriptions, looking_up, voting, adding, proposals, incidents):
                await chapter(agent)

    asyncio.run(story())
    assert slsm.json("memory", "list", cwd=repo)["incidents"][0]["type"] == "stale-seeds"


async def descriptions(agent):
    tools = (await agent.client.list_tools()).tools
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == TOOLS_THAT_READ
    assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == TOOLS_THAT_WRITE
    for tool in tools:
        assert tool.description
        assert tool.annotations.open_world_hint is False
        assert "success" in tool.output_schema["properties"]
        assert [name for name, schema in tool.input_schema["properties"].items() if "description" not in schema] == []
    severities = [tool.input_schema["properties"].get("severity") for tool in tools]
    assert [each["enum"] for each in severities if each] == [list(SEVERITIES)]


async def looking_up(agent):
    reply = await agent.call("context", error=f"password={SECRET} {ERROR} {'and so on ' * 30}", limit=1)
    (match,) = reply["patterns"]
    assert (reply["matchCount"], match["id"], match["score"]) == (1, "slsm-001", 100)
    assert match["fixes"] == [{"step": "Start the ledger", "command": "make ledger-up"}]
    assert len(reply["query"]) == 100
    assert SECRET not in json.dumps(reply)
    assert (await agent.call("context", error="Error: the flux capacitor is upside down"))["patterns"] == []
    assert (await agent.call("search", query="frozen widget"))["matches"][0]["id"] == "slsm-002"


async def voting(agent):
    votes = await asyncio.gather(*(agent.call("feedback", id="slsm-001", helpful=n > 0) for n in range(4)))
    last = max((vote["pattern"] for vote in votes), key=lambda pattern: sum(pattern["feedback"].values()))
    assert (last["feedback"], last["helpfulRatio"]) == ({"helpful": 14, "harmful": 2}, "88%")


async def adding(agent):
    fixes = [{"step": "Log in", "command": f"gizmo login password={SECRET}"}, "Try again"]
    pattern = {"title": "Gizmo lease lapsed", "pattern": r"gizmo lease \d+ lapsed", "category": "auth", "fixes": fixes}
    added = (await agent.call("add_pattern", **pattern))["pattern"]
    assert (added["id"], added["fingerprint"], added["severity"]) == ("slsm-003", "gizmo-lease-lapsed", "medium")
    assert (await agent.call("add_pattern", **pattern))["pattern"]["id"] == "slsm-003"
    (found,) = (await agent.call("context", error="fatal: gizmo lease 81 lapsed"))["patterns"]
    assert (found["id"], found["addedBy"], found["confirmed"]) == ("slsm-003", "agent", False)
    assert found["fixes"] == [{"step": "Log in", "command": "gizmo login password=<redacted>"}, {"step": "Try again"}]


async def proposals(agent):
    reply = await agent.call("list_proposals")
    (proposal,) = reply["proposals"]
    assert (reply["total"], proposal["occurrences"]) == (1, 4)
    assert "sprocket" in proposal["template"]
    await agent.call("suggest_fix", id=proposal["id"], cause="It was loose", fixes=["Tighten it"])
    shown = await agent.call("show_proposal", id=proposal["id"])
    assert (shown["suspects"], shown["suggestion"]["fixes"]) == ([], [{"step": "Tighten it", "draft": True}])


async def incidents(agent):
    story = {"type": "stale-seeds", "symptom": "seed data is stale", "cause": "Old fixtures", "fix": "make seed"}
    added = (await agent.call("add_incident", **story, tags=["db"]))["incident"]
    assert added == {**story, "tags": ["db"], "branch": "trunk", "ts": added["ts"], "added_by": "agent"}
    assert (await agent.call("list_incidents", tags=["DB"]))["incidents"] == [added]
    assert (await agent.call("list_incidents", type="other"))["incidents"] == []
    assert (await agent.call("context", error="Error: seed data is stale"))["incidents"] == [added]


def test_an_agents_pattern_reaches_the_hook_only_once_a_person_confirms_it(connect, slsm):
    async def story():
        async with connect() as agent:
            pattern = {"title": "Lease", "pattern": "gizmo lease lapsed", "category": "auth", "fixes": ["Renew it"]}
            return await agent.call("add_pattern", **pattern, symptoms=["something else"])

    assert "matches none of its symptoms" in asyncio.run(story())["message"]
    event = {"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": {"command": "gizmo sync"}}
    stdin = json.dumps(event | {"error": "Exit code 1\nfatal: gizmo lease lapsed"})
    assert "Added by an agent" in slsm.run("context", "fatal: gizmo lease lapsed").stdout
    assert "slsm-003" in slsm.run("review").stdout
    hint = slsm.run("hook", stdin=stdin).stdout
    assert "an unconfirmed fix" in hint
    assert "Renew" not in hint
    slsm.json("review", "confirm", "slsm-003")
    assert "Renew it" in slsm.run("hook", stdin=stdin).stdout


def test_a_refusal_says_what_is_wrong_and_the_server_carries_on(connect, playbook):
    before = playbook.read_text()
    pattern = {"title": "T", "category": "c"}

    async def story():
        async with connect() as agent:
            unknown = json.loads(await agent.refusal("feedback", id="slsm-404", helpful=True))
            assert unknown["success"] is False
            assert "no pattern slsm-404" in unknown["error"]
            assert "helpful" in await agent.refusal("feedback", id="slsm-001")
            mistyped = await agent.refusal("feedback", id=["password=hunter2"], helpful=True)
            assert ("`id`: Input should be a valid string" in mistyped, "hunter2" in mistyped) == (True, False)
            assert "Unknown tool" in await agent.refusal("guess")
            misnamed = await agent.refusal("add_pattern", **pattern, pattern="gizmo lease", fix="Renew it")
            assert "no argument `fix`, so nothing was saved" in misnamed
            nested = [{"step": "Renew it", "cmd": "gizmo renew"}]
            assert "cmd" in await agent.refusal("add_pattern", **pattern, pattern="gizmo lease", fixes=nested)
            assert "is empty" in await agent.refusal("context", error=" ")
            assert "longer than" in await agent.refusal("context", error="x" * 4_000_001)
            assert "invalid" in await agent.refusal("add_pattern", **pattern, pattern="lease (")
            assert "matches everything" in await agent.refusal("add_pattern", **pattern, pattern=".*")
            assert "'high'" in await agent.refusal("add_pattern", **pattern, pattern="lease", severity="dire")
            assert "no git repository" in await agent.refusal("add_incident", type="t", symptom="s", cause="c", fix="f")
            assert playbook.read_text() == before

            playbook.write_text("patterns: [\n")
            assert "playbook.yaml" in await agent.refusal("add_pattern", **pattern, pattern="lease")
            playbook.write_text(before)
            assert (await agent.call("context", error=ERROR))["patterns"][0]["id"] == "slsm-001"

    asyncio.run(story())
