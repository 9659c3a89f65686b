"""What is read off finished typed trees: mentions, effects, and errors that involve several bodies."""
