"""From an error to what went wrong: its cause, subject, place and sort of fault."""
