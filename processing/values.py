"""The values that programs compute with, and how each is written."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any, Self

from .units import CURRENCY_SIGNS, Unit

MINUTES_PER_DAY = 24 * 60
_SIMPLE_DENOMINATOR = 100

# A Fraction is exact. A float stands only for a result that no fraction gives, such as sqrt(2).
Number = Fraction | float


def unsigned(number: Number) -> Number:
    """`abs`, whose result mypy cannot work out for a union."""
    return -number if number < 0 else number


@dataclass(frozen=True)
class Clock:
    """A time of day. `meridiem` says whether it is written with A.M. or P.M."""

    minutes: int | Fraction
    meridiem: bool = True

    def __str__(self) -> str:
        hour, seconds = divmod(int(self.minutes * 60), 3600)
        rest = f":{seconds // 60:02d}" + f":{seconds % 60:02d}" * bool(seconds % 60)
        return f"{hour % 12 or 12}{rest} {'A.M.' if hour < 12 else 'P.M.'}" if self.meridiem else f"{hour}{rest}"


class Moment(date):
    """A date whose time orders it. It equals its date, so that rows are matched and grouped by the day."""

    instant: datetime

    @classmethod
    def on(cls, day: date, since_midnight: timedelta) -> Self:
        moment = cls(day.year, day.month, day.day)
        moment.instant = datetime(day.year, day.month, day.day) + since_midnight
        return moment

    @property
    def share_of_day(self) -> Fraction:
        return Fraction(
            (self.instant - datetime.min) % timedelta(1) // timedelta.resolution, MINUTES_PER_DAY * 60 * 10**6
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Moment, (self.year, self.month, self.day), vars(self)


@dataclass(frozen=True)
class Duration:
    minutes: Number

    def __str__(self) -> str:
        hours, minutes = divmod(self.minutes, 60) if self.minutes > 0 else (0, self.minutes)
        parts = [(Fraction(hours), "hour")] if hours else []
        seconds = minutes % 1 * 60
        if isinstance(seconds, Fraction) and seconds and seconds.denominator == 1 and minutes > 0:
            parts += [(Fraction(minutes // 1), "minute")] * (minutes >= 1) + [(seconds, "second")]
        elif minutes or not hours:
            parts.append((Fraction(minutes), "minute"))
        return " and ".join(f"{format_number(n)} {unit}{'' if n == 1 else 's'}" for n, unit in parts)


@dataclass(frozen=True)
class Measure:
    amount: Number
    unit: Unit

    def __str__(self) -> str:
        if sign := CURRENCY_SIGNS.get(str(self.unit)):
            return format_money(self.amount, sign)
        return f"{format_number(self.amount)} {self.unit.named(plural=self.amount != 1)}"


@dataclass(frozen=True)
class Ratio:
    terms: tuple[Number, ...]

    def __str__(self) -> str:
        return ":".join(map(format_number, self.terms))


@dataclass(frozen=True)
class Quotient:
    whole: Number
    remainder: Number

    def __str__(self) -> str:
        return f"{format_number(self.whole)} R{format_number(self.remainder)}"


@dataclass(frozen=True)
class Statement:
    """A result in symbols or words: `2x + 6`, `x > 3`, `no solution`."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Several:
    """A list of values or, with `either`, the answers that several solutions give."""

    values: tuple["Scalar", ...]
    either: bool = False

    def __str__(self) -> str:
        return (" or " if self.either else ", ").join(map(format_value, self.values))


Scalar = Number | bool | str | date | Clock | Duration | Measure | Ratio | Quotient | Statement | Several


@dataclass(frozen=True)
class Entry:
    """One value, with the labels and currency of the cell that it came from.

    A caption stands beside the amounts of a row and is none of them, such as a shop's region or its ID.
    """

    value: Scalar
    row: str = ""
    column: str = ""
    currency: str = ""
    is_caption: bool = False


class LazySeries(ABC):
    """A list that makes its entries only when they are asked for, as a long column does."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[Entry]: ...


Entries = tuple[Entry, ...]
Series = Entries | LazySeries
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


def format_money(value: Number, sign: str) -> str:
    places = decimal_places(value) if isinstance(value, Fraction) else None
    digits = format_decimal(unsigned(value), 2 if places is None else places and max(places, 2))
    return f"{'-' if value < 0 else ''}{sign}{digits}"


def is_rounded(value: Number) -> bool:
    """Whether `format_number` cannot write it exactly."""
    return isinstance(value, float) or (decimal_places(value) is None and value.denominator > _SIMPLE_DENOMINATOR)


def format_number(value: Number) -> str:
    """An exact decimal if there is one, else a simple fraction, else a rounded decimal."""
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return str(value)
        places = decimal_places(value)
        if places is not None:
            return format_decimal(value, places)
        if value.denominator <= _SIMPLE_DENOMINATOR:
            return str(value)
    leading_zeros = max(0, -math.floor(math.log10(float(unsigned(value)) or 1)) - 1)
    return format_decimal(value, 4 + leading_zeros).rstrip("0").rstrip(".")


def format_value(value: Value) -> str:
    if isinstance(value, tuple | LazySeries):
        return ", ".join(format_value(entry.value) for entry in value) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Number):
        return format_number(value)
    return str(value)
