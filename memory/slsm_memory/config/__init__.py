"""config.yaml: reading and checking it, and changing its sources."""
