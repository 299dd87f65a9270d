"""Copies of real word problems with other numbers."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from ...processing.errors import ProgramError
from ...processing.program_evaluation import Evaluation
from ...processing.program_syntax import Node, Num, Program, parse, rewrite, unparse, walk
from ...processing.quantities import find_quantities
from ...processing.records import Problem
from ...processing.values import Number, Value, decimal_places, format_value

# A program may hold one of these as a constant, and the question hold it by coincidence.
_LIKELY_CONSTANTS = {0, 1, 2, 3, 4, 7, 10, 12, 24, 60, 100, 1000}
_TRIES = 30


def _character(value: Value) -> tuple[bool, bool, bool]:
    """What a sensible story needs of a result: its sign, and whether it is whole or a short decimal."""
    exact = isinstance(value, Fraction) and decimal_places(value)
    return isinstance(value, Number) and value > 0, exact is not False and exact == 0, exact in (0, 1, 2)


def _results(program: Program) -> list[Value]:
    execution = Evaluation()
    results: list[Value] = []
    for step in program:
        results += map(execution.value, walk(step))
        execution.results.append(results[-1])
    return results


def _with_numbers(program: Program, numbers: dict[str, str]) -> Program:
    def change(node: Node) -> Node:
        return Num(numbers.get(node.text, node.text)) if isinstance(node, Num) else node

    return tuple(rewrite(step, change) for step in program)


def substitute_numbers(problem: Problem, rng: random.Random) -> Problem | None:
    """None unless the program is known to be true and new numbers leave every step as sensible as it was."""
    if problem.kind != "word" or problem.program is None or problem.labelled_by or problem.choices or problem.context:
        return None
    quantities = find_quantities(problem.question)
    mentions = Counter(literal for found in quantities for literal in set(found.literals))
    free = [
        found
        for found in quantities
        if found.kind in ("number", "money") and found.source.isdecimal() and found.source in found.text
        if mentions[found.source] == 1 and int(found.source) not in _LIKELY_CONSTANTS and not found.text[-1].isalpha()
    ]
    for _ in range(_TRIES if free else 0):
        numbers = {
            found.source: str(rng.randint(max(2, int(found.source) // 2), int(found.source) * 2)) for found in free
        }
        try:
            program = parse(problem.program)
            changed = _with_numbers(program, numbers)
            before, after = _results(program), _results(changed)
        except ProgramError:
            continue
        if list(map(_character, before)) == list(map(_character, after)) and before[-1] != after[-1]:
            question = problem.question
            for found in reversed(free):
                question = (
                    question[: found.start]
                    + found.text.replace(found.source, numbers[found.source])
                    + question[found.end :]
                )
            return replace(
                problem, question=question, program=unparse(changed), answer=format_value(after[-1]), explanation=None
            )
    return None
