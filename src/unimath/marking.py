"""Compares a given answer with the model's."""

import re
from typing import Literal

from .processing.answer_comparing import gives_answer
from .processing.input_parts import split_inline_choices
from .processing.records import Problem, Solution
from .tokenization.text_cleaning import clean_text

Verdict = Literal["agrees", "disagrees", "unsure"]


def given_answer(problem: Problem) -> str:
    """A letter stands for its choice."""
    given, choices = clean_text(problem.answer or ""), split_inline_choices(problem.map_text(clean_text)).choices
    letter = re.fullmatch(r"\(?([A-Za-z])[.)]?", given)
    place = ord(letter[1].lower()) - ord("a") if letter and given not in choices else len(choices)
    return choices[place] if place < len(choices) else given


def verdict(problem: Problem, solution: Solution) -> Verdict | None:
    """None if no answer was given. A model that is unsure may still agree, but it never disagrees."""
    if problem.answer is None:
        return None
    if any(r is not None and gives_answer(r, given_answer(problem)) for r in (solution.answer, solution.value)):
        return "agrees"
    return "unsure" if solution.unsure else "disagrees"
