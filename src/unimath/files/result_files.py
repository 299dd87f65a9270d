"""Writes solution records in the format that a file's name asks for. In a spreadsheet, text stays text."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..places import replacing
from ..processing.errors import InputError
from .json_lines import to_line
from .scores import Scores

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
_ONLY_IN_JSON = ("alternatives",)
_AMOUNT = re.compile(r"-(?:[$€£¥]?\.?\d[\d.,]*(?: \d+)?(?:/\d+)?(?: ?(?:[%€π]|°[CF]?))?)?")


def _cell(name: str, value: Any) -> Any:
    if name in ("steps", "notes") and isinstance(value, list):
        return "; ".join(value)
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    # A spreadsheet keeps only 15 digits of a number.
    return str(value) if isinstance(value, int) and abs(value) >= 10**15 else value


def _rows(records: Iterable[Record], cell: Callable[[str, Any], Any] = _cell) -> Iterator[list[Any]]:
    """A header, with the user's columns after ours, then a row for each record."""
    found = dict.fromkeys(name for record in records for name in record)
    names = [name for name in _COLUMNS if name in found or not found]
    names += [name for name in found if name not in (*_COLUMNS, *_ONLY_IN_JSON)]
    yield list(names)
    for record in records:
        yield [cell(name, record.get(name)) for name in names]


def _as_csv_text(value: Any) -> Any:
    """A spreadsheet would run a cell that opens with one of these as a formula."""
    is_formula = (
        isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) and not _AMOUNT.fullmatch(value)
    )
    return f"'{value}" if is_formula else value


def _write_delimited(path: Path, records: Iterable[Record]) -> None:
    # Excel reads UTF-8 only after a byte-order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",")
        writer.writerows(map(_as_csv_text, row) for row in _rows(records))


def _for_reading(name: str, value: Any) -> Any:
    if name not in ("steps", "notes", "solved_by", "parts") or not isinstance(value, list):
        return _cell(name, value)
    return (_cell(name, value) if name == "parts" else "\n".join(value)) if value else None


def _write_workbook(path: Path, records: Iterable[Record]) -> None:
    from .result_workbooks import write_workbook  # slow to import

    scores = Scores()
    for record in records:
        if "verdict" in record:
            scores.add(record)
    write_workbook(path, _rows(records, _for_reading), scores if scores.total else None)


def _parquet_kinds(records: Iterable[Record]) -> dict[str, str]:
    """The columns that are not text. A user's column keeps its type if it has only one."""
    types = defaultdict(set)
    for record in records:
        for name in record.keys() - {*_COLUMNS}:
            if record[name] is not None:
                types[name].add(type(_cell(name, record[name])))
    options: dict[str, set[type]] = {"bool": {bool}, "int64": {int}, "float64": {int, float}}
    own = {name: next((kind for kind in options if found <= options[kind]), "") for name, found in types.items()}
    return {name: kind for name, kind in own.items() if kind} | {
        "value": "float64",
        "confidence": "float64",
        "unsure": "bool",
    }


def _write_parquet(path: Path, records: Iterable[Record]) -> None:
    import pyarrow  # slow to import
    from pyarrow import parquet

    rows, kinds = _rows(records), _parquet_kinds(records)
    names = next(rows)
    schema = pyarrow.schema([(name.encode(errors="replace"), kinds.get(name, "string")) for name in names])
    with parquet.ParquetWriter(path, schema) as writer:
        while chunk := list(islice(rows, 10_000)):
            columns = [
                [v if v is None or name in kinds else str(v).encode(errors="replace") for v in column]
                for name, column in zip(names, zip(*chunk, strict=True), strict=True)
            ]
            writer.write_table(pyarrow.table(columns, schema=schema))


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
    """`records` is read more than once, so it cannot be an iterator."""
    check_format(path)
    with replacing(path) as draft:
        _WRITERS[path.suffix.lower()](draft, records)
