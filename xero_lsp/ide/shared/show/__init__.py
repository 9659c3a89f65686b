"""Symbols, types and places as the text that a user reads."""
