"""Registering the MCP server and the hook in the settings of coding agents."""
