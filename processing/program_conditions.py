"""Conditions on rows, and the functions that keep or count the rows where they hold."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .errors import ProgramError
from .program_cells import TRUTHS, Cells, Frame, Mask, Places, as_cells
from .program_functions import as_scalar, as_series, function
from .program_labels import folded
from .values import Scalar, Value, format_value


def _truth(value: Scalar) -> bool:
    if not isinstance(value, bool):
        raise ProgramError("A condition must be a comparison.")
    return value


def _all_hold(conditions: Sequence[Value]) -> list[bool]:
    return [all(_truth(entry.value) for entry in row) for row in zip(*map(as_series, conditions), strict=True)]


def _rows(condition: Value, along: Cells) -> Places:
    """Where a condition holds. Any other list holds in its own rows."""
    cells = as_cells(condition)
    if cells.frame == along.frame:
        return cells.places[cells.codes == 1] if cells.is_condition else cells.places
    if cells.is_condition and len(cells) == len(along):
        return along.places[cells.codes == 1]
    if cells.is_condition or not set(cells.labels) <= set(along.frame.labels):
        raise ProgramError("A condition must be a comparison on the same rows.")
    wanted = set(cells.labels)
    return along.places[np.array([label in wanted for label in along.labels], dtype=bool)]


def _mask(condition: Value, along: Cells) -> Mask:
    holds = np.zeros(len(along.frame.labels), dtype=bool)
    holds[_rows(condition, along)] = True
    return holds


def _words(condition: Value) -> tuple[str, ...]:
    cells = as_cells(condition)
    return (*cells.where, cells.name) if cells.is_condition else cells.where or (f"{cells.name} is given",)


def _wording(condition: Value) -> str:
    return " and ".join(_words(condition))


def _on_frame(frame: Frame, holds: Mask, name: str) -> Cells:
    return Cells(frame, frame.rows, TRUTHS, holds[frame.rows].astype(np.intp), name)


def _first_list(conditions: Sequence[Value]) -> Cells | None:
    lists = [c for c in conditions if isinstance(c, Cells) or len(as_series(c)) != 1]
    return as_cells(lists[0]) if lists else None


@function("has", "values", "", since=2)
def has(values: Value, part: Value) -> Cells:
    cells, shown = as_cells(values), format_value(as_scalar(part))
    wanted = folded(shown).replace(",", "")
    texts = (folded(text).replace(",", "").replace('"', "'") for text in cells.pool.texts)
    inside = {code: text for code, text in enumerate(texts) if wanted in text}
    as_words = re.compile(rf"(?<![^\W_]){re.escape(wanted)}(?![^\W_])")
    codes = [code for code, text in inside.items() if as_words.search(text)] or list(inside)
    if not codes:
        raise ProgramError(f'No cell of {cells.name} has "{shown}".')
    return cells.holding(np.isin(cells.codes, codes), f"{cells.name} has {shown}")


@function("blank", "values", "", since=2)
def blank(values: Value) -> Cells:
    cells = as_cells(values)
    return _on_frame(cells.frame, ~_mask(cells, cells), f"{cells.name} is blank")


@function("and", "values", "do all of {all} hold?", since=2)
def all_of(condition: Value, other: Value, *others: Value) -> Value:
    conditions = (condition, other, *others)
    if (along := _first_list(conditions)) is None:
        return _all_hold(conditions)[0]
    holds = np.logical_and.reduce([_mask(one, along) for one in conditions])
    return _on_frame(along.frame, holds, " and ".join(map(_wording, conditions)))


@function("or", "values", "does any of {all} hold?", since=2)
def any_of(condition: Value, other: Value, *others: Value) -> Value:
    conditions = (condition, other, *others)
    if (along := _first_list(conditions)) is None:
        return any(_truth(as_scalar(one)) for one in conditions)
    holds = np.logical_or.reduce([_mask(one, along) for one in conditions])
    return _on_frame(along.frame, holds, f"({' or '.join(map(_wording, conditions))})")


@function("not", "values", "the opposite of {0}", since=2)
def negation(condition: Value) -> Value:
    if (along := _first_list([condition])) is None:
        return not _truth(as_scalar(condition))
    return _on_frame(along.frame, ~_mask(along, along), f"not ({_wording(condition)})")


def _groups_named(keys: Cells, chosen: Cells) -> Cells | None:
    """One entry for each of the `chosen` groups, if they are groups of these keys."""
    if chosen.frame == keys.frame or not keys.pool.is_text or not set(chosen.frame.labels) <= set(keys.pool.texts):
        return None
    firsts = {
        keys.pool.texts[code]: first for code, first in zip(*np.unique(keys.codes, return_index=True), strict=True)
    }
    labels = (chosen.taken(chosen.codes == 1) if chosen.is_condition else chosen).labels
    if len(firsts) == len(keys) or len(set(chosen.frame.labels)) < len(chosen.frame.labels):
        return None
    return keys.taken([firsts[label] for label in labels if label in firsts], *_words(chosen))


@function("select", "values", "those of {0} that meet the condition", keeps_unit=True)
def select(values: Value, condition: Value, *others: Value) -> Value:
    """A list of rows in place of a comparison also gives its order."""
    if not any(isinstance(value, Cells) for value in (values, condition, *others)):
        holds = _all_hold((condition, *others))
        return tuple(entry for entry, kept in zip(as_series(values), holds, strict=True) if kept)
    whole = kept = as_cells(values)
    if not others and (named := _groups_named(whole, as_cells(condition))) is not None:
        return named
    for one in (condition, *others):
        if as_cells(one).is_condition:
            kept = kept.taken(_mask(one, whole)[kept.places], *_words(one))
        else:
            kept = kept.at(_rows(one, whole), *_words(one))
    return kept


@function("count", "values", "how many")
def count(values: Value, *others: Value) -> int:
    """How many entries meet every condition or, given plain values, how many there are."""
    lists = [as_cells(value) for value in (values, *others)]
    if not any(cells.is_condition for cells in lists):
        return sum(map(len, lists))
    if not any(isinstance(value, Cells) for value in (values, *others)):
        return sum(_all_hold((values, *others)))
    return int(np.logical_and.reduce([_mask(cells, lists[0]) for cells in lists]).sum())


def _positions(condition: Value) -> tuple[Frame, Mask]:
    """Whether it holds, for each row of data in turn."""
    cells = as_cells(condition)
    holds = _mask(cells, cells)[cells.frame.rows]
    if not holds.any():
        raise ProgramError(f"There is no row where {_wording(cells)}.")
    return cells.frame, holds


def _moved(frame: Frame, holds: Mask, name: str) -> Cells:
    return Cells(frame, frame.rows, TRUTHS, holds.astype(np.intp), name)


@function("next", "values", "", since=2)
def next_row(condition: Value) -> Cells:
    """The row after each run of rows where it holds."""
    frame, holds = _positions(condition)
    return _moved(frame, np.append(False, holds[:-1]) & ~holds, f"the row follows one where {_wording(condition)}")


@function("previous", "values", "", since=2)
def previous_row(condition: Value) -> Cells:
    frame, holds = _positions(condition)
    return _moved(frame, np.append(holds[1:], False) & ~holds, f"the row precedes one where {_wording(condition)}")


@function("after", "values", "", since=2)
def rows_after(condition: Value) -> Cells:
    frame, holds = _positions(condition)
    later = np.arange(len(holds)) > np.flatnonzero(holds)[-1]
    return _moved(frame, later, f"the row is below where {_wording(condition)}")


@function("before", "values", "", since=2)
def rows_before(condition: Value) -> Cells:
    frame, holds = _positions(condition)
    return _moved(frame, holds.cumsum() == 0, f"the row is above where {_wording(condition)}")


@function("streak", "values", "longest run of {0}", since=2)
def streak(condition: Value) -> int:
    breaks = np.flatnonzero(~np.concatenate([[False], _positions(condition)[1], [False]]))
    return int(np.diff(breaks).max()) - 1


@function("if", "values", "so the answer")
def either(condition: Value, when_true: Value, when_false: Value) -> Value:
    return when_true if _truth(as_scalar(condition)) else when_false


def counted_rows(conditions: Sequence[Value]) -> Cells:
    """The rows that `count` counts, to word its step."""
    first = as_cells(conditions[0])
    return replace(first, name="Rows", where=tuple(word for one in conditions for word in _words(one)))
