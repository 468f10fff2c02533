"""Where log text comes from."""
