"""Finding the pattern that answers an error: by regex first, then by similarity."""
