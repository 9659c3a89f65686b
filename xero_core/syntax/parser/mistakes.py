"""Statements that start wrongly: what was probably meant, or else how much to skip."""

from typing import Final

from xero_core.diagnostics.resemblance import VERY_CLOSE, closest
from xero_core.syntax import nodes
from xero_core.syntax.nodes import ErrorStatement, Statement
from xero_core.syntax.parser import control_flow, declarations, expressions, functions, statements
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import at_closing_brace, at_statement_keyword
from xero_core.syntax.parser.module_words import module_word
from xero_core.syntax.parser.types import is_type_word, type_expression
from xero_core.syntax.tokens import END, KEYWORDS, NAME

TEST_HELP: Final = 'a test is written as in `test "adds two numbers" {`'

_FUNCTION_HELP: Final = "a function is declared as in `fn name(count: i32) -> i32 {`"
_WORD_HELP: Final = {"test": TEST_HELP, "loop": "the body of a `loop` needs braces"}
_VARIABLE_WORDS: Final = {"let", "var", "val", "auto", "mut"}
_MISDECLARED: Final = (["", ":="], ["[", "]", ":="], ["(", ")", ":"])
"""The bracket before a list of names, and what follows the list."""
_FOREIGN_KEYWORDS: Final = {
    "import": "use",
    "include": "use",
    "using": "use",
    "class": "struct",
    "interface": "trait",
    "switch": "match",
    "foreach": "for",
    "elseif": "elif",
}


def after_stray_word(cursor: Cursor) -> Statement | None:
    """A statement that starts with a name, and goes on with a word, a literal or `{`. None if that may be right."""
    if functions.modifier(cursor) == "native":
        return functions.function_declaration(cursor)
    if module_word(cursor):
        return _out_of_place(cursor)
    word, following = cursor.texts[cursor.position], cursor.peek()
    if cursor.texts[cursor.position + 1] == "is" and cursor.peek(2) not in ("=", ":", ":="):
        return None
    if following == "{":
        return _unknown_word(cursor) if expressions.opens_block(cursor, cursor.position + 1) else None
    if cursor.layout.starts_line(cursor.position + 1):
        return None
    if following in ("fn", "const"):
        reason = ", which is for methods" if word == "static" else ""
        cursor.complain(f"expected `{following}`, found `{word}`", f"remove `{word}`{reason}")
        cursor.position += 1
        return statements.statement(cursor)
    if following != NAME:
        return _unknown_word(cursor)
    line = cursor.layout.rest_of_line(cursor.position)
    if line[2:3] == ["("] and _opens_body(line):
        cursor.fail("`fn`", _FUNCTION_HELP)
        return functions.function_declaration(cursor)
    if word not in _VARIABLE_WORDS and _is_type_next(cursor):
        return statements.variable_declaration(cursor)
    if cursor.peek(2) in ("=", ":", ":=") or word in _VARIABLE_WORDS or is_type_word(word):
        return _foreign_variable(cursor)
    return _unknown_word(cursor)


def lacks_fn(cursor: Cursor) -> bool:
    """Whether the name at the cursor starts a function's header, as in `main() {`. If so, it is reported."""
    following = cursor.kinds[cursor.position + 1 : cursor.position + 4]
    has_parameters = following in (["(", ")", "{"], ["(", ")", "->"], ["(", NAME, ":"])
    if not has_parameters or not _opens_body(cursor.layout.rest_of_line(cursor.position)):
        return False
    cursor.fail("`fn`", _FUNCTION_HELP)
    return True


def at_misdeclared_parts(cursor: Cursor) -> bool:
    """Whether this is `a, b :=`, `[a, b] :=`, `(a: i32, b: i32) :=`, `(a, b): T =` or `const (a, b) =`."""
    kinds = cursor.kinds
    first = cursor.position + (cursor.kind == "const")
    opener = kinds[first] if kinds[first] in ("(", "[") else ""
    last = first = first + bool(opener)
    while kinds[last] == NAME and kinds[last + 1] == ",":
        last += 2
    if kinds[last] != NAME:
        return False
    if opener == "(" and kinds[last + 1] == ":":
        return ":=" in cursor.layout.rest_of_line(last)
    if cursor.kind == "const":
        return opener == "("
    return last > first and [opener, *kinds[last + 1 : last + 2 + bool(opener)]] in _MISDECLARED


def misdeclared_parts(cursor: Cursor) -> Statement:
    """It still declares the names, so that their uses draw no errors."""
    start = cursor.start()
    advice = "write them in parentheses, without types or `const`, as in `(a, b) := pair;`"
    if cursor.kind == "[":
        advice = "only a tuple is taken apart, as in `(a, b) := (items[0], items[1]);`"
    cursor.complain("several variables are declared only as the parts of a tuple", advice)
    cursor.accept("const")
    cursor.position += cursor.kind in ("(", "[")
    names = []
    while cursor.kind == NAME:
        names.append(nodes.pattern_of_name(cursor.name()))
        if cursor.accept(":"):
            type_expression(cursor)
        if not cursor.accept(","):
            break
    cursor.position += cursor.kind in (")", "]")
    pattern = nodes.TuplePattern(start, cursor.end(), tuple(names), False)
    if cursor.accept(":"):
        type_expression(cursor)
    has_value = cursor.accept(":=") or cursor.accept("=")
    value = expressions.expression(cursor) if has_value else expressions.absent_expression(cursor)
    value = statements.last_expression(cursor, expressions.spoiled(value))
    return nodes.Destructuring(start, cursor.end(), pattern, value)


def keyword_as_variable(cursor: Cursor) -> Statement:
    cursor.fail("a name", f"`{cursor.kind}` is a keyword; choose another name")
    return skip_token_and_statement(cursor)


def no_statement(cursor: Cursor) -> Statement:
    """Reports a token with which no statement starts, and recovers."""
    kind, start = cursor.kind, cursor.start()
    if kind in ("struct", "enum", "use"):
        return _out_of_place(cursor)
    if kind in ("elif", "else"):
        cursor.complain(f"this `{kind}` follows no `if`", "an `if` takes one statement or block, with no `;` after it")
        part = control_flow.stray_branch(cursor)
        return ErrorStatement(start, cursor.end(), (part,))
    cursor.fail("a statement", "a comment starts with `#`" if kind == "/" else "")
    if kind == "/" and cursor.peek() == "/":
        cursor.position = cursor.layout.next_line_head(cursor.position)
        return ErrorStatement(start, cursor.end(), ())
    return skip_token_and_statement(cursor)


def skip_token_and_statement(cursor: Cursor) -> ErrorStatement:
    start = cursor.start()
    cursor.position += cursor.kind != "{"
    found = skip_statement(cursor)
    return ErrorStatement(start, cursor.end(), found)


def skip_statement(cursor: Cursor) -> tuple[Statement, ...]:
    """Skip what is left of a statement that has had its error, and give the blocks found on the way."""
    found = []
    while not cursor.accept(";") and cursor.kind != END and not at_closing_brace(cursor):
        if cursor.kind == "{":
            found.append(_guessed_block(cursor))
            if cursor.kind in ("elif", "else"):
                cursor.position += 1 + (cursor.peek() == "if")
            elif cursor.at_line_start():
                break
        elif at_statement_keyword(cursor) or (cursor.at_next_statement() and cursor.kind not in (")", "]")):
            break
        else:
            cursor.position += 1
    return tuple(found)


def keyword_meant(word: str) -> str | None:
    return _FOREIGN_KEYWORDS.get(word) or closest(word.lower(), KEYWORDS, VERY_CLOSE)


def _out_of_place(cursor: Cursor) -> Statement:
    start = cursor.start()
    cursor.complain(f"`{cursor.texts[cursor.position]}` can stand only at module level", "move it out of the block")
    was_silent, cursor.is_silent = cursor.is_silent, True
    cursor.is_muted = False  # So that an unfinished one still ends with its line.
    misplaced = declarations.module_declaration(cursor)
    cursor.is_silent, cursor.is_muted = was_silent, True
    return ErrorStatement(start, cursor.end(), (), _declared_name(misplaced))


def _declared_name(declaration: nodes.TopLevelNode) -> str:
    match declaration:
        case nodes.Use():
            return (declaration.alias or nodes.segments(declaration.path)[-1]).text
        case (
            nodes.TypeDeclaration() | nodes.AliasDeclaration() | nodes.MacroDeclaration() | nodes.FunctionDeclaration()
        ):
            return declaration.name.text
    return ""


def _guessed_block(cursor: Cursor) -> Statement:
    was_silent, cursor.is_silent = cursor.is_silent, True
    cursor.forbid_cut()
    guess = statements.block(cursor)
    cursor.is_silent = was_silent
    return guess


def _opens_body(line: list[str]) -> bool:
    """Whether the line has a `{` outside parentheses, in its first statement."""
    header = line[: line.index("{")] if "{" in line else [";"]
    return ";" not in header and header.count("(") == header.count(")")


def _is_type_next(cursor: Cursor) -> bool:
    """Whether a type follows the name without a `:`, as in `count i32 = 1;` or `p point = point {};`."""
    words = cursor.texts[cursor.position + 1 : cursor.position + 4]
    return is_type_word(words[0]) or cursor.peek(2) in ("[=", "&") or words[1:] == ["=", words[0]]


def _foreign_variable(cursor: Cursor) -> Statement:
    """`let count = 1;` or `int count;`. It still declares `count`, so that its uses draw no errors."""
    word, start = cursor.texts[cursor.position], cursor.start()
    has_two_words = cursor.texts[cursor.position + 1] in _VARIABLE_WORDS and cursor.peek(2) == NAME
    name = cursor.texts[cursor.position + 1 + has_two_words]
    cursor.complain(f"expected a statement, found `{word} {name}`", f"declare a variable as in `{name} := 0;`")
    cursor.position += 1 + has_two_words
    declared = statements.variable_declaration(cursor)
    return nodes.VariableDeclaration(
        start, declared.end, declared.name, declared.type, declared.initializer, declared.is_constant
    )


def _unknown_word(cursor: Cursor) -> Statement:
    """Recovers from a statement that begins with an unknown word, as in `retur count;`."""
    word, start = cursor.texts[cursor.position], cursor.start()
    if meant := keyword_meant(word):
        cursor.complain(f"expected a statement, found `{word}`", f"did you mean `{meant}`?")
    cursor.position += 1
    cursor.allow_semicolon()
    cursor.fail_after_previous("`:`, `=` or `(`", _WORD_HELP.get(word, ""))
    parts: list[Statement] = []
    if cursor.kind == NAME:
        value = expressions.spoiled(expressions.expression(cursor))
        parts.append(nodes.ExpressionStatement(value.start, value.end, value))
    parts += skip_statement(cursor)
    return ErrorStatement(start, cursor.end(), tuple(parts))
