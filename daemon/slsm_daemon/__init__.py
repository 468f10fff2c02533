"""Log sources, the ingest step, the watch loop and the systemd service."""
