"""The form in which a question asks for its answer: its unit, its rounding, a fraction or an exact value."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from .number_words import PARTS, SMALL, small_number
from .quantities import find_quantities
from .units import Unit, leading_unit
from .values import Number, round_half_up, unsigned

Notation = Literal["mixed", "fraction", "decimal", "percent", "exact"]

_COUNT = rf"(\d{{1,2}}|{SMALL})"
_NOTATIONS: dict[Notation, str] = {
    "mixed": r"\b(?:as|in|to|into) (?:an? )?mixed (?:number|fraction|numeral)",
    "exact": r"\bin terms of (?:π|pi)"
    r"|\bexact (?:value|form|answer|area|length|volume)|\b(?:surd|radical) form|\bas a surd",
    "percent": r"\b(?:what|as an?|to an?|into an?|in) (?:is the )?(?:percent(?:age)?|per cent)\b|\bwhat ?%",
    "decimal": r"\b(?:what|as an?|to an?|into an?|in) decimal\b(?! place)",
    "fraction": r"\b(?:what|which|as an?|to an?|into an?) (?:\w+ )?fraction\b|\b(?:lowest|simplest) (?:terms|form)",
}
_SIMPLEST = re.compile(r"\b(?:lowest|simplest) (?:terms|form)|\bsimplif|\breduce (?:the fraction|\d+/)", re.IGNORECASE)
_PLACES = re.compile(rf"\b{_COUNT}[ -]?(?:decimal(?: place)?s?\b|places? of decimals?|d\.? ?p\b)", re.IGNORECASE)
_FIGURES = re.compile(rf"\b{_COUNT} ?(?:significant|sig\.? ?fig|s\.? ?f\b)", re.IGNORECASE)
_NEAREST = re.compile(r"\b(?:(up|down) )?to the nearest ((?:[^,;?!()]|(?<=\d),(?=\d))+)", re.IGNORECASE)
_ROUNDS_THE_INPUTS = re.compile(r"\bround\w* (?:each|both|all|every|the numbers)\b", re.IGNORECASE)
_UNIT_LEADS = (
    r"\bhow many (?:more |fewer |less |total |whole |full |extra )?",
    r"\b(?:in|to|into|as|number of|nearest) ",
    r"\bnearest [\d.,]++ ?+(?!cents?\b|pence\b)",
)
_OPENS_A_REQUEST = re.compile(r"\W*(?:find|work out|calculate|compute|determine|what|how)\b", re.IGNORECASE)
SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|Rs|No)\.)(?<!\bMrs\.)\s+(?=[A-Z(])|(?<=\?)\s+"
)


@dataclass(frozen=True)
class Form:
    """`request` is the part that asks. An answer is rounded to a multiple of `step`, or to significant `figures`."""

    request: str = ""
    unit: Unit | None = None
    notation: Notation | None = None
    simplest: bool = False
    step: Fraction | None = None
    figures: int | None = None
    direction: str | None = None

    def step_for(self, value: Number) -> Fraction | None:
        if self.figures is None or not value:
            return self.step
        return Fraction(10) ** (math.floor(math.log10(unsigned(value))) + 1 - self.figures)

    def rounded(self, value: Number) -> Number:
        if (step := self.step_for(value)) is None:
            return value
        whole = {"up": math.ceil, "down": math.floor}.get(self.direction or "", round_half_up)
        return whole(Fraction(value) / step) * step


def _request(question: str) -> str:
    """From the last sentence that asks to the end, since an instruction may follow it."""
    sentences = SENTENCE_BREAK.split(question)
    asking = [n for n, sentence in enumerate(sentences) if "?" in sentence or _OPENS_A_REQUEST.match(sentence)]
    instructions = [s for s in sentences[: max(asking, default=0)] if re.match(r"(?:Round|Give|Leave) ", s)]
    return " ".join([*sentences[max(asking, default=0) :], *instructions])


def _count(text: str) -> int:
    return int(text) if text.isdecimal() else small_number(text)


def _unit(request: str) -> Unit | None:
    for lead in (match for pattern in _UNIT_LEADS for match in re.finditer(pattern, request, re.IGNORECASE)):
        rest = request[lead.end() :]
        found = leading_unit(rest)
        is_a_step = lead[0].lower() == "nearest " and re.match(r"dime|nickel|quarter", rest)
        if found and not is_a_step and not re.match(r"second\b(?![.?])|(?:cent|penny)\b|\w+-", rest):
            return found[0]
    return None


def _step(place: str, unit: Unit | None) -> Fraction | None:
    """For the words after `to the nearest`."""
    place = place.lower().lstrip("$£€₹")
    if part := re.match(r"(?:(ten|hundred)[- ])?(\w+?th|half|quarter)s?\b", place):
        return Fraction(1, PARTS[part[2]] * {"ten": 10, "hundred": 100}.get(part[1], 1)) if part[2] in PARTS else None
    if (found := find_quantities(place)) and found[0].start == 0 and found[0].kind != "ordinal":
        is_small_change = re.match(r" ?(?:cents?|pence|[pc¢])(?!\w)", place[found[0].end :])
        share = 100 if is_small_change and str(unit) not in ("cent", "pence") else 1
        return found[0].value / share if isinstance(found[0].value, Fraction) and found[0].value > 0 else None
    if coin := re.match(r"(?:cent|penny|paisa|nickel|dime)\b", place):
        return Fraction({"nickel": 5, "dime": 10}.get(coin[0], 1), 1 if str(unit) in ("cent", "pence") else 100)
    return Fraction(1) if re.match(r"whole|integer|unit|degree|per ?cent|%", place) or leading_unit(place) else None


def asked_form(question: str) -> Form:
    """For a cleaned question.

    >>> form = asked_form("A jug holds 950 mL. How many litres do 7 hold? Give 1 decimal place.")
    >>> str(form.unit), form.step
    ('L', Fraction(1, 10))
    """
    request = _request(question)
    unit, step, figures, direction = _unit(request), None, None, None
    if _ROUNDS_THE_INPUTS.search(request):
        pass
    elif match := _PLACES.search(request):
        step = Fraction(1, 10 ** min(_count(match[1]), 12))
    elif match := _FIGURES.search(request):
        figures = min(_count(match[1]), 12) or None
    elif (match := _NEAREST.search(request)) and not re.match(r"(?i)which\b", request):
        step, direction = _step(match[2], unit), match[1] and match[1].lower()
    notation = next((name for name, pattern in _NOTATIONS.items() if re.search(pattern, request, re.IGNORECASE)), None)
    return Form(request, unit, notation, bool(_SIMPLEST.search(request)), step, figures, direction)
