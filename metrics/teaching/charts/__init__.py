"""What only lessons draw: heavier marks and larger text, for the back of a room."""
