"""Builds the compiled wheel, for `setup.py`."""
