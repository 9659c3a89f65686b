"""Runs tests for the editor. It is in the compiler's process, so that a flood of output never slows the server."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress

from xero_core.backend.testing.verdicts import Report
from xero_core.backend.worker.protocol import Advance, Cancel, Refusal, SuiteNews, SuiteRequest, receive
from xero_core.backend.worker.requests import refusal
from xero_core.backend.worker.runs import Runs
from xero_core.backend.worker.suite_client import SpareRunner
from xero_core.backend.worker.suite_pool import NotLoaded, SuitePool
from xero_core.interruption import Interrupted


class SuiteService:
    def __init__(self, runs: Runs, tell_server: Callable[[Advance | SuiteNews], None]) -> None:
        self._runs = runs
        self._tell_server = tell_server
        self._spare = SpareRunner()
        self._wanted: set[int] = set()

    def serve(self) -> None:
        while (request := receive()) is not None:
            if isinstance(request, SuiteRequest):
                self._wanted.add(request.number)
                threading.Thread(target=self._answer, args=(request,), daemon=True).start()
            elif isinstance(request, Cancel):
                self._wanted.discard(request.number)
            else:
                self._warm_up()

    def _answer(self, request: SuiteRequest) -> None:
        with suppress(Interrupted):
            outcome: Report | Refusal
            try:
                outcome = self._run(request)
            except NotLoaded as error:
                outcome = Refusal(str(error))
            except Exception as error:
                outcome = refusal(error)
            self._tell_server(SuiteNews(request.number, outcome))
        self._warm_up()

    def _run(self, request: SuiteRequest) -> Report:
        number, tell = request.number, self._tell_server

        def is_cancelled() -> bool:
            return number not in self._wanted

        suites = self._runs.compile_suites(
            request, is_cancelled, lambda done, total: tell(Advance(number, 100 * done // total))
        )
        tell(Advance(number, None))
        pool = SuitePool(suites, request.timeout_seconds, lambda news: tell(SuiteNews(number, news)), self._spare.take)
        return pool.run(is_cancelled)

    def _warm_up(self) -> None:
        # If no process can start, the next request says so.
        with suppress(OSError):
            self._spare.start()
