"""Splits text into rows, whatever separates its cells."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import filterfalse, islice
from operator import itemgetter

from .errors import InputError
from .limits import (
    MAX_COLUMNS,
    MAX_EMPTY_ROWS,
    MAX_LINES_IN_A_ROW,
    MAX_TABLE_CELLS,
    MAX_TABLE_ROWS,
    MAX_UNCLOSED_QUOTES,
    check_size,
)
from .table_blocks import Block, regular_columns

SAMPLE_LINES = 60
_BLOCK_LINES = 1000

SPACES, ONE_COLUMN = "  ", "\x1f"
_MARKDOWN_RULE = re.compile(r"[\s|:]*+-{2,}[\s|:-]*|(\|\s*:?-:?\s*)+\|\s*")
_NO_ROW = re.compile(r"sep=.?|```\w*", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_NUMBER_WITH_COMMAS = re.compile(r"[-−($€£¥₹ ]*\d+(?:[.,]\d+)*[%)€ ]*\s*")


@dataclass(frozen=True)
class Grid:
    """Rows of text, in which an empty row stands for a gap. `delimiter` is empty if no text was split.

    `is_local` says that numbers may be typed as the owner's country does, and `left_out` fills as rows are read.
    """

    rows: Iterator[list[str]]
    name: str = "the table"
    delimiter: str = ""
    is_local: bool = False
    left_out: list[str] = field(default_factory=list)


class UnclosedRow(list[str]):
    """A line whose quote is never closed, split as if it had no quotes."""

    def __init__(self, cells: list[str], error: str) -> None:
        super().__init__(cells)
        self.error = error


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict)


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    try:
        next(_reader((re.sub('" +', '"', line) for line in lines), delimiter, strict=True))
    except csv.Error:
        return False
    return True


def _empty_row(delimiters: str) -> re.Pattern[str]:
    return re.compile(rf'(?:[{delimiters}\s]++|" *+")*+')


class _Lines:
    """Numbered lines, which can be put back."""

    def __init__(self, lines: Iterable[str], delimiter: str) -> None:
        self._delimiter, self._is_empty = delimiter, _empty_row(delimiter).fullmatch
        self._source = enumerate(lines, 1)
        self._returned: deque[tuple[int, str]] = deque()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        """A run of empty lines comes as one."""
        empty, last_empty = 0, None  # a million empty rows are mostly the same line
        while item := self._returned.popleft() if self._returned else next(self._source, None):
            if item[1][:1].isalnum() or (item[1] != last_empty and not self._is_empty(item[1])):
                empty = 0
                yield item
            elif (empty := empty + 1) == 1:
                last_empty = item[1]
                yield item[0], ""
            elif empty > MAX_EMPTY_ROWS:
                check_size("The file", empty, MAX_EMPTY_ROWS, "empty rows or more")

    def _next(self) -> tuple[int, str] | None:
        return self._returned.popleft() if self._returned else next(self._source, None)

    def regular_columns(self) -> list[list[str]]:
        """The next many rows at once, if they are regular and enough lines follow for the table's end to be read."""
        numbered = [*self._returned, *islice(self._source, _BLOCK_LINES)]
        columns = (
            regular_columns(list(map(itemgetter(1), numbered)), self._delimiter)
            if len(numbered) >= _BLOCK_LINES
            else []
        )
        self._returned = deque(numbered[-SAMPLE_LINES:] if columns else numbered)
        return [column[:-SAMPLE_LINES] for column in columns]

    def quoted_row(self, first: str) -> list[str] | None:
        """The row that starts with `first`. If its quote is never closed: None, and later lines are put back."""
        later: list[tuple[int, str] | None] = []

        def feed() -> Iterator[str]:
            yield first
            while len(later) < MAX_LINES_IN_A_ROW:
                later.append(item := self._next())
                if item is None:
                    return
                yield item[1]

        cells = next(_reader(feed(), self._delimiter))
        taken = list(filter(None, later))
        if not later or _is_well_quoted([first, *(line for _, line in taken)], self._delimiter):
            return cells
        self._returned.extendleft(reversed(taken))
        return None


def _typed_rows(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """Markdown and aligned columns, which have no quoting."""
    split = re.compile(r"(?<!\\)\|" if delimiter == "|" else " {2,}").split
    for line in filterfalse(_MARKDOWN_RULE.fullmatch, lines):
        if delimiter not in line:
            line = "" if _NO_ROW.fullmatch(line.strip()) else re.sub(r"^#+ ", "", line)
        if "**" in line or "`" in line:
            line = re.sub(r"\*\*([^*|]+)\*\*|`([^`|]+)`", r"\1\2", line)
        yield [cell.replace(r"\|", "|").strip() for cell in split(line.strip())]


def _quoted_rows(lines: Iterable[str], delimiter: str, name: str, in_blocks: bool) -> Iterator[list[str]]:
    source, unclosed, resume = _Lines(lines, delimiter), 0, _BLOCK_LINES
    for number, line in source:
        try:
            quoted = source.quoted_row(line) if '"' in line else line.split(delimiter)
        except csv.Error as error:
            raise InputError(
                f"{name} cannot be read from line {number} ({error}). Look for an unclosed quote."
            ) from error
        cells = line.split(delimiter) if quoted is None else quoted
        if len(cells) > MAX_COLUMNS:
            if "".join(cells[MAX_COLUMNS:]).strip():
                check_size(f"Line {number} of {name}", len(cells), MAX_COLUMNS, "columns")
            cells = cells[:MAX_COLUMNS]
        row = list(map(str.strip, cells))
        if quoted is None:
            unclosed += 1
            if unclosed > MAX_UNCLOSED_QUOTES:
                raise InputError(f"{name} has over {MAX_UNCLOSED_QUOTES} unclosed quotes by line {number}. Close them.")
            yield UnclosedRow(row, f"A quote on line {number} of {name} is never closed. Close it, or remove it.")
        elif not (len(row) <= 2 and _NO_ROW.fullmatch(row[0])):
            yield row
        while in_blocks and line and number >= resume:
            if columns := source.regular_columns():
                yield Block(columns)
            else:
                resume = number + _BLOCK_LINES


def split_rows(lines: Iterable[str], delimiter: str, name: str, in_blocks: bool = False) -> Iterator[list[str]]:
    """An unclosed quote spoils its own line, and no other. With `in_blocks`, a row may be a `Block`."""
    return (
        _typed_rows(lines, delimiter) if delimiter in ("|", SPACES) else _quoted_rows(lines, delimiter, name, in_blocks)
    )


def may_be_too_large(lines: Iterator[str], delimiter: str) -> bool:
    """Counts every line and delimiter, which is quick."""
    rows, cells = 0, 0
    while rows <= MAX_TABLE_ROWS and cells <= MAX_TABLE_CELLS:
        if not (block := list(islice(lines, _BLOCK_LINES))):
            return False
        rows, cells = rows + len(block), cells + len(block) + "".join(block).count(delimiter[0])
    return True


def check_lines(lines: Iterable[str], delimiter: str, name: str) -> None:
    """Refuses text with too many cells, without the time and memory that splitting it would take."""
    rows, cells, padding = 0, 0, f"{delimiter} \r\n"
    for number, line in enumerate(lines, 1):
        if line := line.strip(padding):
            line = _QUOTED.sub("", line) if '"' in line else line
            rows, cells = (
                rows + 1,
                cells + 1 + (line.count(delimiter) if delimiter != SPACES else len(line.split()) - 1),
            )
        if rows > MAX_TABLE_ROWS or cells > MAX_TABLE_CELLS or number > MAX_TABLE_ROWS + MAX_EMPTY_ROWS:
            check_size(name, cells, MAX_TABLE_CELLS, "cells or more")
            check_size(name, number, MAX_TABLE_ROWS, "rows or more")


def _trial_rows(sample: list[str], delimiter: str) -> list[list[str]]:
    """How a delimiter would split a sample. What cannot be split is left for `split_rows` to report."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(list(map(str.strip, row[:MAX_COLUMNS])) for row in _reader(sample, delimiter))
    return [row for row in rows if any(row) and not _NO_ROW.fullmatch(row[0])]


def find_delimiter(lines: Iterable[str], is_header: Callable[[list[str]], bool] | None = None) -> str:
    """The one that gives the widest header, if that can be told, or else the most rows of one width."""
    filled = filterfalse(_empty_row(",;").fullmatch, islice(lines, MAX_EMPTY_ROWS + SAMPLE_LINES))
    sample = list(islice(filled, SAMPLE_LINES))
    # Commas come last, since numbers hold them too.
    trials = {delimiter: _trial_rows(sample, delimiter) for delimiter in "\t;,"}
    if is_header:
        heads = {delimiter: len(next(filter(is_header, rows), [])) for delimiter, rows in reversed(trials.items())}
        return max(heads, key=heads.__getitem__) if max(heads.values()) > 1 else ONE_COLUMN
    widths = {mark: Counter(len(row) for row in rows if len(row) > 1) for mark, rows in trials.items()}
    agreement = {mark: max(counts.values(), default=0) for mark, counts in widths.items()}
    best = max(agreement, key=agreement.__getitem__)
    if sum("|" in line for line in sample) >= min(2, len(sample)):
        # Cells of a CSV may hold bars too. Then its header has none, and every line has the true delimiter.
        is_everywhere = all(best in re.sub(r"(?<=\d),(?=\d{3})", "", line) for line in sample)
        return best if sample and is_everywhere and "|" not in sample[0] else "|"
    if not re.search(r"[\t;]|\D,|,\D", text := "".join(sample)) and len(re.findall(r"\S {2,}\S.*", text)) > 1:
        return SPACES
    is_list = "," not in sample[0] and all(map(_NUMBER_WITH_COMMAS.fullmatch, sample[1:])) and len(sample) > 1
    return "," if not agreement[best] else ONE_COLUMN if best == "," and is_list else best
