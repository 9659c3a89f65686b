"""The IR of a program, kept up to date through edits, and given as parts that LLVM can compile apart."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from xero_core.bulk_work import bulk_work
from xero_core.codegen import debugged, definitions, entry, expressions, functions, harness, parts
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.options import Debug, Options
from xero_core.codegen.output import Output
from xero_core.codegen.parts import Part
from xero_core.codegen.sizes import is_worth_optimising
from xero_core.codegen.steps import StepTable
from xero_core.codegen.tiers import Tier, number_of
from xero_core.exports import HOT_CODE
from xero_core.mir.instructions import CallForeign, Program, Variable
from xero_core.mir.lowering import Lowering
from xero_core.mir.passes import Speed
from xero_core.mir.roots import Roots
from xero_core.mir.spans import Anchor
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Global
from xero_core.source import Source, Span


class Generator:
    def __init__(
        self, module: Module, options: Options, follows_edits: bool = True, roots: Roots | None = None
    ) -> None:
        speed = Speed.PLAIN if not options.optimize else Speed.FAST if options.lists_calls else Speed.FASTEST
        self.module = module
        self._options = options
        self._lowering = Lowering(module, options.whole_program, speed, follows_edits, options.tracing, roots)
        self._output: Output | None = None

    def update(self, lowered: Program | None = None) -> Generated:
        """The module must have no errors. An earlier result is of no use after this."""
        output, self._output = self._output, None
        with bulk_work():
            program = lowered or self._lowering.update()
            if output and output.can_follow(program) and (self._options.debug is Debug.NONE or self._options.marks):
                output.follow(program)
            else:
                output = Output(program, self._options, self.module.source, functions.write)
            generated = Generated(output, self.module.source)
        self._output = output
        return generated

    def close(self) -> None:
        self._lowering.close()


class Generated:
    def __init__(self, output: Output, source: Source) -> None:
        self._output = output
        self._source = source
        self.program = output.program
        entry.declare(output)
        self._reached = output.reach(map(output.name_of, output.program.functions))
        self.sources = entry.write(output, self._reached, source) if output.options.whole_program else []
        """The files of the user's code, in the order that numbers them in a fault's position."""
        output.keep_only(self._reached)

    def whole(self) -> Part:
        return parts.whole(self._frame, self._reached)

    def parts(self) -> list[Part]:
        divide = parts.optimised_parts if self._output.options.optimize else parts.unoptimised_parts
        return divide(self._frame, self._reached, entry.SYMBOLS)

    def own_functions(self) -> list[str]:
        """The symbols of the module's own functions in the order of its text, and last that of its top level."""
        source, entry = self._source, self.program.entry
        own = [one for one in self.program.functions if one.span.anchor.module.source is source]
        own.sort(key=lambda function: (function is entry, function.span.now.start))
        return list(map(self._output.name_of, own))

    def listed_parts(self, own_functions: list[str]) -> list[Part]:
        return parts.listed_parts(self._frame, self._reached, own_functions, self._output.options.optimize)

    def c_functions(self) -> dict[str, Span]:
        """The C functions that the program calls, each with its declaration."""
        output, aliases = self._output, dict(self._output.options.target.c_aliases)
        called = set(output.notes.c_functions.values())
        found: dict[str, Span] = {}
        for function in output.program.functions if called else ():
            for call in function.body if function.is_library else ():
                if (
                    type(call) is CallForeign
                    and call.declaration
                    and (name := aliases.get(call.name, call.name)) in called
                ):
                    found.setdefault(name, call.declaration.now)
        return found

    def print_slots(self) -> dict[str, Span]:
        """For a recorded run, the symbols that the loader must supply, each with the `print` that writes there."""
        return {slot.name: slot.span.now for slot in self._output.notes.print_slots.values()}

    def step_tables(self) -> list[StepTable]:
        """The tables whose addresses the loader must supply."""
        return list(self._output.notes.step_tables.values())

    def plans(self) -> list[list[int]]:
        """The program's plans, with each function's place in the table of roots."""
        places = {function: place for place, function in enumerate(harness.roots_of(self.program))}
        return [[places[function] for function in plan] for plan in self.program.plans]

    def anchors(self) -> dict[int, Anchor]:
        """Each anchor of the user's code, by the number that a site has for it."""
        functions = [function for function in self.program.functions if not function.is_library]
        number_of = self._output.symbols.number_of
        return {number_of(anchor): anchor for one in functions for anchor in (one.span.anchor, *one.anchors)}

    def has_life(self, variable: Global) -> bool:
        """Whether the program tells the debugger where the variable is. It does not if nothing reaches that."""
        return debugged.life_symbol(self._output, variable) in self._reached

    def expression_part(self, running: Generated, variables: Sequence[Variable]) -> Part:
        """For the debugger's expression, whose root takes these variables. It uses the state of the running program."""
        with bulk_work():
            code = expressions.write_entry(self._output, variables, self._reached, running._reached)

            def is_copied(definition: Definition) -> bool:
                is_users_code = definition.head == "define " and definition.symbol[1] == '"'
                return (
                    is_users_code or definition.sharing is Sharing.COPIED or definition.symbol not in running._reached
                )

            return Part(self._frame, [code], self._output.definition, is_copied)

    def hot_part(self, number: int) -> Part | None:
        """Optimised code for the function or loop whose tier record has this number, if it can have any."""
        symbol, tier = self.tiers.get(number, ("", None))
        if tier is None or not is_worth_optimising([tier.loop] if tier.loop else tier.function.body):
            return None
        output = self._hot_output
        with bulk_work():
            code = functions.write_hot(output, symbol, tier)
            address = definitions.data(f"@{HOT_CODE}", "global", "ptr", code.symbol, Sharing.ONCE, [code.symbol])
            address.is_exported = True
            return Part(self._frame, [address, code], self._hot_definition, self._is_copied_to_hot_part)

    def _hot_definition(self, symbol: str) -> Definition:
        """What the running program has already is only declared, unless it is there to be inlined."""
        running = self._reached.get(symbol)
        is_function = running is not None and running.head == "define "
        if running is None or (is_function and running.sharing is Sharing.INLINABLE):
            return self._hot_output.definition(symbol)
        return running

    def _is_copied_to_hot_part(self, definition: Definition) -> bool:
        return definition.sharing is not Sharing.ONCE or definition.symbol not in self._reached

    @cached_property
    def _hot_output(self) -> Output:
        output = self._output
        return Output(output.program, replace(output.options, optimize=True), self._source, functions.write)

    @cached_property
    def tiers(self) -> dict[int, tuple[str, Tier]]:
        """The symbol and the meaning of each tier record that can be given code, by its number."""
        return {number_of(symbol): (symbol, tier) for symbol, tier in self._output.notes.tiers.items()}

    @cached_property
    def _frame(self) -> str:
        """What every part has besides its definitions."""
        output, target = self._output, self._output.options.target
        attributes = ["nounwind"]
        if not output.runtime.checks_stack:
            attributes.append('"probe-stack"="inline-asm"')
        if output.options.debug is Debug.FULL:
            attributes.append('uwtable "frame-pointer"="all"')
        return "\n".join(
            [
                f'target datalayout = "{target.data_layout}"\ntarget triple = "{target.triple}"',
                f"attributes #0 = {{ {' '.join(attributes)} }}",
                *(output.debug.lines() if output.debug else []),
            ]
        )
