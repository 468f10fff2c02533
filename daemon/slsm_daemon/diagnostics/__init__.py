"""What `slsm status` and `slsm doctor` find out."""
