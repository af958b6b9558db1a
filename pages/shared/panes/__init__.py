"""Charts and live sliders: the parts of a page that Predlens' own scripts draw, in place."""
