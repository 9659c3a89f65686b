"""The Xero compiler."""
