"""Picks entries of a list by their size or their position. The entries keep their rows."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial, wraps

import numpy as np

from .errors import ProgramError
from .program_cells import Cells, Groups, Pool, as_cells
from .program_columns import along_rows
from .program_functions import as_integer, as_scalar, function
from .program_labels import label_key, matching
from .program_periods import read_period
from .values import Value, format_value


def _how_many(cells: Cells, number: Value) -> int:
    if not len(cells):
        raise ProgramError(f"There is no {cells}.")
    if not 1 <= as_integer(number) <= len(cells):
        raise ProgramError(f"Value {as_integer(number)} is asked for, but there are {len(cells):,}.")
    return as_integer(number)


def _in_each_group(pick: Callable[..., Cells], several: bool = False) -> Callable[..., Cells]:
    """Lets a function that picks entries pick within each group. Of `several`, a small group gives what it has."""

    @wraps(pick)
    def picked(values: Value, *others: Value) -> Cells:
        if not isinstance(values, Groups) or not len(values):
            return pick(values, *others)
        order, starts = values.runs()
        parts = [values.ungrouped.taken(rows) for rows in np.split(order, starts[1:])]
        wanted = as_integer(others[0]) if others else 0
        if several and others:
            kept = [pick(part, Fraction(min(wanted, len(part)))) for part in parts]
        else:
            kept = [pick(part, *others) for part in [part for part in parts if len(part) >= wanted] or parts]
        places, codes = (np.concatenate([getattr(part, name) for part in kept]) for name in ("places", "codes"))
        return replace(values, places=places, codes=codes, name=kept[0].name, where=kept[0].where)

    return picked


_several_in_each_group = partial(_in_each_group, several=True)


def in_order(cells: Cells, sign: int = 1) -> Cells:
    """Smallest first, or with a `sign` of -1 largest first. Mere texts go by the alphabet."""
    if len(cells) and np.isnan(cells.sizes).all():
        return cells.taken(np.argsort(np.array(cells.pool.keys, dtype=object)[cells.codes], kind="stable")[::sign])
    sized = cells.measured()
    return sized.taken(np.argsort(sign * sized.sizes, kind="stable"))


def ranked(values: Value, sign: int, rank: Value = Fraction(1)) -> Cells:
    """The entry of that rank, and those that tie with it."""
    cells = as_cells(values).measured()
    place, sizes = _how_many(cells, rank), sign * cells.sizes
    word = f"{'' if place == 1 else f'number {place} from '}the {'largest' if sign < 0 else 'smallest'}"
    near = cells.taken(sizes == np.partition(sizes, place - 1)[place - 1], f"{cells.name} is {word}")
    if (scaled := cells.pool.scaled) is None or len(near) == 1:
        return near
    # Numbers of more than 15 digits may differ where their floats do not.
    exact = sign * scaled.numerators[near.codes]
    return near.taken(exact == np.sort(exact)[place - 1 - (sizes < sign * near.sizes[0]).sum()])


@function("largest", "values", "", keeps_unit=True, since=2)
@_in_each_group
def largest(values: Value, rank: Value = Fraction(1)) -> Cells:
    return ranked(values, -1, rank)


@function("smallest", "values", "", keeps_unit=True, since=2)
@_in_each_group
def smallest(values: Value, rank: Value = Fraction(1)) -> Cells:
    return ranked(values, 1, rank)


def _leading(values: Value, sign: int, number: Value | None, word: str) -> Cells:
    cells = in_order(as_cells(values).measured(), sign)
    kept = len(cells) if number is None else _how_many(cells, number)
    return cells.taken(slice(kept), f"{cells.name} is among the {kept:,} {word}")


@function("top", "values", "", keeps_unit=True, since=2)
@_several_in_each_group
def top(values: Value, number: Value | None = None) -> Cells:
    return _leading(values, -1, number, "largest")


@function("bottom", "values", "", keeps_unit=True, since=2)
@_several_in_each_group
def bottom(values: Value, number: Value | None = None) -> Cells:
    return _leading(values, 1, number, "smallest")


@function("nth", "values", "", keeps_unit=True, since=2)
@_in_each_group
def nth(values: Value, place: Value) -> Cells:
    cells = as_cells(values)
    return cells.taken([_how_many(cells, place) - 1], f"the row is number {as_integer(place)}")


@function("head", "values", "", keeps_unit=True, since=2)
@_several_in_each_group
def head(values: Value, number: Value) -> Cells:
    cells = as_cells(values)
    return cells.taken(slice(_how_many(cells, number)), f"the row is among the first {as_integer(number)}")


@function("tail", "values", "", keeps_unit=True, since=2)
@_several_in_each_group
def tail(values: Value, number: Value) -> Cells:
    cells = as_cells(values)
    return cells.taken(slice(-_how_many(cells, number), None), f"the row is among the last {as_integer(number)}")


def _labelled(cells: Cells, label: str) -> list[int]:
    labels = cells.frame.labels
    found = matching(label, list(map(label_key, labels)))
    if not found and (period := read_period(label)):
        alike = {text for text in set(labels) if read_period(text) == period}
        found = [place for place, text in enumerate(labels) if text in alike]
    if not found:
        raise ProgramError(f'The table has no row or column called "{label}".')
    return found


@function("span", "values", "", keeps_unit=True, since=2)
def span(values: Value, start: Value, end: Value) -> Cells:
    cells, ends = as_cells(values), [format_value(as_scalar(label)) for label in (start, end)]
    places = [place for label in ends for place in _labelled(cells, label)]
    within = (min(places) <= cells.places) & (cells.places <= max(places))
    return cells.taken(within, f"the label is from {ends[0]} to {ends[1]}")


@function("unique", "values", "", keeps_unit=True, since=2)
@_in_each_group
def unique(values: Value) -> Cells:
    cells = as_cells(values)
    firsts = np.unique(cells.pool.identities[cells.codes], return_index=True)[1]
    return replace(cells.taken(np.sort(firsts)), name=f"distinct {cells.name}")


@function("labels", "values", "", since=2)
def labels(values: Value) -> Cells:
    cells = as_cells(values)
    cells = cells.taken(cells.codes == 1, cells.name) if cells.is_condition else cells
    if not all(names := cells.labels):
        raise ProgramError("These values have no labels.")
    return Cells(cells.frame, cells.places, Pool(names, names, True), np.arange(len(cells)), "Label", cells.where)


def _neighbours(values: Value) -> tuple[Cells, Cells]:
    """Each entry's forerunner, and the entry, both in the entry's row."""
    cells = as_cells(values).measured()
    later = cells.taken(slice(1, None))
    return replace(later, codes=cells.codes[:-1], pool=cells.pool), later


@function("changes", "values", "", keeps_unit=True, since=2)
def changes(values: Value) -> Cells:
    earlier, later = _neighbours(values)
    return replace(along_rows("-", later, earlier), name=f"change in {later.name}", currency=later.currency)


@function("growth", "values", "growth from {0} to {1}, in percent", since=2)
def growth(old: Value, new: Value | None = None) -> Value:
    """In percent, and from each entry to the next if one list is given."""
    before, after = _neighbours(old) if new is None else (as_cells(old), as_cells(new))
    percent = along_rows("/", along_rows("*", along_rows("-", after, before), Fraction(100)), before)
    if new is not None and len(before) == len(after) == 1:
        return as_scalar(percent)
    between = f"in {after.name}" if new is None else f"from {before.name} to {after.name}"
    return replace(percent, name=f"growth {between}, in percent")
