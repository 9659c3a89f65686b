"""The commands that run and stop tests, as lenses and code actions offer them."""

from lsprotocol import types as lsp

from xero_core.diagnostics.rendering import printable
from xero_core.sema.model.modules import Module
from xero_lsp.ide.written_tests import written_tests
from xero_lsp.server.session.runs.offers import STOP
from xero_lsp.server.session.state import Server

TEST = "xero.test"
COVERAGE = "xero.coverage"
TEST_KIND = "source.test"

_LONGEST_NAME = 60


def lenses_of_tests(server: Server, uri: str, module: Module) -> list[lsp.CodeLens]:
    """Run test and, during its run, Stop, if the client will ask again once that has ended."""
    suites = server.suites.values() if server.client.refreshes_code_lenses else ()
    lenses = []
    for test in written_tests(module.tree):
        commands = [lsp.Command("Run test", command=TEST, arguments=[{"uri": uri, "name": test.name}])]
        if any(suite.includes(module.source.file, test.name) for suite in suites):
            commands.append(lsp.Command("Stop", command=STOP, arguments=[{"uri": uri}]))
        word = server.positions.range(test.span._replace(end=test.span.start + len("test")))
        lenses += [lsp.CodeLens(word, command) for command in commands]
    return lenses


def actions_of_tests(server: Server, uri: str, module: Module, offset: int) -> list[lsp.CodeAction]:
    source, tests = module.source, written_tests(module.tree)
    line = source.line_of(offset)
    offers = [
        (f'Run test "{_shortened(test.name)}"', TEST, {"name": test.name})
        for test in tests
        if source.line_of(test.span.start) <= line <= source.line_of(test.span.end)
    ]
    if tests:
        offers += [("Run this file's tests", TEST, {}), ("Run this file's tests with coverage", COVERAGE, {})]
    if whole := _whole_with_tests(server, module):
        scope = {"scope": "project"}
        offers += [
            (f"Run the {whole}'s tests", TEST, scope),
            (f"Run the {whole}'s tests with coverage", COVERAGE, scope),
        ]
    if any(source.file in suite.files for suite in server.suites.values()):
        offers.append(("Stop tests", STOP, {}))
    return [
        lsp.CodeAction(
            title, kind=TEST_KIND, command=lsp.Command(title, command=name, arguments=[{"uri": uri, **more}])
        )
        for title, name, more in offers
    ]


def _whole_with_tests(server: Server, module: Module) -> str | None:
    """The word for what the module is a part of, if another module of that has tests."""
    is_in_package = len(module.path) > 1
    if not is_in_package and server.workspace.project_of(module.source.file) is None:
        return None
    package = module.path[0] if is_in_package else None
    has_tests = any(
        other.test_units and other is not module and (other.path[0] if len(other.path) > 1 else None) == package
        for other in server.workspace.modules_with(module.source.file)
    )
    return ("package" if is_in_package else "project") if has_tests else None


def _shortened(name: str) -> str:
    return printable(name[:_LONGEST_NAME]) + ("…" if len(name) > _LONGEST_NAME else "")
