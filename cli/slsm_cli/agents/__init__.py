"""What coding agents use: the hook, the MCP server, and the setup that registers both."""
