"""Starting a server takes most of a second, so tests that need no special one share one."""

import pytest

from tests.support.lsp_client import LspClient

CAPABLE = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": True, "tagSupport": {"valueSet": [1, 2]}},
    }
}


@pytest.fixture(scope="session")
def servers():
    """Gives the one server that has the given capabilities."""
    started = {}

    def server_with(capabilities):
        key = repr(capabilities)
        if key not in started or started[key].process.poll() is not None:
            started[key] = LspClient()
            started[key].initialize(capabilities)
        return started[key]

    yield server_with
    for client in started.values():
        client.__exit__()


@pytest.fixture
def connect(servers):
    """Like `servers`, and afterwards closes what the test opened, and fails if the server logged an exception."""
    logged_before = {}

    def client_with(capabilities):
        client = servers(capabilities)
        logged_before.setdefault(client, len(client.log))
        return client

    yield client_with
    for client, length in logged_before.items():
        for uri in list(client.versions):
            client.close(uri)
        client.settle()
        assert "Traceback" not in client.log[length:]


@pytest.fixture
def client(connect):
    """Takes Markdown, related information and tags."""
    return connect(CAPABLE)


@pytest.fixture
def plain_client(connect):
    """Declares no capabilities."""
    return connect({})


@pytest.fixture
def fresh():
    """A server of the test's own, not yet initialized."""
    with LspClient() as client:
        yield client
