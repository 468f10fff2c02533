"""Patterns, proposals, incidents and trends, as text for a person and as JSON."""
