"""Whether two errors are one problem."""
