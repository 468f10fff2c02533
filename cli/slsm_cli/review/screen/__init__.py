"""The interactive review screen."""
