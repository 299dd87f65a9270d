"""Streams the rows of a file of problems, in any format, before they are understood."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from ..processing.errors import InputError
from ..processing.limits import MAX_COLUMNS
from ..processing.records import is_blank
from ..processing.table_numbers import (
    text_with_decimal_points,
)
from ..processing.table_text import SAMPLE_LINES, Grid, UnclosedRow, find_delimiter, split_rows
from .answer_cells import cell_answer, read_key_file
from .columns import distinct_headings, field_names, is_header, meanings
from .json_lines import read_leniently
from .limits import MAX_LINE_CHARACTERS
from .options import DEFAULT_OPTIONS, FileOptions, read_lines
from .parquet import parquet_records
from .workbooks import WORKBOOKS, workbook_grid
from .worksheets import DOCUMENTS, TEXTS, read_worksheet
from .worksheets.items import Item
from .worksheets.keys import Answer, check_count

logger = logging.getLogger(__name__)

Record = Mapping[str, Any] | InputError


@dataclass(frozen=True)
class RawRow:
    """`cells` is what the user wrote, under their own headings, even if no record can be made of it."""

    record: Record
    cells: Mapping[str, Any]

    @classmethod
    def of(cls, record: Record) -> "RawRow":
        return cls(record, {} if isinstance(record, InputError) else record)


def _grid_record(names: list[str], row: list[str], delimiter: str, options: FileOptions) -> Record:
    if isinstance(row, UnclosedRow):
        return InputError(row.error)
    if delimiter and any(row[len(names) :]):
        return InputError(f"The row has more cells than the header. Put quotes around text that holds `{delimiter}`.")
    record = dict(zip(names, row, strict=False))
    record["answer"], fault = cell_answer(record.get("answer", ""), delimiter, options, bool(record.get("choices")))
    return record | {"answer_fault": fault} if fault else record


def _delimiter(path: Path, options: FileOptions) -> str:
    return find_delimiter(read_lines(path, options, MAX_LINE_CHARACTERS), is_header)


def _grid(path: Path, options: FileOptions) -> Grid:
    if path.suffix.lower() in WORKBOOKS:  # a hidden problem gets its result too, or the output would lose its row
        return workbook_grid(path, options.sheet, hidden_too=True)
    delimiter = _delimiter(path, options)
    return Grid(split_rows(read_lines(path, options, MAX_LINE_CHARACTERS), delimiter, path.name), path.name, delimiter)


def _grid_rows(path: Path, options: FileOptions) -> Iterator[RawRow]:
    grid = _grid(path, options)
    rows = filter(any, grid.rows)
    header = next(filter(is_header, islice(rows, SAMPLE_LINES)), None)
    for note in grid.left_out:
        logger.warning("%s", note)
    if header is None:
        raise InputError(f"{path} has no column called `question`. Add a header row that names it.")
    if isinstance(header, UnclosedRow):
        raise InputError(header.error)
    names, headings = field_names(header), distinct_headings(header + [""] * (MAX_COLUMNS - len(header)))
    for row in rows:
        if row != header:
            columns = zip(headings, zip_longest(header, row, fillvalue=""), strict=False)
            cells = {heading: cell for heading, (name, cell) in columns if name or cell}
            yield RawRow(_grid_record(names, row, grid.delimiter, options), cells)


def _json_records(path: Path, options: FileOptions) -> Iterator[Record]:
    try:
        content = json.loads("".join(read_lines(path, options)))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise InputError(f"{path} is not valid JSON ({error}).") from error
        yield from read_leniently(path, options)
        return
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} has a number that is too long, or lists that are nested too deep.") from error
    if isinstance(content, dict) and not any(
        is_header([key]) and isinstance(value, str) for key, value in content.items()
    ):
        lists = [value for value in content.values() if isinstance(value, list)]
        by_id = [{"id": key, **value} if isinstance(value, dict) else value for key, value in content.items()]
        content = lists[0] if len(lists) == 1 else by_id
    for item in content if isinstance(content, list) else [content]:
        yield (
            item
            if isinstance(item, dict)
            else {"question": item}
            if isinstance(item, str)
            else InputError("The row is not a JSON object.")
        )


def _is_one_list(path: Path, options: FileOptions) -> bool:
    """A JSON list may be saved under the name of JSON Lines."""
    return next(filter(str.strip, read_lines(path, options)), "").strip() == "["


def _sheet_rows(path: Path, options: FileOptions) -> Iterator[RawRow]:
    suffix = path.suffix.lower()
    if suffix in (".jsonl", ".ndjson") and not _is_one_list(path, options):
        return map(RawRow.of, read_leniently(path, options))
    if suffix in (".json", ".jsonl", ".ndjson"):
        return map(RawRow.of, _json_records(path, options))
    if suffix in (".csv", ".tsv", ".txt", *WORKBOOKS):
        return _grid_rows(path, options)
    if suffix == ".parquet":
        return map(RawRow.of, parquet_records(path))
    raise InputError(
        f"{path.name} cannot be read. Save it as DOCX, PDF, TXT, Markdown, PNG, JPEG, WebP, BMP, CSV, TSV, XLSX, "
        "JSONL, JSON or Parquet."
    )


def _item_row(item: Item, options: FileOptions) -> RawRow:
    record = {"id": item.place.number, **item.fields}
    cells = {name: value for name, value in record.items() if name != "image" or isinstance(value, str)}
    cells |= {"page": item.page} | ({"section": item.place.section.upper()} if item.place.section else {})
    if options.decimal == "," and "answer" in record:
        record["answer"] = text_with_decimal_points(record["answer"])
    return RawRow(InputError(item.error) if item.error else record | {"reading_doubt": item.doubt}, cells)


def _with_key(rows: Iterator[RawRow], key: list[Answer]) -> Iterator[RawRow]:
    """A sheet's rows are matched by their ids, and a row's own answer is never replaced."""
    answers = {str(answer.place.number or place): answer for place, answer in enumerate(key, 1)}
    for place, row in enumerate(rows, 1):
        names = dict(zip(meanings(tuple(row.cells)), row.cells, strict=True))
        if not is_blank(row.cells.get(names.get("answer", ""))):
            raise InputError(f"Row {place} has an answer of its own, which the key would replace. Leave out the key.")
        answer = answers.get(re.sub(r"\.0*$", "", str(row.cells.get(names.get("id", "")) or place).strip()))
        if answer and not isinstance(row.record, InputError):
            record = {name: value for name, value in row.record.items() if name != names.get("answer")}
            record |= {"answer": answer.text, "reading_doubt": answer.doubt}
            row = RawRow(record, {**row.cells, names.get("answer", "answer"): answer.text})
        yield row


def _is_worksheet(path: Path, options: FileOptions) -> bool:
    """Word's numbers are followed by tabs too, so only a header makes text a sheet."""
    if path.suffix.lower() == ".txt" and _delimiter(path, options) == "\t":
        lines = islice(read_lines(path, options, MAX_LINE_CHARACTERS), SAMPLE_LINES)
        return not any(is_header(line.replace('"', "").split("\t")) for line in lines if "\t" in line)
    return path.suffix.lower() in (*TEXTS, *DOCUMENTS)


def read_raw_rows(path: Path, options: FileOptions = DEFAULT_OPTIONS, key: Path | None = None) -> Iterator[RawRow]:
    """`key` is a file of the answers to mark."""
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    answers = read_key_file(key, options) if key else None
    if _is_worksheet(path, options):
        return (_item_row(item, options) for item in read_worksheet(path, options, answers))
    if answers and not answers[0].place.number:  # one line too few would shift every answer after it
        check_count(answers, sum(1 for _ in _sheet_rows(path, options)), "The key")
    return _with_key(_sheet_rows(path, options), answers) if answers else _sheet_rows(path, options)
