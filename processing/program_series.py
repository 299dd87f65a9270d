"""Functions of lists: aggregates, conditions and choices."""

import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from .errors import ProgramError
from .program_arithmetic import apply_infix, magnitude
from .program_functions import as_number, as_scalar, as_series, function
from .values import Entry, Measure, Number, Scalar, Series, Value


def _numbers(series: Series) -> list[Number]:
    return [as_number(entry.value) for entry in series]


def _size(entry: Entry) -> Number:
    return magnitude(entry.value)


def _truth(value: Scalar) -> bool:
    if not isinstance(value, bool):
        raise ProgramError("A condition must be a comparison.")
    return value


def _all_hold(conditions: tuple[Value, ...]) -> list[bool]:
    return [all(_truth(entry.value) for entry in row) for row in zip(*map(as_series, conditions), strict=True)]


def _label(series: Series, pick: Callable[..., Entry]) -> str:
    best = pick(series, key=_size)
    in_one_row = len(series) > 1 and len({entry.row for entry in series}) == 1
    label = best.column if in_one_row else best.row
    if not label:
        raise ProgramError("These values have no labels.")
    if sum(_size(entry) == _size(best) for entry in series) > 1:
        raise ProgramError("Several labels tie.")
    return label


@function("sum", "series", "sum of {all}", keeps_unit=True)
def total(series: Series) -> Scalar:
    values = [entry.value for entry in series]
    return reduce(
        partial(apply_infix, "+"), values if values and isinstance(values[0], Measure) else [Fraction(0), *values]
    )


@function("mean", "series", "mean of {all}", keeps_unit=True)
def mean(series: Series) -> Scalar:
    return apply_infix("/", total(series), Fraction(len(series)))


@function("median", "series", "median of {all}", keeps_unit=True)
def median(series: Series) -> Number:
    ordered = sorted(_numbers(series))
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


@function("mode", "series", "most common of {all}", keeps_unit=True)
def mode(series: Series) -> Scalar:
    modes = statistics.multimode(entry.value for entry in series)
    if len(modes) != 1:
        raise ProgramError("No single value is the most common.")
    return modes[0]


@function("range", "series", "range of {all}", keeps_unit=True)
def spread(series: Series) -> Scalar:
    return apply_infix("-", maximum(series), minimum(series))


@function("min", "series", "smallest of {all}", keeps_unit=True)
def minimum(series: Series) -> Scalar:
    return min(series, key=_size).value


@function("max", "series", "largest of {all}", keeps_unit=True)
def maximum(series: Series) -> Scalar:
    return max(series, key=_size).value


@function("least", "series", "the one with the least of {all}")
def least(series: Series) -> str:
    return _label(series, min)


@function("greatest", "series", "the one with the greatest of {all}")
def greatest(series: Series) -> str:
    return _label(series, max)


@function("first", "series", "first of {all}", keeps_unit=True)
def first(series: Series) -> Series:
    return (series[0],)


@function("last", "series", "last of {all}", keeps_unit=True)
def last(series: Series) -> Series:
    return (series[-1],)


@function("list", "series", "", keeps_unit=True, since=2)
def listed(series: Series) -> Series:
    return series


@function("sort", "series", "{all} in order", keeps_unit=True, since=2)
def in_order(series: Series) -> Series:
    return tuple(sorted(series, key=_size))


@function("choices", "choices", "the choices", since=2)
def all_choices(choices: Series) -> Series:
    if not choices:
        raise ProgramError("The program reads the choices, but the problem has none.")
    return choices


@function("distinct", "series", "are {all} all different?")
def distinct(series: Series) -> bool:
    return len({entry.value for entry in series}) == len(series)


@function("count", "values", "how many")
def count(values: Value, *others: Value) -> int:
    """How many entries meet every condition or, given plain values, how many there are."""
    entries = [entry for value in (values, *others) for entry in as_series(value)]
    if any(isinstance(entry.value, bool) for entry in entries):
        return sum(_all_hold((values, *others)))
    return len(entries)


@function("select", "values", "those of {0} that meet the condition", keeps_unit=True)
def select(values: Value, condition: Value, *others: Value) -> Series:
    holds = _all_hold((condition, *others))
    return tuple(entry for entry, kept in zip(as_series(values), holds, strict=True) if kept)


@function("linear", "values", "do {1} change at a constant rate with {0}?")
def linear(xs: Value, ys: Value) -> bool:
    points = list(dict.fromkeys(zip(_numbers(as_series(xs)), _numbers(as_series(ys)), strict=True)))
    (x0, y0), (x1, y1) = points[:2]
    return x0 != x1 and all((y - y0) * (x1 - x0) == (y1 - y0) * (x - x0) for x, y in points)


@function("if", "values", "so the answer")
def either(condition: Value, when_true: Value, when_false: Value) -> Value:
    return when_true if _truth(as_scalar(condition)) else when_false
