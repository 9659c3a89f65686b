"""One file for each editor feature: a checked module and an offset in, plain data out. Nothing here knows LSP."""
