"""The operations that the arithmetic search may use. A cost is higher the less often the operation is the true one."""

import math
from dataclasses import replace

from .arithmetic_search import Binary, Moves, Unary


def _times(source: str, factor: float, cost: float) -> tuple[Unary, Unary]:
    return (
        Unary(f"{{}} * {source}", cost, lambda x: x * factor, lambda y: y / factor),
        Unary(f"{{}} / {source}", cost, lambda x: x / factor, lambda y: y * factor),
    )


def _plus(amount: int, cost: float) -> tuple[Unary, Unary]:
    return (
        Unary(f"{{}} + {amount}", cost, lambda x: x + amount, lambda y: y - amount),
        Unary(f"{{}} - {amount}", cost, lambda x: x - amount, lambda y: y + amount),
    )


def _taken_from(whole: int, cost: float) -> Unary:
    return Unary(f"{whole} - {{}}", cost, lambda x: whole - x, lambda y: whole - y)


def _trigonometry(name: str) -> Unary:
    function = getattr(math, name)
    return Unary(f"{name}({{}})", 1.2, lambda x: function(math.radians(x)), takes_angle=True, gives_angle=False)


def _leg(a: float, b: float) -> float:
    return math.sqrt(abs(a * a - b * b))


_FOUR_OPERATIONS = (
    Binary("{} + {}", 1, lambda a, b: a + b, lambda y, a: (y - a,), commutes=True, suits_angles=True),
    Binary("{} - {}", 1, lambda a, b: a - b, lambda y, a: (a - y, a + y), suits_angles=True),
    Binary("{} * {}", 1, lambda a, b: a * b, lambda y, a: (y / a,) if a else (), commutes=True),
    Binary("{} / {}", 1, lambda a, b: a / b, lambda y, a: (a / y, a * y) if y else ()),
)

TABLE_MOVES = Moves((), _FOUR_OPERATIONS)

WORD_MOVES = Moves(
    (
        *_times("2", 2, 2.6),
        *_times("100", 100, 2.2),
        *(move for factor in (7, 12, 24, 60, 1000) for move in _times(str(factor), factor, 3.2)),
        *_plus(1, 3),
        _taken_from(1, 2),
        _taken_from(100, 2.8),
        Unary("floor({})", 1.6, math.floor, on_probe=lambda x: x * 0.9137),
        Unary("ceil({})", 1.6, math.ceil, on_probe=lambda x: x * 1.0719),
    ),
    (*_FOUR_OPERATIONS, Binary("mod({}, {})", 3, lambda a, b: a % b, lambda y, a: ())),
)

_ON_LENGTHS = (
    *(move for square in (2, 3) for move in _times(f"sqrt({square})", math.sqrt(square), 1.8)),
    *_times("pi", math.pi, 1.2),
    Unary("{} ^ 2", 1.6, lambda x: x * x, lambda y: math.sqrt(abs(y))),
    Unary("sqrt({})", 2, lambda x: math.sqrt(abs(x)), lambda y: y * y),
)
_ON_ANGLES = (
    *(_taken_from(whole, cost) for whole, cost in ((180, 0.9), (90, 0.9), (360, 1.8), (60, 2.4), (45, 2.4), (30, 2.8))),
    *(
        move
        for amount, cost in ((90, 1.5), (180, 2.4), (60, 2.4), (45, 2.4), (30, 2.8))
        for move in _plus(amount, cost)
    ),
)

GEOMETRY_MOVES = Moves(
    (
        *_times("2", 2, 0.9),
        *(move for factor in (3, 4) for move in _times(str(factor), factor, 2.4)),
        *(replace(move, takes_angle=False) for move in _ON_LENGTHS),
        *(replace(move, takes_angle=True, gives_angle=True) for move in _ON_ANGLES),
        Unary("{} / 360", 1.5, lambda x: x / 360, lambda y: y * 360, takes_angle=True, gives_angle=False),
        *map(_trigonometry, ("sin", "cos", "tan")),
    ),
    (
        *_FOUR_OPERATIONS,
        Binary("hypot({}, {})", 1.1, math.hypot, lambda y, a: (_leg(y, a),), commutes=True),
        Binary("leg({}, {})", 1.1, _leg, lambda y, a: (_leg(y, a), math.hypot(y, a)), commutes=True),
    ),
)
