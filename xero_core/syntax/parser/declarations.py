"""What stands only at module level: `use`, types and their members."""

from xero_core.syntax.nodes import (
    AliasDeclaration,
    FieldDeclaration,
    FunctionDeclaration,
    Name,
    StringLiteral,
    TestDeclaration,
    TopLevelNode,
    TypeDeclaration,
    TypeParameter,
    Use,
    UseGroup,
    VariantDeclaration,
)
from xero_core.syntax.parser import expressions, functions, macros, mistakes, statements
from xero_core.syntax.parser.braces import braced
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import comma_list
from xero_core.syntax.parser.module_words import module_word
from xero_core.syntax.parser.types import absent_type, path, spoiled_type, type_expression, type_list
from xero_core.syntax.tokens import ASSIGNMENTS, END, KEYWORDS, NAME

_Member = FieldDeclaration | VariantDeclaration | FunctionDeclaration


def module_declaration(cursor: Cursor) -> TopLevelNode:
    """Parses any item. It takes at least one token."""
    match module_word(cursor):
        case "trait":
            return _type_declaration(cursor, "trait")
        case "type":
            return cursor.clause(_alias)
        case "macro":
            return macros.macro_declaration(cursor)
        case "test":
            return _test(cursor)
        case "extern":
            return functions.function_declaration(cursor)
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
    if kind in ("use", "struct", "enum", "trait") and cursor.peek() not in (":", ":="):
        return cursor.clause(_use) if kind == "use" else _type_declaration(cursor, kind)
    return statements.statement(cursor)


def _misspelt_keyword(cursor: Cursor) -> str:
    """For `class point {` or `import a::b`, reports the word and gives the keyword. Otherwise gives `NAME`."""
    if cursor.layout.starts_line(cursor.position + 1):
        return NAME
    meant = mistakes.keyword_meant(cursor.texts[cursor.position])
    if meant is None or cursor.peek(2) != {"struct": "{", "enum": "{", "trait": "{", "use": "::"}.get(meant):
        return NAME
    cursor.fail(f"`{meant}`")
    return meant


def _test(cursor: Cursor) -> TestDeclaration:
    start = cursor.start()
    cursor.position += 1
    name = expressions.literal(cursor)
    assert isinstance(name, StringLiteral)
    body = functions.body(cursor)
    return TestDeclaration(start, body.end, name, body)


def _use(cursor: Cursor) -> Use | UseGroup:
    start = cursor.start()
    cursor.position += 1
    name = path(cursor, "the path of a module or of one of its members", before_group=True)
    if cursor.accept("::"):
        if cursor.peek() == "}":
            cursor.complain("expected a name between `{` and `}`, found none")
        members, is_complete = comma_list(cursor, "}", _used, (NAME,))
        cursor.accept(";")
        return UseGroup(start, cursor.end(), name, members, is_complete)
    alias = _name_after_as(cursor)
    # The `;` is optional, so only a token with which no statement starts shows a mistake.
    if (cursor.kind in ASSIGNMENTS or cursor.kind in (":", ":=", ".", ",", "*", "/")) and not cursor.at_line_start():
        cursor.fail("`::` or `;`")
    if cursor.is_muted:
        mistakes.skip_statement(cursor)
    else:
        cursor.accept(";")
    return Use(start, cursor.end(), name, alias)


def _used(cursor: Cursor) -> Use:
    name = path(cursor)
    alias = _name_after_as(cursor)
    return Use(name.start, (alias or name).end, name, alias)


def _name_after_as(cursor: Cursor) -> Name | None:
    # As the `;` is optional, an `as` could also begin the next statement.
    if not cursor.at_word("as") or (cursor.peek() not in (NAME, END) and cursor.peek() not in KEYWORDS):
        return None
    cursor.position += 1
    return cursor.name("a name after `as`")


def _alias(cursor: Cursor) -> AliasDeclaration:
    start = cursor.start()
    cursor.position += 1
    name, parameters = cursor.name(), functions.type_parameters(cursor)
    has_type = cursor.expect("=", "a type is given another name as in `type meters = f64;`") or cursor.accept(":=")
    written = type_expression(cursor) if has_type else absent_type(cursor)
    if not cursor.accept(";"):
        cursor.fail_for_semicolon()
        mistakes.skip_statement(cursor)
        written = spoiled_type(written)
    return AliasDeclaration(start, cursor.end(), name, parameters, written)


def _type_declaration(cursor: Cursor, keyword: str) -> TypeDeclaration:
    start = cursor.start()
    name, parameters = cursor.clause(_type_header)
    is_enum, is_trait = keyword == "enum", keyword == "trait"
    if is_trait and parameters:
        cursor.complain_of(parameters[0], "a trait has no type parameters")
    _, members, is_complete = braced(cursor, _enum_member if is_enum else _trait_member if is_trait else _struct_member)
    if is_enum and is_complete and not any(isinstance(member, VariantDeclaration) for member in members):
        message = "expected at least one variant in this enum, found none"
        cursor.complain_of(name, message, "add one, as in `{ red; }`")
        is_complete = False
    return TypeDeclaration(start, cursor.end(), is_enum, name, parameters, members, is_complete, is_trait)


def _type_header(cursor: Cursor) -> tuple[Name, tuple[TypeParameter, ...]]:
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
    return cursor.clause(_variant)


def _variant(cursor: Cursor) -> VariantDeclaration:
    name = cursor.name()
    payloads = type_list(cursor, ")")[0] if cursor.kind == "(" else ()
    _end_member(cursor, "variants")
    return VariantDeclaration(name.start, cursor.end(), name, payloads)


def _trait_member(cursor: Cursor) -> _Member | None:
    if functions.modifier(cursor) == "native":
        return functions.function_declaration(cursor)
    while _words_before_fn(cursor):
        _skip_word_before_fn(cursor)
    if cursor.kind != "fn":
        cursor.fail("`fn`", "a trait lists methods, as in `fn area() -> f64;`")
        if cursor.kind != NAME or cursor.peek() != "(":
            mistakes.skip_token_and_statement(cursor)
            return None
    method = functions.function_declaration(cursor, has_body=False)
    if generics := method.header.type_parameters:
        cursor.complain_of(generics[0], "a trait's method has no type parameters")
        return None
    return method


def _at_method(cursor: Cursor) -> bool:
    if cursor.kind != NAME:
        return cursor.kind == "fn"
    return _at_method_modifiers(cursor) or _words_before_fn(cursor) or mistakes.lacks_fn(cursor)


def _at_method_modifiers(cursor: Cursor) -> bool:
    return functions.modifier(cursor) in ("static", "native") or functions.at_static_native(cursor)


def _words_before_fn(cursor: Cursor) -> bool:
    """Whether stray words stand before a `fn`, as in `pub fn` or `pub static fn`."""
    if cursor.kind != NAME or cursor.peek() not in (NAME, "fn"):
        return False
    line = cursor.layout.rest_of_line(cursor.position)
    return line[1:2] == ["fn"] or line[1:3] == [NAME, "fn"]


def _method(cursor: Cursor) -> FunctionDeclaration:
    while _words_before_fn(cursor) and not _at_method_modifiers(cursor):
        _skip_word_before_fn(cursor)
    return functions.function_declaration(cursor)


def _skip_word_before_fn(cursor: Cursor) -> None:
    cursor.fail("`fn`", f"remove `{cursor.texts[cursor.position]}`")
    cursor.position += 1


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
    cursor.fail_for_semicolon(f"{plural} end in `;`" if cursor.kind == "," else "")
    if cursor.accept(","):
        cursor.has_stray_commas = True
    elif cursor.kind != NAME or cursor.peek() not in (":", ";", NAME, "(", "}"):
        mistakes.skip_statement(cursor)
    return False
