"""Decides when two are the same, however each is written."""

import math
import re
from collections.abc import Sequence

from .answer_reading import read_answer
from .quantities import find_quantities
from .values import Clock, Duration, Number, Scalar, format_value, round_half_up


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[<>=+]|-(?=\d)", text.casefold())


def _readings(answer: Scalar) -> list[Scalar]:
    """`15%` may stand for 15 or for 0.15, and `2 hours` for a duration or for 2."""
    if isinstance(answer, bool):
        return [format_value(answer)]
    value = read_answer(answer) if isinstance(answer, str) else answer
    if isinstance(value, Duration):
        counts = find_quantities(answer) if isinstance(answer, str) else ()
        return [value, counts[0].value if len(counts) == 1 else value.minutes]
    if isinstance(answer, str) and isinstance(value, Number) and answer.rstrip().endswith("%"):
        return [value, value / 100]
    return [value]


def _same_value(a: Scalar, b: Scalar, tolerance: float) -> bool:
    if isinstance(a, Number) and isinstance(b, Number):
        inexact = isinstance(a, float) or isinstance(b, float)
        tolerance = max(tolerance, 1e-9 * inexact)
        return a == b or (tolerance > 0 and math.isclose(a, b, rel_tol=tolerance))
    if isinstance(a, Clock) and isinstance(b, Clock):
        return a.minutes == b.minutes if a.meridiem == b.meridiem else (a.minutes - b.minutes) % 720 == 0
    if isinstance(a, str) and isinstance(b, str):
        return _words(a) == _words(b) if _words(a) else a == b
    return isinstance(a, Duration) and a == b


def same_answer(a: Scalar, b: Scalar, tolerance: float = 0.0) -> bool:
    """Whether two answers have one value: `1/2`, `0.5` and `$0.50` do. `tolerance` is relative."""
    left, right = _readings(a), _readings(b)
    if isinstance(left[0], Duration) and isinstance(right[0], Duration):
        return left[0] == right[0]
    return any(_same_value(x, right[0], tolerance) for x in left) or any(
        _same_value(left[0], y, tolerance) for y in right
    )


def reaches_answer(value: Scalar, answer: str) -> bool:
    """Like `same_answer`, but an answer with two or more decimals may be the value rounded, as 3.33 is 10/3."""
    if same_answer(value, answer, tolerance=1e-9):
        return True
    number = read_answer(value) if isinstance(value, str) else value
    decimals = re.search(r"\.(\d{2,15})(?!\d)", answer)
    if decimals is None or not isinstance(number, Number):
        return False
    return same_answer(round_half_up(number, len(decimals[1])), answer)


def match_choice(value: Scalar, choices: Sequence[str]) -> int | None:
    """The place of the choice that a value selects, or None. A label selects the one choice that holds its words."""
    for matches in (same_answer, reaches_answer, lambda a, b: same_answer(a, b, tolerance=1e-3)):
        for position, choice in enumerate(choices):
            if matches(value, choice):
                return position
    if not isinstance(value, str) or not _words(value):
        return None
    label = set(_words(value))
    found = [
        n for n, choice in enumerate(choices) if (words := set(_words(choice))) and (label <= words or words <= label)
    ]
    return found[0] if len(found) == 1 else None


def gives_answer(value: Scalar, answer: str, choices: Sequence[str] = ()) -> bool:
    """Whether a result counts as the answer: it picks that choice, reaches that value or is that label."""
    if answer in choices:
        return match_choice(value, choices) == choices.index(answer)
    return match_choice(value, [answer]) == 0 if isinstance(value, str) else reaches_answer(value, answer)
