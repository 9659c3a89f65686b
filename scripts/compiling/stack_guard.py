"""Lets compiled code recurse as deeply as plain Python does, whose calls use no C stack.

Each function that mypyc wrote first asks whether the stack is running low. If it is, the call is made again on a new
thread, for which this one waits. `stack_guard.c` has that part.
"""

import re
from pathlib import Path

from setuptools import Extension

_FUNCTION = re.compile(r"^(?P<result>\w[\w ]*[ *])(?P<name>CPyDef_\w+)\((?P<parameters>.+)\) \{$", re.MULTILINE)
_PARAMETER = re.compile(r"(?P<type>.*[ *])(?P<name>\w+)")
_FAILURES = {"PyObject *": "NULL", "char ": "2", "CPyTagged ": "CPY_INT_TAG", "double ": "-113.0"}
"""What a function of each result type returns when it has raised an exception."""


def add_stack_guards(library: Extension, folder: Path) -> None:
    guarded = 0
    for source in map(Path, library.sources):
        text = source.read_text(encoding="utf-8")
        guards = _Guards(text)
        text = _FUNCTION.sub(guards.guarded_head, text)
        if guards.detours:
            source.write_text(f'#include "stack_guard.h"\n{text}', encoding="utf-8")
            guarded += 1
    if not guarded:
        raise RuntimeError(f"found no function to guard in {folder}: this version of mypyc writes other C")


class _Guards:
    """Those of one C file. Functions with the same signature share a detour."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.detours: dict[tuple[str, ...], str] = {}

    def guarded_head(self, head: re.Match[str]) -> str:
        found = [match for written in head["parameters"].split(", ") if (match := _PARAMETER.fullmatch(written))]
        if not found:
            return head[0]  # It makes an object or runs a module's top level, and so cannot recurse.
        signature = (head["result"], *[match["type"] for match in found])
        definition = ""
        if signature not in self.detours:
            self.detours[signature] = f"detour_{len(self.detours)}"
            definition = self._detour(self.detours[signature], signature[0], signature[1:])
        call = f"{self.detours[signature]}({', '.join([*[match['name'] for match in found], head['name']])})"
        return f"{definition}{head[0]}\n    if (MAY_LACK_STACK()) return {call};"

    def _detour(self, name: str, result: str, types: tuple[str, ...]) -> str:
        """A function that takes arguments and a function, and has the call made where there is enough stack."""
        names = [f"a{number}" for number in range(len(types))]
        fields = [*map(str.__add__, types, names), f"{result}(*function)({', '.join(types)})"]
        return f"""\
typedef struct {{ {"; ".join(fields)}; {result}result; }} {name}_call;
static void {name}_make(void *given) {{
    {name}_call *call = given;
    call->result = call->function({", ".join(f"call->{one}" for one in names)});
}}
static Py_NO_INLINE {result}{name}({", ".join(fields)}) {{
    {name}_call call = {{ {", ".join(names)}, function, {self._failure(result)} }};
    call_with_enough_stack({name}_make, &call);
    return call.result;
}}
"""

    def _failure(self, result: str) -> str:
        if result in _FAILURES:
            return _FAILURES[result]
        # For a tuple, mypyc has written that value wherever the file needs it.
        written = re.search(rf"{result}__tmp\d+ = (\{{.*\}});", self._text)
        if written is None:
            raise RuntimeError(f"cannot tell how a function that returns {result} fails")
        return written[1]
