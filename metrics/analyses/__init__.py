"""What is worked out in the same way for every task."""
