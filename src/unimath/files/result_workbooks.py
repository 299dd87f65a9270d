"""Writes results as a workbook that is ready to hand on: verdicts coloured, columns sized, and scores summed up."""

import logging
import re
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from .scores import OUTCOMES, Scores

logger = logging.getLogger(__name__)

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767
_SIZING_ROWS, _WIDEST = 200, 55
_FILLS = {
    verdict: PatternFill("solid", fgColor=colour)
    for verdict, colour in {"agrees": "C6EFCE", "disagrees": "FFC7CE", "unsure": "FFEB9C"}.items()
}
_WRAPPED, _BOLD = Alignment(vertical="top", wrap_text=True), Font(bold=True)
_SHARES = ("confidence", "score")
_FOR_PROGRAMS = ("parts",)


def _cell(sheet: Any, column: str, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(value, str):
        if len(value) > _LONGEST_CELL:
            logger.warning("A text is cut to the %d characters that fit a cell. CSV keeps all.", _LONGEST_CELL)
        cell = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", _NOT_IN_XML.sub(" ", value)))
        cell.data_type = "s"
    else:
        cell = WriteOnlyCell(sheet, value)
    if column not in _FOR_PROGRAMS:
        cell.alignment = _WRAPPED
    if column == "verdict" and value in _FILLS:
        cell.fill = _FILLS[value]
    elif column in _SHARES and isinstance(value, float) and value <= 1:
        cell.number_format = "0.0%"
    return cell


def _write_sheet(sheet: Any, rows: Iterator[list[Any]]) -> None:
    names, first = next(rows), list(islice(rows, _SIZING_ROWS))
    for place, name in enumerate(names):
        lines = (line for row in first if row[place] is not None for line in str(row[place]).splitlines())
        column = sheet.column_dimensions[get_column_letter(place + 1)]
        column.width = min(max(len(name) + 2, max(map(len, lines), default=0)) + 2, _WIDEST)
        column.hidden = name in _FOR_PROGRAMS
    sheet.freeze_panes = "A2"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    # On a full disk, openpyxl leaves its files open, and they fail again, loudly, when they are collected.
    with closing(sheet):
        header = [_cell(sheet, "", name) for name in names]
        for cell in header:
            cell.font = _BOLD
        sheet.append(header)
        for row in chain(first, rows):
            sheet.append([_cell(sheet, name, value) for name, value in zip(names, row, strict=True)])


def write_workbook(path: Path, rows: Iterator[list[Any]], scores: Scores | None) -> None:
    workbook = Workbook(write_only=True)
    _write_sheet(workbook.create_sheet("Solutions"), rows)
    if scores:
        summary = [
            [name, counts["agrees"] / counts.total(), counts.total(), *(counts[outcome] for outcome in OUTCOMES)]
            for name, counts in [*scores.by_name, ("All", scores.total)]
        ]
        _write_sheet(workbook.create_sheet("Summary"), iter([["name", "score", "problems", *OUTCOMES], *summary]))
    workbook.save(packed := BytesIO())
    path.write_bytes(packed.getbuffer())
