"""What the reasoner reads. An untuned one has worked examples before the problem, which a language model wrote."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..processing.decoding_grammar import UNKNOWNS
from ..processing.input_prompts import with_plain_numbers
from ..processing.program_syntax import Name, parse, walk
from ..processing.program_view import table_view
from ..processing.records import Problem
from ..processing.solving_writers import Draft

TUNED_PROMPT = "Solve."


class Brief(NamedTuple):
    """A problem, and the name of the examples that an untuned reasoner reads before it."""

    problem: Problem
    prompt: str


def _has_unknowns(program: str) -> bool:
    return any(isinstance(node, Name) and node.name in UNKNOWNS for node in walk(*parse(program)))


def brief_for(draft: Draft) -> Brief:
    """The model often gets an equation wrong, but seldom whether a problem calls for one."""
    if draft.problem.table is not None:
        return Brief(draft.problem, "table")
    programs = [(one.program, one.probability) for one in draft.candidates if one.program and one.answer]
    lead = sum(probability if _has_unknowns(program) else -probability for program, probability in programs)
    return Brief(draft.problem, "algebra" if lead > 0 else "word")


@cache
def examples(name: str) -> str:
    return (Path(__file__).with_name("examples") / f"{name}.txt").read_text(encoding="utf-8").rstrip()


def problem_text(problem: Problem) -> str:
    question = " ".join(filter(None, (problem.context, with_plain_numbers(problem).question)))
    labels = [choice for choice in problem.choices if not re.search(r"\d", choice)]
    question = " ".join(f"{question} {'Choices: ' * bool(labels)}{', '.join(labels)}".split())
    table = f"Table:\n{table_view(problem).text}\n\n" if problem.table else ""
    text = f"\n\n{table}Problem: {question}\n"
    return re.sub(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?!\d)", lambda match: match[0].replace(",", ""), text)
