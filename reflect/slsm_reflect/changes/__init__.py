"""What ties a change on the machine to an error. The changes themselves are read in the daemon's package."""
