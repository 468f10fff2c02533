"""What a log shows besides its errors: its warnings, its pauses, and its service's starts and stops."""
