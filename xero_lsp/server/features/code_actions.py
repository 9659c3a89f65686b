"""Code actions and code lenses: the fixes, refactorings and commands that the user can pick."""

from lsprotocol import types as lsp

from xero_core.bulk_work import bulk_work
from xero_core.source import Source
from xero_lsp.ide.actions import Action, Kind, actions_at
from xero_lsp.ide.entry_point import entry_point
from xero_lsp.server.handlers import handles, handles_long
from xero_lsp.server.session.file_actions import FILE_ACTIONS, FIX_ALL, file_action, fix_all_edit
from xero_lsp.server.session.insights.actions import NOTES_KIND, copy_actions, notes_action
from xero_lsp.server.session.manifests import listing_actions
from xero_lsp.server.session.postponed_actions import offered_place
from xero_lsp.server.session.runs.offers import RUN_KIND, run_actions, run_commands
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.testing.offers import TEST_KIND, actions_of_tests, lenses_of_tests
from xero_lsp.server.session.workspace_edits import workspace_edit


@handles(lsp.TEXT_DOCUMENT_CODE_LENS)
def code_lens(server: Server, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    uri = params.text_document.uri
    module = server.module(uri)
    if module is None:
        return []
    span = entry_point(module)
    commands = run_commands(server, uri, module, with_stop=server.client.refreshes_code_lenses)
    runs = [lsp.CodeLens(server.positions.range(span), command) for command in commands] if span else []
    return runs + lenses_of_tests(server, uri, module)


@handles(
    lsp.TEXT_DOCUMENT_CODE_ACTION,
    lsp.CodeActionOptions(
        code_action_kinds=[*[kind.value for kind in Kind], *FILE_ACTIONS, RUN_KIND, TEST_KIND, NOTES_KIND],
        resolve_provider=True,
    ),
)
async def code_actions(server: Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    from xero_lsp.server.session.program_actions import program_actions

    module = server.module(params.text_document.uri)
    if module is None:
        return []
    source, start, end = server.positions.span(module.source, params.range)
    only = params.context.only
    kinds = [kind for kind in Kind if not only or any(_is_within(kind, wanted) for wanted in only)]
    is_automatic = params.context.trigger_kind is lsp.CodeActionTriggerKind.Automatic
    portable = server.wants_portable(module)
    with bulk_work():
        actions = actions_at(module, start, end, kinds, is_automatic=is_automatic, portable=portable)
        listings = listing_actions(server, module, start, end) if Kind.FIX in kinds else []
    # A diagnostic has one preferred fix, and a file that exists is a better one than a guess at a spelling.
    listed = [diagnostic.range for action in listings for diagnostic in action.diagnostics or ()]
    best = {
        action.diagnostic: action
        for action in reversed(actions)
        if action.diagnostic and server.positions.range(action.diagnostic.span) not in listed
    }
    offered = listings + [_to_lsp(server, source, action, action in best.values()) for action in actions]
    with bulk_work():
        uri = params.text_document.uri
        offered += program_actions(server, uri, module, start, end, kinds, is_automatic)
        runs = run_actions(server, uri, module) if _wants_run(server, params.context, RUN_KIND) else []
        runs += actions_of_tests(server, uri, module, start) if _wants_run(server, params.context, TEST_KIND) else []
    is_invoked = params.context.trigger_kind is lsp.CodeActionTriggerKind.Invoked
    asked = [
        kind
        for kind in (*FILE_ACTIONS, NOTES_KIND)
        if (any(_is_within(kind, wanted) for wanted in only) if only else is_invoked)
    ]
    notes = [notes_action(uri)] if NOTES_KIND in asked else []
    is_for_menu = is_invoked and FIX_ALL not in (only or ())
    with bulk_work():
        on_file = [file_action(server, uri, module, kind, is_for_menu) for kind in asked if kind in FILE_ACTIONS]
    if Kind.REWRITE in kinds:
        offered += await copy_actions(server, module, start, end, is_automatic)
    offered += filter(None, on_file)
    # Run is last, so that a hasty Enter in the menu runs nothing, unless the menu is the only way to run.
    return offered + (notes + runs if server.client.shows_lenses else runs + notes)


@handles_long(lsp.CODE_ACTION_RESOLVE)
def resolve_action(server: Server, action: lsp.CodeAction) -> lsp.CodeAction:
    """The action with its edits. If it is refused it has none, and the user is told why."""
    from xero_lsp.ide.shared.edit.refusals import Refusal
    from xero_lsp.server.session.program_actions import program_edit

    if action.data is None:
        return action
    module, start, end = offered_place(server, action)
    try:
        if action.kind == FIX_ALL:
            action.edit = fix_all_edit(server, module)
        else:
            action.edit = program_edit(server, module, start, end, action.title)
    except Refusal as refusal:
        server.show_message(lsp.MessageType.Warning, f"Nothing was changed: {refusal}")
    return action


def _wants_run(server: Server, context: lsp.CodeActionContext, kind: str) -> bool:
    """Whether to offer actions that run code. Never unasked: on saving, an editor applies every `source` action."""
    if context.trigger_kind is lsp.CodeActionTriggerKind.Automatic:
        return False
    if context.only:
        return any(_is_within(kind, wanted) for wanted in context.only)
    return context.trigger_kind is lsp.CodeActionTriggerKind.Invoked or not server.client.shows_lenses


def _is_within(kind: str, wanted: str) -> bool:
    """Whether `wanted` includes `kind`: `refactor` includes `refactor.extract`, and the empty kind everything."""
    return not wanted or kind == wanted or kind.startswith(wanted + ".")


def _to_lsp(server: Server, source: Source, action: Action, is_best: bool) -> lsp.CodeAction:
    return lsp.CodeAction(
        title=action.title,
        kind=action.kind.value,
        diagnostics=[server.diagnostics.to_lsp(action.diagnostic)] if action.diagnostic else None,
        is_preferred=True if is_best and server.client.marks_preferred_actions else None,
        edit=workspace_edit(server, {action.module.source if action.module else source: action.edits}),
        command=_rename_command(server, source, action),
    )


def _rename_command(server: Server, source: Source, action: Action) -> lsp.Command | None:
    """The command that has the client start renaming the new name, once it has made the action's edits."""
    place = action.place_of_new_name(source) if server.client.starts_renames else None
    return (
        None if place is None else lsp.Command("Rename", command="xero.startRename", arguments=[server.location(place)])
    )
