"""Which kind of word the grammar wants at the cursor. `x: array[=$0` is a `TYPE` slot, and `p.$0` a `MEMBER` one."""

from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.semantics import Position
from xero_core.syntax import nodes
from xero_core.syntax.tokens import ASSIGNMENTS, BINARY_PRECEDENCE, END, FLOAT, INTEGER, NAME
from xero_lsp.ide.shared.find.while_typing.typing_point import TypingPoint

BEFORE_VALUE = {*ASSIGNMENTS, *BINARY_PRECEDENCE, ":=", "(", "[", ",", "!", "~", "..", "..=", "in", "return", "break"}
_BEFORE_NO_CHOICE = {"struct", "enum", "const", "if", "elif", "while", "for", "match", "=>"}
MATCHES = nodes.Match | nodes.MatchExpression
_SCOPES = nodes.Block | nodes.BlockExpression | MATCHES
_BRACED = _SCOPES | nodes.TypeDeclaration
_DECLARING = (nodes.FunctionHeader, nodes.TypeDeclaration, nodes.AliasDeclaration, nodes.MacroDeclaration)
_NESTING_PATTERNS = (nodes.PayloadPattern, nodes.AlternativesPattern, nodes.RangePattern, nodes.FieldPattern)


class SlotKind(Enum):
    STATEMENT = auto()
    VALUE = auto()
    TYPE = auto()
    USE = auto()
    PATTERN = auto()
    MEMBER = auto()
    FIELD = auto()
    """The name of a field, in a struct literal or pattern."""
    DECLARATION = auto()
    """The start of a member of a struct, enum or trait."""
    FUNCTION_KEYWORD = auto()
    """After `static` or `extern`."""
    METHOD_NAME = auto()
    LOOP_IN = auto()
    GUARD = auto()
    """After the pattern of an arm."""
    IS = auto()
    """After an operand."""
    ELSE = auto()
    """After a branch of an `if` expression."""


class Slot(NamedTuple):
    kind: SlotKind
    around: list[nodes.Node]
    """The constructs that the word goes into, outermost first; none at the top level."""
    lead: int
    """The index of the token before the word, or before the path or chain of members that it continues."""
    qualifier: tuple[nodes.Name, ...] = ()
    """The segments before the word, if it follows `::`."""


def slot_at(point: TypingPoint) -> Slot | None:
    """The slot at the cursor; None where only a new name or punctuation can stand."""
    if not point.is_in_code():
        return None
    if point.previous.kind == ".":
        return _member_slot(point)
    lead = point.before
    qualifier: list[nodes.Name] = []
    while point.token(lead).kind == "::":
        if point.token(lead - 1).kind == "=]":
            lead = _before_type_arguments(point, lead)
        segment = point.token(lead - 1)
        if segment.kind != NAME:
            return None
        qualifier.append(nodes.Name(segment.start, segment.end, segment.text))
        lead -= 2
    slot = _slot_after(point, lead)
    if (
        slot
        and slot.around
        and isinstance(group := slot.around[0], nodes.UseGroup)
        and group.prefix.end <= point.token(lead).start
    ):
        qualifier += reversed(nodes.segments(group.prefix))
    return slot and slot._replace(qualifier=tuple(reversed(qualifier)))


def slot_position(point: TypingPoint, slot: Slot) -> Position:
    """The slot as Sema knows places: a scope, and how far its declarations have come."""
    unit, lead = point.unit, point.token(slot.lead)
    if not slot.around:
        return Position(unit if slot.lead < 0 else unit.module.unit_at(unit.start + len(unit.item.value.text)))
    # A scope reaches just past its last token, so after a statement it is found by the braces around.
    if isinstance(owner := slot.around[-1], _SCOPES):
        return Position(unit, point.offset, owner.start + 1)
    return Position(unit, lead.start, lead.end)


def _before_type_arguments(point: TypingPoint, separator: int) -> int:
    """The index of the `[=` in `stack[=i32=]::`, given that of the `::`."""
    match point.nodes_around(separator):
        case [*_, nodes.Specialised(path=path)]:
            return point.index_from(path.end)
    return separator


def _member_slot(point: TypingPoint) -> Slot | None:
    around = point.nodes_around(point.before)
    if not around or not isinstance(around[-1], nodes.Member):
        return None
    # The dot after a number starts a fraction or a range far more often than a call of an operator's method.
    is_number = point.token(point.before - 1).kind in (INTEGER, FLOAT) and point.token(point.before - 2).kind != "."
    if is_number and not point.prefix:
        return None
    return Slot(SlotKind.MEMBER, around, point.index_from(around[-1].start) - 1)


def _slot_after(point: TypingPoint, lead: int) -> Slot | None:
    around = point.nodes_around(lead)
    token = point.token(lead)
    if token.opens_hole:
        return Slot(SlotKind.VALUE, around, lead)
    match token.kind, around:
        case "name", [*_, nodes.Is()]:
            return Slot(SlotKind.PATTERN, around, lead)
        case "name", _ if token.text in ("static", "extern") and _starts_declaration(point, lead):
            return Slot(SlotKind.FUNCTION_KEYWORD, around, lead)
        case "[=" | "(" | ",", [*_, owner] if isinstance(owner, _DECLARING) and not _is_in_braces(point, owner, lead):
            return None
        case "(" | ",", [*_, nodes.TuplePattern()]:
            return None if _only_declares(around) else Slot(SlotKind.PATTERN, around, lead)
        case "(" | "," | "|" | "..=" | "=", [*_, owner] if isinstance(owner, _NESTING_PATTERNS):
            return Slot(SlotKind.PATTERN, around, lead)
        case (
            "(" | ",",
            [*_, nodes.BaseWrittenType() | nodes.VariantDeclaration() | nodes.Specialised() | nodes.Member()],
        ) | (
            "=",
            [nodes.AliasDeclaration()],
        ):
            return Slot(SlotKind.TYPE, around, lead)
        case (
            (")", [*_, nodes.ValueBranch()])
            | ("else", [*_, nodes.IfExpression()])
            | ("=>", [nodes.MacroDeclaration()] | [*_, nodes.FunctionLiteral()])
        ):
            return Slot(SlotKind.VALUE, around, lead)
        case "=>", [*_, nodes.ValueArm()]:
            return Slot(SlotKind.VALUE, around, lead)
        case "=>", [*_, nodes.Arm()]:
            return Slot(SlotKind.STATEMENT, around, lead)
        case ("use", _) | ("{" | ",", [nodes.UseGroup()]):
            return Slot(SlotKind.USE, around, lead)
        case "fn", [nodes.TypeDeclaration(), *inner] if not any(isinstance(node, nodes.Block) for node in inner):
            return Slot(SlotKind.METHOD_NAME, around, lead)
        case ("(" | ",", [*_, nodes.For()]) | ("fn", _):
            return None
        case ":", [*_, nodes.FieldValue() | nodes.MapPair()]:
            return Slot(SlotKind.VALUE, around, lead)
        case ":" | "->" | "[=", _:
            return Slot(SlotKind.TYPE, around, lead)
        case "{" | ",", [*_, nodes.StructLiteral() | nodes.StructPattern()]:
            return Slot(SlotKind.FIELD, around, lead)
        case "{", [*_, nodes.Block() | nodes.BlockExpression()] if _ends_pattern_with_name(point, lead - 1):
            # Until its `=>` or `)` is typed, the braces of a struct pattern are taken for the body that it guards.
            return Slot(SlotKind.FIELD, around[:-1], lead)
        case (")", [*_, nodes.Branch() | nodes.While() | nodes.For()]) | ("else", [*_, nodes.If()]):
            return Slot(SlotKind.STATEMENT, around, lead)
        case "}", [*_, nodes.ValueArm(), nodes.BlockExpression()]:
            return _entry_slot(point, around[:-1], lead)
        case "}", [*_, nodes.FunctionLiteral() | nodes.LoopExpression(), nodes.Block()]:
            return _after_operand(point, around[:-1], lead)
        case "}", [*_, nodes.BlockExpression() | nodes.MatchExpression()]:
            return _after_operand(point, around[:-1], lead)
        case "}", [*_, nodes.StructLiteral() | nodes.StructPattern()]:
            return _after_operand(point, around, lead)
        case "else", [*_, nodes.WildcardPattern()]:
            return None
        case "}", _:
            return _entry_slot(point, around[:-1], lead)
        case ("{" | ";", _) | (
            ",",
            [*_, nodes.Match() | nodes.MatchExpression() | nodes.TypeDeclaration() | nodes.Block()],
        ):
            return _entry_slot(point, around, lead)
        case "&", [*_, nodes.BaseWrittenType() | nodes.BindingPattern()]:
            return _after_operand(point, around, lead)
    if token.kind in _BEFORE_NO_CHOICE:
        return None
    return Slot(SlotKind.VALUE, around, lead) if token.kind in BEFORE_VALUE else _after_operand(point, around, lead)


def _only_declares(around: list[nodes.Node]) -> bool:
    """Whether the tuple pattern at the end is of new names alone: before `:=`, or as a loop's variable."""
    holder = next(node for node in reversed(around) if not isinstance(node, nodes.TuplePattern))
    return isinstance(holder, nodes.Destructuring | nodes.For)


def _ends_pattern_with_name(point: TypingPoint, index: int) -> bool:
    return point.token(index).kind == NAME and any(
        isinstance(one, nodes.BasePattern) for one in point.nodes_around(index)
    )


def _may_be_tested(point: TypingPoint, around: list[nodes.Node]) -> bool:
    """Whether `is` could follow the last node. A name that starts a statement is more likely a misplaced type."""
    if not around or not isinstance(operand := around[-1], nodes.BaseExpression):
        return False
    return point.token(point.index_from(operand.start) - 1).kind not in (END, ";", "{", "}")


def _ends_loop_variables(point: TypingPoint, around: list[nodes.Node], lead: int) -> bool:
    if [point.token(index).kind for index in range(lead - 2, lead + 1)] == ["for", "(", NAME]:
        return True
    end = point.token(lead).end
    return any(isinstance(node, nodes.For) and node.variables[-1].end == end for node in around)


def _ends_pattern_of_arm(around: list[nodes.Node], end: int) -> bool:
    return any(isinstance(node, nodes.Arm | nodes.ValueArm) and node.pattern.end == end for node in around)


def _starts_declaration(point: TypingPoint, index: int) -> bool:
    """Whether the `static` or `extern` at `index` starts a declaration. Elsewhere they are names."""
    is_first = point.token(index - 1).kind in (END, ";", "{", "}")
    return is_first and point.is_one_line(point.token(index).end, point.word.start)


def _is_in_braces(point: TypingPoint, owner: nodes.Node, index: int) -> bool:
    return "{" in point.tokens.kinds[point.index_from(owner.start) : index]


def _after_operand(point: TypingPoint, around: list[nodes.Node], lead: int) -> Slot | None:
    """The slot after an operand: a keyword, or on a later line a new statement whose `;` before it is missing."""
    if _ends_loop_variables(point, around, lead):
        return Slot(SlotKind.LOOP_IN, around, lead)
    token = point.token(lead)
    if any(isinstance(node, nodes.ValueBranch) and node.value.end == token.end for node in around):
        return Slot(SlotKind.ELSE, around, lead) if point.prefix else None
    if token.kind != END and point.is_one_line(token.end, point.word.start):
        if _ends_pattern_of_arm(around, token.end):
            return Slot(SlotKind.GUARD, around, lead) if point.prefix else None
        return Slot(SlotKind.IS, around, lead) if point.prefix and _may_be_tested(point, around) else None
    if any(isinstance(node, nodes.FunctionHeader) for node in around):
        return None
    return _entry_slot(point, around, lead)


def _entry_slot(point: TypingPoint, around: list[nodes.Node], lead: int) -> Slot | None:
    """The start of a statement, an arm or a member, whichever the innermost braces hold."""
    word, following = point.word, point.following
    if word.text and following.kind in (":", ":=") and point.is_one_line(word.end, following.start):
        return None
    first = point.token(lead + 1)
    starts_item = lead < point.before or bool(word.text)
    if starts_item and first.start >= len(point.unit.item.value.text):
        return Slot(SlotKind.STATEMENT, [], lead)
    around = around[:]
    while around and not isinstance(around[-1], _BRACED):
        around.pop()
    match around:
        case [*_, nodes.Match() | nodes.MatchExpression()]:
            return Slot(SlotKind.PATTERN, around, lead)
        case [*_, nodes.TypeDeclaration()]:
            return Slot(SlotKind.DECLARATION, around, lead)
    return Slot(SlotKind.STATEMENT, around, lead)
