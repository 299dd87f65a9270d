"""Decides when two answers are the same, however each is written, and which choice a value picks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from .answer_reading import Reading, date_in, read_whole
from .answer_reading_maths import equal_formulas, read_bounds, read_expression
from .answer_reading_units import converted, implied_units
from .records import Problem
from .units import MINUTE, Unit
from .values import (
    Clock,
    Duration,
    Measure,
    Number,
    Quotient,
    Ratio,
    Scalar,
    Several,
    Statement,
    decimal_places,
    format_value,
    round_half_up,
    unsigned,
)

_FLOAT_ERROR = 1e-9
# Rounding that moves a value by this share makes it another: 0.3 is not 1/3.
_COARSEST = 0.05
LIST_BREAK = re.compile(r"(?:[,;] | )(?:and|or|&) |[,;] |;|,(?!\d{3}\b)")

A = TypeVar("A")
B = TypeVar("B")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[<>=+≤≥]|-(?=\d)", text.casefold())


def as_reading(answer: Scalar) -> Reading:
    if isinstance(answer, Duration):
        return Reading(answer.minutes, MINUTE)
    if isinstance(answer, Measure):
        return Reading(answer.amount, answer.unit)
    return read_whole(format_value(answer)) if isinstance(answer, str | bool) else Reading(answer)


def is_close(a: Number, b: Number, tolerance: float = 0.0) -> bool:
    tolerance = max(tolerance, _FLOAT_ERROR * (isinstance(a, float) or isinstance(b, float)))
    x, y = Fraction(a), Fraction(b)  # A given number may be too large for a float.
    return abs(x - y) <= Fraction(tolerance) * max(abs(x), abs(y))


def rounds_to(value: Number, reading: Reading) -> bool:
    """Whether a decimal is the value, rounded to its last place."""
    return reading.step is not None and round_half_up(Fraction(value) / reading.step) * reading.step == reading.value


def is_fair_rounding(value: Number, reading: Reading) -> bool:
    return isinstance(reading.value, Number) and unsigned(reading.value - value) < _COARSEST * unsigned(value)


def as_ratio(reading: Reading) -> Ratio | None:
    """`2:30` reads as a time, but may be a ratio."""
    if isinstance(reading.value, Clock) and re.fullmatch(r"[\d:]+", reading.written):
        return Ratio(tuple(map(Fraction, reading.written.split(":"))))
    return reading.value if isinstance(reading.value, Ratio) else None


def same_ratio(a: Ratio, b: Ratio) -> bool:
    pairs = list(zip(a.terms, b.terms, strict=False))
    is_proportional = all(is_close(x * q, y * p) for x, y in pairs for p, q in pairs)
    return len(a.terms) == len(b.terms) and any(a.terms) == any(b.terms) and is_proportional


def same_time(a: Reading, b: Reading) -> bool:
    """A time such as `8:35` may be in either half of the day, but `08:35` and `20:35` may not."""
    if not (isinstance(a.value, Clock) and isinstance(b.value, Clock)):
        return False
    on_dial = [
        not clock.meridiem and 60 <= clock.minutes < 13 * 60 and not written.startswith("0")
        for clock, written in ((a.value, a.written), (b.value, b.written))
    ]
    return (a.value.minutes - b.value.minutes) % (
        720 if any(on_dial) and a.value.meridiem != b.value.meridiem else 1440
    ) == 0


def paired(ours: Sequence[A], theirs: Sequence[B], same: Callable[[A, B], bool], ordered: bool) -> bool:
    """Whether each of ours has its own match among theirs."""
    left = list(theirs)
    for item in ours:
        place = next((n for n, other in enumerate(left[:1] if ordered else left) if same(item, other)), None)
        if place is None:
            return False
        del left[place]
    return not left


def _in_terms_of(a: Reading, b: Reading) -> list[Number]:
    """The numbers that `b` would show for `a`. `15%` may stand for 15 or for 0.15, and a bare number is in any unit."""
    if not isinstance(a.value, Number) or (a.mark and (b.unit or b.mark not in ("", a.mark))) or (b.mark and a.unit):
        return []
    if a.unit and b.unit:
        amount = converted(a.value, a.unit, b.unit)
        return [] if amount is None else [amount]
    if (a.mark == "%") != (b.mark == "%"):
        return [a.value, a.value / 100 if a.mark == "%" else a.value * 100] if not (a.unit or b.unit) else [a.value]
    in_minutes = [(ours, size) for ours, size in ((a, Fraction(60)), (b, Fraction(1, 60))) if str(ours.unit) == "h"]
    return [a.value, *(a.value * size for _, size in in_minutes)]


def _items(answer: Scalar) -> Sequence[Scalar]:
    return answer.values if isinstance(answer, Several) else LIST_BREAK.split(format_value(answer))


def _same(a: Reading, b: Reading, tolerance: float) -> bool:
    x, y = a.value, b.value
    if isinstance(y, Number):
        return any(is_close(amount, y, tolerance) for amount in _in_terms_of(a, b))
    if isinstance(x, Several) or isinstance(y, Several):
        ordered = not any(isinstance(value, Several) and value.either for value in (x, y))
        return paired(_items(x), _items(y), lambda p, q: same_answer(p, q, tolerance), ordered)
    if isinstance(x, Ratio) or isinstance(y, Ratio):
        ours, theirs = as_ratio(a), as_ratio(b)
        return bool(ours and theirs and same_ratio(ours, theirs))
    if isinstance(x, Clock):
        return same_time(a, b)
    if day := date_in(a.written or format_value(x)):
        return day == date_in(b.written or format_value(y))
    if isinstance(x, Statement) or isinstance(y, Statement):
        ours_text, theirs_text = (r.written or format_value(r.value) for r in (a, b))
        return "".join(ours_text.casefold().split()) == "".join(theirs_text.casefold().split())
    if isinstance(x, str) and isinstance(y, str):
        return words_of(x) == words_of(y) if words_of(x) else x == y
    return x == y


def same_answer(a: Scalar, b: Scalar, tolerance: float = 0.0) -> bool:
    """Whether two answers have one value: `1/2`, `0.5` and `$0.50` do, and `3 m` and `3 cm` do not.

    `tolerance` is relative.
    """
    return _same(as_reading(a), as_reading(b), tolerance)


def reaches_answer(value: Scalar, answer: str) -> bool:
    """Like `same_answer`, but an answer with two or more decimals may be the value rounded, as 3.33 is 10/3."""
    ours, theirs = as_reading(value), as_reading(answer)
    is_fine = theirs.step is not None and theirs.step <= Fraction(1, 100)
    return _same(ours, theirs, _FLOAT_ERROR) or (
        is_fine and any(rounds_to(amount, theirs) for amount in _in_terms_of(ours, theirs))
    )


def _distance(value: Reading, choice: Reading) -> Number | None:
    """How far a value is from a choice that it rounds to. A whole choice takes only a value with endless decimals."""
    for amount in _in_terms_of(value, choice) if isinstance(choice.value, Number) else ():
        is_endless = isinstance(amount, float) or decimal_places(amount) is None
        is_fair = is_fair_rounding(amount, choice) if choice.step != 1 else is_endless and unsigned(amount) >= 50
        if isinstance(choice.value, Number) and is_fair and rounds_to(amount, choice):
            return unsigned(amount - choice.value)
    return None


def _equivalent(statement: Statement, choice: str) -> bool:
    if bounds := read_bounds(statement.text):
        return bounds == read_bounds(choice)
    ours, theirs = read_expression(statement.text), read_expression(choice)
    return bool(ours and theirs and equal_formulas(ours.formula, theirs.formula))


def _picked(value: Reading, choices: Sequence[Reading]) -> list[int]:
    """The places of the choices that fit best."""
    if equal := [n for n, choice in enumerate(choices) if _same(value, choice, 0.0)]:
        as_written = [n for n in equal if choices[n].value == value.value or as_ratio(choices[n]) == value.value]
        return as_written or equal
    rounded = {n: gap for n, choice in enumerate(choices) if (gap := _distance(value, choice)) is not None}
    return [n for n, gap in rounded.items() if gap == min(rounded.values())]


def match_choice(value: Scalar, choices: Sequence[str], problem: Problem | None = None) -> int | None:
    """The place of the choice that a value selects, or None.

    A number must equal a choice at the choice's own precision. If it has no unit, it is in the one that the `problem`
    clearly implies. A label selects the one choice that holds its words.

    >>> [match_choice(Fraction(n), ["2021", "2022.5"]) for n in ("2021", "2022.46", "2023")]
    [0, 1, None]
    """
    if not choices:
        return None
    if isinstance(value, str) and value in choices:
        return choices.index(value)
    ours, readings = as_reading(value), [as_reading(choice) for choice in choices]
    like: Unit | None = next((reading.unit for reading in readings if reading.unit), None)
    if problem and like and isinstance(value, Number) and len(units := implied_units(problem, like)) == 1:
        ours = replace(ours, unit=units[0])
    if found := _picked(ours, readings):
        return found[0] if ours.unit or len({readings[n].unit for n in found}) == 1 else None
    if isinstance(value, Quotient) and not value.remainder:
        return match_choice(value.whole, choices)
    if isinstance(value, Statement):
        found = [n for n, choice in enumerate(choices) if _equivalent(value, choice)]
    elif isinstance(value, str) and (label := set(words_of(value))):
        held = [set(words_of(choice)) for choice in choices]
        found = [n for n, words in enumerate(held) if words and (label <= words or words <= label)]
    return found[0] if len(found) == 1 else None


def gives_answer(value: Scalar, answer: str, choices: Sequence[str] = ()) -> bool:
    """Whether a result counts as the answer: it picks that choice, reaches that value or is that label."""
    if answer in choices:
        return match_choice(value, choices) == choices.index(answer)
    return reaches_answer(value, answer) or (isinstance(value, str) and match_choice(value, [answer]) == 0)
