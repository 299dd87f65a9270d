"""Reads an XLSX sheet as rows of text."""

import datetime
import logging
import re
from collections.abc import Iterator
from decimal import Decimal
from io import BytesIO
from itertools import repeat
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from ..processing.errors import InputError
from ..processing.limits import MAX_COLUMNS, MAX_EMPTY_ROWS, check_size
from ..processing.table_numbers import StoredNumber
from ..processing.values import Clock
from .limits import MAX_BLANK_CELLS, MAX_UNPACKED_BYTES

logger = logging.getLogger(__name__)

_FORMULA_OF_NOTHING = rb'(?<=t="str">)<f\b[^<>]*+>(?:[^<>]*+</f>)?<v(?: ?/>|></v>)'
_EMPTY_CELL = rb"<c\b[^<>]*+>(?:(?<=/>)|(?:%b)?</c>)" % _FORMULA_OF_NOTHING
_EMPTY_ROWS = re.compile(rb"(?:<row\b[^<>]*+>(?:(?<=/>)|(?:%b)*+</row>))++" % _EMPTY_CELL)
# A run inside a row stays, since a cell need not state its column.
_EMPTY_ROW_END = re.compile(rb"(?:%b)++(?=</row>)|((?:%b)++)" % (_EMPTY_CELL, _EMPTY_CELL))
_FORMULA = re.compile(rb"f(?<=[<:]f)[ >/]")


def _cell_text(cell: Any) -> str:
    """The cell as the spreadsheet shows it, but with all of its digits."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), value).replace("\r\n", "\n").strip()
    style = cell.number_format or ""
    if isinstance(value, datetime.time):
        return str(Clock(value.hour * 60 + value.minute, meridiem="AM/PM" in style))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    shown = value * 100 if "%" in style else value
    digits = f"{Decimal(f'{shown:.15g}'):f}"
    currency = re.search(r"[€£¥]|(?<!\[)\$", style)
    return StoredNumber(f"{digits}%" if "%" in style else f"{currency[0] if currency else ''}{digits}")


def _is_inflated(xml: bytes, packed_size: int) -> bool:
    """Only endless repetition packs this well."""
    return xml.count(b"<") > max(100_000, 10 * packed_size) or len(xml) > max(10_000_000, 200 * packed_size)


def _lightened(file: IO[bytes], name: str) -> tuple[BytesIO, bool]:
    """The workbook without pictures and empty rows, which openpyxl is slow to pass, and whether it has formulas."""
    light, has_formulas = BytesIO(), False
    with ZipFile(file) as archive, ZipFile(light, "w") as copy:
        parts = [part for part in archive.infolist() if part.filename.lower().endswith((".xml", ".rels"))]
        if (size := sum(part.file_size for part in parts)) > MAX_UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to {size:,} bytes; the limit is {MAX_UNPACKED_BYTES:,}. Save it as CSV.")
        for other in set(archive.namelist()) - {part.filename for part in parts}:
            copy.writestr(other, b"")
        for part in parts:
            with archive.open(part) as packed:
                xml = _EMPTY_ROWS.sub(b"", packed.read(part.file_size))
            if _is_inflated(xml, part.compress_size):
                raise InputError(f"{name} unpacks to far more than a real workbook of its size. Save it as CSV.")
            xml = _EMPTY_ROW_END.sub(lambda run: run[1] or b"", xml)
            has_formulas = has_formulas or bool(_FORMULA.search(xml))
            # Without a stated size, openpyxl reads every sheet through on opening. The size itself is not used.
            copy.writestr(part.filename, xml.replace(b"<sheetData", b'<dimension ref="A1"/><sheetData', 1))
    return light, has_formulas


def _sheet_title(book: Any, name: str) -> str:
    """The sheet that the workbook opens on or, if that is a chart, the first that shows cells."""
    sheets = sorted(book.worksheets, key=lambda sheet: (sheet is not book.active, sheet.sheet_state != "visible"))
    if not sheets:
        raise InputError(f"{name} has no sheet with cells. Save the sheet that holds the data.")
    if len(sheets) > 1:
        which = "the one that it opens on" if sheets[0] is book.active else "the first with cells"
        logger.warning("%s has several sheets; reading %s, %s.", name, which, sheets[0].title)
    return sheets[0].title


def _cell_rows(book: Any, title: str) -> Iterator[Any]:
    book[title].reset_dimensions()
    return book[title].iter_rows()


def _rows(file: IO[bytes], name: str) -> Iterator[list[str]]:
    from openpyxl import load_workbook  # slow to import

    light, has_formulas = _lightened(file, name)
    book = load_workbook(light, read_only=True, data_only=True, keep_links=False)
    title, blank = _sheet_title(book, name), 0
    written = _cell_rows(load_workbook(light, read_only=True, keep_links=False), title) if has_formulas else repeat(())
    for number, (row, sources) in enumerate(zip(_cell_rows(book, title), written, strict=False), 1):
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
        if any(texts := list(map(_cell_text, row))):
            yield texts
        else:
            blank += len(row)
            check_size(name, blank, MAX_BLANK_CELLS, "cells or more in rows that only look empty")


def workbook_rows(path: Path) -> Iterator[list[str]]:
    """The rows that are not empty."""
    with path.open("rb") as file:
        try:
            yield from _rows(file, path.name)
        except InputError:
            raise
        except Exception as error:  # openpyxl meets a damaged part with whatever error its next line raises
            raise InputError(f"{path} is not a readable XLSX workbook. Save it again as XLSX or CSV.") from error
