"""Reads the answer that a text gives."""

import re
from fractions import Fraction

from .errors import ProgramError
from .program_executor import execute
from .quantities import find_quantities
from .values import Duration, Number, Scalar

ANSWER_LEAD = "So the answer is"
_FINAL_ANSWER = re.compile(r"(?s)(?P<explanation>.*)\b[Tt]he answer is:?(?P<answer>.*)")
_MAX_ANSWER_CHARACTERS = 200
_DURATION = re.compile(r"(?:(\d+(?:\.\d+)?) ?(?:hours?|hrs?|h))?(?:,? ?(?:and )?(\d+) ?(?:minutes?|mins?))?")
_UNIT = re.compile(r"[ /]*(?:[^\W\d_]+[ /.]*){0,4}(?:\^ ?[23])?\.?")
_SCIENTIFIC = re.compile(r"-?\d+(?:\.\d+)?e[-+]?\d{1,2}")
_CLAUSE_BREAK = re.compile(r"(?i)[,;:.!?] |\b(?:so|thus|therefore|hence|and|but|then)\b")
_DENIAL = re.compile(r"(?i)\b(?:not|cannot|never|neither|no|wrong|incorrect|false)\b|n['’]t\b|≠|!=")
_BOUND = re.compile(r"(?i)\b(?:than|above|below|except|but|at (?:least|most))\b|[<>≤≥]")
_RETRACTION = re.compile(r"(?i)\b(?:wrong|incorrect|false|mistake|or rather|no[,.!])|(?:not|n['’]t) (?:right|correct)")


def _expression_value(text: str) -> Number | None:
    """The value of text such as `2√3 cm` or `π/2`."""
    source = re.sub(r"√ ?(\d+(?:\.\d+)?)", r"sqrt(\1)", text).replace("√", "sqrt").replace("π", "pi")
    source = re.sub(r"(?<=[\d)i]) ?(?=sqrt|pi|\()", "*", source)
    source = re.sub(r"(?:°|(?<=[\d)]) ?(?!pi)[a-z]+|(?<=pi) ?[a-z]+)(?: ?\^ ?[23])?$", "", source)
    try:
        value = execute(source).value
    except ProgramError:
        return None
    return value if isinstance(value, Number) else None


def read_answer(text: str) -> Scalar:
    """The number, time or duration that an answer gives, less its unit. Anything else stays text."""
    text = " ".join(text.replace("−", "-").split())
    if not text or len(text) > _MAX_ANSWER_CHARACTERS:
        return text
    if (duration := _DURATION.fullmatch(text.lower())) and any(duration.groups()):
        return Duration(Fraction(duration[1] or 0) * 60 + int(duration[2] or 0))
    if _SCIENTIFIC.fullmatch(text.lower()):
        return Fraction(text)
    found = find_quantities(text)
    if found and found[0].start == 0 and not re.search("[π√]", text):
        rest = text[found[0].end :]
        if not rest.strip(".") or (not found[0].in_words and _UNIT.fullmatch(rest)):
            return found[0].value
    value = _expression_value(text) if re.search(r"[\dπ]", text) and re.search("[π√(/]", text) else None
    return text if value is None else value


def final_answer(text: str) -> str | None:
    """What follows the last `the answer is`, less its full stop."""
    match = _FINAL_ANSWER.fullmatch(text)
    return re.sub(r"(?<![AaPp]\.[Mm])\.$", "", match["answer"].strip()) if match else None


def is_disowned(before: str, after: str = "") -> bool:
    """Whether the words round a value deny it, make it a mere bound, or take it back."""
    clause = _CLAUSE_BREAK.split(before)[-1]
    return bool(_DENIAL.search(clause) or _BOUND.search(clause) or _RETRACTION.search(after))
