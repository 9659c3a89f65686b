"""The code for each built-in type. `values.py` is the way in."""
