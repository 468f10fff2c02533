"""What coding agents did, and what ended each failure. The hook and the transcripts are both read with this."""
