"""From an object file to an executable. Start at `linker.py`."""
