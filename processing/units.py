"""Units of measure: their sizes, and the names that people give them."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

_INCH, _POUND, _LITRE = Fraction("0.0254"), Fraction("453.59237"), Fraction(1, 1000)
_GALLON = 231 * _INCH**3  # US
_METRIC = {"m": ("milli", Fraction(1, 1000)), "c": ("centi", Fraction(1, 100)), "d": ("deci", Fraction(1, 10))}
_METRIC |= {"": ("", Fraction(1)), "k": ("kilo", Fraction(1000))}

# By what they measure and its power: each symbol's size, and its names. An `s` may follow a name.
_UNITS: dict[tuple[str, int], dict[str, tuple[Any, str]]] = {
    ("length", 1): {f"{p}m": (size, f"{name}meter {name}metre") for p, (name, size) in _METRIC.items()}
    | {"in": (_INCH, "inch inches"), "ft": (12 * _INCH, "foot feet"), "yd": (36 * _INCH, "yard yd")}
    | {"mi": (63360 * _INCH, "mile")},
    ("length", 2): {"ha": (10_000, "hectare"), "acre": (43560 * (12 * _INCH) ** 2, "acre")},
    ("length", 3): {f"{p}L": (size * _LITRE, f"{name}liter {name}litre") for p, (name, size) in _METRIC.items()}
    | {"tsp": (_GALLON / 768, "teaspoon"), "tbsp": (_GALLON / 256, "tablespoon"), "floz": (_GALLON / 128, "")}
    | {"cup": (_GALLON / 16, "cup"), "pt": (_GALLON / 8, "pint"), "qt": (_GALLON / 4, "quart")}
    | {"gal": (_GALLON, "gallon")},
    ("mass", 1): {"mg": (Fraction(1, 1000), "milligram"), "g": (1, "gram gramme gm"), "kg": (1000, "kilogram kilo kg")}
    | {"tonne": (10**6, "tonne"), "oz": (_POUND / 16, "ounce"), "lb": (_POUND, "pound lb")}
    | {"ton": (2000 * _POUND, "ton")},
    ("time", 1): {"s": (Fraction(1, 60), "second sec"), "min": (1, "minute min"), "h": (60, "hour hr")}
    | {"day": (1440, "day"), "week": (10080, "week wk")},
    # Months and years have no fixed number of days.
    ("calendar", 1): {"month": (1, "month"), "year": (12, "year yr"), "decade": (120, "decade")}
    | {"century": (1200, "centuries")},
    ("money", 1): {"dollar": (100, "dollar"), "euro": (100, "euro"), "gbp": (100, ""), "rupee": (100, "rupee")}
    | {"cent": (1, "cent penny pennies"), "pence": (1, ""), "paise": (1, "paisa")}
    | {"nickel": (5, "nickel"), "dime": (10, "dime"), "quarter": (25, "quarter")},
}
_SIZES = {symbol: Fraction(size) for group in _UNITS.values() for symbol, (size, _) in group.items()}
_MEASURES = {symbol: measured for measured, group in _UNITS.items() for symbol in group}
_NAMES = {symbol: names.split() for group in _UNITS.values() for symbol, (_, names) in group.items()}
_SYMBOL_OF = {name + plural: symbol for symbol, names in _NAMES.items() for name in names for plural in ("", "s")}
_SYMBOL_OF |= {symbol.lower(): symbol for symbol in _SIZES}
_SHORT_FORMS = {"mph": "mi/h", "kph": "km/h", "kmph": "km/h", "mpg": "mi/gal", "cc": "cm^3"}
_SPELLED_OUT = ("time", "calendar", "money")
SYMBOLS = tuple(_SIZES)
CURRENCY_SIGNS = {"dollar": "$", "euro": "€", "gbp": "£", "rupee": "₹"}

_FACTOR = re.compile(r"(?:(square|sq|cubic|cu)\.? )?([a-z]+)\.?(?: ?\^ ?([23])|([23])| (squared|cubed))?")


@dataclass(frozen=True)
class Unit:
    """Symbols with their powers, as km and 1, h and -1."""

    factors: tuple[tuple[str, int], ...]

    @property
    def size(self) -> Fraction:
        return math.prod((_SIZES[symbol] ** power for symbol, power in self.factors), start=Fraction(1))

    @property
    def dimension(self) -> frozenset[tuple[str, int]]:
        """Units convert into each other if this is equal."""
        powers = Counter[str]()
        for symbol, power in self.factors:
            powers[_MEASURES[symbol][0]] += _MEASURES[symbol][1] * power
        return frozenset(item for item in powers.items() if item[1])

    def times(self, other: "Unit", power: int = 1) -> "Unit":
        """Of two units that measure the same, ours stands for both, so that km/h times min is km."""
        factors = Counter(dict(self.factors))
        for symbol, count in other.factors:
            factors[next((own for own in factors if _MEASURES[own] == _MEASURES[symbol]), symbol)] += count * power
        return Unit(tuple(item for item in factors.items() if item[1]))

    def named(self, plural: bool) -> str:
        """As an answer writes it: `cm²`, `hours`."""
        (symbol, power), *others = self.factors
        if others or power != 1 or (_MEASURES[symbol][0] not in _SPELLED_OUT and symbol not in _NAMES[symbol][:1]):
            return str(self).replace("^2", "²").replace("^3", "³")
        if symbol in ("century", "pence", "paise", "gbp"):
            return "centuries" if symbol == "century" and plural else symbol
        return _NAMES[symbol][0] + "s" * plural

    def __str__(self) -> str:
        def side(sign: int) -> str:
            return "·".join(s + f"^{p * sign}" * (p * sign > 1) for s, p in self.factors if p * sign > 0)

        return f"{side(1) or 1}/{side(-1)}" if side(-1) else side(1)


MINUTE = Unit((("min", 1),))


@lru_cache(maxsize=4096)
def read_unit(text: str) -> Unit | None:
    """The unit that the whole text names.

    >>> [str(read_unit(text)) for text in ("Litres", "square feet", "cm^3", "miles per hour", "mph")]
    ['L', 'ft^2', 'cm^3', 'mi/h', 'mi/h']
    """
    text = re.sub(r"fl(?:uid|\.)? (?:ounces?|oz)", "floz", text.lower().strip())
    text = re.sub(r"metric ton\b|metric tons", "tonne", _SHORT_FORMS.get(text.rstrip("."), text))
    sides, factors = re.split(r" ?/ ?| (?:per|an?) ", text), []
    for sign, side in zip((1, -1), sides, strict=False):
        match = _FACTOR.fullmatch(side)
        if match is None or match[2] not in _SYMBOL_OF or len(sides) > 2:
            return None
        word = match[1] or match[5] or ""
        power = int(match[3] or match[4] or {"sq": 2, "cu": 3}.get(word[:2], 1))
        factors.append((_SYMBOL_OF[match[2]], sign * power))
    return Unit(tuple(factors))


def leading_unit(text: str) -> tuple[Unit, int] | None:
    """The longest unit that opens the text, and where it ends."""
    ends = [word.end() for word in re.finditer(r"[A-Za-z]+(?:\^?[23]\b)?", text[:60])][:5]
    return next(((unit, end) for end in reversed(ends) if (unit := read_unit(text[:end]))), None)
