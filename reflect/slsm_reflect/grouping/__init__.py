"""From shapes to clusters. docs/grouping.md explains the rules."""
