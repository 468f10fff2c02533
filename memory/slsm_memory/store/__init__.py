"""The one owner of state.db: cursors, observations and decisions."""
