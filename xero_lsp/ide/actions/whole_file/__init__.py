"""Actions on a whole file. Each works in steps on trials of the module, and gives the text that comes of them."""
