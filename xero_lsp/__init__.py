"""The Xero language server."""
