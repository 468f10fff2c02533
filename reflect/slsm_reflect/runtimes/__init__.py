"""What each language prints when it fails."""
