"""Help in a person's own shell: the hooks for bash, zsh and fish, and what they call."""
