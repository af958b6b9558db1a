"""Several labels at once for each row."""
