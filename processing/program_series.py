"""Functions of short lists: aggregates and choices."""

import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from .errors import ProgramError
from .program_arithmetic import apply_infix, magnitude
from .program_functions import as_number, as_series, function
from .values import Entries, Entry, Measure, Number, Scalar, Several, Value


def _numbers(series: Entries) -> list[Number]:
    return [as_number(entry.value) for entry in series]


def _size(entry: Entry) -> Number:
    return magnitude(entry.value)


def _label(series: Entries, pick: Callable[..., Entry]) -> Scalar:
    best = pick(series, key=_size)
    in_one_row = len(series) > 1 and len({entry.row for entry in series}) == 1
    labels = tuple(entry.column if in_one_row else entry.row for entry in series if _size(entry) == _size(best))
    if not all(labels):
        raise ProgramError("These values have no labels.")
    return labels[0] if len(labels) == 1 else Several(labels)


@function("sum", "series", "sum of {all}", keeps_unit=True)
def total(series: Entries) -> Scalar:
    values = [entry.value for entry in series]
    return reduce(
        partial(apply_infix, "+"), values if values and isinstance(values[0], Measure) else [Fraction(0), *values]
    )


@function("mean", "series", "mean of {all}", keeps_unit=True)
def mean(series: Entries) -> Scalar:
    return apply_infix("/", total(series), Fraction(len(series)))


@function("median", "series", "median of {all}", keeps_unit=True)
def median(series: Entries) -> Number:
    ordered = sorted(_numbers(series))
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


@function("mode", "series", "most common of {all}", keeps_unit=True)
def mode(series: Entries) -> Scalar | Entries:
    modes = statistics.multimode(entry.value for entry in series)
    if len(modes) == 1:
        return modes[0]
    if len(modes) == len({entry.value for entry in series}):
        raise ProgramError("No single value is the most common, so there is no mode.")
    return tuple(map(Entry, modes))


@function("range", "series", "range of {all}", keeps_unit=True)
def spread(series: Entries) -> Scalar:
    return apply_infix("-", maximum(series), minimum(series))


@function("min", "series", "smallest of {all}", keeps_unit=True)
def minimum(series: Entries) -> Scalar:
    return min(series, key=_size).value


@function("max", "series", "largest of {all}", keeps_unit=True)
def maximum(series: Entries) -> Scalar:
    return max(series, key=_size).value


@function("least", "series", "the one with the least of {all}")
def least(series: Entries) -> Scalar:
    return _label(series, min)


@function("greatest", "series", "the one with the greatest of {all}")
def greatest(series: Entries) -> Scalar:
    return _label(series, max)


@function("first", "series", "first of {all}", keeps_unit=True)
def first(series: Entries) -> Entries:
    return (series[0],)


@function("last", "series", "last of {all}", keeps_unit=True)
def last(series: Entries) -> Entries:
    return (series[-1],)


@function("list", "series", "", keeps_unit=True, since=2)
def listed(series: Entries) -> Entries:
    return series


@function("sort", "series", "{all} in order", keeps_unit=True, since=2)
def in_order(series: Entries) -> Entries:
    return tuple(sorted(series, key=_size))


@function("reverse", "series", "{all} the other way round", keeps_unit=True, since=2)
def backwards(series: Entries) -> Entries:
    return series[::-1]


@function("choices", "choices", "the choices", since=2)
def all_choices(choices: Entries) -> Entries:
    if not choices:
        raise ProgramError("The program reads the choices, but the problem has none.")
    return choices


@function("distinct", "series", "are {all} all different?")
def distinct(series: Entries) -> bool:
    return len({entry.value for entry in series}) == len(series)


@function("linear", "values", "do {1} change at a constant rate with {0}?")
def linear(xs: Value, ys: Value) -> bool:
    points = list(dict.fromkeys(zip(_numbers(as_series(xs)), _numbers(as_series(ys)), strict=True)))
    (x0, y0), (x1, y1) = points[:2]
    return x0 != x1 and all((y - y0) * (x1 - x0) == (y1 - y0) * (x - x0) for x, y in points)
