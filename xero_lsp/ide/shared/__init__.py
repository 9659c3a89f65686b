"""What several editor features need. `find/` locates things, `show/` words them, and `edit/` changes the text."""
