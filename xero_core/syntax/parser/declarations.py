"""What stands only at module level: `use`, `struct` and `enum`."""

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.syntax.nodes import (
    FieldDeclaration,
    FunctionDeclaration,
    Name,
    Statement,
    TypeDeclaration,
    Use,
    VariantDeclaration,
)
from xero_core.syntax.parser import functions, mistakes, statements
from xero_core.syntax.parser.braces import braced
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.types import path, spoiled_type, type_expression
from xero_core.syntax.tokens import ASSIGNMENTS, NAME

_Member = FieldDeclaration | VariantDeclaration | FunctionDeclaration


def module_declaration(cursor: Cursor) -> Use | TypeDeclaration | Statement:
    """Any item. Takes at least one token."""
    kind = cursor.kind
    if (
        kind == NAME
        and cursor.peek() in ("struct", "enum", "use")
        and not cursor.layout.starts_line(cursor.position + 1)
    ):
        cursor.fail(f"`{cursor.peek()}`", f"remove `{cursor.texts[cursor.position]}`")
        cursor.position += 1
        kind = cursor.kind
    elif kind == NAME and cursor.peek() == NAME:
        kind = _misspelt_keyword(cursor)
    if kind in ("use", "struct", "enum") and cursor.peek() != ":":
        return cursor.clause(_use) if kind == "use" else _type_declaration(cursor, kind == "enum")
    return statements.statement(cursor)


def _misspelt_keyword(cursor: Cursor) -> str:
    """For `class point {` or `import a::b`, reports the word and gives the keyword. Otherwise gives `NAME`."""
    if cursor.layout.starts_line(cursor.position + 1):
        return NAME
    meant = mistakes.keyword_meant(cursor.texts[cursor.position])
    if meant is None or cursor.peek(2) != {"struct": "{", "enum": "{", "use": "::"}.get(meant):
        return NAME
    cursor.fail(f"`{meant}`")
    return meant


def _use(cursor: Cursor) -> Use:
    start = cursor.start()
    cursor.position += 1
    name = path(cursor, "the path of a module or of one of its members")
    # The `;` is optional, so only a token with which no statement starts shows a mistake.
    if (cursor.kind in ASSIGNMENTS or cursor.kind in (":", ".", ",", "*", "/")) and not cursor.at_line_start():
        cursor.fail("`::` or `;`")
    if cursor.is_muted:
        mistakes.skip_statement(cursor)
    else:
        cursor.accept(";")
    return Use(start, cursor.end(), name)


def _type_declaration(cursor: Cursor, is_enum: bool) -> TypeDeclaration:
    start = cursor.start()
    name, parameters = cursor.clause(_type_header)
    _, members, is_complete = braced(cursor, _enum_member if is_enum else _struct_member)
    if is_enum and is_complete and not any(isinstance(member, VariantDeclaration) for member in members):
        message = "expected at least one variant in this enum, found none"
        cursor.report(Problem(Code.SYNTAX, name.start, name.end, message, help="add one, as in `{ red; }`"))
        is_complete = False
    return TypeDeclaration(start, cursor.end(), is_enum, name, parameters, members, is_complete)


def _type_header(cursor: Cursor) -> tuple[Name, tuple[Name, ...]]:
    cursor.position += 1
    name = cursor.name("a name for the type")
    parameters = functions.type_parameters(cursor)
    if cursor.kind != "{":
        cursor.fail("`{`")
        line = [] if cursor.at_line_start() else cursor.layout.rest_of_line(cursor.position)
        if "{" in line and "}" not in line[: line.index("{")]:
            cursor.position += line.index("{")
        elif "}" not in line:
            cursor.position += len(line)
    return name, parameters


def _struct_member(cursor: Cursor) -> _Member | None:
    if _at_method(cursor):
        return _method(cursor)
    if cursor.kind == NAME and cursor.peek() == ":":
        return cursor.clause(_field)
    cursor.position += (is_named := cursor.kind == NAME)
    cursor.fail("`:` and the field's type" if is_named else "a field or `fn`", "a field is written as in `x: i32;`")
    cursor.position -= is_named
    mistakes.skip_token_and_statement(cursor)
    return None


def _enum_member(cursor: Cursor) -> _Member | None:
    if _at_method(cursor):
        return _method(cursor)
    if cursor.kind != NAME:
        cursor.fail("a variant or `fn`")
        mistakes.skip_token_and_statement(cursor)
        return None
    name = cursor.name()
    _end_member(cursor, "variants")
    return VariantDeclaration(name.start, cursor.end(), name)


def _at_method(cursor: Cursor) -> bool:
    if cursor.kind == NAME and cursor.peek() == "fn":
        return functions.at_native_function(cursor) or not cursor.layout.starts_line(cursor.position + 1)
    return cursor.kind == "fn" or (cursor.kind == NAME and mistakes.lacks_fn(cursor))


def _method(cursor: Cursor) -> FunctionDeclaration:
    if cursor.kind == NAME and cursor.peek() == "fn" and not functions.at_native_function(cursor):
        cursor.fail("`fn`", f"remove `{cursor.texts[cursor.position]}`")
        cursor.position += 1
    return functions.function_declaration(cursor)


def _field(cursor: Cursor) -> FieldDeclaration:
    name = cursor.name()
    cursor.position += 1
    written = type_expression(cursor)
    if not _end_member(cursor, "fields"):
        written = spoiled_type(written)
    return FieldDeclaration(name.start, cursor.end(), name, written)


def _end_member(cursor: Cursor, plural: str) -> bool:
    if cursor.accept(";"):
        return True
    cursor.is_muted |= cursor.has_stray_commas
    cursor.fail_after_previous("`;`", f"{plural} end in `;`" if cursor.kind == "," else "")
    if cursor.accept(","):
        cursor.has_stray_commas = True
    elif cursor.kind != NAME or cursor.peek() not in (":", ";", NAME, "}"):
        mistakes.skip_statement(cursor)
    return False
