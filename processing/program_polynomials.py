"""Expressions in unknowns: polynomials, and one polynomial over another."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from .errors import ProgramError
from .limits import MAX_DEGREE, MAX_TERMS
from .program_arithmetic import bounded, calculate, nearly_equal
from .values import Number, unsigned

# Unknowns in the order of their names, with their powers. The constant term has none.
Monomial = tuple[tuple[str, int], ...]
ShowNumber = Callable[[Number], str]

ZERO, ONE = Fraction(0), Fraction(1)
_MAX_POWER = 100


def degree_of(monomial: Monomial) -> int:
    return sum(power for _, power in monomial)


def _product_of(a: Monomial, b: Monomial) -> Monomial:
    powers = dict(a)
    for name, power in b:
        powers[name] = powers.get(name, 0) + power
    return tuple(sorted(powers.items()))


class Polynomial:
    def __init__(self, terms: Iterable[tuple[Monomial, Number]] = ()) -> None:
        self.terms: dict[Monomial, Number] = {}
        for monomial, count in terms:
            before = self.terms.pop(monomial, None)
            if before is None:
                self.terms |= {monomial: bounded(count)} if count else {}
            elif not nearly_equal(before, -count):
                self.terms[monomial] = calculate("+", before, count)
        if self.degree > self.highest_degree or len(self.terms) > MAX_TERMS:
            limits = f"be of degree {self.highest_degree} and have {MAX_TERMS} terms"
            raise ProgramError(f"This expression may {limits} at most.")

    @classmethod
    def of(cls, atom: Number | str) -> "Polynomial":
        return cls([(((atom, 1),), ONE) if isinstance(atom, str) else ((), atom)])

    @property
    def degree(self) -> int:
        return max(map(degree_of, self.terms), default=0)

    @property
    def highest_degree(self) -> int:
        """A single term may go higher, as the laws of indices need."""
        return MAX_DEGREE if len(self.terms) > 1 else _MAX_POWER

    @property
    def unknowns(self) -> list[str]:
        return sorted({name for monomial in self.terms for name, _ in monomial})

    @property
    def constant(self) -> Number:
        return self.terms.get((), ZERO)

    def ordered(self) -> list[tuple[Monomial, Number]]:
        return sorted(self.terms.items(), key=lambda term: (-degree_of(term[0]), [(n, -p) for n, p in term[0]]))

    def coefficient(self, name: str, power: int = 1) -> Number:
        return self.terms.get(((name, power),), ZERO)

    def scaled(self, symbol: str, number: Number) -> "Polynomial":
        return Polynomial((monomial, calculate(symbol, count, number)) for monomial, count in self.terms.items())

    def multiple_of(self, other: "Polynomial") -> Number | None:
        """The number that `other` must be multiplied by to give this, if there is one."""
        if self.terms.keys() != other.terms.keys():
            return None
        quotients = {calculate("/", count, other.terms[monomial]) for monomial, count in self.terms.items()}
        return quotients.pop() if len(quotients) == 1 else None

    def __neg__(self) -> "Polynomial":
        return Polynomial((monomial, -count) for monomial, count in self.terms.items())

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial([*self.terms.items(), *other.terms.items()])

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + -other

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        if len(self.terms) * len(other.terms) > 8 * MAX_TERMS:
            raise ProgramError(f"An expression may have {MAX_TERMS} terms at most.")
        return Polynomial(
            (_product_of(a, b), calculate("*", x, y))
            for (a, x), (b, y) in product(self.terms.items(), other.terms.items())
        )

    def substituted(self, name: str, replacement: "Polynomial") -> "Polynomial":
        terms: list[tuple[Monomial, Number]] = []
        for monomial, count in self.terms.items():
            term = Polynomial([(tuple(factor for factor in monomial if factor[0] != name), count)])
            for _ in range(dict(monomial).get(name, 0)):
                term *= replacement
            terms += term.terms.items()
        return Polynomial(terms)

    def text(self, show: ShowNumber) -> str:
        text, terms = "", self.ordered()
        # People write 5 - x, not -x + 5.
        for monomial, count in terms[::-1] if len(terms) == 2 and terms[0][1] < 0 < terms[1][1] else terms:
            joint = "·" if any(len(name) > 1 for name, _ in monomial) else ""
            letters = joint.join(name + f"^{power}" * (power > 1) for name, power in monomial)
            number = "" if letters and unsigned(count) == 1 else show(unsigned(count))
            if " " in number or (letters and ("/" in number or "√" in number)):
                number = f"({number})"
            sign = (" - " if text else "-") if count < 0 else " + " * bool(text)
            text += sign + joint.join(filter(None, (number, letters)))
        return text or "0"


UNITY = Polynomial.of(ONE)


@dataclass(frozen=True)
class Formula:
    top: Polynomial
    bottom: Polynomial = UNITY

    def combined(self, symbol: str, other: "Formula") -> "Formula":
        """By one of the four operations. Nothing is cancelled."""
        if symbol == "/":
            if not other.top.terms:
                raise ProgramError("Division by zero.")
            other = Formula(other.bottom, other.top)
        signed = -other.top if symbol == "-" else other.top
        if symbol in "*/":
            top, bottom = self.top * other.top, self.bottom * other.bottom
        elif (multiple := other.bottom.multiple_of(self.bottom)) is not None:
            top, bottom = self.top.scaled("*", multiple) + signed, other.bottom
        else:
            top, bottom = self.top * other.bottom + signed * self.bottom, self.bottom * other.bottom
        return Formula(top, bottom) if bottom.degree else Formula(top.scaled("/", bottom.constant))

    def text(self, show: ShowNumber) -> str:
        return f"({self.top.text(show)})/({self.bottom.text(show)})" if self.bottom.degree else self.top.text(show)

    def raised(self, exponent: int) -> "Formula":
        if abs(exponent) > (limit := min(self.top.highest_degree, self.bottom.highest_degree)):
            raise ProgramError(f"This expression may be of degree {limit} at most.")
        result = Formula(UNITY)
        for _ in range(abs(exponent)):
            result = result.combined("*" if exponent > 0 else "/", self)
        return result
