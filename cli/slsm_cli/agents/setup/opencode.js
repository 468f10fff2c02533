// Written by `slsm setup opencode`. It hands OpenCode's events to `slsm hook`, and the hook's notes to the model.
import { execFile } from "node:child_process";

const LAUNCHER = {};

function hook(event) {
  const env = { ...process.env, ...(LAUNCHER.home && { SLSM_HOME: LAUNCHER.home }) };
  return new Promise((resolve) => {
    const child = execFile(LAUNCHER.executable, ["hook"], { env, timeout: 30000 }, (error, stdout) =>
      resolve(!error && stdout.startsWith("{") ? JSON.parse(stdout) : {}),
    );
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({ client: "opencode", ...event }));
  });
}

export const Slsm = async ({ client, directory }) => {
  const openings = new Map(); // the note at a session's start goes to the model with its first tool result
  return {
    event: async ({ event: { type, properties } }) => {
      if (type !== "session.created" && type !== "session.compacted") return;
      const source = type === "session.created" ? "startup" : "compact";
      const reply = hook({ hook_event_name: "SessionStart", source, session_id: properties.sessionID, cwd: directory });
      openings.set(properties.sessionID, reply);
      const { notice } = await reply;
      if (notice) await client.tui.showToast({ body: { message: notice, variant: "info" } }).catch(() => {});
    },
    "tool.execute.after": async ({ tool, args, sessionID }, result) => {
      const opening = await openings.get(sessionID);
      openings.delete(sessionID);
      const reply = await hook({
        hook_event_name: "tool.execute.after",
        session_id: sessionID,
        cwd: directory,
        tool_name: tool,
        tool_input: args,
        exit_code: result.metadata?.exit,
        output: result.output,
      });
      for (const note of [opening?.note, reply.note]) if (note) result.output += `\n\n${note}`;
    },
  };
};
