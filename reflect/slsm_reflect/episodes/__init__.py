"""Which problems flare up together, and which of them started it. docs/episodes.md explains the rules."""
