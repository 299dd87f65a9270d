"""Solves equations as a pupil would, by substitution and the quadratic formula, and writes down the working."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from .errors import ProgramError
from .program_arithmetic import calculate
from .program_polynomials import ONE, ZERO, Formula, Polynomial, ShowNumber, degree_of
from .values import Number

# An unknown that the equations leave free has no entry.
Assignment = dict[str, Number]

_FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "!=": "!="}
SIGNS = {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "!=": "≠"}


def _linear_unknowns(equation: Polynomial) -> list[str]:
    """Those that stand only in a term of their own."""
    entangled = {name for monomial in equation.terms if degree_of(monomial) > 1 for name, _ in monomial}
    return [name for name in equation.unknowns if name not in entangled]


def _put_in(polynomial: Polynomial, values: Assignment) -> Polynomial:
    for name, value in values.items():
        polynomial = polynomial.substituted(name, Polynomial.of(value))
    return polynomial


@dataclass
class Working:
    """An equation here is a polynomial that equals 0."""

    note: Callable[[str], None]
    show: ShowNumber

    def _sides(self, equation: Polynomial, sign: str = "=") -> str:
        unknown_side = equation - Polynomial.of(equation.constant)
        return f"{unknown_side.text(self.show)} {SIGNS.get(sign, sign)} {self.show(-equation.constant)}"

    def gathered(self, written: str, left: Formula, sign: str, right: Formula) -> Polynomial:
        """Brings everything to one side. `written` is the relation as the steps last showed it."""
        a, b, reason = left.top, right.top, "simplify each side"
        if left.bottom.degree or right.bottom.degree:
            if sign != "=":
                raise ProgramError("An inequality with an unknown in a denominator cannot be solved.")
            if left.bottom.terms != right.bottom.terms:
                a, b = a * right.bottom, b * left.bottom
            reason = "multiply by the denominators"
        simplified, equation = f"{a.text(self.show)} {SIGNS.get(sign, sign)} {b.text(self.show)}", a - b
        if simplified != written:
            self.note(f"{reason}: {simplified}")
        if sign == "=" and equation.degree and equation.ordered()[0][1] < 0:
            equation = -equation
        if self._sides(equation, sign) != simplified and (equation.degree < 2 or len(equation.terms) < 3):
            self.note(f"unknowns on one side, numbers on the other: {self._sides(equation, sign)}")
        return equation

    def _quadratic_roots(self, name: str, equation: Polynomial) -> list[Number]:
        a, b, c = equation.coefficient(name, 2), equation.coefficient(name), equation.constant
        self.note(f"as a quadratic: {equation.text(self.show)} = 0")
        discriminant = calculate("-", calculate("*", b, b), calculate("*", Fraction(4), calculate("*", a, c)))
        if discriminant < 0:
            self.note(f"the discriminant b² - 4ac = {self.show(discriminant)} is negative, so there is no real root")
            return []
        root, twice_a = calculate("^", discriminant, ONE / 2), calculate("+", a, a)
        roots = sorted(calculate("/", calculate(sign, -b, root), twice_a) for sign in "-+")
        exact = [value for value in roots if isinstance(value, Fraction)]
        if len(exact) == 2:
            factors = [
                Polynomial([(((name, 1),), Fraction(r.denominator)), ((), Fraction(-r.numerator))]) for r in exact
            ]
            rest = calculate("/", a, Fraction(math.prod(r.denominator for r in exact)))
            lead = {"1": "", "-1": "-"}.get(self.show(rest), self.show(rest))
            self.note(f"factorise: {lead}{''.join(f'({factor.text(self.show)})' for factor in factors)} = 0")
        else:
            formula = f"({self.show(-b)} ± √{self.show(discriminant)}) / {self.show(twice_a)}"
            self.note(f"by the quadratic formula, {name} = (-b ± √(b² - 4ac)) / 2a = {formula}")
        return list(dict.fromkeys(roots))

    def _roots(self, name: str, equation: Polynomial) -> list[Number]:
        degree = equation.degree
        lead = equation.coefficient(name, degree)
        if len(equation.terms) - bool(equation.constant) == 1:
            value = calculate("/", -equation.constant, lead)
            if lead != 1:
                self.note(
                    f"divide both sides by {self.show(lead)}: {name}{f'^{degree}' * (degree > 1)} = {self.show(value)}"
                )
            if degree == 1:
                return [value]
            if value < 0 and degree % 2 == 0:
                self.note("an even power is never negative")
                return []
            root = calculate("^", value, ONE / degree)
            roots = [-root, root] if root and degree % 2 == 0 else [root]
        elif degree == 2:
            roots = self._quadratic_roots(name, equation)
        else:
            raise ProgramError(f"The equation is of degree {degree}; the limit is 2.")
        if roots:
            self.note(" or ".join(f"{name} = {self.show(root)}" for root in roots))
        return roots

    def _substituted(self, equations: Sequence[Polynomial], name: str, value: Polynomial) -> list[Polynomial]:
        changed = [equation.substituted(name, value) for equation in equations]
        for before, after in zip(equations, changed, strict=True):
            if name in before.unknowns:
                self.note(f"put {name} = {value.text(self.show)} into {self._sides(before)}: {self._sides(after)}")
        return changed

    def _with_a_linear_one(self, equations: list[Polynomial]) -> list[Polynomial]:
        """Subtracts one equation from another, to be rid of a product such as xy."""
        for kept, other in permutations(equations, 2):
            monomial, count = other.ordered()[0]
            difference = other - kept.scaled("*", calculate("/", count, kept.terms.get(monomial, ONE)))
            if monomial in kept.terms and (len(difference.unknowns) < 2 or _linear_unknowns(difference)):
                self.note(f"combine {self._sides(kept)} and {self._sides(other)}: {self._sides(difference)}")
                return [difference if equation is other else equation for equation in equations]
        raise ProgramError("These equations do not reduce to a linear or a quadratic one.")

    def solutions(self, equations: Sequence[Polynomial]) -> list[Assignment]:
        for equation in equations:
            if not equation.degree:
                self.note(f"{self._sides(equation)} is {'never' if equation.terms else 'always'} true")
                if equation.terms:
                    return []
        remaining = sorted((e for e in equations if e.degree), key=lambda e: (len(e.unknowns), e.degree))
        if not remaining:
            return [{}]
        if len(remaining[0].unknowns) == 1:
            (name,) = remaining[0].unknowns
            return [
                {name: root} | others
                for root in self._roots(name, remaining[0])
                for others in self.solutions(self._substituted(remaining[1:], name, Polynomial.of(root)))
            ]
        options = [(equation, name) for equation in remaining for name in reversed(_linear_unknowns(equation))]
        if not options:
            return self.solutions(self._with_a_linear_one(remaining))
        chosen, name = min(
            options, key=lambda option: (option[0].degree, option[0].coefficient(option[1]) not in (1, -1))
        )
        value = chosen.substituted(name, Polynomial.of(ZERO)).scaled("/", -chosen.coefficient(name))
        self.note(f"from {self._sides(chosen)}: {name} = {value.text(self.show)}")
        found = self.solutions(self._substituted([e for e in remaining if e is not chosen], name, value))
        for values in found:
            if not (known := _put_in(value, values)).degree:
                values[name] = known.constant
                self.note(f"{name} = {value.text(self.show)} = {self.show(known.constant)}")
        return found

    def bound(self, inequality: Polynomial, sign: str) -> tuple[str, Number]:
        """For a linear inequality with 0 on its right, how the unknown compares with which number."""
        if inequality.degree != 1 or len(inequality.unknowns) != 1:
            raise ProgramError("Only a linear inequality in one unknown can be solved.")
        (name,) = inequality.unknowns
        lead = inequality.coefficient(name)
        sign, value = _FLIPPED[sign] if lead < 0 else sign, calculate("/", -inequality.constant, lead)
        if lead != 1:
            turning = ", which turns the sign" * (lead < 0)
            self.note(
                f"divide both sides by {self.show(lead)}{turning}: {name} {SIGNS.get(sign, sign)} {self.show(value)}"
            )
        return sign, value

    def interval(self, name: str, bounds: Sequence[tuple[str, Number]]) -> str | None:
        """Where all the bounds hold, if anywhere."""
        if any(sign == "!=" for sign, _ in bounds):
            raise ProgramError("An inequality must use <, ≤, > or ≥.")
        low = max(((value, sign == ">") for sign, value in bounds if sign[0] == ">"), default=None)
        high = min(((value, sign == "<=") for sign, value in bounds if sign[0] == "<"), default=None)
        upper = f"{name} {'≤' if high[1] else '<'} {self.show(high[0])}" if high else None
        if low is None:
            return upper
        if high is None:
            return f"{name} {'>' if low[1] else '≥'} {self.show(low[0])}"
        if low[0] == high[0] and high[1] and not low[1]:
            return f"{name} = {self.show(low[0])}"
        return f"{self.show(low[0])} {'<' if low[1] else '≤'} {upper}" if low[0] < high[0] else None
