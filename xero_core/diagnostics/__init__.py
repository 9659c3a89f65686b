"""Diagnostics: their codes, their record, their explanations and their rendering."""
