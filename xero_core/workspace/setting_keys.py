"""The keys of project and package files: what the reader accepts, and what an editor offers and explains."""

from typing import NamedTuple

ANY_NAME = "*"
"""In a key's path, a name of the user's."""


class Key(NamedTuple):
    path: tuple[str, ...]
    kind: type
    meaning: str
    choices: tuple[tuple[str, str], ...] = ()
    """The strings that it usually has, each with its meaning."""


LEVELS = {"o0": "No optimisation.", "o2": "Full optimisation."} | dict.fromkeys(
    ("o1", "o3", "os", "oz"), "Acts as `o2`."
)
_PROFILES = (("debug", "Leaves the level to the toolchain."), ("release", "Optimises at `o2`."))

PROJECT_KEYS = (
    Key(("name",), str, "The name of the outputs, a plain file name. By default, the folder's name."),
    Key(
        ("modules",),
        list,
        "The project's `.xe` files, by paths from this folder. Each is a module, named after the file alone. "
        "By default, those beside this file.",
    ),
    Key(("packages",), list, "The folders of the packages that it uses, each with a `xero.package.toml`."),
    Key(("profile",), str, "`debug`, `release`, or a table under `profiles`. By default, `debug`.", _PROFILES),
    Key(("profiles",), dict, "A table for each profile, such as `[profiles.fast]`."),
    Key(("profiles", ANY_NAME), dict, "A profile, which `profile` can choose."),
    Key(
        ("profiles", ANY_NAME, "opt_level"), str, "The profile's level of optimisation.", tuple(sorted(LEVELS.items()))
    ),
    Key(("build",), dict, "What a build writes and links."),
    Key(("build", "path"), str, "The folder for outputs, inside the project's. By default, `build`."),
    Key(("build", "emit_ir"), bool, "Whether a build also writes its LLVM IR. By default, `true`."),
    Key(("build", "link"), list, "The C libraries for running and building: `z` for libz, or the path of a file."),
    Key(("diag",), dict, "What a build dumps to standard error."),
    Key(("diag", "print_tokens"), bool, "Whether a build dumps each module's tokens. By default, `false`."),
    Key(("diag", "print_ast"), bool, "Whether a build dumps each module's syntax tree. By default, `false`."),
    Key(("lint",), dict, "Further warnings."),
    Key(("lint", "portable"), bool, "Whether to warn of what upstream Xero 2026.2 refuses. By default, `false`."),
)
PACKAGE_KEYS = (
    Key(("version",), str, "The package's version. No program depends on it."),
    Key(("description",), str, "What the package is for."),
)


def key_at(keys: tuple[Key, ...], path: tuple[str | int, ...]) -> Key | None:
    return next((key for key in keys if _matches(key.path, path)), None)


def keys_in(keys: tuple[Key, ...], table: tuple[str | int, ...]) -> dict[str, Key]:
    """The keys of a table, by name."""
    return {key.path[-1]: key for key in keys if _matches(key.path[:-1], table)}


def _matches(pattern: tuple[str, ...], path: tuple[str | int, ...]) -> bool:
    return len(pattern) == len(path) and all(one in (other, ANY_NAME) for one, other in zip(pattern, path, strict=True))
