"""The verdict, and what else is worth saying, in words."""
