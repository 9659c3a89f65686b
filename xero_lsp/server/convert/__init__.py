"""The compiler's positions, files, symbols and text in the forms that LSP uses."""
