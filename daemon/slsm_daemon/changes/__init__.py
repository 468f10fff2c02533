"""Reads what changed on this machine. `explain.py` asks each source for the changes that are tied to a problem."""
