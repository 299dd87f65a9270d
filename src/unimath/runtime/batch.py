"""Solves a stream of rows in order, and keeps a journal so that a killed run can resume."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..files.json_lines import append_lines, mend_last_line, read_records, write_lines
from ..files.problem_files import BadRow
from ..files.result_files import Record, write_results
from ..processing.errors import InputError
from ..processing.records import Problem, Solution
from .checking import verdict
from .solver import WINDOW

SolveMany = Callable[[list[Problem]], Iterable[Solution]]


def _record(row: Problem | BadRow, solution: Solution, check: bool) -> Record:
    problem = row if isinstance(row, Problem) else Problem("")
    record = solution.to_record() | {"question": problem.question}
    return record | {"given": problem.answer, "verdict": verdict(problem, solution)} if check else record


def solve_rows(solve_many: SolveMany, rows: Iterable[Problem | BadRow], check: bool = False) -> Iterator[list[Record]]:
    """Solution records, a window at a time. With `check`, each has the `given` answer and a `verdict`."""
    remaining = iter(rows)
    while window := list(islice(remaining, WINDOW)):
        solved = iter(solve_many([row for row in window if isinstance(row, Problem)]))
        yield [
            _record(row, next(solved) if isinstance(row, Problem) else Solution(row.id, error=row.error), check)
            for row in window
        ]


class Journal:
    """The records so far, in `OUTPUT.partial`. The output itself appears only when it is whole."""

    def __init__(self, output: Path, source: Path, settings: dict[str, Any], restart: bool) -> None:
        self.output, self.path = output, output.with_name(f"{output.name}.partial")
        with source.open("rb") as file:
            heading = {"input_sha256": hashlib.file_digest(file, "sha256").hexdigest(), **settings}
        if self.path.exists():
            mend_last_line(self.path)
            if next(read_records(self.path), None) == heading:
                return
            if not restart:
                raise InputError(
                    f"{self.path} is from a run with other input or settings. Remove it, or pass --overwrite."
                )
        write_lines(self.path, [heading])

    def records(self) -> Iterator[Record]:
        return islice(read_records(self.path), 1, None)

    def add(self, records: list[Record]) -> None:
        append_lines(self.path, records)

    def finish(self) -> None:
        write_results(self.output, self.records())
        self.path.unlink()
