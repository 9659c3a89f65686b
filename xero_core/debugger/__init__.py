"""The debugger's engine, which knows no protocol. Start at `session.py`; `docs/debugger-design.md` explains it."""
