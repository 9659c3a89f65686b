"""Building text edits, and trying them out before they are offered."""
