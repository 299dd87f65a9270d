"""Lets many threads share one solver. Requests that arrive while it is busy are solved together."""

import queue
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from ..processing.records import Problem, Solution
from ..solver import Solver


@dataclass(frozen=True)
class _Request:
    problem: Problem
    explain: bool
    reply: Future[Solution] = field(default_factory=Future)


class Batcher:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.batches = 0
        self._waiting: queue.SimpleQueue[_Request] = queue.SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()

    def solve(self, problems: Sequence[Problem], explain: bool = False) -> list[Solution]:
        """A long list is queued a batch at a time, so that it does not hold up everyone else."""
        solutions: list[Solution] = []
        for start in range(0, len(problems), self.solver.batch_size):
            requests = [_Request(problem, explain) for problem in problems[start : start + self.solver.batch_size]]
            for request in requests:
                self._waiting.put(request)
            solutions += [request.reply.result() for request in requests]
        return solutions

    def _answer(self, requests: list[_Request]) -> None:
        try:
            attempts = self.solver.attempts([request.problem for request in requests], requests[0].explain)
        except Exception as error:
            # One client's fault must not fail the others.
            if len(requests) == 1:
                requests[0].reply.set_exception(error)
            else:
                for request in requests:
                    self._answer([request])
        else:
            for request, attempt in zip(requests, attempts, strict=True):
                request.reply.set_result(attempt.solution)

    def _serve(self) -> None:
        while True:
            requests = [self._waiting.get()]
            while len(requests) < self.solver.batch_size and not self._waiting.empty():
                requests.append(self._waiting.get())
            self.batches += 1
            for explain in {request.explain for request in requests}:
                self._answer([request for request in requests if request.explain == explain])
