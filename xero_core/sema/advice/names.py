"""Proposals for a name that was not found: its translation, the library's function, or a name that is spelt alike."""

import re
from collections.abc import Iterator, Sequence

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Replacement, facts_of
from xero_core.sema.advice import foreign_names
from xero_core.sema.advice.forms import BRACE_PRINTERS
from xero_core.sema.advice.mistake import Mistake, Proposal
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module, Unit, is_private
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Constant, Function, TypeSymbol, Variant
from xero_core.sema.resolve.suggestions import Guess, did_you_mean
from xero_core.syntax import nodes
from xero_core.syntax.habits.types import TYPE_NAMES
from xero_core.syntax.walk import first_binding, nodes_under

_PLACEHOLDER = re.compile(r"\$(\d)")
_LIBRARY = ("math", "io", "os", "collections", "str", "ascii", "seq", "time", "random", "fs")
"""The library's modules, in the order in which a bare name is looked for."""


def translations(mistake: Mistake) -> Iterator[Proposal]:
    name, named = mistake.path[-1], mistake.named
    if not isinstance(name, nodes.Name):
        return
    if mistake.diagnostic.code is Code.UNDEFINED_TYPE:
        if ours := TYPE_NAMES.get(name.text):
            yield mistake.writing(name, ours, None, did_you_mean(ours))
        elif name.text == "Self" and isinstance(owner := mistake.unit.symbol, TypeSymbol):
            yield mistake.writing(name, owner.name, None)
    elif isinstance(named, nodes.Member):
        yield from _members(mistake, named)
    else:
        while True:
            yield from _paths(mistake, named)
            parent = mistake.parent_of(named)
            if not isinstance(parent, nodes.Member):
                return
            named = parent


def _members(mistake: Mistake, member: nodes.Member) -> Iterator[Proposal]:
    call, word = mistake.call_of(member), mistake.word
    is_statement = call is not None and isinstance(mistake.parent_of(call), nodes.ExpressionStatement)
    for ours in foreign_names.METHODS.get(word, ()):
        if call is None:
            yield mistake.writing(member.name, f"{ours}()", member)
        elif ours != "pop_back" or is_statement:
            yield mistake.writing(member.name, ours, call, did_you_mean(ours))
    if call is not None:
        operands = [member.base, *call.arguments]
        yield from _calls(mistake, call, word, operands)
        text = f"xero::math::{word}({', '.join(map(mistake.text_of, operands))})"
        if _is_in_library(mistake, "math", word, Function):
            yield mistake.writing(call, text, call)


def _paths(mistake: Mistake, named: nodes.Node) -> Iterator[Proposal]:
    """For a name or a path, which may have dots as `Math.sqrt` has."""
    written, call, use = mistake.text_of(named), mistake.call_of(named), mistake.use_of(named)
    if isinstance(call, nodes.MacroCall):
        return
    for ours in foreign_names.VALUES.get(written, ()):
        is_variant = ours.startswith(("option", "result"))
        advice = f"a variant is written with its enum, as `{ours}`" if is_variant else ""
        if not (is_variant and _variants_named(mistake, written)):
            yield mistake.writing(named, ours, None if written in ("Some", "None", "Ok", "Err") else use, advice)
    if call is not None:
        yield from _calls(mistake, call, written, list(call.arguments))
    *owners, last = re.split(r"\.|::", written)
    if len(owners) != 1:
        return
    module = foreign_names.MODULES.get(owners[0], owners[0])
    if "." in written:
        yield mistake.writing(named, f"{owners[0]}::{last}", use or named)
    for home, member in ((module, last.lower()), ("math", f"{owners[0]}_{last.lower()}".removesuffix("_value"))):
        is_mended_by_use = "::" in written and module == owners[0] and member == last
        if not is_mended_by_use and _is_in_library(mistake, home, member, Function, Constant):
            yield mistake.writing(named, f"xero::{home}::{member}", use)


def _calls(mistake: Mistake, call: nodes.Node, word: str, operands: Sequence[nodes.Node]) -> Iterator[Proposal]:
    if word in foreign_names.COPIERS and isinstance(mistake.parent_of(call), nodes.Member | nodes.Prefix):
        return  # Without the copy, a method or a reference could change the original.
    for form in foreign_names.CALLS.get(word, ()):
        if len(set(_PLACEHOLDER.findall(form))) != len(operands):
            continue

        def filled(match: re.Match[str]) -> str:
            before, after = match.string[: match.start()], match.string[match.end() :]
            is_enclosed = before.endswith(("(", "[", "{", ", ", " = ", " += ")) and not after.startswith(".")
            return (mistake.text_of if is_enclosed else mistake.as_operand)(operands[int(match[1])])

        text, parent = _PLACEHOLDER.sub(filled, form), mistake.parent_of(call)
        if " = " in form:
            if isinstance(parent, nodes.ExpressionStatement) and types.is_map(mistake.type_of(operands[0])):
                yield mistake.writing(call, text, None, is_sure=False)
        elif " += " in form:
            whole, part = map(mistake.type_of, operands)
            is_joined = whole is part and (whole is types.STRING or types.is_array(whole))
            if is_joined and isinstance(parent, nodes.ExpressionStatement):
                yield mistake.writing(call, text, None, is_sure=False)
        elif " == " in form and isinstance(parent, nodes.Prefix | nodes.Binary | nodes.Member):
            yield mistake.writing(call, f"({text})", call)
        else:
            yield mistake.writing(call, text, call)


def in_library(mistake: Mistake) -> Iterator[Proposal]:
    """A function is proposed only for a call, so that a variable `sum` or `lines` is not taken for one."""
    name, named = mistake.path[-1], mistake.named
    if isinstance(named, nodes.Member) or (isinstance(named, nodes.Path) and named.segments[0] is not name):
        return
    word, use = mistake.word, mistake.use_of(named)
    is_type = mistake.diagnostic.code is Code.UNDEFINED_TYPE or named is not name
    kind = TypeSymbol if is_type else Function if mistake.call_of(name) else Constant
    homes = [("xero", home, word) for home in _LIBRARY if len(word) > 1 and _is_in_library(mistake, home, word, kind)]
    paths: list[tuple[str, ...]] = [("xero", word)] if named is not name and word in _LIBRARY else [*homes]
    for path in paths:
        text = "::".join(path)
        replacement = Replacement(f"Change to `{text}`", (mistake.replacing(name, text),), imports=path)
        what = "module" if len(path) == 2 else {TypeSymbol: "type", Function: "function", Constant: "constant"}[kind]
        yield Proposal(f"for the library's {what}, add `use {text};`", replacement, None if is_type else use)


def _is_in_library(mistake: Mistake, home: str, name: str, *kinds: type) -> bool:
    module = mistake.module.universe.find_module(("xero", home)) if home in _LIBRARY else None
    if module is None or is_private(module, name):
        return False
    return any(isinstance(one, kinds) for one in module.names.find(name))


def guesses(mistake: Mistake) -> Iterator[Proposal]:
    """A member without `self`, a variant without its enum, or the name that is spelt most alike."""
    name, use = mistake.path[-1], mistake.use_of(mistake.named)
    if not isinstance(name, nodes.Name) or why_not_visible(mistake) or general_advice(mistake):
        return
    if mistake.named is name and mistake.diagnostic.code is Code.UNDEFINED_NAME:
        owner = mistake.unit.symbol
        if use and isinstance(owner, TypeSymbol) and owner.members.find(name.text):
            yield mistake.writing(name, f"self.{name.text}", use)
        for path in _variants_named(mistake, name.text):
            yield mistake.writing(name, path, use, f"a variant is written with its enum, as `{path}`", is_sure=False)
    for guess in facts_of(mistake.diagnostic.facts, Guess):
        yield mistake.writing(name, guess.name, use, did_you_mean(guess.name), is_sure=False)


def _variants_named(mistake: Mistake, name: str) -> list[str]:
    paths = _variant_paths(mistake.module)
    return [path for spelling in dict.fromkeys((name, name.lower())) for path in paths.get(spelling, ())]


@query
def _variant_paths(module: Module) -> dict[str, list[str]]:
    """By the variant's name. It is kept, since each unknown name is looked up here after every key."""
    paths: dict[str, list[str]] = {}
    for symbol in module.type_symbols.get():
        for one in symbol.member_list.get():
            if isinstance(one, Variant):
                paths.setdefault(one.name, []).append(f"{symbol.name}::{one.name}")
    return paths


def why_not_visible(mistake: Mistake) -> str:
    """For a name that an earlier `is` of the same function bound."""
    name = mistake.path[-1]
    if mistake.named is not name or mistake.diagnostic.code is not Code.UNDEFINED_NAME or mistake.call_of(name):
        return ""
    functions = [one for one in mistake.path if isinstance(one, nodes.FunctionDeclaration)]
    first = mistake.base + (functions[-1] if functions else mistake.path[0]).start
    units = [mistake.unit]
    if not functions:  # The `is` may stand in the top-level statement before.
        earlier = mistake.module.unit_at(max(mistake.base - 1, 0))
        if earlier in mistake.module.statement_units:
            first, units = earlier.start, [earlier, *units]
    tests = [unit.span_of(test) for unit in units for test in _tests_by_binding(unit).get(mistake.word, [])]
    starts = [test.start for test in tests if first <= test.start and test.end <= mistake.base + name.start]
    if not starts:
        return ""
    line = mistake.module.source.line_of(max(starts)) + 1
    return (
        f"the `is` on line {line} binds `{mistake.word}` only for the rest of its condition and the branch that it"
        " guards, and not under `!` or `||`; move this into that branch, or use `match`"
    )


@query
def _tests_by_binding(unit: Unit) -> dict[str, list[nodes.Is]]:
    """For each name, the `is` tests of the unit that bind it."""
    root = unit.item.get().node
    found: dict[str, list[nodes.Is]] = {}
    for test in nodes_under(root) if root else ():
        if isinstance(test, nodes.Is):
            for part in nodes_under(test.pattern):
                if bound := first_binding([part]):
                    found.setdefault(bound.text, []).append(test)
    return found


def general_advice(mistake: Mistake) -> str:
    """For a well-known name of which no proposal checked."""
    if mistake.text_of(mistake.named) in foreign_names.EMPTY_MAKERS:
        return "a container without an initializer is empty, as in `items: array[=i32=];`"
    call = mistake.call_of(mistake.named)
    if call and mistake.word == "sorted":
        return "sort a copy, as in `ordered := items; ordered.sort();`"
    has_template = call and call.arguments[1:] and isinstance(call.arguments[0], nodes.StringLiteral)
    if has_template and (mistake.word.endswith("printf") or mistake.word in BRACE_PRINTERS):
        return 'values are put into text with a format string, as in `f"n = {n}"`; a hole holds no quotes'
    return ""
