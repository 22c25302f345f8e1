"""The passes, in the order that `pipeline.py` lists them."""
