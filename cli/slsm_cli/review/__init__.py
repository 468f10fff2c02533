"""How the review queue is shown and worked through, at the command line and on the screen."""
