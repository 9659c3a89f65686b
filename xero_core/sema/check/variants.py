"""Variants, as values and in patterns."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.call_errors import report_count
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.construction import check_parts
from xero_core.sema.check.enum_advice import bare_variant_advice
from xero_core.sema.check.paths import Resolved, WrittenPath, resolve
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Variant
from xero_core.sema.model.types import ERROR, BareType, Type
from xero_core.sema.resolve.lookup import is_already_reported, not_found_message
from xero_core.sema.resolve.members import payload_types, variant_number
from xero_core.sema.resolve.signatures import bind
from xero_core.sema.resolve.written_types import type_argument_count_message
from xero_core.syntax import nodes


def check_variant(
    checker: Checker, node: nodes.Expression, resolved: Resolved, expected: Type | None
) -> typed.Expression:
    """`node` is the path alone, or the call that gives the payloads."""
    variant, owner = _variant_and_owner(checker, resolved)
    written = node.arguments if isinstance(node, nodes.Call) else ()
    wanted = len(variant.syntax.payloads)
    is_whole = not isinstance(node, nodes.Call) or node.complete
    if len(written) != wanted and variant.is_damaged:
        is_whole = False
    if is_whole and isinstance(node, nodes.Call) and not wanted:
        message = f"`{variant.owner.name}::{variant.name}` has no payloads"
        checker.report(Code.ARGUMENT_COUNT if written else Code.NOT_CALLABLE, node.callee, message)
    elif is_whole and len(written) != wanted:
        name = f"{variant.owner.name}::{variant.name}"
        advice = ""
        if wanted == 1 and not written and types.is_result(completed_by(owner, expected)):
            advice = f"where there is nothing to give, write `{name}(())`"
        report_count(checker, resolved.name, name, wanted, wanted, len(written), ((variant, "declared here"),), advice)

    declared = (*payload_types(variant), *[ERROR] * len(written))[: len(written)]
    site = node.callee if isinstance(node, nodes.Call) else node
    type, payloads = check_parts(checker, site, owner, list(zip(declared, written, strict=True)), expected)
    use = typed.VariantUse(node, type, variant, variant_number(variant), tuple(payloads))
    if is_whole and len(written) == wanted and type is not ERROR:
        return use
    return typed.Unresolved(node, ERROR if type.is_vague else type, (use,))


def variant_named(checker: Checker, path: WrittenPath, expected: Type) -> tuple[Type, Variant] | None:
    """What the pattern's path names. `expected`, the subject's type, supplies unwritten type arguments."""
    resolved = resolve(checker, path)
    if resolved.meanings and resolved.meanings[0].variant:
        variant, owner = _variant_and_owner(checker, resolved)
        return completed_by(owner, expected), variant
    if not is_already_reported(resolved.meanings, checker.findings):
        advice = bare_variant_advice(path.text, expected) if isinstance(path, nodes.Name) else ""
        checker.report(Code.UNDEFINED_NAME, resolved.name, not_found_message("variant", resolved.path), help=advice)
    return None


def completed_by(named: Type, expected: Type | None) -> Type:
    """A bare type with the arguments of `expected`, or else with undecided ones."""
    if not isinstance(named, BareType):
        return named
    if named.aliased is not None:
        bindings: dict[Type, Type] = dict.fromkeys(types.binding_types_in(named.aliased), types.UNDECIDED)
        if expected is not None:
            bind(named.aliased, expected, bindings)
        return types.substitute(named.aliased, bindings)
    if expected is not None and types.constructor_of(expected) is named.constructor:
        return expected
    return types.applied(named.constructor, (types.UNDECIDED,) * types.argument_count(named.constructor))


def _variant_and_owner(checker: Checker, resolved: Resolved) -> tuple[Variant, Type]:
    meaning = resolved.meanings[0]
    variant = meaning.variant
    assert variant is not None
    if resolved.type_arguments:
        checker.types.arguments(resolved.type_arguments)
        message = type_argument_count_message(variant.name, 0, len(resolved.type_arguments))
        advice = f"write them after `{variant.owner.name}`" if variant.owner.type_parameters else ""
        checker.report(Code.TYPE_ARGUMENT_COUNT, resolved.name, message, help=advice)
        return variant, ERROR
    return variant, resolved.owner_of(checker, meaning)
