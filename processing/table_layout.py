"""Finds the table among the rows of a sheet: the titles over it, its header, and the footnotes under it."""

import re
from collections.abc import Sequence
from itertools import chain, groupby, pairwise, zip_longest

from .errors import InputError
from .limits import MAX_COLUMNS, MAX_TABLE_CELLS, check_size
from .quantities import leading_quantity
from .table_blocks import Block
from .table_cells import MISSING, read_cell
from .table_shapes import Texts
from .table_sums import SUMMARY_WORD
from .table_text import SPACES, Grid, UnclosedRow
from .units import read_unit

Rows = list[list[str]]

_SAMPLE = 50
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_OPENS_A_NOTE = re.compile(r"(?i)(?:sources?|notes?|key|legend|nb) ?:")
_SUMMARY_HEADING = re.compile(r"(?i)(?:summary|(?:sub)?totals|statistics)(?: (?:by|per) [\w ]+)?:?")
_FOR_A_NUMBER = re.compile(
    r"(?i)#.*|tb[acd]|dn[fs]|x|n/?a|nil|none|free|absent|pending|unknown|missing|closed|sold out"
)
_HEADS_A_LIST = re.compile(
    r"(?i)name|item|product|category|account|description|expense|region|country|city|branch|store|department|team"
    r"|player|student|pupil|employee|week|size"
)
_LEAVES = re.compile(r"(?:\d(?:[, ]+|$))*")
_FREE_PADDING, _PADDING_PER_CELL = 100_000, 20


def check_rectangle(rows: int, columns: int, given: int) -> None:
    """A few long rows among many short ones span a rectangle far larger than their source."""
    check_size("The table", columns, MAX_COLUMNS, "columns")
    check_size("The table", rows * columns, MAX_TABLE_CELLS, "cells")
    if rows * columns > _FREE_PADDING + _PADDING_PER_CELL * given:
        raise InputError(
            f"The table spans {rows * columns:,} cells and fills {given:,}. Give its rows the same columns."
        )


def filled_rows(grid: Grid) -> tuple[Rows, set[int]]:
    """The rows that are not empty, and the places of those that follow a gap."""
    rows: Rows = []
    gaps, cells, unlisted = set(), 0, 0
    for row in grid.rows:
        if isinstance(row, UnclosedRow):
            raise InputError(row.error)
        if not any(row):
            gaps.add(len(rows))
            continue
        if isinstance(row, Block):
            cells, unlisted = cells + len(row) * (more := len(row.columns[0]) - 1), unlisted + more
        elif len(row) > _SAMPLE and not row[-_SAMPLE] and not any(row[-_SAMPLE:]):  # formatted to the sheet's edge
            row = row[: _width(row) + 1]
        rows.append(row)
        if (cells := cells + len(row)) > MAX_TABLE_CELLS:
            check_size("The table", cells, MAX_TABLE_CELLS, "cells or more")
    if not rows:
        raise InputError("The table is empty. Give it at least one row, or leave it out.")
    check_rectangle(len(rows) + unlisted, max(map(len, rows)), cells)
    return rows, gaps if len(gaps) < len(rows) - 1 else set()  # double spacing sets nothing apart


def _width(row: Sequence[str]) -> int:
    return next((place for place in range(len(row), 0, -1) if row[place - 1]), 0)


def _filled(row: Sequence[str]) -> list[str]:
    return list(filter(None, row))


def _is_value(cell: str) -> bool:
    return read_cell(cell).kind not in ("text", "yes/no")


def count_titles(rows: Rows, gaps: set[int]) -> int:
    """A title is a lone cell at the margin, or a short line such as `Report date: | March` over a row of names."""
    sample = rows[:_SAMPLE]
    counts = [len(_filled(row)) for row in sample]
    if max(counts) == 1:
        return 0
    margin = min(row.index(_filled(row)[0]) for row, count in zip(sample, counts, strict=True) if count > 1)
    titles = 0
    for place, (row, below) in enumerate(pairwise(sample[:12])):
        is_lone = counts[place] == 1 and (_width(row) <= margin + 1 or place + 1 in gaps)
        is_field, is_short = _filled(row)[0].endswith(":"), counts[place] < max(counts)
        over_names = counts[place + 1] > 1 and all(_YEAR.fullmatch(cell) or not _is_value(cell) for cell in below)
        if (is_lone and titles == place) or (over_names and is_field + is_short + (place + 1 in gaps) >= 2):
            titles = place + 1
        elif counts[place] == max(counts) and not is_field:
            break
    return titles


def count_footnotes(rows: Rows, gaps: set[int]) -> int:
    """A closing line of words is a footnote if something sets it apart. Otherwise it is a row with empty cells."""
    width = max(len(_filled(row)) for row in rows[:_SAMPLE])
    start = len(rows)
    for place in range(len(rows) - 1, max(len(rows) - _SAMPLE, 0), -1):
        first, *others = _filled(rows[place])
        is_marked = _OPENS_A_NOTE.match(first) or (first.endswith(":") and not SUMMARY_WORD.search(first.lower()))
        if _OPENS_A_NOTE.match(first) and not rows[place - 1][0].endswith(":"):
            start = place
            continue
        has_number = any(
            read_cell(cell).kind in ("number", "percentage") and read_cell(cell).is_bare for cell in (first, *others)
        )
        follows_total = SUMMARY_WORD.match(_filled(rows[place - 1])[0].lower())
        if follows_total and len(others) == 1 and read_cell(others[0]).kind == "date" and not has_number:
            start = place
            continue
        if has_number or width == 1 or (others and len(others) + 1 >= width and not is_marked):
            break
        column, above = rows[place].index(first), rows[: min(place, _SAMPLE)]
        longest = max(
            len(row[column].split()) if column < len(row) and row.count("") < len(row) - 1 else 0 for row in above
        )
        is_prose = len(rows[place]) == 1 or first[0] in "*†©" or len(first.split()) > max(longest + 1, 2)
        if (not others and (is_prose or follows_total or place in gaps)) or (is_marked and place in gaps):
            start = place
    return len(rows) - start


def _opens_another_table(below: Rows, top: Sequence[str], numeric: Sequence[int]) -> bool:
    """New names stand over the numbers, or a heading announces a summary."""
    opening = next((row for row in below[:2] if len(_filled(row)) > 1), [])
    names = [opening[n] for n in numeric if n < len(opening) and opening[n] not in MISSING]
    are_new = names and set(names).isdisjoint(top) and not any(map(_FOR_A_NUMBER.fullmatch, names))
    is_announced = _SUMMARY_HEADING.fullmatch("|".join(_filled(below[0])))
    return len(below) > 1 and bool(is_announced or (are_new and not any(map(_is_value, opening))))


def table_end(rows: Rows, gaps: set[int], start: int) -> int:
    """After a gap there may be another table, or a few `name | value` lines."""
    columns = enumerate(zip(*rows[start + 1 : start + 3], strict=False))
    numeric = [place for place, cells in columns if all(map(_is_value, cells))]
    for gap in sorted(gap for gap in gaps if start + 2 < gap < len(rows))[:_SAMPLE] if numeric else ():
        if _opens_another_table(rows[gap : gap + 2], rows[start], numeric):
            return gap
        if 1 < len(rows) - gap <= min(5, gap - start - 1) and all(len(_filled(row)) > 2 for row in rows[start:gap]):
            pairs = map(_filled, rows[gap:])
            if all(len(pair) == 2 and not SUMMARY_WORD.search(pair[0].lower()) for pair in pairs):
                return gap
    return len(rows)


def as_rectangle(rows: Rows, grid: Grid) -> list[Sequence[str]]:
    """The columns that are not empty."""
    widest = max(map(len, rows))
    if grid.delimiter == SPACES and len(rows[0]) == widest - 1:  # nothing shows that the corner is empty
        rows[0] = ["", *rows[0]]
    if grid.delimiter in (",", ";", "\t") and widest > (width := len(rows[0])):
        for row in chain.from_iterable(
            zip(*row.columns, strict=True) if isinstance(row, Block) else [row] for row in rows
        ):
            if any(row[width:]):
                raise InputError(
                    f"In {grid.name}, the row `{grid.delimiter.join(row)[:60]}` has more cells than the first. "
                    f"Quote a cell that holds `{grid.delimiter}`."
                )
    parts: list[Sequence[Sequence[str]]] = []
    for _, group in groupby(rows, lambda row: isinstance(row, Block)):
        run = list(group)
        parts += [row.columns for row in run if isinstance(row, Block)] or [list(zip_longest(*run, fillvalue=""))]
    pieces = ((part[n] if n < len(part) else [""] * len(part[0]) for part in parts) for n in range(widest))
    return list(filter(any, (Texts(chain.from_iterable(column)) for column in pieces)))


def joined_header(top: Sequence[str], second: Sequence[str], first_data: Sequence[str]) -> list[str] | None:
    """One header for two rows: names over units, or merged names of groups over names."""
    is_grouped = not all(top[1:]) or any(a == b for a, b in pairwise(top)) or top[0] == second[0]
    are_units = all(read_unit(cell.strip("()[]")) or cell.strip("()[]") in "$€£¥₹%" for cell in second)
    heads_numbers = any(a not in MISSING and _is_value(b) for a, b in zip(second, first_data, strict=True))
    names_years = is_grouped and second[0] in ("", top[0])
    has_values = any(_is_value(cell) and not (names_years and _YEAR.fullmatch(cell)) for cell in second)
    if has_values or any(map(_is_value, top[:1])) or "?" in second or not heads_numbers:
        return None
    if second[0] and not (is_grouped or are_units):
        return None
    groups = list(top)
    for place in range(2, len(groups)):
        groups[place] = groups[place] or groups[place - 1]
    return [
        " ".join(dict.fromkeys(_filled([group, name.strip("-")]))) for group, name in zip(groups, second, strict=True)
    ]


def is_plot(header: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Stems and leaves are digits, and either are called so or stand in lists."""
    if len(header) != 2 or not all(re.fullmatch(r"\d{1,9}", stem) and _LEAVES.fullmatch(leaf) for stem, leaf in body):
        return False
    is_named = re.match(r"(?i)stems?\b", header[0]) or re.match(r"(?i)lea(?:f|ves)\b", header[1])
    return bool(is_named) or any(" " in leaves or leaves.count(",") > 1 for _, leaves in body)


def _look(text: str) -> str:
    cell = read_cell(text)
    if cell.kind == "text" or cell.kind == "yes/no":
        return "digits" if text in MISSING or re.fullmatch(r"[\d, ]*|\(\d[\d.,]*\)", text) else "text"
    if cell.kind != "number":
        return cell.kind
    if cell.currency or _YEAR.fullmatch(text):
        return "money" if cell.currency else "year"
    quantity = leading_quantity(text)
    return "digits" if cell.is_scaled or (quantity and quantity.text == text.removeprefix("+")) else "digits and text"


def _is_year_among_amounts(top: str, below: Sequence[str]) -> bool:
    """`2000` over 1500 and 900 is more likely an amount."""
    return bool(_YEAR.fullmatch(top)) and any(re.fullmatch(r"[5-9]\d\d|[1-4]\d{3}", cell) for cell in below)


def _runs_through_years(row: Sequence[str]) -> bool:
    years = [int(cell) for cell in row if _YEAR.fullmatch(cell)]
    return len(years) > 2 and {b - a for a, b in pairwise(years)} in ({1}, {-1})


def _numbers_its_columns(row: Sequence[str]) -> bool:
    """As weeks, sizes and questions do: from 1 on, or rising after a word that heads a list."""
    numbers = [int(cell) for cell in row[1:] if cell.isdecimal() and len(cell) < 5]
    if not numbers or any(_is_value(cell) for cell in row[1:] if not cell.isdecimal()):
        return False
    is_rising = all(a < b for a, b in pairwise(numbers)) and (len(numbers) > 1 or _YEAR.fullmatch(str(numbers[0])))
    return bool(is_rising and _HEADS_A_LIST.fullmatch(row[0])) or (
        len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    )


def looks_like_header(columns: Sequence[Sequence[str]]) -> bool:
    """A header names its columns, so it is unlike the cells under it. The first column may hold labels."""
    first, *rows = zip(*(column[:_SAMPLE] for column in columns), strict=True)
    columns = list(zip(first, *([row for row in rows if row != first] or rows), strict=True))
    if len(columns[0]) < 2 or not columns[0][0]:
        return len(columns[0]) > 1
    looks = [list(map(_look, column)) for column in columns]
    names_values = any(top == "text" and "text" not in below for top, *below in looks)
    years = [int(column[0]) for column in columns if _YEAR.fullmatch(column[0])]
    are_years = len(years) > 1 and all(0 < abs(a - b) <= 10 for a, b in pairwise(years))
    if looks[0][0] == "text" and _numbers_its_columns(first) and first[0] not in columns[0][1:]:
        return True
    if _runs_through_years(first) and not _runs_through_years(rows[0]):
        return True
    for place, ((top, *below), (name, *cells)) in enumerate(zip(looks, columns, strict=True)):
        if top == "text":
            is_data = name in cells and not names_values
        elif place == 0 and len(columns) > 1:
            is_data = set(below) == {top} and not names_values and not are_years
        elif top == "year" and are_years:
            is_data = all(_YEAR.fullmatch(cell) or cell in MISSING for cell in cells)
        elif top == "year" and _is_year_among_amounts(name, cells):
            is_data = not names_values
        else:
            is_data = (top in below or (top == "money" and "digits" in below)) and not (names_values and not name)
        if is_data:
            return False
    return True
