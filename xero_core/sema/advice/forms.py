"""Proposals for other languages' forms that parse: `printf("%d", n)`, `"n = " + n` and `Vec::new()`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from xero_core.diagnostics.record import Change, Replacement
from xero_core.sema.advice.foreign_names import EMPTY_MAKERS
from xero_core.sema.advice.mistake import Mistake, Proposal
from xero_core.sema.model import types
from xero_core.syntax import nodes

_PERCENT_HOLE = re.compile(r"%%|%(-?0?\d*(?:\.\d+)?)(?:ll|l|z)?([diusfcvx])|\\u\{\w+\}|\\.|[%{}]")
_BRACE_HOLE = re.compile(r"\{\{|\}\}|\\u\{\w+\}|\\.|\{([^\W\d]\w*)?(:[^{}]*)?\}")
_PERCENT_PRINTERS = {"printf": "print", "System.out.printf": "print", "fmt.Printf": "print", "fmt.Sprintf": ""}
BRACE_PRINTERS = {
    "println": "println",
    "print": "print",
    "eprintln": "xero::io::eprintln",
    "format": "",
    "panic": "panic",
}
_ENUMERATED = re.compile(r"enumerate\(([^,]+)\)|(.+?)(?:\.iter\(\)|\.chars\(\))?\.enumerate\(\)")
_AFTER_A_FIELD = re.compile(r",?\s*")
_STREAMS = ("cout", "std::cout")
_LINE_ENDS = ("endl", "std::endl")


def printing(mistake: Mistake) -> Iterator[Proposal]:
    callee = mistake.named
    if mistake.text_of(callee) in _STREAMS:
        yield from _stream(mistake, callee)
    while isinstance(parent := mistake.parent_of(callee), nodes.Member):
        callee = parent
    call, word = mistake.call_of(callee), mistake.text_of(callee)
    if call is None:
        return
    is_macro = isinstance(call, nodes.MacroCall)
    ours = (BRACE_PRINTERS if is_macro else _PERCENT_PRINTERS).get(word)
    arguments = [mistake.text_of(one) for one in call.arguments]
    if is_macro and word == "assert_eq" and len(arguments) == 2:
        yield mistake.writing(call, f"assert({' == '.join(map(mistake.as_operand, call.arguments))})", call)
    elif ours is not None and call.arguments and isinstance(call.arguments[0], nodes.StringLiteral):
        inner = (_from_braces if is_macro else _from_percents)(arguments[0][1:-1], arguments[1:])
        if inner is None:
            return
        if ours == "print" and inner.endswith("\\n") and not inner.endswith("\\\\n"):
            ours, inner = "println", inner[:-2]
        text = _quoted(inner)
        yield mistake.writing(call, f"{ours}({text})" if ours else text, call)
    elif is_macro:
        yield mistake.writing(
            call, f"{word}({', '.join(arguments)})", call, f"`{word}` is a function; leave out the `!`"
        )


def _from_braces(template: str, values: list[str]) -> str | None:
    """The inside of a format string, or None if the holes and the values do not pair off."""
    holes = [one for one in _BRACE_HOLE.finditer(template) if one[0].startswith(("{}", "{:"))]
    if len(holes) != len(values) or re.search(r"\{\d", template.replace("\\u{", "")):
        return None
    filled = {hole.start(): f"{{{value}{hole[2] or ''}}}" for hole, value in zip(holes, values, strict=True)}
    return _BRACE_HOLE.sub(lambda one: filled.get(one.start(), one[0]), template)


def _from_percents(template: str, values: list[str]) -> str | None:
    pieces = list(_PERCENT_HOLE.finditer(template))
    holes = [one for one in pieces if one[2]]
    if len(holes) != len(values) or any(one[0] == "%" for one in pieces):
        return None
    filled = {}
    for hole, value in zip(holes, values, strict=True):
        shape, kind = hole[1], hole[2]
        shape = "<" + shape.lstrip("-0") if shape[:1] == "-" else ">" * (shape[:1] not in ("", "0", ".")) + shape
        shape += ".6" * (kind == "f" and "." not in shape)
        shape += "x" * (kind == "x")
        filled[hole.start()] = f"{{{f'char({value})' if kind == 'c' else value}{shape and ':' + shape}}}"
    plain = {"%%": "%", "{": "{{", "}": "}}"}
    return _PERCENT_HOLE.sub(lambda one: filled.get(one.start()) or plain.get(one[0], one[0]), template)


def _stream(mistake: Mistake, whole: nodes.Node) -> Iterator[Proposal]:
    """`std::cout << "n = " << n << std::endl`."""
    parts: list[nodes.Node] = []
    while isinstance(parent := mistake.parent_of(whole), nodes.Binary) and parent.operator == "<<":
        parts.append(parent.right)
        whole = parent
    ends_line = bool(parts) and mistake.text_of(parts[-1]) in _LINE_ENDS
    text = (
        f"println({_format_string(mistake, parts[:-1])})" if ends_line else f"print({_format_string(mistake, parts)})"
    )
    mends_to = mistake.base + whole.end if parts and not set(_LINE_ENDS) & set(map(mistake.text_of, parts[:-1])) else 0
    if mends_to:
        yield mistake.writing(whole, text, whole)._replace(mends_to=mends_to)


def concatenation(mistake: Mistake) -> Iterator[Proposal]:
    """A sum of a string and something else. What is added up before the first string stays a sum."""
    whole = mistake.path[-1]
    if isinstance(whole, nodes.Assignment) and whole.operator == "+=":
        is_text = mistake.type_of(whole.target) is types.STRING
        if is_text and not types.is_fallible(mistake.type_of(whole.value)):
            yield mistake.writing(whole.value, _format_string(mistake, [whole.value]), whole.value)
    if not isinstance(whole, nodes.Binary) or whole.operator != "+":
        return
    parts: list[nodes.Node] = [whole.left, whole.right]
    sides = [types.owning_type(mistake.type_of(one)) for one in parts]
    if types.STRING not in sides or any(types.is_fallible(one) for one in sides):
        return
    while sides[0] is types.STRING and isinstance(first := parts[0], nodes.Binary) and first.operator == "+":
        parts[:1] = first.left, first.right
    while isinstance(parent := mistake.parent_of(whole), nodes.Binary) and parent.operator == "+":
        if parent.left is not whole:
            break
        parts.append(parent.right)
        whole = parent
    text = _format_string(mistake, parts)
    yield mistake.writing(whole, text, whole, f"`+` joins only strings; write `{text}`")


def _format_string(mistake: Mistake, parts: Sequence[nodes.Node]) -> str:
    pieces = []
    for part in parts:
        text = mistake.text_of(part.inner if isinstance(part, nodes.Parenthesized) else part)
        if text.startswith('f"') and isinstance(part, nodes.FormatString):
            pieces.append(text[2:-1])
        elif isinstance(part, nodes.StringLiteral):
            pieces.append(re.sub(r"(\\u\{\w+\}|\\.)|([{}])", lambda one: one[1] or one[2] * 2, text[1:-1]))
        else:
            pieces.append(f"{{{text}}}")
    return _quoted("".join(pieces))


def _quoted(inner: str) -> str:
    """A format string if it has a brace, and else a plain one."""
    return f'{"f" * ("{" in inner or "}" in inner)}"{inner}"'


def construction(mistake: Mistake) -> Iterator[Proposal]:
    """An empty container that is made by a call."""
    call, word = mistake.call_of(mistake.named), mistake.text_of(mistake.named)
    if call is None or call.arguments or word not in EMPTY_MAKERS:
        return
    declaration = mistake.parent_of(call)
    if isinstance(declaration, nodes.VariableDeclaration) and declaration.type:
        yield _without_initializer(mistake, declaration.type, call)
    elif word == "String::new":
        yield mistake.writing(call, '""', call)
    elif not isinstance(declaration, nodes.VariableDeclaration):
        yield mistake.writing(call, "[]", call)
    if declaration and isinstance(literal := mistake.parent_of(declaration), nodes.StructLiteral):
        rest = _AFTER_A_FIELD.match(mistake.module.source.text, mistake.base + call.end)
        change = Change(mistake.base + declaration.start, rest.end() if rest else mistake.base + call.end, "")
        advice = "leave the field out: a container starts empty"
        yield Proposal(advice, Replacement("Leave the field out", (change,)), literal)


def empty_braces(mistake: Mistake) -> Iterator[Proposal]:
    """`counts: map[=string, i32=] = {};`."""
    for declaration, value in pairwise(mistake.path):
        if isinstance(declaration, nodes.VariableDeclaration) and declaration.type and mistake.text_of(value) == "{}":
            yield _without_initializer(mistake, declaration.type, value)


def _without_initializer(mistake: Mistake, type: nodes.Node, value: nodes.Node) -> Proposal:
    change = Change(mistake.base + type.end, mistake.base + value.end, "")
    advice = "remove the initializer: a container starts empty"
    return Proposal(advice, Replacement("Remove the initializer", (change,)), None)


def defaulted(mistake: Mistake) -> Iterator[Proposal]:
    """`table.get(key, 0)`."""
    member = mistake.named
    call = mistake.call_of(member)
    if isinstance(member, nodes.Member) and mistake.word == "get" and call and len(call.arguments) == 2:
        key, fallback = map(mistake.text_of, call.arguments)
        proposal = mistake.writing(call, f"{mistake.text_of(member)}({key}).unwrap_or({fallback})", call)
        user = mistake.parent_of(call)  # An operator after the call fails only for the same reason.
        yield proposal._replace(mends_to=mistake.base + user.right.start if isinstance(user, nodes.Binary) else 0)


def counting(mistake: Mistake) -> Iterator[Proposal]:
    """`range(n)`, `range(a, b)` and `range(a, b, step)`."""
    call = next((one for one in reversed(mistake.path) if isinstance(one, nodes.Call)), None)
    if call and mistake.text_of(call.callee) == "range" and 0 < len(call.arguments) <= 3:
        start, end, *step = [*["0"] * (len(call.arguments) == 1), *map(mistake.text_of, call.arguments)]
        yield mistake.writing(call, "..".join([start, *step, end]), call)


def enumeration(mistake: Mistake) -> Iterator[Proposal]:
    """`enumerate(items)` or `items.iter().enumerate()` in a `for`, which counts by itself if it has two variables."""
    loop = next((one for one in reversed(mistake.path) if isinstance(one, nodes.For)), None)
    if loop is None or loop.subject not in mistake.path:
        return
    found = _ENUMERATED.fullmatch(mistake.text_of(loop.subject))
    first, *others = loop.variables
    if found and mistake.word in ("enumerate", "iter") and (others or isinstance(first, nodes.TuplePattern)):
        variables = ", ".join(map(mistake.text_of, loop.variables)) if others else mistake.text_of(first)[1:-1]
        header = nodes.TextRange(first.start, loop.subject.end)
        yield mistake.writing(header, f"{variables} in {found[1] or found[2]}", None)


def appending(mistake: Mistake) -> Iterator[Proposal]:
    """`items = append(items, x);` and `text.push_str(more);`."""
    callee = mistake.named
    call = mistake.call_of(callee)
    if call is None or mistake.word not in ("append", "push", "push_str"):
        return
    statement, arguments = mistake.parent_of(call), [mistake.text_of(one) for one in call.arguments]
    if isinstance(statement, nodes.Assignment) and arguments[:-1] == [mistake.text_of(statement.target)]:
        whole = nodes.TextRange(statement.start, call.end)
        yield mistake.writing(whole, f"{arguments[0]}.push_back({arguments[1]})", None, is_sure=False)
    elif isinstance(statement, nodes.ExpressionStatement) and isinstance(callee, nodes.Member) and len(arguments) == 1:
        is_text = types.owning_type(mistake.type_of(call.arguments[0])) is types.STRING
        added = arguments[0] if is_text else _format_string(mistake, call.arguments)
        if mistake.type_of(callee.base) is types.STRING:
            yield mistake.writing(call, f"{mistake.text_of(callee.base)} += {added}", None, is_sure=False)


def declaration(mistake: Mistake) -> Iterator[Proposal]:
    """`total = 0;`, where there is no `total` yet. Later assignments are mended with the first."""
    name = mistake.path[-1]
    statement = mistake.parent_of(name)
    if isinstance(statement, nodes.TupleLiteral) and mistake.are_all_unknown(statement.children()):
        name, statement = statement, mistake.parent_of(statement)
    if isinstance(statement, nodes.Assignment) and (statement.target, statement.operator) == (name, "="):
        advice = mistake.diagnostic.help if mistake.word == "_" else f"to declare `{mistake.word}`, write `:=`"
        operator = nodes.TextRange(statement.operator_start, statement.operator_start + 1)
        yield mistake.writing(operator, ":=", None, advice)


def truth(mistake: Mistake) -> Iterator[Proposal]:
    """A number, a container or an option as a condition, or after `!`."""
    whole = mistake.path[-1]
    is_negated = isinstance(whole, nodes.Prefix) and whole.operator == "!"
    parent = mistake.parent_of(whole)
    if not is_negated and not (isinstance(parent, nodes.Branch | nodes.While) and parent.condition is whole):
        return
    value = whole.operand if isinstance(whole, nodes.Prefix) and is_negated else whole
    text, operand = mistake.text_of(value), mistake.as_operand(value)
    if text in ("0", "1"):
        yield mistake.writing(whole, "true" if (text == "1") != is_negated else "false", whole)
    if isinstance(value, nodes.FloatLiteral) or (isinstance(value, nodes.Binary) and value.operator in ("%", "+", "-")):
        operand = text
    has_value = types.is_fallible(mistake.type_of(value))
    tests = (" == 0", ".len() == 0", ".is_none()") if is_negated else (" != 0", ".len() > 0", ".is_some()")
    is_operand = isinstance(parent, nodes.Binary) and parent.operator not in ("&&", "||")
    for test in () if is_operand else tests[2:] if has_value else tests[:2]:
        yield mistake.writing(whole, operand + test, whole)


def repetition(mistake: Mistake) -> Iterator[Proposal]:
    """`"-" * n` and `[0] * n`."""
    whole = mistake.path[-1]
    if not isinstance(whole, nodes.Binary) or whole.operator != "*":
        return
    count = mistake.text_of(whole.right)
    if isinstance(whole.left, nodes.ArrayLiteral) and len(whole.left.elements) == 1:
        yield mistake.writing(whole, f"xero::seq::filled({count}, {mistake.text_of(whole.left.elements[0])})", whole)
    yield mistake.writing(whole, f"{mistake.as_operand(whole.left)}.repeat({count})", whole)
