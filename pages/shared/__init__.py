"""The visitor's data, and the widgets that several pages use."""
