"""Reads the values that a text gives, with the unit, precision and notation in which each is written."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from .answer_reading_maths import number_in
from .answer_reading_units import smaller_unit, unit_after
from .quantities import Quantity, find_quantities
from .surds import Surd
from .table_cells import read_cell
from .units import CURRENCY_SIGNS, MINUTE, Unit
from .values import Clock, Duration, Number, Quotient, Ratio, Scalar

ANSWER_LEAD = "So the answer is"
_FINAL_ANSWER = re.compile(r"(?s)(?P<explanation>.*)\b[Tt]he answer is:?(?P<answer>.*)")
_MAX_ANSWER_CHARACTERS = 200

# These match a text in which each quantity is masked, as \x01 and then \x02 to its length.
_FACTOR = r"(?:[-+]? ?[(√] ?){0,8}-?(?:\x01\x02*+|π|pi\b)(?: ?\)){0,8}"
_JOINT = r" ?[-+×÷*/^·x] ?|:| : |[eE]\+?| ?(?=[√π]|pi\b)|(?=\()"
_RUN = re.compile(rf"(?:(?<![\w)])- ?|(?<![^\W\d])|(?=\x01)){_FACTOR}(?:(?:{_JOINT}){_FACTOR})*+")
_SCALE = re.compile(r" ?[kK]\b|M\b| ?(?:mn|bn)\b")
_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9}
_MARK = re.compile(r" ?(?:%|per ?cent\b|°(?: ?[CF]\b)?|deg(?:rees?)?\b)", re.IGNORECASE)
_NOUNS = re.compile(r"[ /]*(?:[^\W\d_]++[ /.]*){0,4}(?:\^ ?[23])?\.?")
_REMAINDER = re.compile(r",? ?(?:and |with )?(?:an? )?(?:r|rem|remainder)\.?(?: of| is)? ?", re.IGNORECASE)

_CLAUSE_BREAK = re.compile(r"(?i)[,;:.!?] |\b(?:so|thus|therefore|hence|and|but|then)\b")
DENIAL = re.compile(r"(?i)\b(?:not|cannot|never|neither|nor|no|wrong|incorrect|false)\b|n['’]t\b|≠|!=")
_BOUND = re.compile(
    r"(?i)(?:\b(?:than|above|below|over|under|except|but|"
    r"(?<!ed )(?<!nd )(?<!ds )(?<!ing )up to|between|at (?:least|most))|[<>≤≥±]=?) ?$"
)
RETRACTION = re.compile(
    r"(?i)\b(?:wrong|incorrect|false|mistake|or rather|no[,.!]|no wait|scratch that|take (?:it|that) back)"
    r"|(?:not|n['’]t) (?:right|correct|it\b|the answer)"
)

Notation = Literal["decimal", "fraction", "mixed", "exact", "calculation"]


@dataclass(frozen=True)
class Reading:
    """A value as a text writes it. `step` is the worth of a decimal's last place, and `mark` is `%` or `°`."""

    value: Scalar
    unit: Unit | None = None
    mark: str = ""
    step: Fraction | None = None
    notation: Notation = "exact"
    written: str = ""
    start: int = 0
    end: int = 0


def final_answer(text: str) -> str | None:
    """What follows the last `the answer is`, less its full stop."""
    match = _FINAL_ANSWER.fullmatch(text)
    return re.sub(r"(?<![AaPp]\.[Mm])\.$", "", match["answer"].strip()) if match else None


def last_clause(text: str) -> str:
    return _CLAUSE_BREAK.split(text)[-1]


def is_bound(before: str) -> bool:
    """Whether the words before a value make it a mere bound, as `more than` does."""
    return bool(_BOUND.search(before[-20:]))


def is_disowned(before: str, after: str = "") -> bool:
    """Whether the words round a value deny it, make it a bound, or take it back."""
    return bool(DENIAL.search(last_clause(before)) or is_bound(before) or RETRACTION.search(after))


def _single(quantity: Quantity) -> Reading:
    if isinstance(quantity.value, Clock):
        return Reading(quantity.value)
    if quantity.kind == "fraction":
        return Reading(quantity.value, notation="mixed" if "+" in quantity.source else "fraction")
    places = len(quantity.source.partition(".")[2])
    return Reading(quantity.value, step=Fraction(1, 10**places), notation="decimal")


def _compound(source: str, written: str) -> Reading | None:
    """A run of several numbers or signs: a finished form such as `2:3` or `5√2`, or else a calculation."""
    if ":" in source:
        terms = [number_in(term) for term in source.split(":")]
        return None if None in terms else Reading(Ratio(tuple(term for term in terms if term is not None)))
    mixed = re.fullmatch(r"(-?)(\d+)-(\d+)/(\d+)", written)
    if mixed and int(mixed[3]) < int(mixed[4]):
        value = int(mixed[2]) + Fraction(int(mixed[3]), int(mixed[4]))
        return Reading(-value if mixed[1] else value, notation="mixed")
    source = re.sub(r"(?<=\d)[eE]\+?", "*10^", source).replace("x", "*")
    if (number := number_in(source)) is None:
        return None
    plain = re.sub(r"[ ()]", "", source)
    if power := re.fullmatch(r"-?\d(?:\.(\d+))?[*×·]10\^(-?\d{1,2})", plain):
        return Reading(number, step=Fraction(10) ** (int(power[2]) - len(power[1] or "")), notation="decimal")
    if re.fullmatch(r"-?\d+/-?\d+", plain) and "÷" not in written:
        return Reading(number, notation="fraction")
    counts = [len(re.findall(r"[\d.]+", t)) for t in (plain, number.exact_form() if isinstance(number, Surd) else "")]
    is_finished = isinstance(number, Surd) and counts[0] <= counts[1] + ("/" in plain)
    return Reading(number, notation="exact" if is_finished else "calculation")


def _run(text: str, start: int, end: int, quantities: Sequence[Quantity]) -> Reading | None:
    while text.count("(", start, end) > text.count(")", start, end) and text[start] in "( ":
        start += 1
    while text.count(")", start, end) > text.count("(", start, end) and text[end - 1] in ") ":
        end -= 1
    pieces, place = [], start
    for quantity in quantities:
        source = f"({quantity.source})" if "+" in quantity.source else quantity.source
        pieces += [text[place : quantity.start], source, "/100" * (quantity.kind == "percent" and len(quantities) > 1)]
        place = quantity.end
    pieces.append(text[place:end])
    signs = re.sub(r"[ ()]", "", "".join(pieces[::3]))
    if len(quantities) == 1 and (not signs or (signs == "-" and "-" in pieces[0] and quantities[0].kind != "time")):
        reading: Reading | None = _single(quantities[0])
        if reading and signs and isinstance(reading.value, Number):
            reading = replace(reading, value=-reading.value)
    elif any(quantity.kind == "time" for quantity in quantities):
        return None
    else:
        reading = _compound("".join(pieces), text[start:end])
    return reading and replace(reading, written=text[start:end], start=start, end=end)


def _with_suffix(reading: Reading, text: str, quantities: Sequence[Quantity]) -> Reading:
    """With the scale, the sign or the unit that follows."""
    if not isinstance(reading.value, Number):
        return reading
    if len(quantities) == 1 and quantities[0].kind in ("percent", "angle"):
        return replace(reading, mark="%" if quantities[0].kind == "percent" else "°")
    if mark := _MARK.match(text, reading.end):
        return replace(reading, mark="%" if re.search("%|per", mark[0].lower()) else "°", end=mark.end())
    if scale := _SCALE.match(text, reading.end):
        size = _SCALES[scale[0].strip().lower()]
        reading = replace(reading, value=reading.value * size, end=scale.end())
    currency = next((name for name, sign in CURRENCY_SIGNS.items() for q in quantities if q.currency == sign), None)
    unit, length = unit_after(text[reading.end : reading.end + 60], currency)
    return replace(reading, unit=unit, end=reading.end + length)


def _runs(text: str) -> Iterator[Reading]:
    quantities, masked, place = find_quantities(text), list(re.sub("[\x01\x02]", " ", text)), 0
    for quantity in quantities:
        masked[quantity.start : quantity.end] = "\x01".ljust(quantity.end - quantity.start, "\x02")
    hidden = "".join(masked)
    while match := _RUN.search(hidden, place):
        start, place = match.end() - len(match[0].lstrip()), match.end()
        inside = [quantity for quantity in quantities if start <= quantity.start < place]
        reading = _run(text, start, place, inside)
        # What cannot be worked out is still there, as a rival to any other value.
        reading = reading or Reading(text[start:place], None, "", None, "calculation", text[start:place], start, place)
        yield (reading := _with_suffix(reading, text, inside))
        place = max(place, reading.end)


def _joined(first: Reading, second: Reading, text: str) -> Reading | None:
    """As one value: `57 R5`, `5 ft 3 in`, `1 h 30`."""
    gap, whole, part = text[first.end : second.start], first.value, second.value
    if not (isinstance(whole, Fraction) and isinstance(part, Fraction)) or part < 0 or first.mark or second.mark:
        return None
    joined = replace(first, step=None, notation="exact", written=text[first.start : second.end], end=second.end)
    if _REMAINDER.fullmatch(gap):
        return replace(joined, value=Quotient(whole, part), unit=None)
    # The 2 of `57 m 2` is a power.
    ends_here = (
        (len(second.written) > 1 or str(first.unit) in ("ft", "lb"))
        and gap in ("", " ")
        and not re.match(r" ?\w", text[second.end : second.end + 2])
    )
    unit = second.unit or (smaller_unit(first.unit) if first.unit and ends_here else None)
    unit = MINUTE if (str(first.unit), str(unit)) == ("h", "m") else unit
    if first.unit and unit and unit.dimension == first.unit.dimension and re.fullmatch(r",? ?(?:and )?", gap):
        share = part * unit.size / first.unit.size
        if unit.size < first.unit.size and share < 1:
            step = second.step and second.step * unit.size / first.unit.size
            return replace(joined, value=whole - share if whole < 0 else whole + share, step=step)
    return None


@lru_cache(maxsize=4096)
def find_readings(text: str) -> tuple[Reading, ...]:
    """Every value in a cleaned text, in order. A calculation is one value.

    >>> [(reading.value, str(reading.unit)) for reading in find_readings("6 × 3 gives 1 ft 6 in")]
    [(Fraction(18, 1), 'None'), (Fraction(3, 2), 'ft')]
    """
    readings: list[Reading] = []
    for reading in _runs(text):
        joined = _joined(readings[-1], reading, text) if readings else None
        readings[len(readings) - bool(joined) :] = [joined or reading]
    return tuple(readings)


def date_in(text: str) -> datetime.date | None:
    """The date that the whole text is."""
    value = read_cell(text).value
    return value if isinstance(value, datetime.date) else None


def read_whole(text: str) -> Reading:
    """The one value that the text is, which a few words may follow. Anything else stays text."""
    text = " ".join(text.replace("−", "-").replace("²", "^2").replace("³", "^3").split())
    found = find_readings(text) if len(text) <= _MAX_ANSWER_CHARACTERS else ()
    if found and found[0].start == 0 and (found[0].notation != "calculation" or re.search("[π√(/]", text)):
        rest = text[found[0].end :]
        if not rest.strip(".") or ((not text[0].isascii() or not text[0].isalpha()) and _NOUNS.fullmatch(rest)):
            return found[0]
    return Reading(text, written=text)


def read_answer(text: str) -> Scalar:
    """The value that an answer gives, less its unit. Hours and minutes are a duration."""
    reading = read_whole(text)
    if isinstance(reading.value, Number) and reading.unit and str(reading.unit) in ("h", "min"):
        return Duration(reading.value * reading.unit.size / MINUTE.size)
    return reading.value
