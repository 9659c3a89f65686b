"""What tests give: `verdicts.py` has the records, and the other files make them from what a test left behind."""
