"""The editor features and what they share: a checked module and an offset in, plain data out. None knows LSP."""
