"""More training rows from the few that there are: the same question on another row, in other years, or reordered."""

import random
import re
from dataclasses import replace
from pathlib import Path

from ..processing.errors import ProgramError
from ..processing.program_executor import execute
from ..processing.program_syntax import Call, Node, Num, Text, parse, rewrite, unparse, walk
from ..processing.records import Problem
from ..processing.tables import Table
from ..processing.values import format_value
from .financial_programs import row_names
from .table_task import TableTask
from .task import Split

_YEAR = re.compile(r"(?<![\d$.])(?:199|20[0-3])\d(?!\d|\.\d)")
_TRIES_PER_COPY = 3


def _rows_used(program: str) -> list[str]:
    calls = (node for node in walk(*parse(program)) if isinstance(node, Call) and node.name in ("cell", "row"))
    return list(dict.fromkeys(key.text for call in calls if isinstance(key := call.arguments[0], Text)))


def _on_another_row(problem: Problem, table: Table, program: str, rng: random.Random) -> Problem:
    """For a question that spells out a row's label, and whose program copies no amounts."""
    used = _rows_used(program)
    spelled = {row: rf"(?i)(?<!\w){re.escape(row)}(?!\w)" for row in used}
    named = [row for row in used if len(re.findall(spelled[row], problem.question)) == 1]
    copies_amounts = any(isinstance(node, Num) and node.text != "100" for node in walk(*parse(program)))
    others = [
        name
        for name, row in zip(row_names(table), table.body, strict=True)
        if name == row[0] and all(row) and name not in used and name.lower() not in problem.question.lower()
    ]
    # A part may take the place of another part, but not of the whole.
    named = [row for row in named if len(used) == 1 or "total" not in row.lower()]
    if copies_amounts or not named or not others:
        return problem
    old, new = rng.choice(named), rng.choice(others)
    said = re.sub(r"\s*\([^()]*\)|:$", "", new) or new
    said = said if old in problem.question else said.lower()

    def change(node: Node) -> Node:
        return Text(new) if node == Text(old) else node

    changed = unparse(tuple(rewrite(step, change) for step in parse(program)))
    return replace(problem, question=re.sub(spelled[old], lambda _: said, problem.question), program=changed)


def _reordered(problem: Problem, table: Table, rng: random.Random) -> Problem:
    """Rows move only where no total, heading or repeated label gives their order a meaning."""
    body, labels = list(table.body), [row[0] for row in table.body]
    is_free = [all(row) and "total" not in row[0].lower() and labels.count(row[0]) == 1 for row in body]
    for place in range(len(body) - 2):
        if is_free[place] and is_free[place + 1] and rng.random() < 0.5:
            body[place], body[place + 1] = body[place + 1], body[place]
    rows = (table.header, *body)
    if all(_YEAR.search(name) for name in table.header[1:]) and rng.random() < 0.4:
        rows = tuple((row[0], *row[:0:-1]) for row in rows)
    moved = replace(table, rows=rows)
    is_same = execute(problem.program or "", moved).value == execute(problem.program or "", table).value
    return replace(problem, table=moved) if is_same else problem


def _in_other_years(problem: Problem, shift: int) -> Problem:
    def move(text: str) -> str:
        return _YEAR.sub(lambda year: str(int(year[0]) + shift), text)

    table = problem.table
    return replace(
        problem,
        question=move(problem.question),
        table=table and Table(tuple(tuple(map(move, row)) for row in table.rows), True, move(table.title)),
        context=problem.context and move(problem.context),
        program=move(problem.program or ""),
    )


def varied(problem: Problem, rng: random.Random) -> Problem | None:
    """A copy whose answer is its program's result, or None if the program then fails."""
    if problem.table is None or problem.program is None:
        return None
    try:
        copy = _reordered(_on_another_row(problem, problem.table, problem.program, rng), problem.table, rng)
        copy = _in_other_years(copy, rng.randint(-7, 7))
        answer = format_value(execute(copy.program or "", copy.table).value)
    except ProgramError:
        return None
    return replace(copy, answer=answer, labelled_by="copies on other rows and years")


class FinancialTask(TableTask):
    validation_share = 0.15

    def training_rows(self, data_dir: Path | None, count: int | None, seed: int) -> Split:
        """The rows that have a program. A `count` above their number is made up with varied copies."""
        split, rng = self.load("train", data_dir), random.Random(seed)
        for problem in split.problems:
            if problem.program is None:
                split.skip(problem.id, "the answer is a passage's words, or its derivation is unsound")
        rows = [problem for problem in split.problems if problem.program is not None]
        rng.shuffle(rows)
        split.problems = rows[:count]
        for turn in range(_TRIES_PER_COPY * (count or 0) if rows else 0):
            if len(split.problems) == count:
                break
            if copy := varied(rows[turn % len(rows)], rng):
                split.problems.append(replace(copy, id=f"{copy.id}-{turn}"))
        return split
