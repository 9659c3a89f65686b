"""The rules of JSON-RPC and of LSP's life cycle, applied before pygls, which leaves a faulty request unanswered."""

import logging
import sys
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any

from lsprotocol import types as lsp
from pygls import exceptions as errors
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, JsonRPCResponseMessage

from xero_core.bulk_work import bulk_work
from xero_core.version import VERSION
from xero_lsp.server.rpc.decoding import decode, make_converter
from xero_lsp.server.rpc.long_requests import LongRequests
from xero_lsp.server.rpc.transport import BrokenMessage, Inbox, Outbox

CommandFunction = Callable[[dict[str, Any] | None], Awaitable[object]]

REFUSED = object()
"""The result of a request that the client answered with an error."""

_JSON_RPC = "2.0"
# The built-in handlers that stay. The others keep pygls's own documents, which mishandle line ends and columns.
_LEFT_TO_PYGLS = {lsp.INITIALIZE, lsp.INITIALIZED, lsp.SHUTDOWN, lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS}

_logger = logging.getLogger(__name__)


class RequestFailed(errors.JsonRpcException):
    """Raised by a handler to refuse a valid request. The message is for the user."""

    CODE = lsp.LSPErrorCodes.RequestFailed.value


class InvalidParams(errors.JsonRpcInvalidParams):
    """Raised by a handler whose arguments are wrong. The message says how."""


class ContentModified(errors.JsonRpcContentModified):
    """Raised by a handler whose answer would be about an outdated text."""


class Stage(Enum):
    STARTING = auto()
    SERVING = auto()
    SHUT_DOWN = auto()


class Connection(LanguageServer):
    """Calls handlers for what the client sends, and has pygls's methods for sending to it."""

    def __init__(self, inbox: Inbox, outbox: Outbox) -> None:
        self.converter = make_converter()
        super().__init__("xero-lsp", VERSION, converter_factory=lambda: self.converter)
        self.stage = Stage.STARTING
        self.has_exited = False
        self.long_requests = LongRequests(inbox, self.converter)
        self._inbox = inbox
        self._outbox = outbox
        self.protocol.set_writer(outbox)
        # `protocol.fm` and the logger's name are internal to pygls, so pyproject.toml pins its minor version. They
        # can go once pygls has public ways to drop a built-in handler and to refuse a request without logging it.
        built_in = self.protocol.fm.builtin_features
        for method in built_in.keys() - _LEFT_TO_PYGLS:
            del built_in[method]
        built_in[lsp.WORKSPACE_EXECUTE_COMMAND] = self._execute_command
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)

    def receive(self, message: object) -> None:
        match message:
            case BrokenMessage(reason):
                self._refuse(None, errors.JsonRpcParseError(f"the message is not JSON: {reason}"))
            case {"jsonrpc": "2.0", "method": str(method), "id": int() | str() as request_id, **rest}:
                self._receive_request(request_id, method, rest.get("params"))
            case {"jsonrpc": "2.0", "method": str(method), **rest} if "id" not in rest:
                self._receive_notification(method, rest.get("params"))
            case {"id": int() | str() | None as request_id, **rest} if rest.keys() & {"result", "error"}:
                self._receive_response(request_id, rest.get("result"), rest.get("error"))
            case {"id": int() | str() as request_id}:
                self._refuse(request_id, errors.JsonRpcInvalidRequest("the message is not a JSON-RPC 2.0 request"))
            case _:
                self._refuse(None, errors.JsonRpcInvalidRequest("the message is not a JSON-RPC 2.0 request"))

    def notify(self, method: str, params: object = None) -> None:
        """Send a notification of our own."""
        self.protocol.notify(method, params)

    def notify_with_json(self, method: str, params: str) -> None:
        """Send a notification whose parameters are JSON already."""
        self._outbox.send_json(f'{{"jsonrpc": "{_JSON_RPC}", "method": "{method}", "params": {params}}}')

    def report_server_error(self, error: Exception, source: object) -> None:
        # pygls has already logged and answered a request's error.
        if source is errors.FeatureRequestError:
            return
        if isinstance(refusal := sys.exception(), errors.JsonRpcInvalidParams):
            _logger.error("ignoring a notification: %s", refusal.message)
        else:
            _logger.error("%s", error, exc_info=True)

    def _receive_request(self, request_id: int | str, method: str, params: object) -> None:
        try:
            self._admit(method)
            if self._inbox.holds_cancellation_of(request_id):
                raise errors.JsonRpcRequestCancelled
            if method in self.long_requests.handlers:
                self._receive_long_request(request_id, method, params)
                return
            request = JsonRPCRequestMessage(request_id, method, _JSON_RPC, self._decoded(method, params))
        except errors.JsonRpcException as error:
            self._refuse(request_id, error)
            return
        with bulk_work():
            self.protocol.handle_message(request)
        self.stage = Stage.SHUT_DOWN if method == lsp.SHUTDOWN else Stage.SERVING

    def _receive_long_request(self, request_id: int | str, method: str, params: object) -> None:
        """Answer a long request without pygls, which can neither stop a running handler nor postpone a request."""
        try:
            response = self.long_requests.response(request_id, method, self._decoded(method, params))
        except errors.JsonRpcException:
            raise
        except Exception as error:
            _logger.exception("cannot answer %s", method)
            raise errors.JsonRpcInternalError(f"xero-lsp failed to answer {method}; see its log") from error
        if response is None:
            self._inbox.postpone({"jsonrpc": _JSON_RPC, "id": request_id, "method": method, "params": params})
        else:
            self._outbox.send_json(response)

    def _receive_notification(self, method: str, params: object) -> None:
        if method == lsp.EXIT:
            self.has_exited = True
            return
        if self.stage is not Stage.SERVING or _is_request(method):
            return
        if method != lsp.CANCEL_REQUEST and not self._has_handler(method):
            return
        try:
            notification = JsonRPCNotification(method, _JSON_RPC, self._decoded(method, params))
        except errors.JsonRpcException as error:
            _logger.error("ignoring %s: %s", method, error.message)
            return
        with bulk_work():
            self.protocol.handle_message(notification)

    def _receive_response(self, request_id: int | str | None, result: object, error: object) -> None:
        """Pass the client's answer to the code that sent the request, as plain JSON or as `REFUSED`."""
        if error is not None:
            _logger.warning("the client refused a request: %s", error)
            result = REFUSED
        if request_id is not None and self.stage is Stage.SERVING:
            self.protocol.handle_message(JsonRPCResponseMessage(request_id, _JSON_RPC, result))

    def _admit(self, method: str) -> None:
        if self.stage is Stage.SHUT_DOWN:
            raise errors.JsonRpcInvalidRequest("the server has been shut down")
        if self.stage is Stage.STARTING and method != lsp.INITIALIZE:
            raise errors.JsonRpcServerNotInitialized("the first request must be `initialize`")
        if self.stage is Stage.SERVING and method == lsp.INITIALIZE:
            raise errors.JsonRpcInvalidRequest("the server is already initialized")
        if not self._has_handler(method) or (method in lsp.METHOD_TO_TYPES and not _is_request(method)):
            raise errors.JsonRpcMethodNotFound(f"unknown request `{method}`")

    def _has_handler(self, method: str) -> bool:
        return method in self.protocol.fm.features or method in self.protocol.fm.builtin_features

    def _decoded(self, method: str, params: object) -> object:
        """The parameters as lsprotocol's classes. Those of a method of our own stay plain JSON."""
        kind: Any = lsp.METHOD_TO_TYPES[method][2] if method in lsp.METHOD_TO_TYPES else None
        return params if kind is None else decode(self.converter, params or {}, kind)

    def _refuse(self, request_id: int | str | None, error: errors.JsonRpcException) -> None:
        # pygls has no public way to answer a message that it has not dispatched.
        self._outbox.send(
            {"jsonrpc": _JSON_RPC, "id": request_id, "error": {"code": error.code, "message": error.message}}
        )

    async def _execute_command(self, params: lsp.ExecuteCommandParams) -> object:
        """Run a command. pygls's own handler coerces the arguments, and does not pass a cancellation on."""
        command: CommandFunction | None = self.protocol.fm.commands.get(params.command)
        if command is None:
            raise errors.JsonRpcInvalidParams(f"unknown command `{params.command}`")
        match params.arguments:
            case [dict() as argument]:
                return await command(argument)
            case None | []:
                return await command(None)
        raise errors.JsonRpcInvalidParams(f"`{params.command}` takes one object as its argument")


def _is_request(method: str) -> bool:
    """Whether LSP defines the method as a request, and not as a notification."""
    return method in lsp.METHOD_TO_TYPES and lsp.METHOD_TO_TYPES[method][1] is not None


def _is_unexpected(record: logging.LogRecord) -> bool:
    """Keeps deliberate refusals, and cancellations that came too late, out of the log."""
    error = record.exc_info[1] if record.exc_info else None
    return record.levelno >= logging.ERROR and not isinstance(error, errors.JsonRpcException)
