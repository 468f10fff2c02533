"""From errors to the pattern that a person is asked to accept."""
