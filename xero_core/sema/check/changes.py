"""Every change to a place: it is an error for a constant or capture, and a change to `self` is recorded."""

from enum import Enum
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.sema.check.checker import Checker
from xero_core.sema.model import typed
from xero_core.sema.model.places import read_only_root, root_of
from xero_core.sema.model.symbols import Declared, Local, LocalKind, Signature
from xero_core.sema.model.types import NONE
from xero_core.sema.resolve.findings import ReadOnlyCall
from xero_core.syntax import nodes

_ALLOWED_ON_CONSTANTS: Final = ("@print", "@copy")


class Change(Enum):
    """The ways to change a place, each with its message for a constant and for a captured variable."""

    ASSIGNMENT = (
        "`{name}` is a constant, so it cannot be assigned",
        "`{name}` is captured, so it cannot be assigned",
    )
    METHOD_CALL = (
        "`{name}` is a constant, so it cannot be changed by `{method}`",
        "`{name}` is captured, so it cannot be changed by `{method}`",
    )
    REFERENCE = (
        "`{name}` is a constant, so it cannot be bound to a reference",
        "`{name}` is captured, so it cannot be bound to a reference",
    )
    VIEW = (
        "`{name}` is a constant, so it cannot be sliced into a view",
        "`{name}` is captured, so it cannot be sliced into a view",
    )
    RETURNED_VIEW = (
        "`{name}` is a constant, so it cannot be returned as a view",
        "`{name}` is captured, so it cannot be returned as a view",
    )


def note_change(
    checker: Checker, place: typed.Expression, change: Change, method_name: str = "", site: nodes.Node | None = None
) -> None:
    if type(place) is typed.LocalUse and place.local.kind is LocalKind.VARIABLE:
        return
    if isinstance(place, typed.Conditional):
        for view in place.values:
            note_change(checker, view, change, method_name, site)
    elif owner := read_only_root(place):
        checker.findings.problems.append(read_only_problem(owner, site or place.syntax, change, method_name))
    elif (method := checker.frame.signature) and _is_part_of_self(place):
        checker.findings.receiver_changes.add(method)


def note_method_call(checker: Checker, called: Signature, receiver: typed.Expression, site: nodes.Node) -> None:
    if called.name in _ALLOWED_ON_CONSTANTS:
        return
    if called.function.native_facts.changes or (called.name == "@release" and called.result is NONE):
        note_change(checker, receiver, Change.METHOD_CALL, called.name)
    elif called.function.is_native:
        return
    elif owner := read_only_root(receiver):
        checker.findings.read_only_calls.append(ReadOnlyCall(called, site, owner))
    elif (method := checker.frame.signature) and _is_part_of_self(receiver):
        checker.findings.receiver_calls.setdefault(method, []).append(called)


def read_only_problem(owner: Declared | Local, site: nodes.Node, change: Change, method_name: str) -> Problem:
    of_constant, of_capture = change.value
    if isinstance(owner, Local) and owner.original.kind is not LocalKind.CONSTANT:
        code, template = Code.CAPTURED_ASSIGNMENT, of_capture
        advice = "an inner function has a constant copy of each local that it uses; pass a reference to change one"
    else:
        code, template = Code.CONSTANT_CHANGED, of_constant
        advice = "copy it into a variable first"
    message = template.format(name=owner.name, method=method_name)
    return Problem(code, site.start, site.end, message, help=advice, related=((owner, "declared here"),))


def _is_part_of_self(place: typed.Expression) -> bool:
    root = root_of(place)
    return isinstance(root, typed.LocalUse) and root.local.kind is LocalKind.SELF
