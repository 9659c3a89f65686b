"""With `XERO_COMPILED=1`, the wheel has the compiler's hot modules as machine code too. See docs/compiled-form.md."""

import os
import sys
from pathlib import Path

from setuptools import setup

if os.environ.get("XERO_COMPILED") == "1":
    sys.path.insert(0, str(Path(__file__).parent / "scripts"))
    from compiling.commands import CompiledDistribution, CompileFirst, CompileOnAllCores, mypy_requirement

    setup(
        distclass=CompiledDistribution,
        cmdclass={"build": CompileFirst, "build_ext": CompileOnAllCores},
        setup_requires=[mypy_requirement()],
    )
else:
    setup()
