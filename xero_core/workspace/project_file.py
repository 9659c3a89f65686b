"""Reading `xero.project.toml`, and checking `xero.package.toml`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from xero_core.diagnostics.record import Diagnostic
from xero_core.source import Source
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, real_path
from xero_core.workspace.project import Project
from xero_core.workspace.setting_keys import LEVELS, PACKAGE_KEYS, PROJECT_KEYS, keys_in
from xero_core.workspace.settings import Settings, choices
from xero_core.workspace.toml_places import KeyPath
from xero_core.workspace.watching import FileText, WatchedDisk

_DEFAULT_LEVELS = {"debug": "", "release": "o2"}
_CONTROL = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_PLAIN_NAME = re.compile(r"(?!\.+$)[^/\\:\x00-\x1f\ud800-\udfff]+")

_Resolve = Callable[[Path], Path]


def read_project(file: Path, source: Source, disk: WatchedDisk, resolve: _Resolve = real_path) -> Project:
    """The project that `source` describes. To see the files after a move, pass a `disk` and `resolve` for that."""
    settings = Settings(source)
    for table in ((), ("build",), ("diag",), ("lint",)):
        settings.table(table, keys_in(PROJECT_KEYS, table))
    folder = file.parent
    levels = _levels(settings)
    profile = _profile(settings, levels)
    return Project(
        file=file,
        source=source,
        name=_name(settings, folder),
        modules=_modules(settings, folder, disk, resolve),
        packages=_packages(settings, folder, disk, resolve),
        profile=profile,
        opt_level=levels[profile],
        output_folder=_output_folder(settings, folder, profile),
        emit_ir=settings.get(("build", "emit_ir"), True),
        link=_libraries(settings),
        print_tokens=settings.get(("diag", "print_tokens"), False),
        print_ast=settings.get(("diag", "print_ast"), False),
        portable=settings.get(("lint", "portable"), False),
        modules_span=settings.places.key(("modules",)),
        diagnostics=tuple(sorted(settings.diagnostics, key=lambda diagnostic: diagnostic.span.start)),
    )


def _name(settings: Settings, folder: Path) -> str:
    default = folder.name or "main"
    name = settings.get(("name",), default)
    if name == default:
        return name
    if not _PLAIN_NAME.fullmatch(name):
        settings.refuse(("name",), "`name` must be a plain file name", help="`build.path` chooses the folder")
    elif name.lower().endswith(SOURCE_SUFFIX) or name.lower() in (PROJECT_FILE, PACKAGE_FILE):
        settings.refuse(("name",), f"an executable named `{name}` could overwrite a source file")
    else:
        return name
    return default


def _modules(settings: Settings, folder: Path, disk: WatchedDisk, resolve: _Resolve) -> dict[str, Path]:
    listed = _paths(settings, "modules")
    if not settings.is_list("modules"):
        return {file.stem: file for file in disk.sources_in(folder)}
    modules: dict[str, Path] = {}
    firsts: dict[str | Path, KeyPath] = {}
    for key, written in listed:
        path = folder / written
        file = resolve(path.parent) / path.name
        if file.suffix != SOURCE_SUFFIX:
            settings.refuse(key, f"`{written}` is not a `{SOURCE_SUFFIX}` file")
        elif not disk.is_file(file) or not disk.has_case_of(file):
            settings.refuse(key, f"there is no file `{written}`", help="paths start from the project file's folder")
        elif (first := firsts.setdefault(resolve(file), key)) != key:
            settings.refuse(key, f"`{written}` is listed twice", first=first)
        elif (first := firsts.setdefault(file.stem, key)) != key:
            settings.refuse(key, f"two modules are named `{file.stem}`", help="rename one of the files", first=first)
        else:
            modules[file.stem] = file
    return modules


def _packages(settings: Settings, folder: Path, disk: WatchedDisk, resolve: _Resolve) -> dict[str, Path]:
    packages: dict[str, Path] = {}
    firsts: dict[str, KeyPath] = {}
    for key, written in _paths(settings, "packages"):
        name = os.path.basename(os.path.normpath(folder / written))
        package = resolve(folder / written)
        if not disk.is_folder(package):
            settings.refuse(key, f"there is no folder `{written}`", help="paths start from the project file's folder")
        elif (first := firsts.setdefault(name, key)) != key:
            settings.refuse(key, f"two packages are named `{name}`", first=first)
        else:
            packages[name] = package
            if not disk.is_file(package / PACKAGE_FILE):
                settings.refuse(key, f"`{written}` is not a package", help=f"put a `{PACKAGE_FILE}` in it")
    return packages


def _paths(settings: Settings, list_key: str) -> list[tuple[KeyPath, str]]:
    return [(key, written) for key, written in settings.strings(list_key) if _is_path(settings, key, written)]


def _is_path(settings: Settings, key: KeyPath, written: str) -> bool:
    if _CONTROL.search(written):
        settings.refuse(key, "a path cannot hold a control character", help="separate folders with `/`")
        return False
    return True


def _libraries(settings: Settings) -> tuple[str, ...]:
    names = []
    for key, name in settings.strings("build", "link"):
        if not name or name.startswith("-"):
            settings.refuse(key, f"`{name}` names no library", help="write `z` for `-lz`")
        elif _is_path(settings, key, name):
            names.append(name)
    return tuple(names)


def _levels(settings: Settings) -> dict[str, str]:
    """The optimisation level of each profile."""
    levels = dict(_DEFAULT_LEVELS)
    for profile in settings.table(("profiles",)):
        keys = settings.table(("profiles", profile), keys_in(PROJECT_KEYS, ("profiles", profile)))
        key = ("profiles", profile, "opt_level")
        level = settings.get(key, levels.setdefault(profile, ""))
        if level in LEVELS:
            levels[profile] = level
        elif "opt_level" in keys and settings.get(key, "?") == level:
            settings.refuse(
                key, f"there is no optimisation level `{level}`", help=choices(level.lower(), sorted(LEVELS))
            )
    return levels


def _profile(settings: Settings, levels: dict[str, str]) -> str:
    profile = settings.get(("profile",), "debug")
    if not _PLAIN_NAME.fullmatch(profile):
        settings.refuse(("profile",), "`profile` must be a plain name, since it names a folder")
    elif profile not in levels:
        settings.refuse(("profile",), f"there is no table `[profiles.{profile}]`", help=choices(profile, levels))
    else:
        return profile
    return "debug"


def _output_folder(settings: Settings, folder: Path, profile: str) -> Path:
    key = ("build", "path")
    written = settings.get(key, "build")
    return folder / (written if _is_path(settings, key, written) else "build") / profile


def package_diagnostics(file_text: FileText) -> list[Diagnostic]:
    """The mistakes in a package file. Its values are for people: nothing in a program depends on them."""
    if file_text.failure:
        return [file_text.failure.diagnostic]
    settings = Settings(file_text.source)
    if settings.is_toml:
        settings.table((), keys_in(PACKAGE_KEYS, ()))
        for key in PACKAGE_KEYS:
            settings.get(key.path, "")
    return sorted(settings.diagnostics, key=lambda diagnostic: diagnostic.span.start)
