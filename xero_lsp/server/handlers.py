"""The decorators that declare handlers. Each file in `features/` is found and registered automatically.

@handles(lsp.TEXT_DOCUMENT_HOVER)
def hover(server: Server, params: lsp.HoverParams) -> lsp.Hover | None: ...
"""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple

from xero_lsp.server import features
from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.rpc.connection import InvalidParams
from xero_lsp.server.session.state import Server


class Handler(NamedTuple):
    register: Callable[[Server], object]


def handles(method: str, options: object = None) -> Callable[[Callable[[Server, Any], object]], Handler]:
    """Handle a request or notification. A plain function runs under `bulk_work`; a coroutine must ask for it."""

    def decorate(function: Callable[[Server, Any], object]) -> Handler:
        return Handler(lambda server: server.connection.feature(method, options)(partial(function, server)))

    return decorate


def handles_long(method: str, options: object = None) -> Callable[[Callable[[Server, Any], object]], Handler]:
    """Handle a request that may take long. The function may be stopped at any `checkpoint`, and be called again later,
    so it should change and send nothing before its last checkpoint. See `rpc/long_requests.py`."""

    def decorate(function: Callable[[Server, Any], object]) -> Handler:
        def register(server: Server) -> None:
            handles(method, options)(function).register(server)
            server.connection.long_requests.handlers[method] = partial(function, server)

        return Handler(register)

    return decorate


def command(name: str) -> Callable[[Callable[[Server, Arguments], Awaitable[object]]], Handler]:
    """Handle a command, which takes one object or none. `$/cancelRequest` cancels the coroutine."""

    def decorate(function: Callable[[Server, Arguments], Awaitable[object]]) -> Handler:
        def execute(server: Server, values: object) -> Awaitable[object]:
            if values is None and server.documents.latest_uri is None:
                raise InvalidParams(f"`{name}` has no argument, and no document is open")
            return function(server, Arguments(name, {"uri": server.documents.latest_uri} if values is None else values))

        return Handler(lambda server: server.connection.command(name)(lambda values: execute(server, values)))

    return decorate


def all_handlers() -> Iterator[Handler]:
    for found in iter_modules(features.__path__, f"{features.__name__}."):
        yield from (value for value in vars(import_module(found.name)).values() if isinstance(value, Handler))
