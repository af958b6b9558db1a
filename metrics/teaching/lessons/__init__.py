"""One file for each lesson, each ending in its `LESSON`."""
