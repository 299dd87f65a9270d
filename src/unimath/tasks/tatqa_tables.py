"""Turns a statement as printed, with several header rows and losses in brackets, into a table."""

import re

from ..processing.tables import Table
from ..tokenization.text_cleaning import clean_text

_AMOUNT = re.compile(r"-?[$€£]?-?[\d,]*\.?\d+%?|-")
_YEAR = re.compile(r"(?:19|20)\d\d")


def plain_cell(text: str) -> str:
    """
    >>> [plain_cell(cell) for cell in ("$  (1,452.4)", "(3)%", "2 0 1 8", "$ —")]
    ['-$1,452.4', '-3%', '2018', '-']
    """
    text = " ".join(clean_text(text).split())
    compact = text.replace(" ", "")
    if loss := re.fullmatch(r"([$€£]?)\(([$€£]?[\d,.]+%?)\)(%?)", compact):
        return f"-{''.join(loss.groups())}"
    if re.fullmatch(r"[$€£]?[-–—]+%?", compact):
        return "-"
    return compact if _AMOUNT.fullmatch(compact) else text


def _header_depth(rows: list[list[str]]) -> int:
    """Up to the last row with column names before the first amounts."""
    is_data = (any(_AMOUNT.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row[1:]) for row in rows)
    first = next((place for place, holds in enumerate(is_data) if holds), 1)
    return max((place + 1 for place, row in enumerate(rows[:first]) if any(row[1:])), default=0)


def _spread(names: list[str]) -> list[str]:
    """Names that each stand over several columns, at their start or in their middle."""
    given = [name for name in names if name]
    if len(names) % len(given) == 0:
        return [name for name in given for _ in range(len(names) // len(given))]
    return [next((name for name in names[place::-1] if name), given[0]) for place in range(len(names))]


def read_statement(cells: list[list[str]]) -> Table:
    """What all columns' headers share, such as `Year ended` or `in millions`, becomes the title."""
    width = max(map(len, cells))
    rows = [[*map(plain_cell, row), *[""] * (width - len(row))] for row in cells]
    depth = _header_depth(rows)
    if not depth:
        return Table(tuple(map(tuple, rows)), False)
    heads: list[list[str]] = []
    title = [row[0] for row in rows[: depth - 1]]
    for place, (_, *names) in enumerate(rows[:depth]):
        is_shared = len(set(names) - {""}) == 1 and width > 2
        if not any(names) or (is_shared and (heads or place < depth - 1)):
            title.append(max(names))
        else:
            heads.append(names if heads or place == depth - 1 else _spread(names))
    header = [" ".join(filter(None, parts)) for parts in zip(*heads, strict=True)]
    grid = ((rows[depth - 1][0], *header), *map(tuple, rows[depth:]))
    return Table(grid, True, " ".join(filter(None, title)))
