"""Picks the subcommand. Only that one is imported, since importing is most of what a small job costs."""

import argparse
import os
from importlib import import_module

from xero_core.cli.console import Status
from xero_core.version import VERSION

_COMMANDS = {
    "run": "compile a program and run it",
    "build": "write a native executable",
    "check": "report errors and warnings",
    "ir": "print LLVM IR or assembly",
    "fmt": "format source files in place",
    "parse": "print a file's syntax tree or tokens",
    "explain": "explain a diagnostic or fault code",
    "new": "make a project",
}
_UPSTREAM_FLAGS = ("-a", "--ast", "-t", "--tok")


def dispatch(arguments: list[str]) -> int:
    """Each subcommand's module has `main(parser, arguments) -> int`, which adds its own flags to `parser`."""
    if arguments and arguments[0] in _COMMANDS:
        name = arguments[0]
        parser = argparse.ArgumentParser(f"xero {name}", description=_COMMANDS[name], allow_abbrev=False)
        status: int = import_module(f"xero_core.cli.{name}").main(parser, arguments[1:])
        return status
    return _without_command(arguments)


def _without_command(arguments: list[str]) -> int:
    """`--help`, `--version`, and the forms of upstream Xero, which name only a file."""
    parser = _top_parser()
    own_arguments, script_arguments = _split_after_script(arguments)
    options, unknown = parser.parse_known_args(own_arguments)
    if options.file is None:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}" if unknown else "a command is required")
    is_project = options.file.endswith("xero.project.toml")
    if not is_project and not _is_script(options.file):
        parser.error(_no_such_command(options.file))
    parser.parse_args(own_arguments)

    from xero_core.cli.upstream import build_project, run_script

    if is_project:
        build_project(options.file, wants_syntax=options.tok or options.ast)
    else:
        run_script(options.file, script_arguments, show_tokens=options.tok, show_tree=options.ast)
    return Status.SUCCESS


def _split_after_script(arguments: list[str]) -> tuple[list[str], list[str]]:
    """The arguments for `xero` itself, the script among them, and those for the script."""
    dashes = arguments.index("--") if "--" in arguments else len(arguments)
    position = next((index for index, word in enumerate(arguments) if index > dashes or word[:1] != "-"), None)
    if position is None or not _is_script(arguments[position]):
        return arguments, []
    mixed, rest = arguments[position + 1 : dashes], arguments[max(position, dashes) + 1 :]
    flags = [word for word in mixed if word in _UPSTREAM_FLAGS]
    return [*flags, *arguments[: position + 1]], [*[word for word in mixed if word not in _UPSTREAM_FLAGS], *rest]


def _is_script(path: str) -> bool:
    """A script that is installed as a command has no `.xe`, and is known by its `#!` line."""
    if os.path.normcase(path).endswith(".xe"):
        return True
    if path in _COMMANDS or not os.path.isfile(path):
        return False
    with open(path, "rb") as stream:
        return stream.read(2) == b"#!"


def _top_parser() -> argparse.ArgumentParser:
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
    parser.add_argument("--version", action="version", version=f"xero {VERSION}")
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
