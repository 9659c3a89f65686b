"""The process that compiles and runs for the server.

`client.py` starts it, `process.py` is its program, and `protocol.py` has their messages.
"""
