"""What the editor shows of generated code: IR, assembly and the optimiser's notes, each tied to source lines."""
