"""The language server, on pygls.

Bytes become messages in `transport.py`, which `main_loop.py` hands one at a time to `connection.py`, which calls a
handler in `features/` with the `Server` of `state.py`. All of that, and so all of Sema, runs on one thread.
"""
