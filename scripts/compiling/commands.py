"""The steps of setuptools that differ for the compiled wheel."""

import os
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Distribution
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

from compiling.error_paths import change_error_paths
from compiling.modules import compiled_files
from compiling.stack_guard import add_stack_guards

_C_FOLDER = "build/mypyc"
_OWN_C = Path("scripts/compiling")
_LIBRARY = "xero_compiled"
# The build's environment lacks the project's dependencies, which no compiled module imports.
_MYPY_OPTIONS = ("--config-file=", "--ignore-missing-imports", "--follow-imports=silent")


def mypy_requirement() -> str:
    """The version that the project is checked with, since the stack guards depend on the shape of its C."""
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    return next(str(line) for line in project["optional-dependencies"]["dev"] if line.startswith("mypy=="))


class CompiledDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class CompileFirst(build):
    """Runs mypyc only when it is time to build, and not each time that pip asks for the metadata."""

    def run(self) -> None:
        from mypyc.build import mypycify

        paths = [*_MYPY_OPTIONS, *map(str, compiled_files())]
        extensions: list[Any] = mypycify(
            paths, opt_level="2", debug_level="0", multi_file=True, target_dir=_C_FOLDER, group_name=_LIBRARY
        )
        library = extensions[0]
        add_stack_guards(library, Path(_C_FOLDER))
        change_error_paths(library, Path(_C_FOLDER))
        library.sources = [*library.sources, *map(str, sorted(_OWN_C.glob("*.c")))]
        library.include_dirs.append(str(_OWN_C))
        if sys.platform != "win32":
            library.extra_compile_args = [*library.extra_compile_args, "-fvisibility=hidden"]
        if sys.platform == "linux":
            # Each module has a stub of a library, and would otherwise take five pages of memory where three do.
            for stub in extensions[1:]:
                stub.extra_link_args = [*stub.extra_link_args, "-Wl,-z,noseparate-code"]
        self.distribution.ext_modules = extensions
        self.reinitialize_command("build_ext")
        super().run()


class CompileOnAllCores(build_ext):
    """Nearly all of the C is in one extension, whose files setuptools would compile one after another."""

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc":
            # It would set itself up at its first use, which two threads must not do at once.
            self.compiler.initialize()
        compile_files = self.compiler.compile

        def compile_each(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return [built[0] for built in pool.map(lambda source: compile_files([source], **options), sources)]

        self.compiler.compile = compile_each
        self.parallel = True
        super().build_extensions()
