"""Log files and piped text as a source."""
