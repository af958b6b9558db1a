"""One folder for each kind of prediction. `registry.py` lists them."""
