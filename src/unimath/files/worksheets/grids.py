"""Tells a table of data from one that only lays out items or choices."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise, product

from .blocks import Block, Cells, Line, Unclear
from .wording import PART, asks, is_furniture, read_label, without_marks

_NUMBER = re.compile(r"(?i)(?:Q ?)?\(?(\d{1,4})[.)]?")
_SUM = re.compile(r"[\d(][\d.,/() ]*(?:(?:[+×÷]| [-−x] )[\d.,/() ]+)+")


def lays_out(rows: list[list[str]]) -> bool:
    filled = [cell for row in rows for cell in row if cell]
    labels = [label for label in map(read_label, filled) if label and label.style not in ("bare", "decimal", ":")]
    return (
        max((sum(map(bool, row)) for row in rows), default=0) < 2
        or any(label.rest for label in labels)
        or (any(label.style != "()" for label in labels) and (len(rows) == 1 or any(map(asks, filled))))
        or sum(bool(PART.match(cell)) for cell in filled) >= max(2, len(filled) / 2)
        or (len(rows) < 3 and is_furniture(" ".join(filled)))
    )


def listed_items(rows: list[list[str]]) -> list[tuple[int, int, int, list[int]]]:
    """In a table such as `No. | Question | Answer`, each question's row, column and number, and its answers' columns.

    Several such lists may stand side by side.
    """
    if not rows or min(map(len, rows)) < 2:
        return []
    names = [re.sub(r"\W", "", cell).lower().removesuffix("s") for cell in rows[0]]
    body = rows if _NUMBER.fullmatch(rows[0][0]) else rows[1:]
    body = [row + [""] * (len(names) - len(row)) for row in body]

    def numbers_questions(place: int) -> bool:
        filled = [row[place : place + 2] for row in body if row[place] or not place]
        is_named = names[place + 1] in ("question", "problem")
        return bool(filled) and all(
            _NUMBER.fullmatch(number) and (is_named or (len(text) > 4 and (asks(text) or _SUM.fullmatch(text))))
            for number, text in filled
        )

    starts = list(filter(numbers_questions, range(len(names) - 1)))
    return [
        (index, start + 1, int(number[1]), [place for place in range(start, end) if names[place].endswith("answer")])
        for (index, row), (start, end) in product(
            enumerate(body, len(rows) - len(body)), pairwise([*starts, len(names)])
        )
        if 0 in starts and (number := _NUMBER.fullmatch(row[start]))
    ]


def from_rows(rows: list[list[str]], page: int, unclear: Unclear = (), scanned: bool = False) -> list[Block]:
    rows = [row for row in rows if any(row)]
    lines = [
        line
        for row, column, number, answers in listed_items(rows)
        for line in (f"{number}. {rows[row][column]}", *(f"Answer: {rows[row][n]}" for n in answers if rows[row][n:]))
    ]
    if not lines and not lays_out(rows):
        return [Cells(rows, page, unclear)]
    return [
        Line(
            text, page, doubt=next((why for cell, why in unclear if cell in text or text in cell), ""), scanned=scanned
        )
        for text in lines or [cell for row in rows for cell in row if cell]
    ]


def _tabbed_cells(block: Block) -> int:
    if not isinstance(block, Line) or read_label(block.text) or PART.match(block.text) or is_furniture(block.text):
        return 0
    cells = block.text.split("\t")
    is_prose = re.fullmatch(r"[^\t]*\?|[a-z][^\t]*\.", without_marks(block.text)) or any(
        len(cell.split()) > 7 or (re.search(r"\w[.?]$(?<![AP]\.M\.)(?<![ap]\.m\.)", cell) and len(cell.split()) > 3)
        for cell in cells
    )
    return 0 if is_prose or re.match(r"(?i)ans(?:wer)?\b|[-+−×] ?\d", block.text) else len(cells)


def with_tabbed_tables(blocks: Iterable[Block]) -> Iterator[Block]:
    """Lines whose cells are only set apart by gaps are a table too."""
    for is_tabbed, group in groupby(blocks, lambda block: _tabbed_cells(block) > 1):
        if not is_tabbed:
            yield from group
            continue
        lines = [block for block in group if isinstance(block, Line)]
        rows = [line.text.split("\t") for line in lines]
        if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1:  # the corner is empty
            rows[0].insert(0, "")
        if len(rows) > 1 and len(set(map(len, rows))) == 1:
            unclear = tuple((cell, line.doubt) for line in lines if line.doubt for cell in line.text.split("\t"))
            yield from from_rows(rows, lines[0].page, unclear, lines[0].scanned)
        else:
            yield from (replace(line, heading=False) if len(rows) > 1 else line for line in lines)
