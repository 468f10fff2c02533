"""Command lines: parsing them, and what their programs do."""
