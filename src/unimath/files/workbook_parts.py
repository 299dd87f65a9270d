"""What is read from a workbook's XML itself, since openpyxl is slow at it or, when it streams, skips it."""

import re
from dataclasses import dataclass
from io import BytesIO
from typing import IO
from zipfile import ZipFile

from ..processing.errors import InputError
from ..processing.limits import MAX_COLUMNS
from .limits import MAX_UNPACKED_BYTES

_FORMULA_OF_NOTHING = rb'(?<=t="str">)<f\b[^<>]*+>(?:[^<>]*+</f>)?<v(?: ?/>|></v>)'
_EMPTY_CELL = rb"<c\b[^<>]*+>(?:(?<=/>)|(?:%b)?</c>)" % _FORMULA_OF_NOTHING
_EMPTY_ROWS = re.compile(rb"(?:<row\b[^<>]*+>(?:(?<=/>)|(?:%b)*+</row>))++" % _EMPTY_CELL)
# A run inside a row stays, since a cell need not state its column.
_EMPTY_ROW_END = re.compile(rb"(?:%b)++(?=</row>)|((?:%b)++)" % (_EMPTY_CELL, _EMPTY_CELL))
_FORMULA = re.compile(rb"f(?<=[<:]f)[ >/]")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\b([^<>]*?\bhidden=["'](?:1|true)["'][^<>]*)>""")
_MERGED = re.compile(rb"""mergeCell\b[^<>]*?\bref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")
# A cell beyond the first column, or one that is no text. A cover sheet has neither.
TABULAR = re.compile(rb"""<(?:\w+:)?c\b(?![^<>]*\br=["']A\d[^<>]*\bt=["'](?:s|str|inlineStr)["'])[^<>]*[^/]>""")
VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)[ >]")


@dataclass(frozen=True)
class Merge:
    """Columns count from 0 and rows from 1."""

    columns: range
    rows: range


@dataclass(frozen=True)
class SheetView:
    """`merges` go by their first row."""

    hidden_rows: set[int]
    hidden_columns: set[int]
    merges: dict[int, list[Merge]]


def sheet_view(xml: bytes) -> SheetView:
    from openpyxl.utils import range_boundaries  # slow to import

    view = SheetView(set(), set(), {})
    for tag, attributes in _HIDDEN.findall(xml) if b"hidden" in xml else ():
        given = {name: int(value) for name, value in re.findall(rb"""\b(r|min|max)=["'](\d+)""", attributes)}
        if tag == b"col":
            view.hidden_columns.update(range(given[b"min"] - 1, min(given[b"max"], MAX_COLUMNS)))
        elif b"r" in given:
            view.hidden_rows.add(given[b"r"])
    for span in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(span.decode())
        view.merges.setdefault(top, []).append(Merge(range(left - 1, min(right, MAX_COLUMNS)), range(top, bottom + 1)))
    return view


def _is_inflated(xml: bytes, packed_size: int) -> bool:
    """Only endless repetition packs this well."""
    return xml.count(b"<") > max(100_000, 10 * packed_size) or len(xml) > max(10_000_000, 200 * packed_size)


def lightened(file: IO[bytes], name: str) -> tuple[BytesIO, bool]:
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
