"""The aggregates of `program_series` for lists of rows, whole or group by group."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from .errors import ProgramError
from .program_arithmetic import apply_infix
from .program_cells import Cells, Frame, Groups, Places, Pool, Scaled, aligned, as_cells
from .program_columns import along_rows
from .program_conditions import count
from .program_functions import as_scalar, function
from .program_rows import in_order, labels, ranked
from .program_series import total
from .values import Entry, Scalar, Value, format_value


def _pairs(outer: Cells, inner: Cells) -> Cells:
    """Two keys as one."""
    width = len(inner.pool.values)

    def joined(pair: int) -> str:
        return f"{outer.pool.texts[pair // width]} / {inner.pool.texts[pair % width]}"

    pairs = replace(outer, codes=outer.codes * width + inner.codes).mapped(joined, f"{outer.name} and {inner.name}")
    return replace(pairs, pool=replace(pairs.pool, is_text=True))


@function("group", "values", "", keeps_unit=True, since=2)
def group(keys: Value, values: Value | None = None) -> Groups:
    cells, named = aligned(as_cells(keys if values is None else values), as_cells(keys))
    named = replace(named, frame=cells.frame, places=cells.places)
    if isinstance(cells, Groups):
        named = _pairs(named, cells.keys.at(cells.places))
    name = "Rows" if values is None else cells.name
    return Groups(cells.frame, cells.places, cells.pool, cells.codes, name, cells.where, cells.currency, keys=named)


def _sum(cells: Cells) -> Scalar:
    cells = cells.measured()
    if cells.pool.is_dated:
        raise ProgramError("Dates cannot be added up.")
    if scaled := cells.pool.scaled:
        return Fraction(scaled.numerators[cells.codes].sum(), scaled.denominator)
    values = [cells.pool.quantities[code] for code in cells.codes.tolist()]
    # Many quotients have a common denominator of thousands of digits.
    if len(values) > 100 and set(map(type, values)) <= {Fraction, float}:
        return math.fsum(cells.sizes)
    return total(tuple(map(Entry, values)))


def _mean(cells: Cells) -> Scalar:
    return apply_infix("/", _sum(cells), Fraction(len(cells.measured())))


def _quantity(cells: Cells, position: int = 0) -> Scalar:
    code = cells.codes[position]
    return cells.pool.texts[code] if cells.pool.is_text and cells.pool.is_dated else cells.pool.quantities[code]


def _median(cells: Cells) -> Scalar:
    ordered = in_order(cells.measured())
    low, high = _quantity(ordered, (len(ordered) - 1) // 2), _quantity(ordered, len(ordered) // 2)
    return low if low == high else apply_infix("/", apply_infix("+", low, high), Fraction(2))


def _mode(cells: Cells) -> Cells:
    _, firsts, counts = np.unique(cells.pool.identities[cells.codes], return_index=True, return_counts=True)
    if counts.max() == 1 < len(cells):
        raise ProgramError("No single value is the most common.")
    return cells.taken(np.sort(firsts[counts == counts.max()]))


AGGREGATES: dict[str, Callable[[Cells], Value | int]] = {
    "sum": _sum,
    "mean": _mean,
    "median": _median,
    "mode": _mode,
    "min": lambda cells: _quantity(ranked(cells, 1)),
    "max": lambda cells: _quantity(ranked(cells, -1)),
    "range": lambda cells: apply_infix("-", _quantity(ranked(cells, -1)), _quantity(ranked(cells, 1))),
    "least": lambda cells: labels(ranked(cells, 1)),
    "greatest": lambda cells: labels(ranked(cells, -1)),
    "first": lambda cells: cells.taken([0], "the row is the first"),
    "last": lambda cells: cells.taken([-1], "the row is the last"),
    "count": count,
    "distinct": lambda cells: len(np.unique(cells.pool.identities[cells.codes])) == len(cells),
    "sort": in_order,
    "reverse": lambda cells: cells.taken(slice(None, None, -1)),
    "list": lambda cells: cells,
}


def _each_group(name: str, ordered: Cells, starts: Places) -> Pool:
    sizes = np.diff(starts, append=len(ordered))
    if name == "count":
        counts = np.add.reduceat(ordered.codes, starts) if ordered.is_condition else sizes
        return Pool(Scaled(counts.astype(object), 1))
    if name in ("sum", "mean") and (scaled := ordered.pool.scaled):
        sums = Scaled(np.add.reduceat(scaled.numerators[ordered.codes], starts), scaled.denominator)
        return Pool(sums if name == "sum" else [sums[n] / size for n, size in enumerate(sizes.tolist())])
    results = (
        aggregate(name, ordered.taken(slice(start, start + size))) for start, size in zip(starts, sizes, strict=True)
    )
    return Pool(list(map(as_scalar, results)))


def _by_group(name: str, groups: Groups) -> Cells:
    if name in ("sum", "mean", "median", "min", "max", "range"):
        if np.isnan(groups.sizes).all() and not groups.keys.pool.is_text:  # Only the other order has a meaning.
            groups = group(groups.ungrouped, groups.keys)
        groups = groups.measured()
    cells, keys, (order, starts) = groups.ungrouped, groups.keys.at(groups.places), groups.runs()
    frame = Frame.of(list(map(format_value, keys.taken(order[starts]).answers())))
    pool, currency = _each_group(name, cells.taken(order), starts), "" if name == "count" else groups.currency
    described = f"{name} of {groups.name} by {keys.name}"
    return Cells(frame, frame.rows, pool, frame.rows, described, cells.where, currency, by_label=True)


def aggregate(name: str, cells: Cells) -> Value:
    if not len(cells) and (isinstance(cells, Groups) or name not in ("sum", "count")):
        raise ProgramError(f"There is no {cells}.")
    if cells.is_condition and name in ("sum", "mean"):  # how many rows meet it, and what share of them
        cells = replace(cells, pool=Pool((Fraction(0), Fraction(1))))
    result = _by_group(name, cells) if isinstance(cells, Groups) else AGGREGATES[name](cells)
    return Fraction(result) if isinstance(result, int) and not isinstance(result, bool) else result


@function("weighted", "values", "mean of {0} weighted by {1}", keeps_unit=True, since=2)
def weighted(values: Value, weights: Value) -> Value:
    cells, sizes = aligned(as_cells(values).measured(), as_cells(weights).measured())
    if isinstance(cells, Groups):
        sums = (_by_group("sum", group(cells.keys, part)) for part in (along_rows("*", cells.ungrouped, sizes), sizes))
        name = f"mean of {cells.name} weighted by {sizes.name}, by {cells.keys.name}"
        return replace(along_rows("/", *sums), name=name, currency=cells.currency)
    return apply_infix("/", _sum(along_rows("*", cells, sizes)), _sum(sizes))
