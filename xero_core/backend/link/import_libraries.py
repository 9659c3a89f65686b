"""Import libraries, which tell a linker for Windows the functions of a DLL.

A DLL that is at hand is read. For a system DLL on another host, the list is MinGW's, which comes with Zig.
"""

import os
import re
import struct
from pathlib import Path

from xero_core.backend import object_cache
from xero_core.backend.errors import BackendError
from xero_core.backend.libraries import Library, not_found
from xero_core.backend.link.link_tools import Linker
from xero_core.target import Target
from xero_core.version import VERSION

_MACHINE_NUMBERS = {"x86_64": 0x8664, "aarch64": 0xAA64}
_DLLTOOL_MACHINES = {"x86_64": "i386:x86-64", "aarch64": "arm64"}
_C_NAME = re.compile(r"\w+")
_LISTED_FUNCTION = re.compile(r"^[ \t]*(?!(?:LIBRARY|EXPORTS)\b)(?:[^;\n]*==[ \t]*)?(\w+)", re.MULTILINE)
"""Matches a function's line in a `.def` file. Of `alias == name` it takes the name, which is all the DLL has."""
_LISTED_DLL = re.compile(r'^LIBRARY\s+"?([^"\s]+)', re.MULTILINE)
_LEFT_OUT_BY_MINGW = {"ntdll.dll": ["__chkstk"]}


def import_library(linker: Linker, scratch: Path, library: Library) -> bytes:
    """The import library for a DLL. It is kept in the cache, since making one takes a process or two."""
    target = linker.target
    source = library.file or _system_source(linker, library)
    status = source.stat()
    key = object_cache.digest(VERSION, target.name, str(source), status.st_mtime_ns, status.st_size)
    if made := object_cache.read(key):
        return made
    if library.file or target.is_host:
        dll, functions = source.name, _exported_functions(source, target)
    else:
        dll, functions = _listed_functions(linker, scratch, source)
    if not dll.isascii():
        raise BackendError(f"an executable can only name a DLL in ASCII; rename `{dll}`")
    # In quotes, so that no name is taken for a keyword.
    lines = [f'LIBRARY "{dll}"', "EXPORTS", *[f'"{name}"' for name in dict.fromkeys(functions)]]
    (scratch / "exports.def").write_text("\n".join(lines), encoding="utf-8")
    linker.run(scratch, "dlltool", "-m", _DLLTOOL_MACHINES[target.processor], "-d", "exports.def", "-l", "exports.lib")
    made = (scratch / "exports.lib").read_bytes()
    object_cache.write(key, made)
    return made


def _system_source(linker: Linker, library: Library) -> Path:
    """The DLL of Windows that `library` names, or MinGW's list of its functions."""
    stem = library.name.lower().removesuffix(".dll")
    if linker.target.is_host:
        candidates = [Path(os.environ["SYSTEMROOT"], "System32", f"{stem}.dll")]
    else:
        folders = [_mingw_folder(linker) / name for name in ("lib64", "lib-common")]
        candidates = [folder / f"{stem}{suffix}" for folder in folders for suffix in (".def", ".def.in")]
    for file in candidates:
        if os.path.isfile(file):
            return file
    raise not_found(library, linker.target)


def _mingw_folder(linker: Linker) -> Path:
    return linker.program.parent / "lib" / "libc" / "mingw"


def _listed_functions(linker: Linker, scratch: Path, listing: Path) -> tuple[str, list[str]]:
    """The DLL's name and functions. The C preprocessor picks those of the target's processor."""
    flags = ["-E", "-P", "-x", "assembler-with-cpp", "-I", str(_mingw_folder(linker) / "def-include")]
    text = linker.run(scratch, "cc", "-target", linker.target.zig_name, *flags, listing).decode(errors="replace")
    named = _LISTED_DLL.search(text)
    dll = named[1].lower() if named else listing.name.partition(".")[0]
    return dll, [*_LISTED_FUNCTION.findall(text), *_LEFT_OUT_BY_MINGW.get(dll, [])]


def _exported_functions(dll: Path, target: Target) -> list[str]:
    """The names in the DLL's export table. The file is only read, since loading it would run its code."""
    image = dll.read_bytes()
    try:
        (header,) = struct.unpack_from("<I", image, 0x3C)
        signature, machine, section_count, optional_size = struct.unpack_from("<4sHH12xH", image, header)
        if signature != b"PE\0\0":
            raise ValueError(signature)
        if machine != _MACHINE_NUMBERS[target.processor]:
            raise BackendError(f"cannot link `{dll}`: it is for another processor than {target.processor}")
        optional_header = header + 24
        first_section = optional_header + optional_size
        sections = [struct.unpack_from("<12xIII", image, first_section + 40 * i) for i in range(section_count)]

        def offset_of(address: int) -> int:
            [offset] = [place + address - start for start, size, place in sections if 0 <= address - start < size]
            return int(offset)

        (table,) = struct.unpack_from("<I", image, optional_header + 112)
        count, name_list = struct.unpack_from("<24xI4xI", image, offset_of(table)) if table else (0, 0)
        starts = map(offset_of, struct.unpack_from(f"<{count}I", image, offset_of(name_list)) if count else ())
        names = [image[start : image.index(0, start)].decode(errors="replace") for start in starts]
    except (struct.error, ValueError) as error:
        raise BackendError(f"cannot link `{dll}`: it is not a DLL, or is damaged") from error
    return list(filter(_C_NAME.fullmatch, names))
