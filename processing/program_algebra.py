"""Functions that rewrite an expression in unknowns."""

import math
from fractions import Fraction
from typing import Any

from .errors import ProgramError
from .program_functions import function
from .program_polynomials import Formula, Polynomial, ShowNumber
from .values import Statement

# Factorising takes a time that grows quickly with these.
_MAX_COEFFICIENT, _MAX_FACTORED_TERMS, _MAX_POWER_COMBINATIONS = 10**12, 40, 1_000


def _check_powers(*polynomials: Polynomial) -> None:
    """The work grows with every combination of powers, whether or not it has a term."""
    powers = dict(sorted(pair for polynomial in polynomials for monomial in polynomial.terms for pair in monomial))
    if math.prod(power + 1 for power in powers.values()) > _MAX_POWER_COMBINATIONS:
        raise ProgramError(
            "There are too many unknowns with high powers to factorise. The highest powers, each plus 1, "
            f"may multiply to {_MAX_POWER_COMBINATIONS:,} at most."
        )


def _to_sympy(polynomial: Polynomial, names: list[str]) -> Any:
    from sympy import QQ, ring  # slow to import

    terms = {}
    for monomial, count in polynomial.terms.items():
        if not isinstance(count, Fraction) or max(map(abs, count.as_integer_ratio())) > _MAX_COEFFICIENT:
            raise ProgramError("Factorising takes coefficients that are fractions of up to 12 digits.")
        terms[tuple(dict(monomial).get(name, 0) for name in names)] = QQ(*count.as_integer_ratio())
    if len(terms) > _MAX_FACTORED_TERMS:
        raise ProgramError(f"Factorising takes at most {_MAX_FACTORED_TERMS} terms.")
    # The ring's own names are fixed, so no user's text reaches sympy.
    return ring([f"v{place}" for place in range(len(names))], QQ)[0].from_dict(terms)


def _from_sympy(element: Any, names: list[str]) -> Polynomial:
    return Polynomial(
        (
            tuple(pair for pair in zip(names, powers, strict=True) if pair[1]),
            Fraction(int(c.numerator), int(c.denominator)),
        )
        for powers, c in element.items()
    )


def _bracketed(polynomial: Polynomial, show: ShowNumber) -> str:
    return f"({polynomial.text(show)})" if len(polynomial.terms) > 1 else polynomial.text(show)


def _factorised(polynomial: Polynomial, show: ShowNumber) -> str:
    names = polynomial.unknowns
    if len(polynomial.terms) < 2:
        return polynomial.text(show)
    _check_powers(polynomial)
    content, found = _to_sympy(polynomial, names).factor_list()
    outside, brackets = Polynomial.of(Fraction(int(content.numerator), int(content.denominator))), []
    for factor, power in ((_from_sympy(element, names), power) for element, power in found):
        if len(factor.terms) == 1:
            outside *= Formula(factor).raised(power).top
        else:
            brackets.append((factor, power))
    brackets.sort(key=lambda pair: (pair[0].degree, [count for _, count in pair[0].ordered()]))
    lead = outside.text(show)
    if lead in ("1", "-1") and [power for _, power in brackets] == [1]:
        return polynomial.text(show)
    lead = {"1": "", "-1": "-"}.get(lead, f"({lead})" if "/" in lead and not outside.degree else lead)
    return lead + "".join(_bracketed(factor, show) + f"^{power}" * (power > 1) for factor, power in brackets)


def _cancelled(formula: Formula) -> Formula:
    if not formula.bottom.degree:
        return formula
    if len(formula.top.terms) > 1 and len(formula.bottom.terms) > 1:
        _check_powers(formula.top, formula.bottom)
    names = sorted({*formula.top.unknowns, *formula.bottom.unknowns})
    top, bottom = _to_sympy(formula.top, names).cancel(_to_sympy(formula.bottom, names))
    return Formula(_from_sympy(top, names)).combined("/", Formula(_from_sympy(bottom, names)))


def _over(top: str, bottom: str) -> Statement:
    def whole(text: str, simple: bool) -> str:
        return text if simple else f"({text})"

    is_one_factor = (bottom.isalpha() and len(bottom) == 1) or (bottom[1:2] == "^" and bottom[2:].isdecimal())
    return Statement(top if bottom == "1" else f"{whole(top, ' ' not in top)}/{whole(bottom, is_one_factor)}")


@function("expand", "formula", "multiply out {0} and collect like terms", since=2)
@function("simplify", "formula", "simplify {0}", since=2)
def simplify(show: ShowNumber, formula: Formula) -> Statement:
    lowest = _cancelled(formula)
    return _over(lowest.top.text(show), lowest.bottom.text(show))


@function("factorise", "formula", "factorise {0}", since=2)
def factorise(show: ShowNumber, formula: Formula) -> Statement:
    lowest = _cancelled(formula)
    return _over(_factorised(lowest.top, show), _factorised(lowest.bottom, show))
