"""Tells the exact form of a measured value, where it has a simple one: 15/2, 5√2, 12π, 36 - 9π."""

import math
from fractions import Fraction

import numpy as np

from .surds import square_root_terms, with_terms
from .values import Number

# By the number under the root and the power of π, as in `surds`.
_ONE, _PI = (1, 0), (1, 1)
_ROOTS = [(radicand, 0) for radicand in (2, 3, 5, 6, 7, 10, 13)]
_PAIRS = [(_ONE, _PI), (_PI, (3, 0)), *((_ONE, root) for root in _ROOTS)]
_COUNTS = np.array(sorted({top / bottom for bottom in (1, 2, 3, 4) for top in range(-300, 301) if top}, key=abs))
# The chance that one search finds a form that is only near.
_CHANCE = 1e-4


def _size(basis: tuple[int, int]) -> float:
    return math.sqrt(basis[0]) * math.pi ** basis[1]


def _fraction(value: float, error: float, most: int) -> Fraction | None:
    most = max(1, min(most, int(math.sqrt(_CHANCE / error))))
    near = Fraction(value).limit_denominator(most)
    return near if abs(near - value) <= error else None


def exact(value: float, precision: float) -> Number:
    """
    >>> exact(7.0710678118655, 1e-12).exact_form(), exact(7.4999999999999, 1e-12)
    ('5√2', Fraction(15, 2))
    """
    error = max(8 * precision, 2e-12 * abs(value), 1e-12)
    if (plain := _fraction(value, error, 10_000)) is not None:
        return plain
    if abs(round(value, 1) - value) <= error:  # A figure on the edge of what can exist is found less precisely.
        return Fraction(round(value * 10), 10)
    square = _fraction(value**2, 2 * abs(value) * error, 400)
    if square and (terms := square_root_terms(square)) and all(radicand < 1000 for radicand, _ in terms):
        return with_terms(value, {basis: count * (1 if value > 0 else -1) for basis, count in terms.items()})
    if count := _fraction(value / math.pi, error, 400):
        return with_terms(value, {_PI: count})
    for first, second in _PAIRS if error < 1e-9 else ():
        twelfths = 12 * (value - _COUNTS * _size(second)) / _size(first)
        for place in np.flatnonzero(np.abs(twelfths - np.round(twelfths)) < 12 * error)[:1]:
            other = Fraction(_COUNTS[place]).limit_denominator(4)
            return with_terms(value, {first: Fraction(round(twelfths[place]), 12), second: other})
    return value
