"""The review queue: what waits for a person, and what people decide about it."""
