"""A table as arrays, on which thousands of programs can be tried for the cost of running a few."""

import datetime
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...processing.errors import ProgramError
from ...processing.program_cells import Cells, Mask, Places, as_cells
from ...processing.program_evaluation import Evaluation
from ...processing.program_labels import column_names, short_label
from ...processing.program_syntax import parse
from ...processing.program_tables import data_cells
from ...processing.tables import Table

# Distinct texts, and the place among them of each row's. An empty cell has -1.
Codes = tuple[Sequence[str], Places]
Numbers = NDArray[np.float64]

_MAX_COLUMNS = 30
_RANKS = ("rank", "pos", "place", "finish", "peak", "chart", "seed", "grid", "standing")


def quoted(text: str) -> str:
    return f'"{short_label(text)}"'


class Sheet:
    """Its arrays have an item for each row of data. Columns go by their place from 0.

    `ordered` columns have numbers or dates, and of those the `amounts` are neither dates nor years.
    """

    def __init__(self, table: Table) -> None:
        self.table, self.size = table, len(table.data_rows)
        self.names = column_names(table)[:_MAX_COLUMNS]
        self.sources = [f"column({quoted(name) if name else place + 1})" for place, name in enumerate(self.names)]
        self.all_rows = np.ones(self.size, bool)
        self._data_rows = np.array(table.data_rows, np.intp)
        self._groups: dict[str, Codes] = {}
        columns = [data_cells(table, place) for place in range(len(self.names))]
        self.codes = list(map(self._codes, columns))
        self.filled = [codes >= 0 for _, codes in self.codes]
        self.numbers = list(map(self._numbers, columns))
        places = range(len(columns))
        self.ordered = [n for n in places if 2 * (~np.isnan(self.numbers[n])).sum() > self.filled[n].sum()]
        self.worded = [n for n in places if n not in self.ordered]
        self.dated = [n for n in places if columns[n].pool.is_dated]
        self.years = [n for n in self.ordered if n not in self.dated and self._holds_years(n)]
        self.amounts = [n for n in self.ordered if n not in (*self.dated, *self.years)]
        # Whether the first column's cells are labels, by which `cell` and `greatest` may know a row.
        self.is_keyed = 0 not in self.dated or not any(map(str.isdigit, "".join(self.codes[0][0])))
        self.ranks = [n for n in self.amounts if any(word in self.names[n].lower() for word in _RANKS)]

    def _by_row(self, cells: Cells, values: NDArray[Any], gap: float) -> NDArray[Any]:
        spread = np.full(len(self.table.body), gap, values.dtype)
        spread[cells.places] = values
        return spread[self._data_rows]

    def _codes(self, cells: Cells) -> Codes:
        return cells.pool.texts, self._by_row(cells, cells.pool.identities[cells.codes], -1)

    def _numbers(self, cells: Cells) -> Numbers:
        """Whole dates count in days, so that they can be subtracted."""
        days = [value.toordinal() for value in cells.pool.values if isinstance(value, datetime.date)]
        is_in_days = len(days) == len(cells.pool.values)
        return self._by_row(cells, np.array(days, float)[cells.codes] if is_in_days else cells.sizes, np.nan)

    def _holds_years(self, column: int) -> bool:
        numbers = self.numbers[column][~np.isnan(self.numbers[column])]
        return bool(((numbers > 1500) & (numbers < 2100) & (numbers % 1 == 0)).mean() > 0.8)

    @cached_property
    def opening_words(self) -> list[set[str]]:
        return [{text.partition(" ")[0].rstrip(",") for text in texts} for texts, _ in self.codes]

    def _evaluate(self, source: str) -> Cells | None:
        try:
            cells = as_cells(Evaluation(self.table).value(parse(source)[0]))
        except ProgramError:
            return None
        return cells if len(cells.frame.labels) == len(self.table.body) else None

    def rows_where(self, condition: str) -> Mask | None:
        """None if the executor refuses the condition."""
        cells = self._evaluate(condition)
        return None if cells is None else self._by_row(cells, cells.codes == 1, False)

    def groups(self, keys: str) -> Codes:
        if keys not in self._groups:
            cells = self._evaluate(keys)
            self._groups[keys] = ((), np.full(self.size, -1)) if cells is None else self._codes(cells)
        return self._groups[keys]

    def mask(self, places: Places) -> Mask:
        rows = np.zeros(self.size, bool)
        rows[places] = True
        return rows

    def text_at(self, column: int, rows: Mask) -> str:
        return self.table.body[self._data_rows[rows.argmax()]][column]
