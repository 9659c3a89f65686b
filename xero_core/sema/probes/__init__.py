"""Asks the checker about a place in a checked module: what names mean there, and how an expression would check."""
