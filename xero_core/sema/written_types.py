"""From a written type to a `Type`, with the rules for where references, views and bare types may stand."""

from collections.abc import Mapping

from xero_core.diagnostics.codes import Code
from xero_core.sema import types
from xero_core.sema.findings import Findings
from xero_core.sema.lookup import is_already_reported, meanings_of, not_found_message, note_use
from xero_core.sema.modules import Module
from xero_core.sema.prelude import type_named_by
from xero_core.sema.spelling import did_you_mean
from xero_core.sema.symbols import TypeSymbol
from xero_core.sema.types import ERROR, NONE, BareType, Constructor, ReferenceType, Type
from xero_core.syntax import nodes

FROM_OTHER_LANGUAGES = {"int": "i32", "long": "i64", "float": "f32", "double": "f64", "str": "string", "void": "none"}


class TypeReader:
    def __init__(self, module: Module, findings: Findings, parameters: Mapping[str, Type] | None = None) -> None:
        self._module = module
        self._findings = findings
        self._parameters = parameters or {}

    def variable(self, node: nodes.TypeExpression) -> Type:
        """May be bare at any depth."""
        return self._value(node)

    def parameter(self, node: nodes.TypeExpression) -> Type:
        """May be bare as a whole."""
        type = self._value(node)
        return type if not type.is_vague or isinstance(types.value_type(type), BareType) else self._complete(node, type)

    def result(self, node: nodes.TypeExpression) -> Type:
        type = self._read(node)
        if isinstance(type, ReferenceType):
            self._findings.report(
                Code.BORROW_ESCAPES, node, "a function cannot return a reference", help="return the value, or a view"
            )
            type = type.referent
        return self._complete(node, type)

    def field(self, node: nodes.TypeExpression) -> Type:
        return self._complete(node, self._stored(node, "a field"))

    def symbol(self, path: nodes.Name | nodes.Path) -> TypeSymbol | None:
        """The declaration that `path` names; None, once reported, if there is none."""
        name = path if type(path) is nodes.Name else nodes.segments(path)[-1]
        meanings = meanings_of(self._module, path, self._findings)
        for meaning in meanings:
            if meaning.type is not None:
                note_use(meaning, self._findings)
                self._findings.named_symbols.append((name, meaning.type))
                return meaning.type
        if not is_already_reported(meanings, self._findings):
            self._findings.report(Code.UNDEFINED_TYPE, name, not_found_message("type", path), help=self._hint(name))
        return None

    def _hint(self, name: nodes.Name) -> str:
        if name.text in FROM_OTHER_LANGUAGES:
            return f"did you mean `{FROM_OTHER_LANGUAGES[name.text]}`?"
        prelude = self._module.universe.prelude
        return did_you_mean(name.text, (one for one in prelude.names if isinstance(prelude.find(one)[0], TypeSymbol)))

    def _value(self, node: nodes.TypeExpression) -> Type:
        type = self._read(node)
        if types.value_type(type) is not NONE:
            return type
        self._findings.report(Code.NONE_VALUE, node, "`none` has no values; it is only a function's result")
        return ERROR

    def _stored(self, node: nodes.TypeExpression, role: str) -> Type:
        type = self._value(node)
        is_view = types.is_view(type) or types.constructor_of(type) is Constructor.ARRAYVIEW
        if not is_view and not isinstance(type, ReferenceType):
            return type
        message = f"{role} cannot be a {'view' if is_view else 'reference'}"
        self._findings.report(Code.BORROW_ESCAPES, node, message, label="it could outlive what it looks at")
        return ERROR

    def _complete(self, node: nodes.TypeExpression, type: Type) -> Type:
        if not type.is_vague or not types.has_bare_part(type):
            return type
        self._findings.report(
            Code.INCOMPLETE_TYPE,
            node,
            f"the type `{type}` is incomplete",
            help="a bare type may stand only in a variable with an initializer, or as a parameter's whole type",
        )
        return ERROR

    def _read(self, node: nodes.TypeExpression) -> Type:
        if not node.complete:
            with self._findings.unreported():
                self._applied(node)
        type = self._applied(node) if node.complete else ERROR
        return types.reference_to(type) if node.is_reference else type

    def _applied(self, node: nodes.TypeExpression) -> Type:
        if isinstance(node.path, nodes.Name) and node.path.text in self._parameters:
            named = self._parameters[node.path.text]
        else:
            symbol = self.symbol(node.path)
            named = type_named_by(symbol) if symbol else ERROR
        if not node.arguments:
            return named

        arguments = tuple([self._stored(argument, "a type argument") for argument in node.arguments])
        if named is ERROR:
            return ERROR
        constructor = types.constructor_of(named)
        if constructor is None or constructor is Constructor.FUNCTION:
            self._findings.report(Code.TYPE_ARGUMENT_COUNT, node, f"`{named}` takes no type arguments")
            return ERROR
        if len(arguments) != 1:
            self._findings.report(
                Code.TYPE_ARGUMENT_COUNT, node, f"`{named}` takes 1 type argument, not {len(arguments)}"
            )
            return ERROR
        is_unknown = isinstance(arguments[0], types.Placeholder) and not isinstance(arguments[0], BareType)
        if constructor is Constructor.RANGE and arguments[0] not in types.NUMERIC_TYPES and not is_unknown:
            label = f"expected a numeric type, found `{arguments[0]}`"
            self._findings.report(Code.TYPE_MISMATCH, node.arguments[0], "a range holds numbers", label=label)
            return ERROR
        return types.parametric(constructor, arguments)
