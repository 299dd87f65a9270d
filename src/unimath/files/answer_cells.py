"""Reads the answers to mark: from a sheet's cells, or from a key in a file of its own."""

import re
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from ..processing.errors import InputError
from ..processing.table_numbers import accounting_negative, decimal_mark, with_decimal_point, without_exponent
from ..processing.table_text import Grid
from ..processing.tables import text_grid
from .limits import MAX_LINE_CHARACTERS
from .options import FileOptions, read_lines
from .workbooks import WORKBOOKS, workbook_grid
from .worksheets import DOCUMENTS, TEXTS, read_blocks, read_key
from .worksheets.blocks import Cells, Line
from .worksheets.keys import Answer


def cell_answer(cell: str, delimiter: str, options: FileOptions, is_choice: bool = False) -> tuple[str, str]:
    """The answer with a decimal point, and why it cannot be trusted, if so. A workbook has no `delimiter`."""
    answer, fault = without_exponent(cell), ""
    if (negative := accounting_negative(answer)) and not is_choice:
        fault = f"The answer {answer} may be a negative number. If it is, write {negative}."
    if not delimiter and re.fullmatch(r"\d{4}-\d\d-\d\d", answer):
        fault = f"The spreadsheet stored the answer as the date {answer}. Format the column as text."
    try:
        mark = options.decimal or decimal_mark([[answer]], ".," * (delimiter == ";"), "the answer")
        return with_decimal_point(answer, mark), fault
    except InputError as error:
        return cell, str(error)


def _grid_key(grid: Grid, options: FileOptions) -> list[Answer]:
    columns = filter(any, zip_longest(*filter(any, grid.rows), fillvalue=""))
    rows = [list(row) for row in zip(*columns, strict=True)]
    if any(sum(map(bool, row)) > 1 for row in rows):
        answers = read_key([Cells(rows)])
    else:
        texts = map("".join, rows)
        answers = read_key(Line(text, heading=bool(re.match("(?i)answers?$|.*key$", text))) for text in texts)
    read = (cell_answer(answer.text, grid.delimiter, options) for answer in answers)
    return [replace(answer, text=text, doubt=fault) for answer, (text, fault) in zip(answers, read, strict=True)]


def read_key_file(path: Path, options: FileOptions) -> list[Answer]:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"There is no key at {path}. Check the path.")
    if suffix in WORKBOOKS:
        answers = _grid_key(workbook_grid(path, None), options)
    elif suffix in (".csv", ".tsv"):
        answers = _grid_key(text_grid(partial(read_lines, path, options, MAX_LINE_CHARACTERS), path.name), options)
    elif suffix in (*TEXTS, *DOCUMENTS):
        answers = read_key(read_blocks(path, options))
    else:
        raise InputError(f"{path.name} cannot be a key. Save it as TXT, DOCX, PDF, CSV, XLSX or a picture.")
    if not any(answer.text for answer in answers):
        raise InputError(f"{path.name} holds no answers. Give each with its number, as in `1. 84`.")
    return answers
