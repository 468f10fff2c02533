"""The running daemon: its loop, what wakes it, and what it announces."""
