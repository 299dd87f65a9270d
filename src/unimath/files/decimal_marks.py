"""Numbers as other locales write them: `1.234,5`, `1 234,5` and `1'234.5`."""

import re
from collections.abc import Iterable

from ..processing.errors import InputError

_GROUP_SPACE = "[ \u00a0\u202f'’]"
_CELL = re.compile(rf"(?P<before>[-−+$€£ ]*)(?P<number>\d+(?:[.,]\d+|{_GROUP_SPACE}\d{{3}}(?!\d))*)(?P<after>\D*)")
_READABLE_WITH = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?"),
}


class StoredNumber(str):
    """A workbook's numeric cell, whose mark is a point whatever the text cells beside it use."""


def _match_typed_number(cell: str) -> re.Match[str] | None:
    return None if isinstance(cell, StoredNumber) else _CELL.fullmatch(cell)


def _marks_that_fit(cell: str) -> set[str]:
    """Empty for a cell that is no number, or that both marks read alike."""
    match = _match_typed_number(cell)
    number = re.sub(_GROUP_SPACE, "", match["number"]) if match else "0"
    return set() if number.isdecimal() else {mark for mark, form in _READABLE_WITH.items() if form.fullmatch(number)}


def decimal_mark(cells: Iterable[str], delimiter: str, given: str | None, where: str) -> str:
    """The mark that the cells use. `1,250` is in doubt only in a file with semicolons, as decimal commas bring them."""
    if given:
        return given
    fits = {cell: marks for cell in cells if (marks := _marks_that_fit(cell))}
    proven = {min(marks): cell for cell, marks in fits.items() if len(marks) == 1}
    if len(proven) == 2:
        raise InputError(f"{where} has both {proven['.']} and {proven[',']}. Use one decimal mark throughout.")
    if not proven and fits and delimiter == ";":
        raise InputError(
            f"In {where}, {next(iter(fits))} may be a decimal or a thousand. Pass --decimal , or --decimal ."
        )
    return next(iter(proven), ".")


def with_decimal_point(cell: str, mark: str) -> str:
    match = _match_typed_number(cell)
    if match is None:
        return cell
    number = re.sub(_GROUP_SPACE, "", match["number"])
    if mark == "," and _READABLE_WITH[","].fullmatch(number):
        number = number.replace(".", "").replace(",", ".")
    return match["before"] + number + match["after"]


def text_with_decimal_points(text: str) -> str:
    """For running text whose decimal mark is known to be the comma."""
    return re.sub(r"(?<![\d.,])\d+(?:[.,]\d+)+(?![.,]?\d)", lambda match: with_decimal_point(match[0], ","), text)
