"""From a command's output to its causes."""
