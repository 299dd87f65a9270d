"""Numbers as locales and cell formats print them: `1.234,5`, `1'234.5`, `1.25E+03`, and the accountant's `(4)`."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from .errors import InputError

_GROUP_SPACE = "[ \u00a0\u202f'’]"
_CELL = re.compile(rf"(?P<before>[-−+$€£ ]*)(?P<number>\d+(?:[.,]\d+|{_GROUP_SPACE}\d{{3}}(?!\d))*)(?P<after>\D*)")
_READABLE_WITH = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?"),
}
_AMOUNT = r"[$€£]?\d[\d.,]*%?"
_PLAIN = re.compile(rf"[-−]?{_AMOUNT}")
_ACCOUNTING_NEGATIVE = re.compile(rf"\(({_AMOUNT})\)|({_AMOUNT})-")
_SCIENTIFIC = re.compile(r"(-?\d(?:[.,]\d+)?)[eE]([-+]\d{1,2})")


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


def without_exponent(cell: str) -> str:
    """The cell keeps its decimal mark."""
    match = _SCIENTIFIC.fullmatch(cell)
    if match is None:
        return cell
    digits = f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return digits.replace(".", ",") if "," in cell else digits


def accounting_negative(cell: str) -> str | None:
    match = _ACCOUNTING_NEGATIVE.fullmatch(cell)
    return match and f"-{match[1] or match[2]}"


def with_plain_numbers(column: Sequence[str]) -> list[str]:
    """`(4)` is negative in a column of numbers. In a column with no plain number, it is a label."""
    cells = list(map(without_exponent, column))
    if not any(map(_PLAIN.fullmatch, cells[1:])):
        return cells
    return [accounting_negative(cell) or cell for cell in cells]
