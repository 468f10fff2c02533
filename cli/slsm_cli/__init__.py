"""The `slsm` command, the review screen, the MCP server and the agent hook: parse, call, render."""
