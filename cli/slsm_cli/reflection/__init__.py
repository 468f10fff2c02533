"""What `slsm reflect` does once its arguments are parsed."""
