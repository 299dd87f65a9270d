"""Checks found programs against true ones that were hidden from the search."""

import random
from collections.abc import Sequence
from fractions import Fraction

from ...processing.answer_comparing import same_answer
from ...processing.errors import ProgramError
from ...processing.program_executor import execute
from ...processing.program_syntax import Node, Num, parse, rewrite
from ...processing.quantities import find_quantities, leading_quantity
from ...processing.records import Problem
from ...processing.values import Scalar

_TRIALS = 3


def _agree_once(problem: Problem, found: str, rng: random.Random) -> bool:
    """Every number of the question and of the table gets another value, in both programs alike."""
    given = [
        quantity for quantity in find_quantities(problem.question) if not quantity.in_words and quantity.kind != "time"
    ]
    changed = {Fraction(q.literals[0]): Num(str(int(Fraction(q.literals[0])) + 1 + rng.randint(1, 9))) for q in given}
    table = problem.table
    if table is not None:

        def change_cell(cell: str) -> str:
            quantity = leading_quantity(cell)
            return str(rng.randint(1, 9)) if quantity and quantity.kind != "time" else cell

        body = tuple((row[0], *map(change_cell, row[1:])) for row in table.body)
        table = type(table)(table.rows[: table.has_header] + body, table.has_header)

    def change(node: Node) -> Node:
        return changed.get(Fraction(node.text), node) if isinstance(node, Num) else node

    def run(program: str) -> Scalar:
        try:
            return execute(tuple(rewrite(step, change) for step in parse(program)), table).value
        except ProgramError as error:
            return str(error)

    return same_answer(run(problem.program or ""), run(found), tolerance=1e-9)


def count_agreements(truths: Sequence[Problem], labelled: Sequence[Problem]) -> int:
    """The rows whose found program still gives what the true one does, each time that the numbers change."""
    rng = random.Random(0)
    return sum(
        found.program is not None and all(_agree_once(truth, found.program, rng) for _ in range(_TRIALS))
        for truth, found in zip(truths, labelled, strict=True)
    )
