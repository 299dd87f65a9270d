"""The text that the model reads. A checkpoint records `PROMPT_VERSION`; changing the wording needs a new one."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import torch

from .answer_comparing import read_answer
from .program_slots import with_slots
from .records import BLANK, Problem, ProblemKind
from .tables import flatten

# Version 2, for models that write programs: numbers are cut loose from punctuation, and proofs name their elements.
PROMPT_VERSION = 2

Target = Literal["program", "paper", "answer"]
Explanations = Literal["none", "joint", "separate"]
Style = Literal["program", "slots", "answer", "proof"]

_PREFIXES: dict[ProblemKind, str] = {
    "word": "word problem",
    "geometry": "geometry",
    "table": "table problem",
    "headline": "fill in the blank",
    "proof": "prove",
}
_CHOICE_MARK = re.compile(r"(?<!\S)(?:\(([A-Ha-h])\)|([A-Ha-h]) ?\)|([A-H])\.(?= ))")
_BEFORE_NUMBER = re.compile(r"(?:(?<=[/,+*])|(?<=\w-))(?=\d)|(?<=:)(?=\d(?!\d\b))")
_AFTER_NUMBER = re.compile(r"(?<=\d)(?=[-,%)/]|\.(?!\d)|:(?!\d\d\b))")


@dataclass(frozen=True)
class Prompt:
    """`problem` is cleaned and shortened, as the model sees it, and `notes` tell the user what was left out."""

    problem: Problem
    style: Style
    ids: list[int]
    image: torch.Tensor | None = None
    notes: tuple[str, ...] = ()


def output_style(target: Target, kind: ProblemKind) -> Style:
    if kind == "proof":
        return "proof"
    if target == "paper":
        return "slots" if kind in ("word", "geometry") else "answer"
    return target


def split_inline_choices(problem: Problem) -> Problem:
    """Moves choices written as `(A) 40° (B) 60°` from the end of the question to `choices`."""
    marks = [(match, match[match.lastindex or 0].lower()) for match in _CHOICE_MARK.finditer(problem.question)]
    first = max((n for n, (_, letter) in enumerate(marks) if letter == "a"), default=len(marks))
    marks = marks[first:]
    if problem.choices or len(marks) < 2 or "".join(letter for _, letter in marks) != "abcdefgh"[: len(marks)]:
        return problem
    ends = [match.start() for match, _ in marks[1:]] + [len(problem.question)]
    choices = tuple(
        problem.question[match.end() : end].strip(" ,;") for (match, _), end in zip(marks, ends, strict=True)
    )
    question = problem.question[: marks[0][0].start()].strip()
    # Lettered parts that ask something, or go on as sentences, are several questions.
    if not question or not all(choices) or any("?" in choice or len(choice.split()) > 6 for choice in choices):
        return problem
    return replace(problem, question=question, choices=choices)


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


def cut_after_numbers(prompt: str) -> list[str]:
    """Parts to tokenize apart. T5 would read `48%` as `4` and `8%`, which a model fails to copy as `48`.

    >>> cut_after_numbers("At 7:25, 48% of 3/4 is 0.36.")
    ['At 7:25', ', 48', '% of 3', '/ 4 is 0.36', '.']
    """
    return _AFTER_NUMBER.split(_BEFORE_NUMBER.sub(" ", prompt))


def write_prompt(problem: Problem, style: Style, explain: bool = False, working: str = "") -> str:
    """The prompt for a cleaned problem. With `explain` it asks for an explanation, of `working` if that is given."""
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
        parts.append(f"table: {flatten(problem.table)}")
    if problem.context:
        parts.append(f"context: {problem.context}")
    if working:
        parts.append(f"working: {working}")
    prompt = " ".join(parts)
    return _numbers_as_in_programs(prompt) if style == "program" else prompt
