"""The .predlens file: an analysis that is saved, reopened, or applied to other files."""
