"""Files in which a row can have several labels at once."""
