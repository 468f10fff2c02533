"""The state database: cursors, observations and decisions."""
