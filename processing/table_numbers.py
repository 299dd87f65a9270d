"""Numbers as locales and cell formats print them: `1.234,5`, `1'234.5`, `1.25E+03`, and the accountant's `$(4)`."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache

from .errors import InputError
from .table_shapes import ALL_ONES, Texts

_GROUP_SPACE = "[ \u00a0\u202f'’]"
_CELL = re.compile(rf"(?P<before>[-−+$€£¥₹ ]*)(?P<number>\d++(?:[.,]\d++|{_GROUP_SPACE}\d{{3}}(?!\d))*+)(?P<after>\D*)")
_READABLE_WITH = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?"),
}
_SIGN, _DIGITS = r"(?:[$€£¥₹] ?)?", r"\d[\d.,' ]*+"
_MAY_BE_A_NUMBER = re.compile(r"[-−+$€£¥₹( ]*+(?:\d|$)|[A-Za-z]{3,9}[- ]\d\d?$")  # Mar-04 may have been one
_PLAIN = re.compile(rf"[-−]?{_SIGN}[-−]?{_DIGITS}[%€KMB]?")
_ACCOUNTING_NEGATIVE = re.compile(rf"({_SIGN})(?:\( ?({_SIGN}{_DIGITS}[%€KMB]?)\)( ?[%€])?|({_DIGITS}%?)-)")
_LOOSE_MONEY = re.compile(r"(-?) ?([$€£¥₹]) ?(-?) ?(?=\d|$)")
_SCIENTIFIC = re.compile(r"-?(?:\d+(?:[.,]\d+)?[eE][-+]|\d[.,]\d+[eE]|\de)\d{1,2}")  # 2E3 is a seat or a room


class StoredNumber(str):
    """A cell that was stored as a number, so that its mark is a point whatever the typed cells beside it use."""


def shapes(cells: Sequence[str]) -> set[str]:
    """The shapes of the cells that may be numbers."""
    return set(filter(_MAY_BE_A_NUMBER.match, Texts.of(cells).shapes))


def without_exponent(cell: str) -> str:
    return StoredNumber(f"{Decimal(cell.replace(',', '.')).normalize():f}") if _SCIENTIFIC.fullmatch(cell) else cell


def accounting_negative(cell: str) -> str | None:
    match = _ACCOUNTING_NEGATIVE.fullmatch(cell)
    return match and "-" + "".join(part.strip() for part in match.groups(""))


def _with_plain_sign(cell: str, among_numbers: bool) -> str:
    if (negative := accounting_negative(cell)) and (among_numbers or re.search("[$€£¥₹%]", cell)):
        cell = negative
    if money := _LOOSE_MONEY.match(cell):
        if digits := cell[money.end() :]:
            return f"{money[1] or money[3]}{money[2]}{digits}"
        return f"{money[2]}0" if money[3] else cell  # an accountant's zero
    return without_exponent(cell)


def with_plain_signs(column: Sequence[str]) -> Sequence[str]:
    """`(4)` is negative in a column of numbers. In a column with no plain number, it is a label."""
    found = shapes(column)
    among_numbers = any(map(_PLAIN.fullmatch, found))
    if all(_with_plain_sign(shape, among_numbers) == shape for shape in found):
        return column
    plain = cache(lambda cell: _with_plain_sign(cell, among_numbers))
    return Texts(cell if type(cell) is StoredNumber else plain(cell) for cell in column)


def _marks_that_fit(cell: str) -> set[str]:
    """Empty for a cell that is no number, or that both marks read alike."""
    match = _CELL.fullmatch(cell)
    number = re.sub(_GROUP_SPACE, "", match["number"]) if match else "0"
    return set() if number.isdecimal() else {mark for mark, form in _READABLE_WITH.items() if form.fullmatch(number)}


def points_may_group(column: Sequence[str]) -> bool:
    """Whoever writes the decimal 1.250 with its last zero does not write `750` beside it, or `€` after it."""
    found = {shape.replace("0", "1") for shape in shapes(column)}
    has_sign = ("111" in found and any(".111" in shape for shape in found)) or any("€" in shape for shape in found)
    return has_sign and bool(re.search(r"(?m)^[1-9]\d{0,2}\.\d\d0(?: ?€)?$", "\n".join(column)))


def decimal_mark(columns: Sequence[Sequence[str]], doubted: str, where: str) -> str:
    """The mark that the typed cells use. `doubted` holds the marks that prove nothing before three digits."""
    typed = [
        [cell for cell in column if type(cell) is not StoredNumber]
        if StoredNumber in set(map(type, column))
        else column
        for column in columns
        if any(map(_marks_that_fit, shapes(column)))
    ]
    fits = {shape: marks for column in typed for shape in shapes(column) if (marks := _marks_that_fit(shape))}

    def example(wanted: Iterable[str]) -> str:
        among = set(wanted)
        return next(cell for column in typed for cell in column if cell.translate(ALL_ONES) in among)

    proofs = {mark: found for mark in ".," if (found := [shape for shape in fits if fits[shape] == {mark}])}
    if len(proofs) == 2:
        both = " and ".join(map(example, proofs.values()))
        raise InputError(f"There are both {both} in {where}. Use one decimal mark throughout.")
    if not proofs and (doubts := [shape for shape in fits if set(shape) & set(doubted)]):
        raise InputError(
            f"In {where}, {example(doubts)} may be a decimal or a thousand. Pass --decimal , or --decimal ."
        )
    return next(iter(proofs), ".")


def with_decimal_point(cell: str, mark: str) -> str:
    match = None if type(cell) is StoredNumber else _CELL.fullmatch(cell)
    if match is None:
        return cell
    number = re.sub(_GROUP_SPACE, "", match["number"])
    if mark == "," and _READABLE_WITH[","].fullmatch(number):
        number = number.replace(".", "").replace(",", ".")
    return match["before"] + number + match["after"]


def with_decimal_points(column: Sequence[str], mark: str) -> Sequence[str]:
    if all(with_decimal_point(shape, mark) == shape for shape in shapes(column)):
        return column
    return [with_decimal_point(cell, mark) for cell in column]


def text_with_decimal_points(text: str) -> str:
    """For running text whose decimal mark is known to be the comma."""
    return re.sub(r"(?<![\d.,])\d+(?:[.,]\d+)+(?![.,]?\d)", lambda match: with_decimal_point(match[0], ","), text)
