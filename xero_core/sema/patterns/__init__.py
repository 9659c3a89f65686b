"""Whether the arms of a `match` cover every value, and whether each arm can be reached."""
