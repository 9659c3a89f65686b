"""What the server keeps between messages: the client, its documents, diagnostics and runs. Start at `state.py`."""
