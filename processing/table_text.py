"""Splits text into rows, whatever separates its cells."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse, islice

from .errors import InputError
from .limits import MAX_COLUMNS, MAX_EMPTY_ROWS, MAX_LINES_IN_A_ROW, MAX_UNCLOSED_QUOTES, check_size

SAMPLE_LINES = 60

SPACES, ONE_COLUMN = "  ", "\x1f"
_MARKDOWN_RULE = re.compile(r"[\s|:]*+-{2,}[\s|:-]*|(\|\s*:?-:?\s*)+\|\s*")
_NO_ROW = re.compile(r"sep=.?|```\w*", re.IGNORECASE)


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

    def next_filled(self) -> tuple[int, str] | None:
        while self._returned:
            if not self._is_empty((item := self._returned.popleft())[1]):
                return item
        last_empty = None  # a million empty rows are mostly the same line
        for empty, item in enumerate(self._source):
            if item[1] != last_empty and not self._is_empty(item[1]):
                return item
            last_empty = item[1]
            if empty >= MAX_EMPTY_ROWS:
                check_size("The file", empty + 1, MAX_EMPTY_ROWS, "empty rows or more")
        return None

    def quoted_row(self, first: str) -> list[str] | None:
        """The row that starts with `first`. If its quote is never closed: None, and later lines are put back."""
        later: list[tuple[int, str] | None] = []

        def feed() -> Iterator[str]:
            yield first
            while len(later) < MAX_LINES_IN_A_ROW:
                later.append(item := self._returned.popleft() if self._returned else next(self._source, None))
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
        cells = split(re.sub(r"\*\*|`|^#+ ", "", line).strip())
        yield [cell.replace(r"\|", "|").strip() for cell in cells[len(cells) > 2 and cells[0] == cells[-1] == "" :]]


def split_rows(lines: Iterable[str], delimiter: str, name: str) -> Iterator[list[str]]:
    """The rows that are not empty. An unclosed quote spoils its own line, and no other."""
    if delimiter in ("|", SPACES):
        return (yield from filter(any, _typed_rows(lines, delimiter)))
    source, unclosed = _Lines(lines, delimiter), 0
    while item := source.next_filled():
        number, line = item
        try:
            quoted = source.quoted_row(line) if '"' in line else line.split(delimiter)
        except csv.Error as error:
            raise InputError(
                f"{name} cannot be read from line {number} ({error}). Look for an unclosed quote."
            ) from error
        cells = line.split(delimiter) if quoted is None else quoted
        if "".join(cells[MAX_COLUMNS:]).strip():
            check_size(f"Line {number} of {name}", len(cells), MAX_COLUMNS, "columns")
        row = list(map(str.strip, cells[:MAX_COLUMNS]))
        if quoted is None:
            unclosed += 1
            if unclosed > MAX_UNCLOSED_QUOTES:
                raise InputError(f"{name} has over {MAX_UNCLOSED_QUOTES} unclosed quotes by line {number}. Close them.")
            yield UnclosedRow(row, f"A quote on line {number} of {name} is never closed. Close it, or remove it.")
        elif any(row) and not (len(row) <= 2 and _NO_ROW.fullmatch(row[0])):
            yield row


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
    if not is_header and sum("|" in line for line in sample) >= min(2, len(sample)):
        return "|"
    # Commas come last, since numbers hold them too.
    trials = {delimiter: _trial_rows(sample, delimiter) for delimiter in "\t;,"}
    if is_header:
        widths = {delimiter: len(next(filter(is_header, rows), [])) for delimiter, rows in reversed(trials.items())}
        return max(widths, key=widths.__getitem__) if max(widths.values()) > 1 else ONE_COLUMN
    if not re.search(r"[\t;]|\D,|,\D", text := "".join(sample)) and re.search(r"\S {2,}\S", text):
        return SPACES
    return max(trials, key=lambda d: max(Counter(len(row) for row in trials[d] if len(row) > 1).values(), default=0))
