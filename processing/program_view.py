"""What the model sees of a table. A small one is shown whole, and a large one as far as the question needs it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .program_labels import column_names, per_table, short_label
from .program_mentions import Mention, Mentions, find_mentions
from .program_tables import filled_cells
from .records import Problem
from .tables import Table, flatten

TABLE_TOKENS = 350
_MAX_HEADER_TOKENS, _MAX_ROW_TOKENS = 150, 80
_FEW_VALUES, _FEW_ROWS = 12, 40
_CODE = re.compile(r"\S*\d\S*")
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\d{1,2}|[^ ]")


@dataclass(frozen=True)
class View:
    """`cells` are those that the `text` shows, and `rows` the places of the rows that it shows."""

    text: str
    cells: tuple[str, ...]
    columns: Sequence[int]
    rows: Sequence[int]


def _tokens(*texts: str) -> int:
    """An estimate, so that a view does not depend on the tokenizer. A separator counts for each text."""
    return sum(len(_TOKEN.findall(text)) + 1 for text in texts)


@per_table
def is_small(table: Table) -> bool:
    if len(table.rows) * len(table.header) > TABLE_TOKENS:
        return False
    cells = [table.title, *(cell for row in table.rows for cell in row)]
    return sum(map(len, cells)) <= 8 * TABLE_TOKENS and (table.is_plot or _tokens(*cells) <= TABLE_TOKENS)


def _shown_columns(table: Table, mentions: Mentions) -> list[int]:
    wanted = [0, *mentions.columns, *(value.column for value in mentions.values), *range(len(table.header))]
    columns, names, spent = list[int](), column_names(table), 0
    for place in dict.fromkeys(wanted):
        if (spent := spent + _tokens(names[place], "kind")) > _MAX_HEADER_TOKENS and columns:
            break
        columns.append(place)
    return sorted(columns)


def _rows_with(table: Table, mention: Mention) -> list[int]:
    cells = filled_cells(table, mention.column)
    return cells.places[np.flatnonzero(cells.codes == cells.pool.texts.index(mention.text))[:3]].tolist()


class _Sketch:
    """Takes rows and values while there is room."""

    def __init__(self, table: Table, columns: list[int]) -> None:
        self.table, self.columns, self.names = table, columns, column_names(table)
        self.kinds = [table.column(place).kind for place in columns]
        self.room = TABLE_TOKENS - _tokens(short_label(table.title), *(self.names[n] for n in columns), *self.kinds) - 8
        self.rows: dict[int, list[str]] = {}
        self.values: dict[int, list[str]] = defaultdict(list)

    def _fits(self, *texts: str) -> bool:
        fits = (cost := _tokens(*texts)) <= self.room
        self.room -= cost * fits
        return fits

    def add_row(self, place: int) -> None:
        if place not in self.rows:
            cells = [short_label(self.table.body[place][column]) for column in self.columns]
            if _tokens(*cells) > _MAX_ROW_TOKENS:  # Remarks would crowd out the other rows.
                cells = [cell if n == 0 or len(cell) <= 25 else "..." for n, cell in enumerate(cells)]
            if self._fits(*cells):
                self.rows[place] = cells

    def add_values(self, column: int, texts: Sequence[str]) -> None:
        new = [text for text in dict.fromkeys(map(short_label, texts)) if text not in self.values[column]]
        if new and column in self.columns and self._fits(*new, *[self.names[column]] * (not self.values[column])):
            self.values[column] += new

    def _lines(self) -> Iterator[str]:
        yield from [short_label(self.table.title)] * bool(self.table.title)
        for cells in ([self.names[n] for n in self.columns], self.kinds, *map(self.rows.get, sorted(self.rows))):
            yield " | ".join(cell.replace("|", r"\|") for cell in cells or ()).strip()
        yield "and more rows"
        for column, texts in sorted(self.values.items()):
            yield from [f"{self.names[column] or column + 1}: {' | '.join(texts)}"] * bool(texts)

    def view(self) -> View:
        cells = [cell for group in (*self.values.values(), *self.rows.values()) for cell in group]
        return View("\n".join(self._lines()), tuple(cells), self.columns, sorted(self.rows))


def _names_its_rows(table: Table) -> bool:
    """Whether it is a short statement or list, whose rows a question may name in other words, and no log."""
    if len(table.body) > _FEW_ROWS or table.column(0).kind != "text":
        return False
    names = {text for text in table.texts(0) if not _CODE.fullmatch(text)}
    return 2 * len(names) > len(table.body)


def _sketched(table: Table, question: str) -> View:
    mentions = find_mentions(question, table)
    sketch, size = _Sketch(table, _shown_columns(table, mentions)), len(table.body)
    named = [value for value in mentions.values if filled_cells(table, value.column).pool.is_text]
    for value in [value for n, value in enumerate(named) if value.whole or n < 4]:
        sketch.add_values(value.column, [value.text])
    # A value that few rows have picks out its row, whose numbers may be wanted.
    matched = [rows for value in mentions.values if len(rows := _rows_with(table, value)) < 3]
    best = list(dict.fromkeys(row for rows in matched for row in rows))
    for place in (*best[:2], *range(min(size, 2)), *best[2:5]):
        sketch.add_row(place)
    for column in dict.fromkeys([*mentions.columns, *sketch.columns]):
        cells = filled_cells(table, column)
        if cells.pool.is_text and len(cells.pool.texts) <= min(_FEW_VALUES, len(cells) // 2):
            sketch.add_values(column, cells.pool.texts)
    for place in (*best[5:], size - 1, *range(size)) if _names_its_rows(table) else (*best[5:7], size - 1):
        sketch.add_row(place)
    return sketch.view()


@per_table
def _view(table: Table, question: str) -> View:
    if table.body and not is_small(table):
        return _sketched(table, question)
    cells = tuple(cell for row in table.body for cell in row)
    return View(flatten(table), cells, range(len(table.header)), range(len(table.body)))


def table_view(problem: Problem) -> View:
    return View("", (), (), ()) if problem.table is None else _view(problem.table, problem.question)
