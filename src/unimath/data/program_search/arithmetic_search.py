"""Enumerates expressions of up to four operations that reach a number.

Those of up to two operations are built forwards. The rest are met backwards from the answer, by inverting operations.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from .found import Found, Leaf

MAX_LEAVES = 8
_REUSE_COST, _COPY_COST, _INEXACT_COST = 0.9, 1.0, 2.0
# For taking an angle where a length belongs, or the reverse. Not a ban, since the text may be misread.
_MIXED_UNITS_COST = 2.5
# Each expression is also computed on these stand-ins for its leaves. Two that agree there are the same function.
_PROBES = (37.318, 23.743, 11.917, 7.2931, 5.1787, 3.6143, 2.7571, 1.8353)


@dataclass(frozen=True)
class Unary:
    """`takes_angle` and `gives_angle` are None for an operation that suits any unit and keeps it.

    `on_probe` stands in for an operation that gives many probes one result, which would pass for one function.
    """

    template: str
    cost: float
    apply: Callable[[float], float]
    invert: Callable[[float], float] | None = None
    takes_angle: bool | None = None
    gives_angle: bool | None = None
    on_probe: Callable[[float], float] | None = None


@dataclass(frozen=True)
class Binary:
    """`invert` gives the values of b for which `apply(a, b)` or `apply(b, a)` may be the result."""

    template: str
    cost: float
    apply: Callable[[float, float], float]
    invert: Callable[[float, float], tuple[float, ...]]
    commutes: bool = False
    suits_angles: bool = False


@dataclass(frozen=True)
class Moves:
    unary: tuple[Unary, ...]
    binary: tuple[Binary, ...]


class _Expression(NamedTuple):
    value: float
    probe: float
    cost: float
    used: int  # a bit for each leaf
    is_angle: bool
    template: str
    operands: tuple["_Expression", ...] = ()

    @property
    def source(self) -> str:
        return (
            self.template.format(*(f"({operand.source})" for operand in self.operands))
            if self.operands
            else self.template
        )


class _Search:
    def __init__(self, leaves: Sequence[Leaf], moves: Moves, allow_negative: bool) -> None:
        self.moves, self.lowest = moves, -1e12 if allow_negative else 1e-9
        self.known: dict[float, _Expression] = {}
        self.leaves = [
            _Expression(leaf.value, _PROBES[n], leaf.cost, 1 << n, leaf.is_angle, leaf.source)
            for n, leaf in enumerate(leaves)
        ]
        self._learn(iter(self.leaves))
        self.small = self._learn(self._grow(self.leaves))
        self._learn(self._grow(self.small))
        self.ordered = sorted(self.known.values(), key=lambda expression: expression.value)
        self.values = [expression.value for expression in self.ordered]

    def unary(self, move: Unary, a: _Expression) -> Iterator[_Expression]:
        cost = a.cost + move.cost + _MIXED_UNITS_COST * (move.takes_angle not in (None, a.is_angle))
        is_angle = a.is_angle if move.gives_angle is None else move.gives_angle
        try:
            probe = (move.on_probe or move.apply)(a.probe)
            yield _Expression(move.apply(a.value), probe, cost, a.used, is_angle, move.template, (a,))
        except (ArithmeticError, ValueError):
            return

    def binary(self, move: Binary, a: _Expression, b: _Expression) -> Iterator[_Expression]:
        """Both orders, or for an operation that commutes, the order of the text."""
        cost = a.cost + b.cost + move.cost + _REUSE_COST * bool(a.used & b.used)
        cost += _MIXED_UNITS_COST * (a.is_angle != b.is_angle if move.suits_angles else a.is_angle or b.is_angle)
        is_angle = a.is_angle or b.is_angle
        if b.used & -b.used < a.used & -a.used:
            a, b = b, a
        for x, y in ((a, b),) if move.commutes else ((a, b), (b, a)):
            try:
                yield _Expression(
                    move.apply(x.value, y.value),
                    move.apply(x.probe, y.probe),
                    cost,
                    a.used | b.used,
                    is_angle,
                    move.template,
                    (x, y),
                )
            except (ArithmeticError, ValueError):
                continue

    def _grow(self, expressions: list[_Expression]) -> Iterator[_Expression]:
        for expression in expressions:
            for binary, leaf in product(self.moves.binary, self.leaves):
                yield from self.binary(binary, expression, leaf)
            for unary in self.moves.unary:
                yield from self.unary(unary, expression)

    def _learn(self, expressions: Iterator[_Expression]) -> list[_Expression]:
        fresh: dict[float, _Expression] = {}
        for expression in expressions:
            key = round(expression.probe, 8)
            is_constant = bool(expression.operands) and abs(expression.value - expression.probe) < 1e-9
            if is_constant or not (self.lowest <= expression.value < 1e12 or expression.value == 0):
                continue
            if key not in self.known or expression.cost < self.known[key].cost:
                self.known[key] = fresh[key] = expression
        return list(fresh.values())

    def near(self, value: float, tolerance: float) -> list[_Expression]:
        width = max(abs(value) * tolerance, 1e-9)
        return self.ordered[bisect_left(self.values, value - width) : bisect_right(self.values, value + width)][:40]

    def reach(
        self, target: float, tolerance: float, partners: list[_Expression], deeper: bool
    ) -> Iterator[_Expression]:
        """Expressions that may equal the target: known ones, and one or two operations on top of them."""

        def inner(value: float, go_deeper: bool) -> Iterator[_Expression]:
            if self.lowest <= value < 1e12 or value == 0:
                yield from (
                    self.reach(value, tolerance, self.leaves, False) if go_deeper else self.near(value, tolerance)
                )

        yield from self.near(target, tolerance)
        for unary in self.moves.unary:
            if unary.invert is not None:
                for operand in inner(unary.invert(target), deeper):
                    yield from self.unary(unary, operand)
        for binary, partner in product(self.moves.binary, partners):
            for wanted in binary.invert(target, partner.value):
                for operand in inner(wanted, deeper and not partner.operands):
                    yield from self.binary(binary, partner, operand)


def search_arithmetic(
    leaves: Sequence[Leaf], target: float, slack: float, moves: Moves, signed: bool = False, wants_angle: bool = False
) -> list[Found]:
    """Expressions within `slack` of the target, the cheapest for each distinct function. They are not yet verified."""
    kept = sorted(sorted(range(len(leaves)), key=lambda place: -leaves[place].weight)[:MAX_LEAVES])
    leaves = [leaves[place] for place in kept]
    search = _Search(leaves, moves, signed or target < 0 or any(leaf.value < 0 for leaf in leaves))
    tolerance = max(1e-9, slack / abs(target) if target else 0)
    best: dict[float, tuple[float, _Expression]] = {}
    # Going two operations back is slow and mostly finds chance hits, so it is tried only when one finds nothing simple.
    for deeper in (False, True):
        for hit in search.reach(target, tolerance, search.leaves + search.small, deeper):
            if abs(hit.value - target) > max(slack, 1e-9 * abs(target), 1e-9) or not math.isfinite(hit.probe):
                continue
            if hit.operands and any(math.isclose(hit.probe, same, abs_tol=1e-9) for same in (hit.value, *_PROBES)):
                continue  # a constant or a lone leaf in disguise
            cost = hit.cost + sum(leaf.weight for n, leaf in enumerate(leaves) if not hit.used >> n & 1)
            cost += _COPY_COST * (not hit.operands) + _INEXACT_COST * (
                not math.isclose(hit.value, target, abs_tol=1e-9)
            )
            cost += _MIXED_UNITS_COST * (hit.is_angle != wants_angle)
            key = round(hit.probe, 7)
            if key not in best or cost < best[key][0]:
                best[key] = cost, hit
        if any(cost <= 4.5 for cost, _ in best.values()):
            break
    cheapest = sorted(best.items(), key=lambda item: item[1][0])[:24]
    return [Found(hit.source, cost, f"{len(leaves)} leaves: {key}") for key, (cost, hit) in cheapest]
