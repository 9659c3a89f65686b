"""All that differs by operating system and processor, in one record for each pair. Nothing here loads LLVM."""

import os
import sys
from functools import cache
from typing import Literal, NamedTuple


class UnknownTarget(Exception):
    """Raised for a system that the compiler does not know. The message is for the user."""


class Target(NamedTuple):
    system: Literal["linux", "macos", "windows"]
    processor: Literal["x86_64", "aarch64"]
    triple: str
    data_layout: str
    baseline_cpu: str
    """LLVM's name for the oldest processor that an executable must run on."""

    runtime_files: tuple[str, ...]
    """The stems of this system's files in `codegen/runtime/`."""
    runtime_blanks: tuple[tuple[str, str], ...]
    """Each word in capitals in those files, such as the number of the clock, with what stands for it."""
    checks_stack: bool
    """Whether each function must check the stack itself, for want of a guard page."""

    symbol_prefix: str
    """What an object file puts before the name of a C function."""
    system_libraries: tuple[str, ...]
    """The files that hold the C and maths libraries, in the order in which they are searched."""
    library_files: tuple[str, ...]
    """What the file of a library may be called, with `{}` for its name. Shared libraries come first."""
    library_variables: tuple[str, ...]
    """The environment variables that list folders of libraries."""

    executable_suffix: str
    object_suffix: str
    zig_name: str
    """What Zig calls this target."""
    library_folders: tuple[str, ...]
    """Where the system keeps its libraries, which a C compiler knows and Zig does not."""
    executables_own_folder: str
    """What stands for that folder in an executable's search path for libraries."""
    debug_info_stays_in_object: bool
    """Whether a debugger reads it from the object file, which the executable only names."""

    c_aliases: tuple[tuple[str, str], ...] = ()
    """Each well-known C function that the C library exports under another name, with that name."""
    has_jit_link: bool = True
    """Whether llvmlite has LLVM's newer loader here. The older takes only ELF, and places sections far apart."""

    @property
    def name(self) -> str:
        return f"{self.processor}-{self.system}"

    @property
    def family(self) -> str:
        return "windows" if self.system == "windows" else "posix"

    @property
    def is_host(self) -> bool:
        return self.name == host_name()

    @property
    def calls_all_c_as_variadic(self) -> bool:
        """Whether every C call is made as a variadic one, which on x86-64 is right for both kinds of function."""
        return self.processor == "x86_64"


_POINTERS = "p270:32:32-p271:32:32-p272:64:64"
_X86_64_LAYOUT = f"{_POINTERS}-i64:64-i128:128-f80:128-n8:16:32:64-S128"
_AARCH64_LAYOUT = "i64:64-i128:128-n32:64-S128-Fn32"
_UNDERSCORED = """
    access chdir chmod close creat dup dup2 fdopen fileno finite getch getcwd getpid hypotf isatty isnan itoa j0 j1 jn
    kbhit memccpy mkdir open pclose popen putenv rmdir strdup stricmp strnicmp strrev
    tzset umask unlink y0 y1 yn
"""
_WINDOWS_ALIASES = (
    *[(name, f"_{name}") for name in _UNDERSCORED.split()],
    *[(name, f"_{name}64") for name in ("ctime", "difftime", "gmtime", "localtime", "mktime", "time")],
    ("timegm", "_mkgmtime64"),
    ("timespec_get", "_timespec64_get"),
    ("lseek", "_lseeki64"),
    ("strcasecmp", "_stricmp"),
    ("strncasecmp", "_strnicmp"),
    ("strtok_r", "strtok_s"),
)
# APPEND_FLAGS is O_WRONLY | O_APPEND | O_CREAT.
_LINUX_BLANKS = (
    ("MONOTONIC_CLOCK", "1"),
    ("ERRNO_LOCATION", "__errno_location"),
    ("EAGAIN_NUMBER", "11"),
    ("BUS_ERROR_NUMBER", "7"),
    ("APPEND_FLAGS", "1089"),
    ("DIRENT_NAME_OFFSET", "19"),
    ("INODE_SUFFIX", ""),
    ("DARWIN_SUFFIX", ""),
)
_MACOS_BLANKS = (
    ("MONOTONIC_CLOCK", "6"),
    ("ERRNO_LOCATION", "__error"),
    ("EAGAIN_NUMBER", "35"),
    ("BUS_ERROR_NUMBER", "10"),
    ("APPEND_FLAGS", "521"),
    ("DIRENT_NAME_OFFSET", "21"),
    ("DARWIN_SUFFIX", "$DARWIN_EXTSN"),
)

X86_64_LINUX = Target(
    system="linux",
    processor="x86_64",
    triple="x86_64-unknown-linux-gnu",
    data_layout=f"e-m:e-{_X86_64_LAYOUT}",
    baseline_cpu="x86-64",
    runtime_files=("posix", "posix_files", "linux"),
    runtime_blanks=_LINUX_BLANKS,
    checks_stack=False,
    symbol_prefix="",
    system_libraries=("libm.so.6", "libc.so.6"),
    library_files=("lib{}.so", "lib{}.a"),
    library_variables=("LD_LIBRARY_PATH", "LIBRARY_PATH"),
    executable_suffix="",
    object_suffix=".o",
    zig_name="x86_64-linux-gnu",
    library_folders=("/usr/local/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"),
    executables_own_folder="$ORIGIN",
    debug_info_stays_in_object=False,
)
AARCH64_LINUX = X86_64_LINUX._replace(
    processor="aarch64",
    triple="aarch64-unknown-linux-gnu",
    data_layout=f"e-m:e-{_POINTERS}-i8:8:32-i16:16:32-{_AARCH64_LAYOUT}",
    baseline_cpu="generic",
    zig_name="aarch64-linux-gnu",
    library_folders=("/usr/local/lib", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib"),
)
X86_64_WINDOWS = Target(
    system="windows",
    processor="x86_64",
    triple="x86_64-pc-windows-msvc",
    data_layout=f"e-m:w-{_X86_64_LAYOUT}",
    baseline_cpu="x86-64",
    runtime_files=("windows", "windows_c", "windows_console", "windows_crashes", "windows_files"),
    runtime_blanks=(("ERRNO_LOCATION", "_errno"), ("APPEND_FLAGS", "265")),
    checks_stack=True,
    symbol_prefix="",
    system_libraries=("ucrtbase.dll", "kernel32.dll", "ntdll.dll"),
    library_files=("{}.dll", "lib{}.dll", "{}.lib", "lib{}.a"),
    library_variables=("PATH", "LIB", "LIBRARY_PATH"),
    executable_suffix=".exe",
    object_suffix=".obj",
    zig_name="x86_64-windows-gnu",
    library_folders=(),
    executables_own_folder="",
    debug_info_stays_in_object=False,
    c_aliases=_WINDOWS_ALIASES,
    has_jit_link=False,
)
AARCH64_WINDOWS = X86_64_WINDOWS._replace(
    processor="aarch64",
    triple="aarch64-pc-windows-msvc",
    data_layout=f"e-m:w-{_POINTERS}-p:64:64-i32:32-{_AARCH64_LAYOUT}",
    baseline_cpu="generic",
    zig_name="aarch64-windows-gnu",
)
AARCH64_MACOS = Target(
    system="macos",
    processor="aarch64",
    triple="arm64-apple-macosx12.0.0",
    data_layout=f"e-m:o-{_POINTERS}-{_AARCH64_LAYOUT}",
    baseline_cpu="apple-m1",
    runtime_files=("posix", "posix_files", "other_posix", "macos"),
    runtime_blanks=(*_MACOS_BLANKS, ("INODE_SUFFIX", "")),
    checks_stack=True,
    symbol_prefix="_",
    system_libraries=("/usr/lib/libSystem.B.dylib",),
    library_files=("lib{}.dylib", "lib{}.so", "lib{}.a"),
    library_variables=("DYLD_LIBRARY_PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH"),
    executable_suffix="",
    object_suffix=".o",
    zig_name="aarch64-macos.12.0",
    library_folders=("/opt/homebrew/lib", "/usr/local/lib"),
    executables_own_folder="@executable_path",
    debug_info_stays_in_object=True,
)
X86_64_MACOS = AARCH64_MACOS._replace(
    processor="x86_64",
    triple="x86_64-apple-macosx12.0.0",
    data_layout=f"e-m:o-{_X86_64_LAYOUT}",
    baseline_cpu="x86-64",
    runtime_blanks=(*_MACOS_BLANKS, ("INODE_SUFFIX", "$INODE64")),
    zig_name="x86_64-macos.12.0",
)

TARGETS = {target.name: target for target in (X86_64_LINUX, AARCH64_LINUX, X86_64_WINDOWS, AARCH64_MACOS)}
"""The targets that any host can build for."""
HOSTS = TARGETS | {target.name: target for target in (AARCH64_WINDOWS, X86_64_MACOS)}
"""The systems on which programs can be compiled and run."""

_SYSTEMS = {"darwin": "macos", "win32": "windows"}
_PROCESSORS = {"arm64": "aarch64", "win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}


@cache
def host_name() -> str:
    """This machine's name as a target. The processor is that of this Python, which the machine may emulate."""
    if sys.platform == "win32":
        from sysconfig import get_platform

        processor = get_platform()
    else:
        processor = os.uname().machine
    return f"{_PROCESSORS.get(processor, processor)}-{_SYSTEMS.get(sys.platform, sys.platform)}"


def host_target() -> Target:
    """This machine's target. Raises `UnknownTarget`, so only call it to generate code: checking works anywhere."""
    if host_name() not in HOSTS:
        raise UnknownTarget(f"cannot compile for this machine, `{host_name()}`; programs run on {', '.join(HOSTS)}")
    return HOSTS[host_name()]


def target_named(name: str) -> Target:
    """Raises `UnknownTarget`."""
    if name not in TARGETS and name != host_name():
        raise UnknownTarget(f"there is no target `{name}`; the targets are {', '.join(TARGETS)}")
    return TARGETS.get(name) or host_target()
