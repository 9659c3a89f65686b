"""JSON-RPC and the life cycle of LSP. This is the only folder that imports pygls."""
