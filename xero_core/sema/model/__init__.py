"""The vocabulary of Sema: types, symbols, the typed tree, and the queries that keep them up to date."""
