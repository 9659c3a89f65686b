"""The quick fix for a module or package that exists, and that the project does not list."""

from xero_core.diagnostics.record import Diagnostic, facts_of
from xero_core.sema.model.modules import Module
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.syntax.walk import syntax_covering
from xero_core.workspace.project import Project
from xero_core.workspace.settings import Settings
from xero_core.workspace.toml_places import TomlPlaces, quoted, tokens_of
from xero_core.workspace.unlisted import Unlisted
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import indentation_at, starts_line


def listing_fix(module: Module, diagnostic: Diagnostic) -> tuple[str, dict[Source, list[Edit]]] | None:
    """Its title, and its edits of the project file and of the module."""
    unlisted = next(iter(facts_of(diagnostic.facts, Unlisted)), None)
    if unlisted is None:
        return None
    listing = _listing(unlisted.project, unlisted.list_key, unlisted.entry) if unlisted.entry else []
    shortening = _shortening(module, diagnostic, unlisted.folder_count) if unlisted.folder_count else []
    if listing is None or shortening is None:
        return None
    title = (
        f"Add `{unlisted.entry}` to the project's `{unlisted.list_key}`"
        if listing
        else "Remove the folder from the path"
    )
    return title, {unlisted.project.source: listing, module.source: shortening}


def _shortening(module: Module, diagnostic: Diagnostic, folder_count: int) -> list[Edit] | None:
    _, start, end = diagnostic.span
    unit = module.unit_at(start)
    match syntax_covering(unit.item.value, start - unit.start, end - unit.start):
        case [*_, nodes.Path(segments=segments), _] if folder_count < len(segments):
            return [Edit(start, unit.start + segments[folder_count].start, "")]
    return None


def _listing(project: Project, key: str, entry: str) -> list[Edit] | None:
    """None while the file is not TOML, or the key holds no list."""
    source, settings = project.source, Settings(project.source)
    if settings.is_toml and settings.is_list(key):
        return _appending(source, settings.places, key, quoted(entry))
    if not settings.is_toml or settings.places.has_key((key,)):
        return None
    # Without the key, the files beside the project file are its modules, and they have to stay so.
    present = [file.name for file in project.modules.values()] if key == "modules" else []
    line = f"{key} = [{', '.join(map(quoted, [*present, entry]))}]{source.newline}"
    first = next((one for one in tokens_of(source) if one.text.strip() and not one.text.startswith("#")), None)
    if first is not None:
        offset = first.start - len(indentation_at(source, first.start))
        return [Edit(offset, offset, line)]
    offset = len(source.text)
    return [Edit(offset, offset, line if starts_line(source, offset) else source.newline + line)]


def _appending(source: Source, places: TomlPlaces, key: str, element: str) -> list[Edit] | None:
    opening = places.value((key,))
    tokens = [one for one in tokens_of(source) if one.start >= opening.start]
    inside = tokens[: [one.text for one in tokens].index("]")]
    last = next(one for one in reversed(inside) if one.text[0] in "[\"'")
    if last.text == "[":
        return [Edit(last.end, last.end, element)] if last.start == opening.start else None
    after = [one for one in inside if one.start >= last.end]
    line_end = next((one.start for one in after if not one.text.strip()), None)
    if line_end is None or not starts_line(source, last.start):
        return [Edit(last.end, last.end, f", {element}")]
    # One to a line: the new one goes below any comment on the last.
    line = source.newline + indentation_at(source, last.start) + element
    if any(one.text == "," and one.start < line_end for one in after):
        return [Edit(line_end, line_end, line + ",")]
    return [Edit(last.end, last.end, ","), Edit(line_end, line_end, line)]
