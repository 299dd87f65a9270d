"""Brings a problem's facts and its picture together."""

import re
from typing import Any

from .answer_figures import figure_answers
from .diagrams import Diagram
from .figure_construction import construct
from .figure_syntax import parse_facts, unparse_facts
from .figure_units import in_one_unit
from .input_diagrams import read_diagram
from .records import Problem, Solution
from .values import Number


def diagram_for(problem: Problem) -> Diagram | None:
    """Raises `InputError` if the picture holds no figure."""
    names = sorted(set(re.findall(r"[A-Z]'?(?![a-z])", problem.question)))
    names += re.findall(r"(?<![A-Za-z'’])[a-z](?![a-z])", problem.question)
    names += re.findall(r"(?:∠|\bangle) ?(\d\d?)\b", problem.question)
    return None if problem.image is None else in_one_unit(read_diagram(problem.image, names), problem.question)


def solve_facts(facts: str, image: Any = None) -> Solution:
    """Constructs a figure from facts, and from the picture if there is one. It needs no model.

    Raises `ProgramError` if the facts cannot be read, and `InputError` if the picture cannot.

    >>> solve_facts("square ABCD; AB = 5; find AC").answer
    '5√2'
    """
    parsed, problem = parse_facts(facts), Problem(facts, image=image)
    diagram = diagram_for(problem)
    outcome = construct(parsed, diagram)
    answers = figure_answers(outcome, parsed, problem, diagram)
    if not answers:
        return Solution(program=unparse_facts(parsed), error=outcome.fault)
    best = answers[0]
    return Solution(
        answer=best.answer.text,
        value=best.construction.value if not isinstance(best.answer.value, Number) else float(best.answer.value),
        program=unparse_facts(parsed),
        steps=best.steps,
        confidence=round(best.chance, 4),
        unsure=best.chance < 0.5,
        notes=best.notes,
    )
