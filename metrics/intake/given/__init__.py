"""What a Python caller hands over, turned into sources and options. Nothing later knows that it was not a file."""
