"""The typed tree to MIR, one file for each kind of construct. Every copy and borrow that the language asks for is
written out here; `passes/` then removes those that no program could observe."""
