"""Diagnostics: their codes, their record, their explanations, their guesses at a mistyped word, and their rendering."""
