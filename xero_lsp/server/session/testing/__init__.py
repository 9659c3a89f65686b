"""Tests that are listed, and run in workers, on the client's behalf."""
