"""Lists that remember their rows. They hold each distinct value once, so that a long column costs little."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .errors import ProgramError
from .program_arithmetic import magnitude
from .program_functions import as_series
from .program_labels import label_key
from .program_periods import Period, period_of, read_period, short_months
from .table_columns import Size
from .values import Entry, LazySeries, Moment, Scalar, Value, format_value

Places = NDArray[np.intp]
Mask = NDArray[np.bool_]

NUMBER_IN_TEXT = re.compile(r"(?:(?<![\w)])-)?(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d{1,40})(?:\.\d{1,40})?", re.ASCII)
_OPENING_NUMBER = re.compile(rf"(?:[~≈=#+$€£]|ca?\. ?|T-?)?({NUMBER_IN_TEXT.pattern})", re.ASCII)
_LARGEST_DENOMINATOR = 10**40
_SAMPLE = 20
_SAYS_YES = dict.fromkeys(("y", "yes", "true"), True) | dict.fromkeys(("n", "no", "false"), False)


@dataclass(frozen=True, eq=False)
class Scaled(Sequence[Fraction]):
    """Fractions as Python integers over one denominator, which add up far faster."""

    numerators: NDArray[np.object_]
    denominator: int

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, place: Any) -> Any:
        return Fraction(self.numerators[place], self.denominator)


def _size(value: Scalar) -> float:
    if isinstance(value, Fraction):
        return value.numerator / value.denominator
    return math.nan if isinstance(value, str | bool) else float(magnitude(value))


def _place_in_time(value: Scalar, period: Period | None) -> float:
    period, share = (period_of(value.instant), value.share_of_day) if isinstance(value, Moment) else (period, 0)
    day = period and 400 * period.year + 32 * (period.month or 3 * period.quarter) + (period.day or period.weekday)
    return day + float(share) if day else math.nan


def _as_quantity(value: Scalar) -> Scalar:
    opening = _OPENING_NUMBER.match(value) if isinstance(value, str) else None
    return Fraction(opening[1].replace(",", "")) if opening else value


@dataclass(frozen=True, eq=False)
class Pool:
    """The values that a list draws on. `written` has their cells, and `is_text` says that those are the answer."""

    values: Sequence[Scalar]
    written: Sequence[str] | None = None
    is_text: bool = False
    unit: Size | None = None

    @cached_property
    def texts(self) -> Sequence[str]:
        return self.written or list(map(format_value, self.values))

    @cached_property
    def keys(self) -> list[str]:
        return list(map(label_key, self.texts))

    @cached_property
    def identities(self) -> Places:
        """Equal for `North` and `north`, for `4.5` and `4.50`, and for `Y` and `Yes`."""
        alike: Sequence[Any] = self.keys if self.is_text else self.values
        if self.is_text and all(key in _SAYS_YES for key in self.keys):
            alike = [_SAYS_YES[key] for key in self.keys]
        seen: dict[Any, int] = {}
        return np.array([seen.setdefault(one, code) for code, one in enumerate(alike)], dtype=np.intp)

    def _period(self, code: int) -> Period | None:
        value = self.values[code]
        if isinstance(value, date):
            return period_of(value)
        return self._short_months.get(self.texts[code]) or read_period(self.texts[code])

    @cached_property
    def _short_months(self) -> dict[str, Period]:
        return short_months(self.texts)

    @cached_property
    def periods(self) -> list[Period | None]:
        return list(map(self._period, range(len(self.values))))

    @cached_property
    def is_dated(self) -> bool:
        if not self.is_text:
            return any(isinstance(self.values[code], date) for code in range(min(len(self.values), _SAMPLE)))
        sample = list(map(self._period, range(min(len(self.values), _SAMPLE))))
        return 2 * sum(bool(period and any(period[1:])) for period in sample) > len(sample)

    @cached_property
    def quantities(self) -> Sequence[Scalar]:
        """The values, with a text such as `1,204 (est. 2010)` as the number that it opens with."""
        return self.values if isinstance(self.values, Scaled) or self.is_dated else list(map(_as_quantity, self.values))

    @cached_property
    def sizes(self) -> NDArray[np.float64]:
        """What orders the values, and NaN for a mere text."""
        if isinstance(self.values, Scaled):
            return (self.values.numerators / self.values.denominator).astype(float)
        if self.is_dated:
            return np.array(list(map(_place_in_time, self.values, self.periods)), dtype=float)
        return np.array(list(map(_size, self.quantities)), dtype=float)

    @cached_property
    def scaled(self) -> Scaled | None:
        """The quantities, if all are exact numbers. A text counts as 0."""
        if isinstance(self.values, Scaled):
            return self.values
        if self.is_dated or not set(map(type, self.quantities)) <= {Fraction, str}:
            return None
        ratios = [value.as_integer_ratio() if isinstance(value, Fraction) else (0, 1) for value in self.quantities]
        common = 1
        for denominator in {bottom for _, bottom in ratios}:
            if (common := math.lcm(common, denominator)) > _LARGEST_DENOMINATOR:
                return None
        return Scaled(np.array([top * (common // bottom) for top, bottom in ratios], dtype=object), common)


TRUTHS = Pool((False, True))


@dataclass(frozen=True)
class Frame:
    """What lists that can be aligned have in common: a label for each place, and which places are data."""

    labels: Sequence[str]
    rows: Places = field(compare=False)

    @classmethod
    def of(cls, labels: Sequence[str]) -> "Frame":
        return cls(tuple(labels), np.arange(len(labels)))


@dataclass(frozen=True, eq=False)
class Cells(LazySeries):
    """For each entry, its place in the `frame` and the code of its value in the `pool`.

    `name` and `where` word it for the steps. An answer that is `by_label` names each value's row.
    """

    frame: Frame
    places: Places
    pool: Pool
    codes: Places
    name: str
    where: tuple[str, ...] = ()
    currency: str = ""
    by_label: bool = False

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[Entry]:
        for place, code in zip(self.places.tolist(), self.codes.tolist(), strict=True):
            yield Entry(self.pool.values[code], self.frame.labels[place], self.name, self.currency)

    def __str__(self) -> str:
        return f"{self.name} where {' and '.join(self.where)}" if self.where else self.name

    @property
    def is_condition(self) -> bool:
        return self.pool is TRUTHS

    @property
    def sizes(self) -> NDArray[np.float64]:
        return self.pool.sizes[self.codes]

    @property
    def labels(self) -> list[str]:
        return [self.frame.labels[place] for place in self.places.tolist()]

    def answers(self) -> list[Scalar]:
        source = self.pool.texts if self.pool.is_text else self.pool.values
        return [source[code] for code in self.codes.tolist()]

    def taken(self, which: Any, *where: str) -> Self:
        """The entries at some positions, under further conditions."""
        conditions = tuple(dict.fromkeys((*self.where, *where)))
        return replace(self, places=self.places[which], codes=self.codes[which], where=conditions)

    def at(self, places: Places, *where: str) -> Self:
        """The entries in those of the rows that it has, in their order."""
        positions = np.full(len(self.frame.labels), -1)
        positions[self.places] = np.arange(len(self))
        return self.taken(positions[places][positions[places] >= 0], *where)

    def measured(self) -> Self:
        """The entries that have a size."""
        sized = ~np.isnan(self.sizes)
        if len(self) and (not sized.any() or (self.pool.is_text and 2 * sized.sum() < len(self))):
            example = self.pool.texts[self.codes[~sized][0]]
            raise ProgramError(f"`{example[:40]}` is not a number.")
        return self if sized.all() else self.taken(sized, f"{self.name} is a number")

    def mapped(self, change: Callable[[int], Scalar | None], name: str) -> "Cells":
        """`change` is given each code once. Rows for which it gives None are left out."""
        used, codes = np.unique(self.codes, return_inverse=True)
        changed = list(map(change, used.tolist()))
        kept = np.array([value is not None for value in changed], dtype=bool)
        values, rows = [value for value in changed if value is not None], kept[codes]
        if values and all(isinstance(value, bool) for value in values):
            return self.taken(rows).holding(np.array([value is True for value in changed])[codes[rows]], name)
        codes = (kept.cumsum() - 1)[codes[rows]]
        return self.derived(self.places[rows], Pool(values), codes, name)

    def holding(self, holds: Mask, name: str) -> "Cells":
        """A condition on these rows."""
        return replace(self.derived(self.places, TRUTHS, holds.astype(np.intp), name), by_label=False)

    def derived(self, places: Places, pool: Pool, codes: Places, name: str) -> Self:
        """Other values for some of these rows, which stay in their groups."""
        return replace(self, places=places, pool=pool, codes=codes, name=name, currency="")


@dataclass(frozen=True, eq=False, kw_only=True)
class Groups(Cells):
    """Values that are aggregated or picked from group by group. `keys` has the group of each row."""

    keys: Cells

    def __str__(self) -> str:
        return f"{super().__str__()} by {self.keys.name}"

    @property
    def ungrouped(self) -> Cells:
        return Cells(self.frame, self.places, self.pool, self.codes, self.name, self.where, self.currency)

    def runs(self) -> tuple[Places, Places]:
        """An order of the entries that brings each group together, and where in it each group starts."""
        identities = self.keys.pool.identities[self.keys.at(self.places).codes]
        order = np.argsort(identities, kind="stable")
        return order, np.flatnonzero(np.diff(identities[order], prepend=-1))


def as_cells(value: Value) -> Cells:
    if isinstance(value, Cells):
        return value
    entries = as_series(value)
    in_one_row = len(entries) > 1 and len({entry.row for entry in entries}) == 1
    frame = Frame.of([entry.column if in_one_row else entry.row for entry in entries])
    values = [entry.value for entry in entries]
    name = (entries[0].row if in_one_row else entries[0].column) if entries else ""
    cells = Cells(frame, frame.rows, Pool(values), frame.rows, name or "the values")
    is_condition = values and all(isinstance(one, bool) for one in values)
    return cells.holding(np.array(values), "the condition holds") if is_condition else cells


def aligned(left: Cells, right: Cells) -> tuple[Cells, Cells]:
    """The two lists in the rows that both have. Lists with no row in common pair up in order."""
    if left.frame == right.frame:
        shared = right.at(left.places)
        if len(shared) or len(left) != len(right):
            return left.at(shared.places, *right.where), shared
    if len(left) != len(right):
        raise ProgramError("The lists differ in length.")
    return left, right
