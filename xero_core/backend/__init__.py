"""From LLVM IR to machine code that runs: the optimiser, the JIT, the linker and the editor's worker process.

Start at `pipeline.py`. This file imports nothing, since the server uses `worker/client.py` and must not load LLVM.
"""
