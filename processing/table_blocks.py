"""The middle of a long file is split into columns many lines at a time, which is several times as fast."""

import csv
from itertools import chain, repeat

from .limits import MAX_COLUMNS

_MOST_CHARACTERS = 2_000_000


class Block(list[str]):
    """Stands for many rows, as the first of them."""

    def __init__(self, columns: list[list[str]]) -> None:
        super().__init__(column[0] for column in columns)
        self.columns = columns


def _cells(lines: list[str], delimiter: str) -> list[str]:
    """Empty unless each line is a row, and all have one width."""
    text = "".join(lines).removesuffix("\n").replace("\n", delimiter)
    if '"' in text:
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True))
        except csv.Error:
            return []
        is_regular = len(rows) == len(lines) and len(set(map(len, rows))) == 1
        return list(chain.from_iterable(rows)) if is_regular else []
    return text.split(delimiter) if len(set(map(str.count, lines, repeat(delimiter)))) == 1 else []


def _shared(column: list[str]) -> list[str]:
    """Stripped, and with equal cells sharing their memory."""
    distinct: dict[str, str] = {}
    column = list(map(distinct.setdefault, column, column))
    return column if list(map(str.strip, distinct)) == list(distinct) else list(map(str.strip, column))


def regular_columns(lines: list[str], delimiter: str) -> list[list[str]]:
    """No columns if the lines need a closer look: rows of several lines, of differing widths, or empty."""
    cells = _cells(lines, delimiter) if sum(map(len, lines)) <= _MOST_CHARACTERS else []
    if not 1 < (width := len(cells) // len(lines)) <= MAX_COLUMNS:
        return []
    columns = [_shared(cells[place::width]) for place in range(width)]
    return columns if any(map(all, columns)) or all(map(any, zip(*columns, strict=True))) else []
