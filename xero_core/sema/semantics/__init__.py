"""What tools may ask of Sema. Every answer comes from a function that the checker itself calls.

    position = position_at(module, offset)
    position.visible_names()        # ("total", [the local]), ("max", [its overloads]), ...
    position.meanings("point")      # [[the struct], [the functions of that name]]
    check_text(position, "total + 1").expression.resolved_type      # i32

A tool reads `model/`, `analysis/` and the files beside them directly, and reaches the other folders only through
this package. If it needs a rule that is not here, make it one function which the checker calls, and add it below.
No question reports anything or changes a module, apart from `update_module`, which gives it another text.
"""

from xero_core.sema.check import CheckedUnit, check_specialisation, check_unit
from xero_core.sema.check.module_values import constant_definition, global_type
from xero_core.sema.constants.value_text import spell_value
from xero_core.sema.model.modules import is_private
from xero_core.sema.probes.expressions import CheckedText, check_text
from xero_core.sema.probes.positions import Position, containers_at_path, position_at, type_at_path
from xero_core.sema.resolve.after_dot import all_after_dot, is_after_dot
from xero_core.sema.resolve.declarations import update_module
from xero_core.sema.resolve.lookup import declaration_behind, meanings_of_name, nearest, reachable_modules
from xero_core.sema.resolve.members import (
    field_named,
    field_type,
    fields_of,
    held_types,
    member_names,
    methods_for,
    payload_types,
    special_methods,
    static_methods,
    variants_of,
)
from xero_core.sema.resolve.prelude import type_of_self
from xero_core.sema.resolve.signatures import bind, signature_of
from xero_core.sema.resolve.sizes import has_usable_size
from xero_core.sema.resolve.suggestions import Choices, UnknownName, corrections
from xero_core.sema.resolve.written_types import TypeRole, bound_of
from xero_core.sema.rules.conversions import Rank, as_written, common_type, explicit_rule, shifted_literals
from xero_core.sema.rules.overloads import parameter_at, parameter_positions, positions_for, rank_argument, rank_for
from xero_core.sema.rules.traits import implementation, required_methods, unmet_methods
from xero_core.sema.rules.type_rules import is_iterable
from xero_core.sema.semantics.type_questions import (
    callable_methods,
    converts_implicitly,
    expected_type,
    is_conversion_target,
    type_named,
)

__all__ = [  # noqa: RUF022
    # Checked code: the typed tree of a unit or a specialisation, and of other text.
    "CheckedUnit",
    "check_unit",
    "check_specialisation",
    "CheckedText",
    "check_text",
    "update_module",
    "as_written",
    # What is visible here, and what a name or path means.
    "Position",
    "position_at",
    "type_at_path",
    "containers_at_path",
    "meanings_of_name",
    "nearest",
    "reachable_modules",
    "is_private",
    "declaration_behind",
    "UnknownName",
    "Choices",
    "corrections",
    # What is expected here, and whether a type can stand there.
    "expected_type",
    "converts_implicitly",
    "is_conversion_target",
    "TypeRole",
    "explicit_rule",
    "common_type",
    "is_iterable",
    # What a declaration means.
    "type_named",
    "type_of_self",
    "bound_of",
    "shifted_literals",
    "signature_of",
    "global_type",
    "constant_definition",
    "spell_value",
    # Which members a type has.
    "fields_of",
    "field_named",
    "field_type",
    "variants_of",
    "payload_types",
    "held_types",
    "has_usable_size",
    "member_names",
    "methods_for",
    "static_methods",
    "special_methods",
    "callable_methods",
    "all_after_dot",
    "is_after_dot",
    "required_methods",
    "unmet_methods",
    "implementation",
    # Which parameter an argument is for, and how well it fits.
    "parameter_positions",
    "positions_for",
    "parameter_at",
    "rank_argument",
    "rank_for",
    "Rank",
    "bind",
]
