"""One solver for all visitors. Quick answers have a queue of their own, so that none waits for the reasoner."""

from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from fastapi.concurrency import run_in_threadpool

from ..files.batch_runs import solve_rows
from ..files.problem_files import Row
from ..files.result_files import Record
from ..processing.records import Problem, Solution
from ..processing.solving_path import Attempt
from ..reasoner.cascade import MODEL_SUFFICES, is_for_reasoner
from ..solver import Solver
from .batcher import Batcher

# A long job queues only this many rows at a time, so that others get their turn.
QUICK_TURN, REASONER_TURN = 8, 4


@dataclass(frozen=True)
class Result:
    """The result of the row at `place`. One that is `pending` comes again, once the reasoner has seen it."""

    place: int
    solution: Solution | None
    record: Record
    pending: bool


def _may_change(attempt: Attempt) -> bool:
    """Whether the reasoner might be asked. The solver has the last word."""
    if parts := attempt.solution.parts:
        return any(part.solved_by != ["parser"] and part.confidence <= MODEL_SUFFICES for part in parts)
    return is_for_reasoner(attempt) and attempt.solution.confidence <= MODEL_SUFFICES


def _turns(places: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    return (places[start : start + size] for start in range(0, len(places), size))


class SharedSolver:
    def __init__(self, solver: Solver) -> None:
        self._has_reasoner = solver.reasoner is not None
        self._quick = Batcher(partial(solver.attempts, quick=True), solver.batch_size)
        self._reasoned = Batcher(solver.attempts, solver.batch_size)

    async def _turn(
        self, batcher: Batcher, rows: Sequence[Row], places: Sequence[int], explain: bool, check: bool
    ) -> list[Result]:
        problems = {place: problem for place in places if isinstance(problem := rows[place].content, Problem)}
        attempts = dict(zip(problems, await batcher.attempts(list(problems.values()), explain), strict=True))
        solutions = {place: attempt.solution for place, attempt in attempts.items()}
        is_first = self._has_reasoner and batcher is self._quick
        pending = {place for place, attempt in attempts.items() if is_first and _may_change(attempt)}
        marked = solve_rows(lambda _: solutions.values(), (rows[place] for place in places), check)
        (records,) = await run_in_threadpool(list, marked)
        return [
            Result(place, solutions.get(place), record, place in pending)
            for place, record in zip(places, records, strict=True)
        ]

    async def results(self, rows: Sequence[Row], explain: bool = False) -> AsyncIterator[list[Result]]:
        """Every row's quick result, a few at a time, and then the reasoner's. Given answers are marked."""
        check = any(isinstance(row.content, Problem) and row.content.answer is not None for row in rows)
        pending: list[int] = []
        for places in _turns(range(len(rows)), QUICK_TURN):
            results = await self._turn(self._quick, rows, places, explain, check)
            pending += [result.place for result in results if result.pending]
            yield results
        for places in _turns(pending, REASONER_TURN):
            yield await self._turn(self._reasoned, rows, places, explain, check)

    async def records(self, rows: Sequence[Row], explain: bool = False) -> list[Record]:
        last = {result.place: result.record async for results in self.results(rows, explain) for result in results}
        return list(last.values())
