"""The processes that compile and run for the server and for `xero run --watch`.

`client.py` and `terminal_client.py` start them, `__main__.py` picks each one's program, and `protocol.py` has their
messages.
"""
