"""Finding what stands at a place in the text, and the other places that mention it."""
