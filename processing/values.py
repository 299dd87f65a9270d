"""The values that programs compute with, and how each is written."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

MINUTES_PER_DAY = 24 * 60

# A Fraction is exact. A float stands only for a result that no fraction gives, such as sqrt(2).
Number = Fraction | float


def unsigned(number: Number) -> Number:
    """`abs`, whose result mypy cannot work out for a union."""
    return -number if number < 0 else number


@dataclass(frozen=True)
class Clock:
    """A time of day. `meridiem` says whether it is written with A.M. or P.M."""

    minutes: int
    meridiem: bool = True

    def __str__(self) -> str:
        hour, minute = divmod(self.minutes, 60)
        if not self.meridiem:
            return f"{hour}:{minute:02d}"
        return f"{hour % 12 or 12}:{minute:02d} {'A.M.' if hour < 12 else 'P.M.'}"


@dataclass(frozen=True)
class Duration:
    minutes: Number

    def __str__(self) -> str:
        hours, minutes = divmod(self.minutes, 60) if self.minutes > 0 else (0, self.minutes)
        parts = [(Fraction(hours), "hour")] if hours else []
        if minutes or not hours:
            parts.append((Fraction(minutes), "minute"))
        return " and ".join(f"{format_number(n)} {unit}{'' if n == 1 else 's'}" for n, unit in parts)


Scalar = Number | bool | str | Clock | Duration


@dataclass(frozen=True)
class Entry:
    """One value, with the labels and currency of the cell that it came from."""

    value: Scalar
    row: str = ""
    column: str = ""
    currency: str = ""


Series = tuple[Entry, ...]
Value = Scalar | Series


def decimal_places(value: Fraction) -> int | None:
    """How many places write the value exactly, or None if more than twelve would be needed."""
    return next((places for places in range(13) if 10**places % value.denominator == 0), None)


def round_half_up(value: Number, places: int = 0) -> Fraction:
    scale = Fraction(10) ** places
    magnitude = math.floor(abs(Fraction(value)) * scale + Fraction(1, 2)) / scale
    return -magnitude if value < 0 else magnitude


def format_decimal(value: Number, places: int) -> str:
    digits = int(round_half_up(value, places) * 10**places)
    return f"{Decimal(f'{digits}e-{places}'):f}"


def format_number(value: Number) -> str:
    """An exact decimal if there is one, else a simple fraction, else a rounded decimal."""
    if isinstance(value, Fraction):
        places = decimal_places(value)
        if places is not None:
            return format_decimal(value, places)
        if value.denominator <= 100:
            return str(value)
    leading_zeros = max(0, -math.floor(math.log10(unsigned(value) or 1)) - 1)
    return format_decimal(value, 4 + leading_zeros).rstrip("0").rstrip(".")


def format_value(value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(format_value(entry.value) for entry in value) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Number):
        return format_number(value)
    return str(value)
