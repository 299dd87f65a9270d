"""Lets many requests share one way of solving. Those that arrive while it is busy are solved together."""

import asyncio
import logging
import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from ..processing.records import Problem, Solution
from ..processing.solving_path import Attempt

logger = logging.getLogger(__name__)

FAILED = "UniMath failed on this problem. The server's log has the cause."


@dataclass(frozen=True)
class _Request:
    problem: Problem
    explain: bool
    reply: Future[Attempt] = field(default_factory=Future)


class Batcher:
    def __init__(self, attempts: Callable[[Sequence[Problem], bool], list[Attempt]], batch_size: int) -> None:
        self._attempts, self._batch_size = attempts, batch_size
        self._waiting: queue.SimpleQueue[_Request] = queue.SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()

    async def attempts(self, problems: Sequence[Problem], explain: bool) -> list[Attempt]:
        """If the caller is cancelled, problems that still wait are dropped."""
        requests = [_Request(problem, explain) for problem in problems]
        for request in requests:
            self._waiting.put(request)
        return await asyncio.gather(*(asyncio.wrap_future(request.reply) for request in requests))

    def _answer(self, requests: list[_Request]) -> None:
        try:
            attempts = self._attempts([request.problem for request in requests], requests[0].explain)
        except Exception:
            # One problem's fault must not fail the others.
            if len(requests) == 1:
                logger.exception("A problem could not be solved.")
                requests[0].reply.set_result(Attempt(Solution(requests[0].problem.id, error=FAILED)))
            else:
                for request in requests:
                    self._answer([request])
        else:
            for request, attempt in zip(requests, attempts, strict=True):
                request.reply.set_result(attempt)

    def _serve(self) -> None:
        while True:
            requests = [self._waiting.get()]
            while len(requests) < self._batch_size and not self._waiting.empty():
                requests.append(self._waiting.get())
            requests = [request for request in requests if request.reply.set_running_or_notify_cancel()]
            for explain in {request.explain for request in requests}:
                self._answer([request for request in requests if request.explain == explain])
