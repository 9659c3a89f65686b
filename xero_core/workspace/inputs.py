"""The texts that a program is made from. If they are unchanged, its cached machine code can be used."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from xero_core.sema.model.modules import Module, ModulePath
from xero_core.workspace.buffers import Buffers
from xero_core.workspace.layout import Place
from xero_core.workspace.membership import Membership
from xero_core.workspace.project import Project
from xero_core.workspace.watching import FileText, WatchedDisk

Text = tuple[ModulePath, str, str]
"""A module's path, its file and what that holds."""


class Inputs(NamedTuple):
    project: Project | None
    asked: list[ModulePath]
    """The module paths that were looked up, even those not found: a new file may change what a name means."""
    texts: list[Text | None]


def inputs_of(membership: Membership, buffers: Buffers, asked: Sequence[ModulePath] | None) -> Inputs:
    """The program's inputs. A loaded module counts as it was read, whatever has become of its file since."""
    universe, project = membership.universe, membership.project.project if membership.project else None

    def text_at(place: Place | None) -> Text | None:
        if place is None:
            return None
        if module := universe.loaded(place):
            return _text_of(module)
        if not place.has_text:
            return place.path, str(place.file), ""
        file_text = FileText(buffers, place.file)
        return place.path, str(file_text.failure or place.file), file_text.source.text

    texts = [
        text_at(membership.place),
        *[text_at(Place((name,), file)) for name, file in universe.layout.modules.items()],
    ]
    if project:
        texts.append((tuple(found.message for found in project.diagnostics), str(project.file), project.source.text))
        texts += [
            (tuple(one.message for one in found), str(file), "") for file, found in project.package_diagnostics.items()
        ]
    if asked is None:
        answers = universe.answers()
        texts += [_text_of(module) if module else None for module in answers.values()]
        return Inputs(project, list(answers), texts)
    disk = WatchedDisk(buffers)
    return Inputs(project, list(asked), texts + [text_at(universe.layout.find(path, disk)) for path in asked])


def _text_of(module: Module) -> Text:
    return module.path, str(module.source.file), module.source.text
