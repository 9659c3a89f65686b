"""What is read off finished typed trees: mentions, and errors that involve several bodies."""
