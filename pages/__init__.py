"""One file for each page: widgets and calls to `metrics`, and no arithmetic."""
