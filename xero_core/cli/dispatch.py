"""Picks the subcommand. Only that one is imported, since importing is most of what a small job costs."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from xero_core.cli.console import CommandError, Status
from xero_core.disk import PROJECT_FILE
from xero_core.version import VERSION

if TYPE_CHECKING:
    import argparse

    from xero_core.cli.fixing import Fixer

_COMMANDS = {
    "run": "compile a program and run it",
    "test": "run tests",
    "build": "write a native executable",
    "check": "report errors and warnings",
    "ir": "print LLVM IR, assembly or MIR",
    "fmt": "format source files in place",
    "parse": "print a file's syntax tree or tokens",
    "explain": "explain a diagnostic or fault code",
    "new": "make a project",
}
_UPSTREAM_FLAGS = ("-a", "--ast", "-t", "--tok")


def dispatch(arguments: list[str], fixer: Fixer | None = None) -> int:
    """Run the command. A subcommand's module has `main(parser, arguments) -> int`, which adds its own flags."""
    if arguments[:1] == ["run"] and len(arguments) <= 2 and not arguments[-1].startswith("-"):
        # There is no flag to parse, and argparse would add a sixth to a run from the cache.
        from xero_core.cli.arguments import program_file
        from xero_core.cli.run import run

        run(program_file(*arguments[1:]))
    if arguments and arguments[0] in _COMMANDS:
        import argparse

        name = arguments[0]
        parser = argparse.ArgumentParser(f"xero {name}", description=_COMMANDS[name], allow_abbrev=False)
        parser.set_defaults(fixer=fixer)
        status: int = import_module(f"xero_core.cli.{name}").main(parser, arguments[1:])
        return status
    return _without_command(arguments)


def _without_command(arguments: list[str]) -> int:
    """Handle `--help`, `--version`, and upstream Xero's forms: `xero FILE.xe` and `xero xero.project.toml`."""
    parser = _top_parser()
    dashes = arguments.index("--") if "--" in arguments else len(arguments)
    position = next((index for index, word in enumerate(arguments) if index > dashes or word[:1] != "-"), None)
    if position is not None and (script := _script_named(arguments[position])):
        # What follows the script is for the script, apart from upstream's flags before `--`.
        mixed, rest = arguments[position + 1 : dashes], arguments[max(position, dashes) + 1 :]
        options = parser.parse_args([*[word for word in mixed if word in _UPSTREAM_FLAGS], *arguments[: position + 1]])
        _run_script(script, [*[word for word in mixed if word not in _UPSTREAM_FLAGS], *rest], options.tok, options.ast)

    options, unknown = parser.parse_known_args(arguments)
    if options.file is None:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}" if unknown else "a command is required")
    if not options.file.endswith(PROJECT_FILE):
        parser.error(_no_such_command(options.file))
    parser.parse_args(arguments)
    if options.tok or options.ast:
        message = "`-a` and `-t` are for a `.xe` file; a project sets `diag.print_ast` and `diag.print_tokens`"
        raise CommandError(message, Status.WRONG_CALL)

    from xero_core.cli.arguments import absolute
    from xero_core.cli.build import build

    build(absolute(options.file))
    return Status.SUCCESS


def _script_named(path: str) -> str | None:
    """The script that `path` stands for, if any. One that is installed as a command is known by its `#!` line."""
    if os.path.normcase(path).endswith(".xe"):
        return path
    if path in _COMMANDS or path.endswith(PROJECT_FILE) or not os.path.isfile(path):
        return None
    with open(path, "rb") as stream:
        # A command is often a link to the script, and the script's modules lie beside the real file.
        return os.path.realpath(path) if stream.read(2) == b"#!" else None


def _run_script(path: str, arguments: list[str], show_tokens: bool, show_tree: bool) -> NoReturn:
    from xero_core.cli.arguments import absolute
    from xero_core.cli.parse import show_syntax
    from xero_core.cli.run import run

    file = absolute(path)
    if show_tokens or show_tree:
        show_syntax(file, tokens=show_tokens, tree=show_tree)
    run(file, arguments=arguments)


def _top_parser() -> argparse.ArgumentParser:
    import argparse
    from importlib.machinery import PathFinder

    commands = "".join(f"\n  {name:<10} {summary}" for name, summary in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        "xero",
        usage="xero COMMAND [OPTIONS] [PATH]\n       xero FILE.xe [-a] [-t] [ARGS...]\n       xero xero.project.toml",
        description=f"The Xero compiler. Without a command it runs a file, with ARGS, or builds a project."
        f"\n\ncommands:{commands}",
        epilog="`xero COMMAND --help` describes a command.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("file", nargs="?", help=argparse.SUPPRESS)
    form = " (compiled)" if PathFinder.find_spec("xero_compiled__mypyc") else ""
    parser.add_argument("--version", action="version", version=f"xero {VERSION}{form}")
    parser.add_argument("-a", "--ast", action="store_true", help="print the syntax tree of FILE.xe first")
    parser.add_argument("-t", "--tok", action="store_true", help="print the tokens of FILE.xe first")
    return parser


def _no_such_command(word: str) -> str:
    from xero_core.diagnostics.resemblance import LOOSE, closest

    if word in _COMMANDS:
        return f"the command comes first: `xero {word} ...`"
    if meant := closest(word, _COMMANDS, LOOSE):
        return f"there is no command `{word}`; did you mean `{meant}`?"
    return f"`{word}` is neither a command ({', '.join(_COMMANDS)}) nor a `.xe` file"
