"""A summary of the last days: for the terminal, as Markdown, as a web page and as JSON."""
