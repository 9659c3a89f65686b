"""The texts that a checked program is made from. While they stay equal, so does its machine code."""

from xero_core.sema.model.modules import ModulePath
from xero_core.workspace.membership import Membership

Text = tuple[ModulePath, str, str]
"""A module's path, its file and what that holds."""


def inputs_of(membership: Membership) -> list[Text | None]:
    """None stands for a module path that led nowhere. A module counts as it was read, whatever became of its file."""
    universe = membership.universe
    roots = [*filter(None, [membership.place and universe.loaded(membership.place)]), *universe.listed_modules()]
    modules = [*roots, *universe.answers().values()]
    texts = [(one.path, str(one.source.file), one.source.text) if one else None for one in modules]
    if membership.project:
        project = membership.project.project
        texts.append(((), str(project.file), project.source.text))
    return texts
