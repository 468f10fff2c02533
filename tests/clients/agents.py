"""How to point each real client at the stand-in model, and how a model calls its tools."""

import json
from collections.abc import Callable
from typing import NamedTuple

KEY = "made-up"


class Agent(NamedTuple):
    client: str  # its name in `slsm setup`
    command: str
    environment: dict[str, str]  # $URL stands for the model's, here and in the files
    files: dict[str, str]
    shell: Callable
    write: Callable
    mcp: Callable


def tool(name, **arguments):
    return {"name": name, "arguments": arguments}


def code(expression):
    return {"name": "exec", "input": f"text(await tools.{expression})"}


def patch(path, text):
    return f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch"


CODEX_CONFIG = """\
model_provider = "mock"
check_for_update_on_startup = false
[model_providers.mock]
name = "mock"
base_url = "$URL/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[analytics]
enabled = false
[features]
plugins = false
apps = false
daemon_auto_start = false
"""
GEMINI_SETTINGS = """\
{
  // Nothing leaves this machine.
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
}
"""
OPENCODE_PROVIDER = {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "$URL/v1", "apiKey": KEY},
    "models": {"mock": {}},
}

CODEX = Agent(
    "codex",
    "codex exec -s workspace-write --dangerously-bypass-hook-trust go",
    {"MOCK_KEY": KEY},
    {".codex/config.toml": CODEX_CONFIG},
    shell=lambda command: code(f"exec_command({json.dumps({'cmd': command})})"),
    write=lambda path, text: code(f"apply_patch({json.dumps(patch(path, text))})"),
    mcp=lambda name, **arguments: code(f"mcp__slsm__{name}({json.dumps(arguments)})"),
)

AGENTS = {
    "claude": Agent(
        "claude",
        "claude -p go --permission-mode default --allowedTools Bash,Write",
        {"ANTHROPIC_BASE_URL": "$URL", "ANTHROPIC_API_KEY": KEY}
        | dict.fromkeys(("DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"), "1"),
        {},
        shell=lambda command: tool("Bash", command=command),
        write=lambda path, text: tool("Write", file_path=path, content=text),
        mcp=lambda name, **arguments: tool(f"mcp__slsm__{name}", **arguments),
    ),
    "codex": CODEX,
    # A model that Codex does not know gets plain function tools, and not one that runs JavaScript.
    "codex-functions": CODEX._replace(
        command=f"{CODEX.command} -m mock",
        shell=lambda command: tool("exec_command", cmd=command),
        write=lambda path, text: tool("exec_command", cmd=f"apply_patch <<'EOF'\n{patch(path, text)}\nEOF"),
        mcp=lambda name, **arguments: tool(name, **arguments) | {"namespace": "mcp__slsm"},
    ),
    "gemini": Agent(
        "gemini",
        "gemini -m gemini-2.5-flash --yolo -p go",
        {"GOOGLE_GEMINI_BASE_URL": "$URL", "GEMINI_API_KEY": KEY, "GEMINI_CLI_TRUST_WORKSPACE": "true"},
        {".gemini/settings.json": GEMINI_SETTINGS},
        shell=lambda command: tool("run_shell_command", command=command),
        write=lambda path, text: tool("write_file", file_path=path, content=text),
        mcp=lambda name, **arguments: tool(f"mcp_slsm_{name}", **arguments),
    ),
    "copilot": Agent(
        "copilot",
        "copilot --allow-all-tools -p go",
        {"COPILOT_PROVIDER_BASE_URL": "$URL/v1", "COPILOT_MODEL": "mock", "COPILOT_OFFLINE": "true"}
        | {"COPILOT_AUTO_UPDATE": "false", "COPILOT_ALLOW_ALL": "true"},
        {},
        shell=lambda command: tool("bash", command=command, description="Run it"),
        write=lambda path, text: tool("create", path=path, file_text=text),
        mcp=lambda name, **arguments: tool(f"slsm-{name}", **arguments),
    ),
    "opencode": Agent(
        "opencode",
        "opencode run go",
        {f"OPENCODE_DISABLE_{what}": "1" for what in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS")}
        # Where there is a plugin, it tries to install a package that slsm's does not need.
        | {"npm_config_offline": "true"},
        {".config/opencode/opencode.json": json.dumps({"provider": {"mock": OPENCODE_PROVIDER}, "model": "mock/mock"})},
        shell=lambda command: tool("bash", command=command, description="Run it"),
        write=lambda path, text: tool("write", filePath=path, content=text),
        mcp=lambda name, **arguments: tool(f"slsm_{name}", **arguments),
    ),
}
