"""Reference bindings, `name&`: what they may name, and that no view of one outlives it."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.changes import Change, note_change
from xero_core.sema.check.checker import Checker
from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import bindings_in, conjuncts, references_in
from xero_core.sema.model.places import can_lend, lenders_of, read_only_root, root_of
from xero_core.sema.model.symbols import Local


def bind_references(checker: Checker, pattern: typed.Pattern, subject: typed.Expression, refusal: str = "") -> None:
    """Ties each `name&` of a pattern to its subject, which counts as changed. An error stands at the first one.

    A `refusal` says why this pattern can have no references, whatever its subject.
    """
    bound = bindings_in(pattern)
    for local in bound:
        local.could_be_reference = not refusal and can_lend(subject) and read_only_root(subject) is None
    references = references_in(pattern) if bound else []
    if not references:
        return
    for local in references:
        local.subject = subject
    site = references[0].syntax
    if types.has_error(subject.resolved_type):
        return
    if refusal:
        checker.report(Code.NOT_A_PLACE, site, refusal, help="leave out the `&`")
    elif can_lend(subject):
        note_change(checker, subject, Change.REFERENCE, site=site)
    else:
        checker.report(
            Code.NOT_A_PLACE,
            site,
            "a reference needs a variable, a field, an element or a view",
            label="this would name a part of a temporary value",
            help="store the value in a variable first, or leave out the `&`",
        )


def keep_view_inside(checker: Checker, condition: typed.Expression, value: typed.Expression) -> typed.Expression:
    """The value of a branch of an `if` expression. It may be no view of a reference that its condition binds."""
    if not types.is_view(value.resolved_type):
        return value
    tests = [operand for operand in conjuncts(condition) if isinstance(operand, typed.Is)]
    bound = [local for test in tests for local in references_in(test.pattern)]
    local = _looked_at(value, bound) if bound else None
    if local is None:
        return value
    checker.report(
        Code.BORROW_ESCAPES,
        value.syntax,
        f"this view would outlive the reference `{local.name}`",
        label=f"`{local.name}` ends with its branch",
        help="use the view inside an `if` statement, or take a copy",
    )
    return typed.Unresolved(value.syntax, types.ERROR, (value,))


def _looked_at(view: typed.Expression, among: list[Local]) -> Local | None:
    pending = [view]
    while pending:
        root = root_of(pending.pop())
        if isinstance(root, typed.LocalUse) and root.local in among:
            return root.local
        if types.is_view(root.resolved_type):
            pending += lenders_of(root)
    return None
