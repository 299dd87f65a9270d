"""What the searches take and give."""

from dataclasses import dataclass

# A program that ignores a number or row which the question names is less likely to be the true one.
UNUSED_COST = 1.2


@dataclass(frozen=True)
class Leaf:
    """A value that a program may start from. `weight` is the cost of leaving it unused."""

    source: str
    value: float
    weight: float = UNUSED_COST
    cost: float = 0.0
    is_angle: bool = False


@dataclass(frozen=True)
class Found:
    """A program for one row. Programs of one `shape` do the same thing to their rows' operands."""

    program: str
    cost: float
    shape: str
