"""Numbers as a spreadsheet's cell formats print them: `1.25E+03`, and the accountant's `(4)` and `4-`."""

import re
from collections.abc import Sequence
from decimal import Decimal

_AMOUNT = r"[$€£]?\d[\d.,]*%?"
_PLAIN = re.compile(rf"[-−]?{_AMOUNT}")
_ACCOUNTING_NEGATIVE = re.compile(rf"\(({_AMOUNT})\)|({_AMOUNT})-")
_SCIENTIFIC = re.compile(r"(-?\d(?:[.,]\d+)?)[eE]([-+]\d{1,2})")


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
