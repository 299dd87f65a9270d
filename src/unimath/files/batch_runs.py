"""Solves a stream of rows in order."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from ..marking import mark
from ..processing.records import Problem, Solution, as_id, is_blank
from ..solver import WINDOW
from .problem_files import Row
from .result_files import Record

_SLOW_WINDOW = 32

SolveMany = Callable[[list[Problem]], Iterable[Solution]]


def _as_text(value: Any) -> str | None:
    return None if is_blank(value) else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _record(row: Row, solved: Iterator[Solution], check: bool) -> Record:
    if isinstance(row.content, Problem):
        solution = next(solved)
        question, given = row.content.question, row.content.answer
        marked = mark(row.content, solution) if check else None
        solution = solution.with_note(marked.note) if marked and marked.note else solution
    else:
        name = row.columns.get("id")
        solution = Solution(row.content.id if is_blank(name) else as_id(name), error=row.content.error)
        question, given, marked = _as_text(row.columns.get("question")) or "", _as_text(row.columns.get("given")), None
    record = solution.to_record() | {"question": question}
    if check or "given" in row.columns:
        record["given"] = given
    if check:
        record["verdict"] = marked.verdict if marked else None
    return record | {name: value for name, value in row.columns.items() if name not in record}


def solve_rows(
    solve_many: SolveMany, rows: Iterable[Row], check: bool = False, slow: bool = False
) -> Iterator[list[Record]]:
    """Solution records with the user's columns, a window at a time. With `check`, each has a `verdict`.

    Where solving is `slow`, a window is small, so that results come steadily and a killed run loses few.
    """
    remaining = iter(rows)
    while window := list(islice(remaining, min(WINDOW, _SLOW_WINDOW) if slow else WINDOW)):
        solved = iter(solve_many([row.content for row in window if isinstance(row.content, Problem)]))
        yield [_record(row, solved, check) for row in window]
