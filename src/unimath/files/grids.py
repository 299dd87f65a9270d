"""Reads CSV, TSV and XLSX files as rows of text."""

import csv
import datetime
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from ..processing.errors import InputError
from ..processing.values import Clock
from .decimal_marks import StoredNumber
from .options import FileOptions, read_lines

logger = logging.getLogger(__name__)

DELIMITED, WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".xlsm")
DELIMITERS = ("\t", ";", ",")
SAMPLE_LINES = 60


@dataclass(frozen=True)
class Grid:
    """`delimiter` is empty for a workbook."""

    rows: Iterator[list[str]]
    delimiter: str = ""


def split_rows(lines: Iterable[str], delimiter: str, name: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=False)
    try:
        for row in reader:
            if not (len(row) <= 2 and row[:1] and re.fullmatch(r"sep=.?|```\w*", row[0], re.IGNORECASE)):
                yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise InputError(
            f"{name} cannot be read near line {reader.line_num} ({error}). Look for an unclosed quote."
        ) from error


def likeliest_delimiter(lines: list[str], name: str) -> str:
    """The one that splits most rows into the same number of cells. Commas come last, since numbers hold them too."""

    def agreement(delimiter: str) -> int:
        widths = Counter(len(row) for row in split_rows(lines, delimiter, name) if len(row) > 1 and any(row))
        return max(widths.values(), default=0)

    return max(DELIMITERS, key=agreement)


def first_lines(path: Path, options: FileOptions) -> list[str]:
    return list(islice(read_lines(path, options), SAMPLE_LINES))


def _cell_text(cell: Any) -> str:
    """The cell as the spreadsheet shows it, but with all of its digits."""
    value, style = cell.value, getattr(cell, "number_format", None) or ""
    if isinstance(value, datetime.time):
        return str(Clock(value.hour * 60 + value.minute, meridiem="AM/PM" in style))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).strip()
    shown = value * 100 if "%" in style else value
    digits = f"{Decimal(f'{shown:.15g}'):f}"
    currency = re.search(r"[€£¥]|(?<!\[)\$", style)
    return StoredNumber(f"{digits}%" if "%" in style else f"{currency[0] if currency else ''}{digits}")


def _workbook_rows(path: Path) -> Iterator[list[str]]:
    from openpyxl import load_workbook  # slow to import

    try:
        values, formulas = (load_workbook(path, read_only=True, data_only=computed) for computed in (True, False))
    except (BadZipFile, KeyError, SyntaxError, ValueError) as error:
        raise InputError(f"{path} is not a readable XLSX workbook. Save it again as XLSX or CSV.") from error
    try:
        sheet = values.active
        if len(values.sheetnames) > 1:
            logger.warning("%s has several sheets; reading the one that it opens on, %s.", path.name, sheet.title)
        written = formulas[sheet.title]
        sheet.reset_dimensions()
        written.reset_dimensions()
        for row, sources in zip(sheet.iter_rows(), written.iter_rows(), strict=False):
            for cell, source in zip(row, sources, strict=False):
                if cell.value is None and source.data_type == "f" and cell.data_type == "n":
                    raise InputError(
                        f"{path}: the formula in {source.coordinate} has no saved result. Open the file and save it."
                    )
            yield list(map(_cell_text, row))
    finally:
        values.close()
        formulas.close()


def read_grid(path: Path, options: FileOptions, delimiter: str | None = None) -> Grid:
    if path.suffix.lower() in WORKBOOKS:
        return Grid(_workbook_rows(path))
    delimiter = delimiter or likeliest_delimiter(first_lines(path, options), path.name)
    return Grid(split_rows(read_lines(path, options), delimiter, path.name), delimiter)
