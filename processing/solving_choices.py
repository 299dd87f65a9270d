"""Picks the choice for an answer of the parser, which may be `None of these` or `All of the above`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .answer_comparing import same_answer
from .answer_reading_maths import equal_formulas, read_bounds
from .answer_reading_maths import read_expression as read_formula
from .errors import ProgramError
from .input_maths_notation import Notation, NotRead, as_typed, one_spelling
from .input_maths_phrases import read_expression
from .input_maths_readings import Reading
from .program_executor import execute
from .records import Problem
from .solving_vote import Candidate, read_output
from .values import Number, Scalar, Statement

_OTHERS = r"(?: (?:of )?(?:these|them|those|the (?:above|options|choices|answers|others))(?: answers| options)?)?\.?"
_KINDS = {
    "none": rf"(?:none|neither){_OTHERS}|not (?:given|here|listed)",
    "all": rf"all{_OTHERS}",
    "some": r"both.*|(?:neither |either )?\(?[a-e]\)?(?:, \(?[a-e]\)?)*,? (?:and|n?or|&) \(?[a-e]\)?(?: only)?",
}


def kind_of_choice(choice: str) -> str | None:
    """For a choice that speaks of the others: of `none`, `all` or `some`."""
    return next((kind for kind, words in _KINDS.items() if re.fullmatch(words, choice, re.IGNORECASE)), None)


def _compact(text: str) -> list[str]:
    text = re.sub(r"^(?:[a-z]=)?±(.+)", r"-\1or\1", as_typed(text).replace(" ", "").lower())
    return sorted(re.split(r"(?<=\))(?=\()", text)) if text.startswith("(") and "/" not in text else [text]


def _value(choice: str) -> Scalar | None:
    try:
        text = one_spelling(re.sub(r"^[a-z] ?= ?", "", choice))
        return execute((read_expression(text, Notation.of(text)),)).value if len(text) < 100 else None
    except (NotRead, ProgramError):
        return None


def _is_another_answer(choice: str, candidate: Candidate) -> bool:
    """For a choice that was not picked: whether it was understood, and so is known to be wrong."""
    if isinstance(candidate.value, Statement):
        is_symbols = not re.search("[a-z]{3}", f"{choice} {candidate.answer}")
        formula = read_formula(as_typed(choice))
        ours = read_formula(candidate.value.text)
        is_other = formula and ours and not equal_formulas(formula.formula, ours.formula)
        return is_symbols and bool(read_bounds(choice) if read_bounds(candidate.value.text) else is_other)
    value = _value(choice)
    return isinstance(candidate.value, Number) and value is not None and not same_answer(value, candidate.result)


def _place(candidate: Candidate, reading: Reading, asked: Problem, choices: Sequence[str]) -> int | None:
    kinds = {kind_of_choice(choice): place for place, choice in enumerate(choices)}
    if reading.about_choices:
        if reading.about_choices not in kinds:
            raise NotRead
        return kinds[reading.about_choices]
    offered = {place: choice for place, choice in enumerate(choices) if not kind_of_choice(choice)}
    written = [place for place, text in offered.items() if _compact(text) == _compact(candidate.answer or "")]
    if written and kinds.keys() == {None}:
        return written[0] if len(written) == 1 else None
    is_number = isinstance(candidate.value, Number)
    equal = [place for place, text in offered.items() if is_number and _value(text) == candidate.value]
    if "all" in kinds and len(equal) == len(offered) and not reading.wanted.notation:
        return kinds["all"]
    found = written or equal
    if len(found) != 1 and not reading.spellings:
        near = read_output(candidate.output, 1.0, "program", asked).choice
        found = [] if near is None else [near]
    wrong = [place for place, text in offered.items() if place not in found and _is_another_answer(text, candidate)]
    is_settled = len(found) + len(wrong) == len(offered)
    if len(found) != 1:
        return kinds.get("none") if is_settled and not found else None
    # A choice that is rounded, or in another form than was asked, may be meant as wrong.
    choice, answer = choices[found[0]], candidate.answer or ""
    is_inexact = is_number and (reading.wanted.notation or not same_answer(candidate.result, choice))
    is_loose = not written and (is_inexact or any((sign in choice) != (sign in answer) for sign in "(%"))
    return None if ("none" in kinds and is_loose) or (kinds.keys() & {"all", "some"} and not is_settled) else found[0]


def with_choice(candidate: Candidate, reading: Reading, asked: Problem, choices: Sequence[str]) -> Candidate:
    """`choices` are those of the `asked` problem, with their grouping kept."""
    place = _place(candidate, reading, asked, choices)
    if place is None:
        return candidate
    value = Statement(asked.choices[place]) if reading.about_choices else candidate.value
    return replace(candidate, answer=asked.choices[place], choice=place, value=value)
