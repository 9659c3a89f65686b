"""The code that takes the place of one call: an expression, a block, or a `loop` whose `break`s were `return`s."""

from functools import cached_property
from typing import NamedTuple

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.order import is_used_as_place, jumps_out_of
from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import binds_as_condition
from xero_core.sema.model.modules import Module
from xero_core.sema.model.places import is_place
from xero_core.sema.model.symbols import Local, LocalKind
from xero_core.sema.model.walk import AnyLoop, descendants
from xero_core.sema.program import body_of
from xero_core.sema.semantics import as_written, is_after_dot
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments, lex
from xero_core.syntax.walk import syntax_covering
from xero_lsp.ide.actions.refactorings.calls.carrying import carried_names, type_at
from xero_lsp.ide.actions.refactorings.calls.code import Code, Splice, copied, joined, respelt
from xero_lsp.ide.actions.refactorings.calls.inline_arguments import (
    Passed,
    can_substitute,
    in_order_of_binding,
    is_numeric_conversion,
    passed_by,
)
from xero_lsp.ide.actions.refactorings.calls.programs import CallSite
from xero_lsp.ide.actions.refactorings.evaluation import statement_index
from xero_lsp.ide.actions.site import innermost, numbered
from xero_lsp.ide.actions.variables import uses_of
from xero_lsp.ide.shared.edit.lines import indentation_at, indentation_step
from xero_lsp.ide.shared.edit.parentheses import starts_with_braces
from xero_lsp.ide.shared.edit.refusals import Refusal
from xero_lsp.ide.shared.find.occurrences import is_inner
from xero_lsp.ide.shared.find.written import is_written

_WIDEST_ON_ONE_LINE = 60


class Style(NamedTuple):
    """How much is spelt out, to keep a type or an overload that the shorter form would lose."""

    binds_all: bool
    types_result: bool


STYLES = [Style(False, False), Style(True, False), Style(False, True), Style(True, True)]
"""From the shortest to the safest."""


class Inlining:
    def __init__(self, analysis: EffectAnalysis, call: CallSite, style: Style, done: list[Splice]) -> None:
        """`done` are the calls within it that are inlined already. Raises `Refusal`, as `splice` does."""
        node, site = call.node, call.site
        if site.is_in_macro:
            raise Refusal(f"the call at {call.place} is in a macro, where each expansion decides what it means")
        if node is None or node.signature.is_generic or not site.is_intact(call.syntax):
            raise Refusal(f"the call at {call.place} has an error, or depends on a type parameter")
        self._analysis, self._call, self._node, self._site = analysis, call, node, site
        self._path = site.path[: site.path.index(node) + 1]
        self._body = body_of(node.signature)
        self._unit = node.signature.function.unit
        self._specialisation = node.signature if node.signature.template else None
        self._jumps = [jump for jump, _ in jumps_out_of([self._body.block])]
        self._returns = [jump for jump in self._jumps if isinstance(jump, typed.Return)]
        self._style = Style(True, True) if self._is_amid_generic_code() else style
        self._names = list(carried_names(self._unit, node.signature.function.syntax, site, self._specialisation))
        self._passed = passed_by(call, node, self._body, done, lambda one: self._copied(one, self._names))

    def splice(self) -> Splice:
        parent, result = self._path[-2], self._node.resolved_type
        if types.is_view(result):
            raise Refusal("its result is a view, which a block cannot give")
        if self._is_in_tail_form:
            return self._instead_of_statement(parent.syntax, self._lines([]))
        self._require_expressible_jumps()
        if result is types.NONE:
            if not isinstance(parent.syntax, nodes.ExpressionStatement):
                raise Refusal(f"the call at {self._call.place} stands where no statement can")
            return self._instead_of_statement(parent.syntax, self._statements())
        value, syntax = self._value(), self._call.syntax
        is_dropped = (
            isinstance(parent.syntax, nodes.ExpressionStatement) and len(self._path) > 2 and not self._site.portable
        )
        if is_dropped and not self._analysis.hooks.has_visible_lifetime(result):
            value = "_ := " + value
        else:
            value = value.in_place_of(self._site.syntax_path, self._site.portable)
        return Splice(syntax.start, syntax.end, self._indented(value))

    # Jumps

    @cached_property
    def _is_in_tail_form(self) -> bool:
        """Whether the body replaces a whole `return f(x);`, so that its own `return`s and `?`s can stay."""
        parent = self._path[-2]
        is_statement = not isinstance(self._site.at(parent.syntax).syntax_path[-2:][0], nodes.ValueArm)
        is_plain = self._jumps == list(self._body.block.statements) and not self._style.types_result
        return isinstance(parent.syntax, nodes.Return) and is_statement and not is_plain

    def _require_expressible_jumps(self) -> None:
        if not all(is_written(self._unit, jump) for jump in self._returns):
            raise Refusal("a macro returns from it")
        if len(self._returns) == len(self._jumps):
            return
        # In `f(x)?`, a failure that leaves `f` goes on to leave the caller, as it will do at once.
        parent, result = self._path[-2], self._node.resolved_type
        if (
            not isinstance(parent, typed.Try)
            or parent.returned is None
            or parent.returned.parts[1:] != result.parts[1:]
        ):
            raise Refusal(f"its `?` would return from the function around the call at {self._call.place}")

    def _as_loop(self, ending: list[Code]) -> Code:
        loops = [node for node in descendants([self._body.block]) if isinstance(node, AnyLoop)]
        if any(jump in self._returns for jump, _ in jumps_out_of(loops)):
            raise Refusal("it returns from inside a loop, which only a call that is itself returned can keep")
        if any(isinstance(jump, typed.Break | typed.Continue) for jump, _ in jumps_out_of([self._node])):
            raise Refusal(f"an argument at {self._call.place} jumps out of a loop")
        starts = [jump.syntax.start for jump in self._returns]
        breaks = [Splice(start, start + len("return"), Code("break")) for start in starts]
        return "loop " + self._block([*self._lines(breaks), *ending], is_extension=True)

    # The forms

    def _statements(self) -> list[Code]:
        last = list(self._body.block.statements[-1:])
        if not self._returns or self._returns == last:
            return self._lines([Splice(one.syntax.start, one.syntax.end, Code()) for one in self._returns])
        return self._as_loop([] if last[0] in self._returns else [Code("break;")]).lines()

    def _value(self) -> Code:
        outcomes = [jump.value for jump in self._returns if jump.value]
        is_cast = len(outcomes) == 1 and is_numeric_conversion(outcomes[0]) and not self._style.types_result
        is_converted = any(as_written(one) is not one for one in outcomes) and not is_cast
        value = self._untyped_value()
        if not is_cast and not is_converted and not self._style.types_result:
            return value
        type = type_at(self._site.module, self._node.resolved_type, self._site.portable)
        if is_cast:
            return f"{type}(" + value + ")"
        return self._block([*(f"value: {type} = " + value + ";").lines(), Code("value")], is_extension=True)

    def _untyped_value(self) -> Code:
        ending = self._ending()
        if ending is None:
            return self._as_loop([]) if self._returns else self._block(self._lines([]), is_extension=True)
        first, value = ending
        statements = self._body.block.statements
        is_alone = first is statements[0] and not self._declarations and not self._has_comments(self._interior)
        if is_alone and self._can_stand_bare():
            return joined("\n", value.lines(self._indentation_of(first.syntax)))
        parsed = value.expression()
        if parsed is None or isinstance(parsed, nodes.IfExpression) or starts_with_braces(parsed):
            value = "(" + value + ")"
        lines = self._lines([Splice(first.syntax.start, statements[-1].syntax.end, value)])
        return self._block(lines, is_extension=True)

    def _ending(self) -> tuple[typed.Statement, Code] | None:
        """If the last statements hold every `return` and do nothing else: the first of them, and their one value."""
        statements = self._body.block.statements
        first = next((one for one in statements if any(jump in self._returns for jump, _ in jumps_out_of([one]))), None)
        cases = _cases_of(statements[statements.index(first) :]) if first else None
        if first is None or cases is None or len(cases) != len(self._returns):
            return None
        whole = nodes.TextRange(first.syntax.start, statements[-1].syntax.end)
        values = [self._copied(value, self._renaming) for _, value in cases]
        if len(comments(self._unit.text_of(whole))) != sum(len(comments(one.text)) for one in values):
            return None
        if len(cases) == 1:
            return first, values[0]
        # A branch copies the local that a `return` moves, and keeps its temporaries for longer.
        parts = [
            one for one in descendants(statements[statements.index(first) :]) if isinstance(one, typed.BaseExpression)
        ]
        if self._site.portable or any(self._analysis.hooks.has_visible_lifetime(one.resolved_type) for one in parts):
            return None
        chain = Code()
        for (condition, _), value in zip(cases, values, strict=True):
            keyword = " elif" if chain.text else "if"
            chain += f"{keyword} (" + self._copied(condition, self._renaming) + ") " if condition else " else "
            is_open = isinstance(value.expression(), nodes.IfExpression | nodes.FunctionLiteral)
            chain += "(" + value + ")" if is_open else value
        return first, chain

    def _can_stand_bare(self) -> bool:
        """Whether the returned expression needs no block to end its temporaries and bindings, or to make it a copy."""
        hooks, outcomes = self._analysis.hooks, [jump.value for jump in self._returns if jump.value]
        if any(hooks.has_visible_temporaries(one) or binds_as_condition(one) for one in outcomes):
            return False
        if len(outcomes) > 1 or not is_place(outcomes[0]):
            return True
        index = len(self._path) - 1
        while isinstance(self._path[index - 1], typed.FieldAccess):
            index -= 1
        user, whole = self._path[index - 1], self._path[index]
        if hooks.methods_within(self._node.resolved_type):
            return False
        if isinstance(user, typed.Call) and user.signature.function.native_facts.gives_length:
            return True
        sees_place = isinstance(
            user, typed.For | typed.Match | typed.MatchValue | typed.Unresolved | typed.UnresolvedCall
        )
        return not sees_place and not is_used_as_place(user, whole)

    def _instead_of_statement(self, statement: nodes.Node, lines: list[Code]) -> Splice:
        around = self._site.at(statement).syntax_path[:-1]
        declares = (typed.Declaration, typed.Destructuring, typed.FunctionDeclaration)
        needs_scope = self._declarations or any(isinstance(one, declares) for one in self._body.block.statements)
        is_loop = (
            bool(self._returns)
            and not self._is_in_tail_form
            and self._returns != list(self._body.block.statements[-1:])
        )
        is_in_list = not around or isinstance(around[-1], nodes.Block | nodes.BlockExpression)
        code = joined("\n", lines)
        ends_in_comment = any(end == len(code.text) for _, end in comments(code.text))
        rest = self._site.source.line_text(self._site.source.line_of(self._site.base + statement.end))
        is_last_on_line = rest.rstrip().endswith(self._site.text_of(statement).splitlines()[-1])
        if not is_loop and (needs_scope or not is_in_list or not lines or (ends_in_comment and not is_last_on_line)):
            code = self._block(lines, fits_one_line=not is_in_list)
        return Splice(statement.start, statement.end, self._indented(code))

    # Parameters and other names

    @cached_property
    def _substituted(self) -> list[Passed]:
        analysis = self._analysis
        if self._style.binds_all or self._call.has_noticed_captures(analysis):
            return []
        # A `return` moves a variable of the caller, where it copied what a reference named.
        may_move = self._is_in_tail_form and analysis.hooks.has_visible_lifetime(self._node.resolved_type)
        return [one for one in self._passed if not may_move and can_substitute(analysis, self._node, self._body, one)]

    @cached_property
    def _new_names(self) -> dict[str, str]:
        """A name for `self`, and another for each of the body's that would hide one in an argument."""
        outer = {word for one in self._passed for word in lex(one.code.text).texts}
        taken = outer.union(lex(self._unit.text_of(self._body.syntax)).texts)
        names = {}
        for name in dict.fromkeys(["self", *[name for _, name in self._locals if name in outer and name != "_"]]):
            options = numbered("receiver" if name == "self" else name)
            names[name] = next(one for one in options if one not in taken and not self._site.has_local(one))
            taken.add(names[name])
        return names

    @cached_property
    def _locals(self) -> list[tuple[nodes.TextRange, str]]:
        """Each mention of a variable or an inner function that the function declares."""
        whole = self._body.signature.function
        return [
            (nodes.TextRange(start, end), symbol.name)
            for start, end, symbol, *_ in mentions_of(self._unit)
            if whole.syntax.start <= start < whole.syntax.end
            and not isinstance(symbol, Module)
            and is_inner(symbol)
            and symbol.unit is self._unit
            if symbol.span != whole.span or (isinstance(symbol, Local) and symbol.kind is LocalKind.SELF)
            if whole.syntax.start <= symbol.name_syntax.start < whole.syntax.end
        ]

    @cached_property
    def _renaming(self) -> list[Splice]:
        """All that changes in the text of the body, apart from its `return`s."""
        splices = {
            name.start: Splice(
                name.start, name.end, respelt(self._new_names[text], self._unit, name, self._specialisation)
            )
            for name, text in self._locals
            if text in self._new_names
        }
        calls = [one for one in descendants([self._body.block]) if isinstance(one, typed.Call | typed.ValueCall)]
        lent = {
            argument.syntax
            for call in calls
            for argument in call.arguments[1 if is_after_dot(call) else 0 :]
            if isinstance(argument, typed.Borrow)
        }
        for passed in self._substituted:
            code = passed.code
            if is_numeric_conversion(passed.value):
                code = f"{passed.value.resolved_type}(" + code + ")"
            for use in uses_of(passed.parameter, [self._body.block]):
                name = use.syntax
                path = syntax_covering(self._unit.item.value, name.start, name.end)
                is_marked = passed.lacks_ampersand and name in lent
                placed = "&" + code if is_marked else code.in_place_of(path, self._site.portable)
                splices[name.start] = Splice(name.start, name.end, placed)
        return [*splices.values(), *self._names]

    @cached_property
    def _declarations(self) -> list[Code]:
        bound = [one for one in self._passed if one not in self._substituted]
        ordered = in_order_of_binding(self._analysis, self._call, bound)
        noticed = [
            one.parameter
            for one in ordered
            if self._analysis.hooks.has_visible_lifetime(one.parameter.type) and not one.is_lent
        ]
        if noticed != [one for one in self._body.parameters if one in noticed]:
            raise Refusal(f"the arguments of the call at {self._call.place} would be released in another order")
        lines = []
        for passed in ordered:
            parameter = passed.parameter
            name = self._new_names.get(parameter.name, parameter.name)
            if not uses_of(parameter, [self._body.block]) and not name.startswith("_"):
                name = f"_{name}"
            type = parameter.type if passed.is_lent else types.value_type(parameter.type)
            written = type_at(self._site.module, type, self._site.portable)
            declared = respelt(name, self._unit, parameter.name_syntax, self._specialisation)
            lines += (declared + f": {written} = " + passed.code + ";").lines(self._indentation)
        return lines

    def _is_amid_generic_code(self) -> bool:
        """Whether a specialisation of the caller may expect a type of the result, which nothing shows yet."""
        if innermost(self._path, typed.BaseStatement) is None:
            return False
        around = self._path[statement_index(self._path) :]
        return any(isinstance(one, typed.BaseExpression) and one.resolved_type.is_vague for one in around)

    # Layout. Until `_indented`, lines end in a line feed, and are indented as if the call stood at the margin.

    @property
    def _interior(self) -> nodes.Node:
        block = self._body.block.syntax
        return nodes.TextRange(block.start + 1, block.end - 1)

    @property
    def _indentation(self) -> str:
        return indentation_at(self._site.source, self._call.span.start)

    def _indentation_of(self, written: nodes.Node) -> str:
        return indentation_at(self._unit.module.source, self._unit.start + written.start)

    def _has_comments(self, written: nodes.Node) -> bool:
        return bool(comments(self._unit.text_of(written)))

    def _copied(self, written: nodes.Node, splices: list[Splice]) -> Code:
        return copied(self._unit, written, splices, self._specialisation)

    def _lines(self, splices: list[Splice]) -> list[Code]:
        """The variables for the arguments, and then the body."""
        body = self._copied(self._interior, [*splices, *self._renaming])
        below = [line.text for line in body.lines()[1:] if line.text.strip()]
        margin = min([text[: len(text) - len(text.lstrip())] for text in below], key=len, default="")
        body = body.stripped()
        return [*self._declarations, *(body.lines(margin) if body.text else [])]

    def _block(self, lines: list[Code], is_extension: bool = False, fits_one_line: bool = True) -> Code:
        if is_extension and self._site.portable:
            raise Refusal("this needs a block with a value or a `loop`, which a portable project cannot have")
        flat = joined(" ", [line.stripped() for line in lines])
        if not lines:
            return Code("{}")
        if innermost(self._site.syntax_path, nodes.FormatHole):
            raise Refusal(f"the call at {self._call.place} is in a format string, which cannot hold a block")
        if fits_one_line and len(flat.text) <= _WIDEST_ON_ONE_LINE and "#" not in flat.text:
            return "{ " + flat + " }"
        step = indentation_step(self._site.source)
        return "{\n" + joined("\n", [step + line if line.text.strip() else Code() for line in lines]) + "\n}"

    def _indented(self, code: Code) -> Code:
        first, *rest = code.lines()
        indented = [self._indentation + line if line.text else line for line in rest]
        return joined(self._site.source.newline, [first, *indented])


def _cases_of(statements: tuple[typed.Statement, ...]) -> list[tuple[nodes.Node | None, nodes.Node]] | None:
    """The conditions and values of `if (a) return b; return c;`, if the statements are of that form."""
    cases: list[tuple[nodes.Node | None, nodes.Node]] = []
    for statement in statements:
        syntax = statement.syntax
        branches: list[tuple[nodes.Node | None, nodes.Node]] = [(None, syntax)]
        if isinstance(syntax, nodes.If):
            branches = [(branch.condition, branch.body) for branch in syntax.branches]
            branches += [(None, syntax.otherwise)] if syntax.otherwise else []
        for condition, body in branches:
            only = body.statements[0] if isinstance(body, nodes.Block) and len(body.statements) == 1 else body
            if not isinstance(only, nodes.Return) or only.value is None or (cases and cases[-1][0] is None):
                return None
            cases.append((condition, only.value))
    return cases if cases[-1][0] is None else None
