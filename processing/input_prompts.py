"""The text that the model reads. A checkpoint records `PROMPT_VERSION`; changing the wording needs a new one."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from .answer_reading import read_answer
from .figure_syntax import spelled_out
from .input_parts import split_inline_choices
from .program_slots import with_slots
from .program_view import table_view
from .quantities import find_quantities
from .records import BLANK, Problem, ProblemKind
from .tables import flatten

# Version 2, for models that write programs: numbers are cut loose from punctuation, and proofs name their elements.
# Version 3: a number of several words or groups is put into plain digits, and a large table is shown in part.
PROMPT_VERSION = 3

Target = Literal["program", "paper", "answer"]
Explanations = Literal["none", "joint", "separate"]
Style = Literal["program", "slots", "answer", "proof", "facts"]

_PREFIXES: dict[ProblemKind, str] = {
    "word": "word problem",
    "geometry": "geometry",
    "table": "table problem",
    "headline": "fill in the blank",
    "proof": "prove",
}
_BEFORE_NUMBER = re.compile(r"(?:(?<=[/,+*])|(?<=\w-))(?=\d)|(?<=:)(?=\d(?!\d\b))")
_AFTER_NUMBER = re.compile(r"(?<=\d)(?=[-,%)/]|\.(?!\d)|:(?!\d\d\b))")


@dataclass(frozen=True)
class Prompt:
    """`problem` is cleaned and shortened, as the model sees it, and `notes` tell the user what was left out."""

    problem: Problem
    style: Style
    ids: list[int]
    image: np.ndarray | None = None
    notes: tuple[str, ...] = ()


def output_style(target: Target, kind: ProblemKind) -> Style:
    if kind == "proof" or kind == "facts":
        return kind
    if target == "paper":
        return "slots" if kind in ("word", "geometry") else "answer"
    return target


def tidied(problem: Problem, clean: Callable[[str], str]) -> Problem:
    """The problem as a writer reads it: within the limits, in plain text, and with its choices apart."""
    problem.check()
    problem = split_inline_choices(problem.map_text(clean))
    problem.check()
    return replace(problem, question=re.sub(r"_{2,}", BLANK, problem.question))


def _numbers_as_in_programs(text: str) -> str:
    """A number is easier to copy when it has the same tokens in the prompt as in the program."""
    text = re.sub(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?!\d)", lambda match: match[0].replace(",", ""), text)
    return re.sub(r"(?<=[$€£(=])(?=\d)", " ", text)


def with_plain_numbers(problem: Problem) -> Problem:
    """A small model cannot work out `three million four thousand`, but it can copy `3004000`."""
    question = problem.question
    for found in reversed(find_quantities(question) if problem.kind in ("word", "geometry") else ()):
        is_compound = re.search(
            r"[\s-][a-z]|\d \d{3}|,\d\d,|\d[a-z]+$|(?:hundred|thousand|illion)$", found.text, re.IGNORECASE
        )
        is_plain = found.kind in ("time", "ordinal") or (found.kind == "fraction" and "and" not in found.text)
        unit = re.search(r"(?i) ?(?:%|°|per ?cent|dollars?)$|$", found.text)
        words = found.text[: unit.start() if unit else None]
        if is_compound and not is_plain and not words.lower().endswith("dozen") and words.lstrip("-$") != found.source:
            digits = found.source.replace(" + ", " ").replace(" / ", "/")
            sign = found.currency if found.currency in words else ""
            question = f"{question[: found.start]}{sign}{digits}{question[found.start + len(words) :]}"
    return replace(problem, question=question)


def cut_after_numbers(prompt: str) -> list[str]:
    """Parts to tokenize apart. T5 would read `48%` as `4` and `8%`, which a model fails to copy as `48`.

    >>> cut_after_numbers("At 7:25, 48% of 3/4 is 0.36.")
    ['At 7:25', ', 48', '% of 3', '/ 4 is 0.36', '.']
    """
    return _AFTER_NUMBER.split(_BEFORE_NUMBER.sub(" ", prompt))


def write_prompt(
    problem: Problem, style: Style, explain: bool = False, working: str = "", whole_table: bool = True
) -> str:
    """The prompt for a cleaned problem. With `explain` it asks for an explanation, of `working` if that is given."""
    if style == "facts":
        return f"facts: {spelled_out(problem.question)}"
    prefix = "solve" if style == "program" and problem.kind != "headline" else _PREFIXES[problem.kind]
    question = with_slots(problem.question) if style == "slots" and not explain else problem.question
    parts = [f"{'explain' if explain else prefix}: {question}"]
    if problem.unit and style == "answer":
        parts.append(f"unit: {problem.unit}")
    # A program computes its number, and the choices only select among results.
    needs_choices = style == "answer" or any(
        isinstance(read_answer(choice), str) and not re.search(r"[\dπ]", choice) for choice in problem.choices
    )
    if problem.choices and needs_choices:
        parts.append(f"choices: {' | '.join(problem.choices)}")
    if problem.table is not None:
        parts.append(f"table: {flatten(problem.table) if whole_table else table_view(problem).text}")
    if problem.context:
        parts.append(f"context: {problem.context}")
    if working:
        parts.append(f"working: {working}")
    prompt = " ".join(parts)
    return _numbers_as_in_programs(prompt) if style == "program" else prompt
