"""From a cluster to the parts of a pattern."""
