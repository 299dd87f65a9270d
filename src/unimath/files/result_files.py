"""Writes solution records in the format that a file's name asks for. In a spreadsheet, text stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..places import replacing
from ..processing.errors import InputError
from .json_lines import to_line

Record = dict[str, Any]

_COLUMNS = (
    "id",
    "question",
    "verdict",
    "given",
    "answer",
    "value",
    "confidence",
    "unsure",
    "program",
    "steps",
    "explanation",
    "notes",
    "error",
)
_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def _rows(records: Iterable[Record]) -> Iterator[list[Any]]:
    """A header, then a row for each record."""
    remaining = iter(records)
    first = list(islice(remaining, 1))
    names = [name for name in _COLUMNS if not first or name in first[0]]
    yield list(names)
    for record in chain(first, remaining):
        yield ["; ".join(value) if isinstance(value := record[name], list) else value for name in names]


def _as_csv_text(value: Any) -> Any:
    """A spreadsheet would run a cell that opens with one of these as a formula."""
    is_formula = (
        isinstance(value, str)
        and value.lstrip().startswith(("=", "+", "-", "@"))
        and not _PLAIN_NUMBER.fullmatch(value)
    )
    return f"'{value}" if is_formula else value


def _write_delimited(path: Path, records: Iterable[Record]) -> None:
    # Excel reads UTF-8 only after a byte-order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",")
        writer.writerows(map(_as_csv_text, row) for row in _rows(records))


def _write_workbook(path: Path, records: Iterable[Record]) -> None:
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Solutions")

    def as_text(text: str) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text.encode(errors="replace").decode()))
        cell.data_type = "s"
        return cell

    for row in _rows(records):
        sheet.append([as_text(value) if isinstance(value, str) else value for value in row])
    workbook.save(path)


def _write_parquet(path: Path, records: Iterable[Record]) -> None:
    import pyarrow  # slow to import
    from pyarrow import parquet

    rows = _rows(records)
    names = next(rows)
    kinds = {"value": pyarrow.float64(), "confidence": pyarrow.float64(), "unsure": pyarrow.bool_()}
    schema = pyarrow.schema([(name, kinds.get(name, pyarrow.string())) for name in names])
    with parquet.ParquetWriter(path, schema) as writer:
        while chunk := list(islice(rows, 10_000)):
            typed = [
                {
                    n: v if v is None or n in kinds else str(v).encode(errors="replace")
                    for n, v in zip(names, row, strict=True)
                }
                for row in chunk
            ]
            writer.write_table(pyarrow.Table.from_pylist(typed, schema))


def _write_json_lines(path: Path, records: Iterable[Record]) -> None:
    with path.open("wb") as file:
        file.writelines(map(to_line, records))


def _write_json(path: Path, records: Iterable[Record]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write("[")
        file.writelines(f"{',' if place else ''}\n{json.dumps(record)}" for place, record in enumerate(records))
        file.write("\n]\n")


_WRITERS: dict[str, Callable[[Path, Iterable[Record]], None]] = {
    ".jsonl": _write_json_lines,
    ".json": _write_json,
    ".csv": _write_delimited,
    ".tsv": _write_delimited,
    ".xlsx": _write_workbook,
    ".parquet": _write_parquet,
}


def check_format(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path.name} must end in one of {', '.join(_WRITERS)}.")


def write_results(path: Path, records: Iterable[Record]) -> None:
    check_format(path)
    with replacing(path) as draft:
        _WRITERS[path.suffix.lower()](draft, records)
