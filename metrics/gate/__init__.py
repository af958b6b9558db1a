"""`predlens check`: conditions that a build must meet. Whatever cannot be shown to hold fails."""
