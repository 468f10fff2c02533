"""A repository's incident log: what went wrong, why, and what fixed it."""
