"""The language server, on pygls.

`rpc/transport.py` turns bytes into messages, and `main_loop.py` hands them one at a time to `rpc/connection.py`. That
calls a handler in `features/` with the `Server` of `session/state.py`. All of this, Sema included, runs on one thread.
"""
