"""From events to problems: causes, secrets, masks, shapes and clusters. docs/grouping.md explains the rules."""
