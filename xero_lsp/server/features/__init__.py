"""One file of handlers for each feature. `handlers.py` registers every file here."""
