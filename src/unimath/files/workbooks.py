"""Reads an XLSX sheet as rows of text."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from ..processing.errors import InputError
from ..processing.limits import MAX_COLUMNS, MAX_EMPTY_ROWS, check_size
from ..processing.table_numbers import StoredNumber
from ..processing.table_text import Grid
from .limits import MAX_BLANK_CELLS
from .workbook_cells import shown_text
from .workbook_parts import TABULAR, VALUE, Merge, SheetView, lightened, sheet_view

WORKBOOKS = (".xlsx", ".xlsm")

NumberedRows = Iterator[tuple[int, list[str]]]


def _chosen_sheet(book: Any, filled: list[str], wanted: str | int | None, name: str) -> str:
    """Unless one is wanted: the sheet that the workbook opens on or, if that is not `filled`, the first that is."""
    titles = [sheet.title for sheet in book.worksheets]
    if not titles:
        raise InputError(f"{name} has no sheet with cells. Save the sheet that holds the data.")
    if wanted is None:
        return min(
            titles, key=lambda t: (t not in filled, book[t] is not book.active, book[t].sheet_state != "visible")
        )
    known = {str(place): title for place, title in enumerate(titles, 1)}
    known |= {title.strip().casefold(): title for title in titles}
    if (title := known.get(str(wanted).strip().casefold())) is None:
        raise InputError(f"{name} has no sheet called {wanted}. Pass --sheet with one of: {', '.join(titles)}.")
    return title


def _cell_rows(book: Any, title: str) -> Iterator[Any]:
    book[title].reset_dimensions()
    return book[title].iter_rows()


def _texts(rows: Iterator[Any], formulas: Iterator[Any], name: str) -> NumberedRows:
    """The rows that are not empty."""
    blank = 0
    for number, (row, sources) in enumerate(zip(rows, formulas, strict=False), 1):
        if number > MAX_EMPTY_ROWS:
            check_size(name, number, MAX_EMPTY_ROWS, "rows or more")
        if not row:
            continue
        check_size(f"Row {number} of {name}", len(row), MAX_COLUMNS, "columns")
        for cell, source in zip(row, sources, strict=False):
            if cell.value is None and source.data_type == "f" and cell.data_type == "n":
                raise InputError(
                    f"{name}: the formula in {source.coordinate} has no saved result. Open the file and save it."
                )
        if any(texts := list(map(shown_text, row))):
            yield number, texts
        else:
            blank += len(row)
            check_size(name, blank, MAX_BLANK_CELLS, "cells or more in rows that only look empty")


def _with_merges_filled(rows: NumberedRows, merges: dict[int, list[Merge]]) -> NumberedRows:
    """A merged cell that is alone in its row is a title or a heading, and stays one cell."""
    open_merges: dict[int, tuple[range, str]] = {}
    for number, row in rows:
        is_alone = len(row) - row.count("") == 1
        for merge in merges.get(number, ()):
            if merge.columns.start < len(row) and (text := row[merge.columns.start]):
                open_merges |= dict.fromkeys(merge.columns[: 1 if is_alone else None], (merge.rows, text))
        open_merges = {place: merge for place, merge in open_merges.items() if number in merge[0]}
        for place, (_, text) in open_merges.items():
            row += [""] * (place + 1 - len(row))
            row[place] = text
        yield number, row


def _amounts(row: list[str]) -> dict[int, float]:
    numbers = {n: re.search(r"[\d.]+", cell) for n, cell in enumerate(row) if type(cell) is StoredNumber}
    return {n: float(digits[0]) * (-1 if row[n][0] == "-" else 1) for n, digits in numbers.items() if digits}


def _with_stale_totals(rows: NumberedRows, hidden: set[int]) -> NumberedRows:
    """Hides a row of bare totals that counts hidden rows, since the rows in sight cannot show what it is."""
    sums, terms, has_hidden = defaultdict[int, float](float), 0, False
    for number, row in rows:
        amounts = _amounts(row)
        is_bare = not row[0] and len(amounts) == len(row) - row.count("")
        if has_hidden and terms > 1 and is_bare and all(math.isclose(sums[n], amounts[n]) for n in amounts):
            hidden.add(number)
        else:
            for place, amount in amounts.items():
                sums[place] += amount
            terms, has_hidden = terms + bool(amounts), has_hidden or number in hidden
        yield number, row


def _visible(rows: NumberedRows, view: SheetView, name: str, left_out: list[str]) -> Iterator[list[str]]:
    last, hidden_rows = 0, 0
    hidden_columns: dict[int, str] = {}
    for number, row in _with_stale_totals(rows, view.hidden_rows) if view.hidden_rows else rows:
        if number > last + 1:
            yield []
        last = number
        if number in view.hidden_rows:
            hidden_rows += 1
        elif view.hidden_columns:
            hidden_columns |= {
                n: cell for n, cell in enumerate(row) if cell and n in view.hidden_columns and n not in hidden_columns
            }
            yield [cell for place, cell in enumerate(row) if place not in view.hidden_columns]
        else:
            yield row
    if hidden_rows:
        left_out.append(f"Rows that {name} hides or filters out are left out: {hidden_rows:,}.")
    if hidden_columns:
        left_out.append(f"Columns that {name} hides are left out: {', '.join(hidden_columns.values())[:200]}.")


def _rows(
    file: IO[bytes], name: str, sheet: str | int | None, hidden_too: bool, left_out: list[str]
) -> Iterator[list[str]]:
    from openpyxl import load_workbook  # slow to import

    light, has_formulas = lightened(file, name)
    book, archive = load_workbook(light, read_only=True, data_only=True, keep_links=False), ZipFile(light)
    parts = {each.title: each._worksheet_path for each in book.worksheets}
    filled = [title for title, part in parts.items() if VALUE.search(archive.read(part))]
    tabular = [title for title in filled if TABULAR.search(archive.read(parts[title]))]
    # A list of problems may well be one column of text.
    title = _chosen_sheet(book, filled if hidden_too else tabular or filled, sheet, name)
    if others := [other for other in filled if other != title]:
        left_out.append(f"Only the sheet {title} of {name} was read. --sheet picks another: {', '.join(others)}.")
    view = sheet_view(archive.read(parts[title]))
    formulas = _cell_rows(load_workbook(light, read_only=True, keep_links=False), title) if has_formulas else repeat(())
    rows = _with_merges_filled(_texts(_cell_rows(book, title), formulas, name), view.merges)
    return (row for _, row in rows) if hidden_too else _visible(rows, view, name, left_out)


def workbook_grid(path: Path, sheet: str | int | None = None, hidden_too: bool = False) -> Grid:
    left_out: list[str] = []

    def rows() -> Iterator[list[str]]:
        with path.open("rb") as file:
            try:
                yield from _rows(file, path.name, sheet, hidden_too, left_out)
            except InputError:
                raise
            except Exception as error:  # openpyxl meets a damaged part with whatever error its next line raises
                raise InputError(f"{path} is not a readable XLSX workbook. Save it again as XLSX or CSV.") from error

    return Grid(rows(), path.name, is_local=True, left_out=left_out)
