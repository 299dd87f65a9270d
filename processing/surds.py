"""Exact forms of irrational numbers: sums of fractions times square roots and powers of π, such as 3 + 2√2 or 12π."""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import product

# By the number under the root and the power of π, the fraction that multiplies them.
Terms = dict[tuple[int, int], Fraction]

_RATIONAL = (1, 0)
_MAX_TERMS, _MAX_RADICAND, _MAX_PART = 6, 10**12, 10**30


class Surd(float):
    """A float that knows its exact form. Only the functions here keep that form."""

    terms: Terms

    def __neg__(self) -> float:
        return with_terms(-float(self), {basis: -count for basis, count in self.terms.items()})  # type: ignore[return-value]

    def exact_form(self) -> str:
        text = ""
        for (radicand, pi_power), count in sorted(self.terms.items(), key=lambda term: (term[1] < 0, term[0])):
            pi = "π" * bool(pi_power) + f"^{abs(pi_power)}" * (abs(pi_power) > 1)
            top = pi * (pi_power > 0) + f"√{radicand}" * (radicand > 1)
            top = top if abs(count.numerator) == 1 and top else f"{abs(count.numerator)}{top}"
            bottom = str(count.denominator) * (count.denominator > 1)
            if pi_power < 0:
                bottom = f"({bottom}{pi})" if bottom else pi
            sign = (" - " if text else "-") if count < 0 else " + " * bool(text)
            text += sign + top + f"/{bottom}" * bool(bottom)
        return text


def with_terms(approximation: float, terms: Terms | None) -> Fraction | float:
    """A fraction if the terms are rational, and the bare approximation if they are unknown or too many."""
    if terms is None:
        return approximation
    terms = {basis: count for basis, count in terms.items() if count}
    if terms.keys() <= {_RATIONAL}:
        return terms.get(_RATIONAL, Fraction(0))
    parts = [abs(part) for (radicand, _), count in terms.items() for part in (radicand, *count.as_integer_ratio())]
    if len(terms) > _MAX_TERMS or max(parts) > _MAX_PART:
        return approximation
    surd = Surd(approximation)
    surd.terms = terms
    return surd


PI = with_terms(math.pi, {(1, 1): Fraction(1)})


def terms_of(number: Fraction | float) -> Terms | None:
    return {_RATIONAL: number} if isinstance(number, Fraction) else number.terms if isinstance(number, Surd) else None


def square_root_terms(number: Fraction) -> Terms | None:
    """With every square taken out from under the root."""
    rest, outside, inside, factor = number.numerator * number.denominator, 1, 1, 2
    if not 0 < rest <= _MAX_RADICAND:
        return None
    while factor**3 <= rest:
        while rest % factor**2 == 0:
            rest, outside = rest // factor**2, outside * factor
        if rest % factor == 0:
            rest, inside = rest // factor, inside * factor
        factor += 1
    # What is left has at most two prime factors.
    if math.isqrt(rest) ** 2 == rest:
        rest, outside = 1, outside * math.isqrt(rest)
    return {(inside * rest, 0): Fraction(outside, number.denominator)}


def _times(left: Terms, right: Terms) -> Terms:
    terms: Terms = defaultdict(Fraction)
    for ((a, m), x), ((b, n), y) in product(left.items(), right.items()):
        shared = math.gcd(a, b)
        terms[a * b // shared**2, m + n] += x * y * shared
    return {basis: count for basis, count in terms.items() if count}


def _reciprocal(terms: Terms) -> Terms | None:
    if len(terms) == 1:
        (((radicand, pi_power), count),) = terms.items()
        return {(radicand, -pi_power): 1 / (count * radicand)}
    if len(terms) > 2 or any(pi_power for _, pi_power in terms):
        return None
    conjugate = {basis: count * sign for (basis, count), sign in zip(terms.items(), (1, -1), strict=True)}
    return _times(conjugate, {_RATIONAL: 1 / _times(terms, conjugate)[_RATIONAL]})


def combined_terms(symbol: str, left: Fraction | float, right: Fraction | float) -> Terms | None:
    """The exact result of one of the four operations, if there is one of this form."""
    a, b = terms_of(left), terms_of(right)
    if b is not None and symbol == "/":
        b = _reciprocal(b)
    if a is None or b is None:
        return None
    if symbol in "*/":
        return _times(a, b)
    return {basis: a.get(basis, Fraction(0)) + b.get(basis, 0) * (1 if symbol == "+" else -1) for basis in a | b}
