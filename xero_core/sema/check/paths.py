"""What a name or path leads to outside local scopes, with the type arguments written on the way."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.model import types
from xero_core.sema.model.types import BaseNominalType, BasePlaceholder, Type
from xero_core.sema.resolve.lookup import BROKEN, Meaning, meanings_of, member_of_type, report_no_member
from xero_core.syntax import nodes

WrittenPath = nodes.Name | nodes.Path | nodes.Specialised


class Resolved:
    __slots__ = ("local_name", "meanings", "name", "owner", "path", "type_arguments")

    def __init__(self, path: nodes.Name | nodes.Path, meanings: tuple[Meaning, ...], owner: Type | None = None) -> None:
        self.path = path
        """The path without type arguments, and so for `stack[=i32=]::new` only the last name."""
        self.meanings = meanings
        self.owner = owner
        """The type before the last name, if that is a type parameter or has arguments."""
        self.name = path if isinstance(path, nodes.Name) else path.segments[-1]
        self.local_name = self.name if owner is None and self.name is path else None
        """The name, if it stands alone and so could be a local."""
        self.type_arguments: tuple[nodes.WrittenType, ...] = ()
        """The type arguments after the last name."""

    def followed_by(self, type_arguments: tuple[nodes.WrittenType, ...]) -> "Resolved":
        self.type_arguments = type_arguments
        return self

    @property
    def unknown(self) -> Type:
        """The type of what it names, if that was not found."""
        return types.unknown_like(self.owner) if isinstance(self.owner, BasePlaceholder) else types.ERROR

    def owner_of(self, checker: Checker, meaning: Meaning) -> Type:
        """The type that has the variant or static method; bare, if its arguments are left to be inferred."""
        return self.owner or checker.types.named_by(meaning.owner, (), self.path)


def resolve(checker: Checker, node: WrittenPath) -> Resolved:
    if isinstance(node, nodes.Specialised):
        if node.member is None:
            return resolve(checker, node.path).followed_by(node.arguments)
        owner = checker.types.named(node.path, node.arguments, node)
        if types.has_bare_part(owner):
            checker.report(Code.INCOMPLETE_TYPE, node, f"the type `{owner}` is incomplete")
            owner = types.ERROR
        return _inside(checker, owner, node.member).followed_by(node.member_arguments)
    is_pair = isinstance(node, nodes.Path) and len(node.segments) == 2
    if is_pair and (parameter := checker.types.parameter_named(nodes.segments(node)[0])):
        return _inside(checker, parameter, nodes.segments(node)[1])
    return Resolved(node, meanings_of(checker.module, node, checker.findings))


def _inside(checker: Checker, owner: Type, name: nodes.Name) -> Resolved:
    meaning = BROKEN
    if isinstance(owner, BaseNominalType):
        meaning = member_of_type(owner.symbol, name, checker.findings)
    elif name.text and not isinstance(owner, BasePlaceholder):
        report_no_member(str(owner), name, checker.findings)
    return Resolved(name, (meaning,), owner=owner)
