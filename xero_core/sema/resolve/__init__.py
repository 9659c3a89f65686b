"""From names and written types to the symbols, signatures and types that they stand for."""
