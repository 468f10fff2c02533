"""The playbook files: the only truth about the user's and the team's patterns."""
