"""The agents that slsm knows. Each is one entry: its files, the events that it sends, and the reply that it reads."""

from collections.abc import Callable

from slsm_cli.agents.setup.entries import Entry, HookEntry, PermissionEntry, PluginEntry, ServerEntry
from slsm_daemon.agents import results
from slsm_daemon.agents.results import Finished, Json
from slsm_reflect.tuples import NamedTuple


class Reply(NamedTuple):
    note: str = ""  # for the model
    notice: str = ""  # for the person


class SettingsFile(NamedTuple):
    own: str | None  # the user's, where `${NAME:-folder}` is read as a shell would; none if slsm does not edit it
    project: str
    entries: tuple[Entry, ...]


class Client(NamedTuple):
    title: str
    files: tuple[SettingsFile, ...]
    sent: Callable[[Json], bool]  # some agents also run Claude Code's hooks, so only the event can tell
    read: Callable[[Json], Finished]
    reply: Callable[[str, Reply], dict[str, object]]
    tool_prefix: str  # before the name of an MCP tool, as its model sees it
    next_step: str

    @property
    def entries(self) -> list[Entry]:
        return [entry for file in self.files for entry in file.entries]

    def follows(self, event: Json) -> bool:
        """Whether the event is the end of a command or of an edit."""
        hook = next(entry for entry in self.entries if isinstance(entry, HookEntry | PluginEntry))
        tools = hook.events.get(str(event.get("hook_event_name")))
        return tools is not None and str(event.get("tool_name") or "") in tools.split("|")


def _nested(event_name: str, reply: Reply) -> dict[str, object]:
    note = {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": reply.note}} if reply.note else {}
    return {**note, **({"systemMessage": reply.notice} if reply.notice else {})}


def _relayed(reply: Reply) -> str:
    """For a client that shows the person nothing from a hook."""
    return "\n".join(filter(None, (reply.note, reply.notice and f"Tell the user: {reply.notice}")))


def _is_copilots(event: Json) -> bool:
    return "tool_result" in event or ("source" in event and "timestamp" in event and "transcript_path" not in event)


_CLAUDE_TOOLS = "Bash|Edit|MultiEdit|Write"
_VSCODE_TOOLS = (
    "run_in_terminal|create_file|replace_string_in_file|multi_replace_string_in_file|insert_edit_into_file|apply_patch"
)

# An event is taken for that of the last client that may have sent it.
CLIENTS = {
    "claude": Client(
        "Claude Code",
        (
            SettingsFile("${CLAUDE_CONFIG_DIR:-~}/.claude.json", ".mcp.json", (ServerEntry("mcpServers", "stdio"),)),
            SettingsFile(
                "${CLAUDE_CONFIG_DIR:-~/.claude}/settings.json",
                ".claude/settings.json",
                (
                    HookEntry({"PostToolUseFailure": "Bash", "PostToolUse": _CLAUDE_TOOLS, "SessionStart": ""}),
                    PermissionEntry(("permissions",), "allow", ["mcp__slsm"]),
                ),
            ),
        ),
        sent=lambda event: True,
        read=results.claude_event,
        reply=_nested,
        tool_prefix="mcp__slsm__",
        next_step="Start a new session; /mcp and /hooks should both list slsm.",
    ),
    "codex": Client(
        "Codex",
        (
            SettingsFile("${CODEX_HOME:-~/.codex}/config.toml", ".codex/config.toml", (ServerEntry("mcp_servers"),)),
            SettingsFile(
                "${CODEX_HOME:-~/.codex}/hooks.json",
                ".codex/hooks.json",
                (HookEntry({"PostToolUse": "Bash|apply_patch", "SessionStart": ""}),),
            ),
        ),
        sent=lambda event: isinstance(event.get("tool_response"), str),
        read=results.codex_event,
        reply=_nested,
        tool_prefix="mcp__slsm__",
        next_step="Start a new session and trust the hook, or Codex will skip it without a word.",
    ),
    "gemini": Client(
        "Gemini CLI",
        (
            SettingsFile(
                "${GEMINI_CLI_HOME:-~}/.gemini/settings.json",
                ".gemini/settings.json",
                (
                    ServerEntry("mcpServers"),
                    # An automatic PreCompress comes before every turn, whether or not anything is then compressed.
                    HookEntry(
                        {
                            "AfterTool": "run_shell_command|write_file|replace",
                            "SessionStart": "",
                            "PreCompress": "manual",
                        },
                        units_per_second=1000,
                    ),
                    PermissionEntry(("mcpServers", "slsm"), "trust", True),
                ),
            ),
        ),
        sent=lambda event: event.get("hook_event_name") == "AfterTool",
        read=results.gemini_event,
        reply=_nested,
        tool_prefix="mcp_slsm_",
        next_step="Start a new session; /mcp should list slsm.",
    ),
    "copilot": Client(
        "Copilot CLI",
        (
            SettingsFile(
                "${COPILOT_HOME:-~/.copilot}/mcp-config.json", ".github/mcp.json", (ServerEntry("mcpServers", "stdio"),)
            ),
            SettingsFile(
                "${COPILOT_HOME:-~/.copilot}/hooks/slsm.json",
                ".github/hooks/slsm.json",
                (
                    HookEntry(
                        {"PostToolUse": _CLAUDE_TOOLS, "SessionStart": "", "PreCompact": ""},
                        in_groups=False,
                        timeout_key="timeoutSec",
                    ),
                ),
            ),
        ),
        sent=_is_copilots,
        read=results.copilot_event,
        reply=lambda _, reply: {"additionalContext": _relayed(reply)},
        tool_prefix="slsm-",
        next_step="Start a new session; /mcp should list slsm. With `--allow-tool slsm` it runs its tools unasked.",
    ),
    "opencode": Client(
        "OpenCode",
        (
            SettingsFile(
                "${XDG_CONFIG_HOME:-~/.config}/opencode/opencode.json",
                "opencode.json",
                (ServerEntry("mcp", "local", as_one_list=True),),
            ),
            SettingsFile(
                "${XDG_CONFIG_HOME:-~/.config}/opencode/plugins/slsm.js",
                ".opencode/plugins/slsm.js",
                (PluginEntry("opencode.js", {"tool.execute.after": "bash|edit|write|apply_patch"}),),
            ),
        ),
        sent=lambda event: event.get("client") == "opencode",
        read=results.opencode_event,
        reply=lambda _, reply: dict(reply._asdict()),
        tool_prefix="slsm_",
        next_step="Start a new session; `opencode mcp list` should list slsm.",
    ),
    "cursor": Client(
        "Cursor",
        (
            SettingsFile("~/.cursor/mcp.json", ".cursor/mcp.json", (ServerEntry("mcpServers"),)),
            SettingsFile(
                "~/.cursor/hooks.json",
                ".cursor/hooks.json",
                (
                    HookEntry(
                        dict.fromkeys(("postToolUseFailure", "postToolUse"), "Shell")
                        | dict.fromkeys(("afterFileEdit", "sessionStart", "preCompact"), ""),
                        in_groups=False,
                    ),
                ),
            ),
        ),
        sent=lambda event: "conversation_id" in event,
        read=results.cursor_event,
        reply=lambda _, reply: {"additional_context": _relayed(reply)},
        tool_prefix="",
        next_step="Restart Cursor; its MCP settings should list slsm.",
    ),
    "vscode": Client(
        "VS Code",
        (
            SettingsFile(None, ".vscode/mcp.json", (ServerEntry("servers", "stdio"),)),
            SettingsFile(
                None,
                ".github/hooks/slsm-vscode.json",
                (HookEntry({"PostToolUse": _VSCODE_TOOLS, "SessionStart": "", "PreCompact": ""}, in_groups=False),),
            ),
        ),
        sent=lambda event: event.get("tool_name") in _VSCODE_TOOLS.split("|") and "turn_id" not in event,
        read=results.vscode_event,
        reply=_nested,
        tool_prefix="mcp_slsm_",
        next_step="Start slsm from the command MCP: List Servers.",
    ),
}


def sender_of(event: Json) -> Client:
    return next(client for client in reversed(CLIENTS.values()) if client.sent(event))
