"""What `slsm reflect` shows and writes."""
