"""A column of a table, read into values of one kind and one unit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .table_cells import SCALES, Cell, CellValue, Kind, read_cell
from .table_durations import stopwatch_cells
from .table_names import are_names
from .table_shapes import Texts
from .units import Unit, read_unit
from .values import Duration

_MEASURED_IN = re.compile(r"[(\[](?:in )?([^()\[\]]+)[)\]]$|(?:\bin|,) ([^,]+)$|[ _]([^ _()\[\]]+)$")
_SCALE = re.compile(rf"(?<![A-Za-z])({'|'.join(SCALES)}|(?<=[$€£])m|000)s?\b")
_PREFIXED = re.compile(r"[\d.,]+ ?(?P<prefix>[kKMGT]?)(?P<base>B|Wh?|J|Hz|bps|V|Pa)")
_PREFIXES = {"": 1, "k": 10**3, "K": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}
_SHEET_ERROR = re.compile(r"#(?:DIV/0!|REF!|VALUE!|NAME\?|NUM!|#+)|-?[iI]nf")
_SMALL_COINS = re.compile(r"(\d{1,4})[pc]")
_NO_CHARGE = re.compile(r"(?i)free(?: of charge| entry| shipping| delivery)?!?|no charge|gratis|complimentary")
_RACE_LENGTH = re.compile(r"(\d{1,3}(?:\.\d{1,3})?) ?[kK]")
_OUT_OF = re.compile(r"(\d{1,6}(?:\.\d{1,3})?) ?/ ?(\d{1,6})")
_AGES = (re.compile(r"(?i)\d ?(?:mos?|mths?|months?)$"), re.compile(r"(?i)\d ?(?:y|yrs?|years?)$"))
_SIDE = re.compile(r"(?i)(?<=[\d €])([cd])r\.?$")
_RESTATED = re.compile(r"([^()]+?) ?\([-−~≈$€£¥₹ ]*\d[^()]*\)")


class Size(NamedTuple):
    """What 1 stands for in a column. Columns convert into each other if they `measure` the same."""

    name: str
    measure: object
    amount: Fraction


@dataclass(frozen=True)
class Column:
    """`values` has one for each row of the table's body, and None where the cell is empty.

    A cell that is not of the column's kind keeps its own value, such as `sold out` among prices. 35% is 35.
    `doubt` says why its numbers cannot simply be added up or compared, if so.
    """

    name: str
    kind: Kind
    texts: Texts
    typed: Sequence[CellValue] | None  # for each distinct text, unless `texts.scaled` has them
    unit: Unit | None = None
    currency: str = ""
    doubt: str = ""
    note: str = ""

    @property
    def is_all_names(self) -> bool:
        """Whether each cell's value is its text, digits and all."""
        return self.typed is self.texts.distinct

    @cached_property
    def size(self) -> Size | None:
        """Its unit, or the money that its header counts in, as in `Cost ($K)`."""
        if self.unit:
            return Size(str(self.unit), self.unit.dimension, self.unit.size)
        match = _MEASURED_IN.search(self.name[-60:])
        said = match[1] or match[2] or match[3] if match else ""
        if self.kind == "number" and (currency := re.search("[$€£¥₹]", said)):
            return Size(said, currency[0], Fraction(_header_measure(self.name)[2]))
        return None

    @cached_property
    def values(self) -> tuple[CellValue | None, ...]:
        typed: list[CellValue | None] = list(self.typed or ())
        if self.typed is None and self.texts.scaled:
            typed = [Fraction(number, self.texts.scaled[1]) for number in self.texts.scaled[0].tolist()]
        return tuple(map([*typed, None].__getitem__, self.texts.codes.tolist()))


def _header_measure(name: str) -> tuple[Unit | None, str, int]:
    """The unit, currency and scale that a header gives, as in `Mass (kg)` and `Revenue ($M)`."""
    match = _MEASURED_IN.search(name[-60:])
    if match is None:
        return None, "", 1
    said = match[1] or match[2] or match[3]
    currency, scale = re.search("[$€£¥₹]", said), _SCALE.search(said)
    if scale and (currency or not match[3]):
        return None, "", SCALES.get(scale[1], 10**6 if scale[1] == "m" else 1000)
    # A last word is a unit only as a short symbol: `Mass kg`, but not `Start day`, `Checked in` or `Size L`.
    is_word = match[3] and (len(said) > 2 or said == "in" or said.isupper()) and "/" not in said
    unit = None if is_word else read_unit(said)
    return unit, currency[0] if currency else "", 1


def _in_one_scale(cells: dict[str, Cell]) -> dict[str, Cell]:
    """Beside `800k`, `1.2m` is no length, and beside `2 GB`, `500 MB` is 0.5."""
    worded = {text: cell for text, cell in cells.items() if not cell.is_bare and isinstance(cell.value, Fraction)}
    factors: dict[str, Fraction | int] = {}
    prefixed = [match for text in worded if (match := _PREFIXED.fullmatch(text))]
    if any(match["prefix"] for match in prefixed) and len({match["base"] for match in prefixed}) == 1:
        usual = Counter(_PREFIXES[match["prefix"]] for match in prefixed).most_common(1)[0][0]
        for match in prefixed:
            billions = SCALES["B"] if worded[match[0]].is_scaled else 1  # `500 B` are bytes here
            factors[match[0]] = Fraction(_PREFIXES[match["prefix"]], usual * billions)
    elif any(cell.is_scaled for cell in cells.values()):
        factors = {text: SCALES["M"] for text, cell in worded.items() if str(cell.unit) == "m"}
    return cells | {
        text: Cell("number", value * factor, is_scaled=not prefixed)
        for text, factor in factors.items()
        if isinstance(value := cells[text].value, Fraction)
    }


def _is_share(cell: Cell) -> bool:
    """Among percentages, 0.25 may be 25% or 0.25%."""
    return isinstance(cell.value, Fraction) and (
        cell.kind == "percentage" or (0 < cell.value < 1 and not cell.currency)
    )


def _doubt(name: str, kind: Kind, cells: dict[str, Cell]) -> str:
    if error := next((text for text in cells if text[0] in "#-iI" and _SHEET_ERROR.fullmatch(text)), None):
        return f"{name or 'A column'} holds the error {error}."
    currencies = {cell.currency: text for text, cell in cells.items() if cell.currency}
    dimensions = {cell.unit.dimension: text for text, cell in cells.items() if cell.unit}
    shares = {cell.kind: text for text, cell in cells.items() if _is_share(cell)} if kind == "percentage" else {}
    ages = {form: text for text, cell in cells.items() if not cell.is_bare for form in _AGES if form.search(text)}
    mixed = next((list(found.values()) for found in (currencies, dimensions, shares, ages) if len(found) > 1), None)
    return f"{name or 'A column'} mixes {mixed[0]} and {mixed[1]}, which do not convert." if mixed else ""


def _with_sides(column: Column) -> Column:
    """Credits and debits are signed as on a bank statement. Beside a plain number, a mark's sign cannot be told."""
    pairs = list(zip(column.texts.distinct, column.typed or (), strict=True))
    sides = {
        text: mark[1].lower() if (mark := _SIDE.search(text)) else ""
        for text, value in pairs
        if isinstance(value, Fraction) and value
    }
    examples, name = {side: text for text, side in sides.items()}, column.name or "A column"
    if len(examples) < 2:
        return column
    if "" in examples:
        marked = examples.get("c") or examples["d"]
        return replace(column, doubt=f"{name} mixes {marked} and {examples['']}. Write them with plus and minus signs.")
    typed = [-abs(value) if isinstance(value, Fraction) and sides.get(text) == "d" else value for text, value in pairs]
    return replace(column, typed=typed, note=f"{name} counts CR as positive and DR as negative.")


def _restated(cells: dict[str, Cell]) -> dict[str, Cell]:
    """`20.6 km (12.8 mi)` is 20.6 km."""
    matches = (_RESTATED.fullmatch(text) for text in cells if text[-1] == ")" and len(text) < 100)
    firsts = {match[0]: read_cell(match[1]) for match in matches if match}
    return {text: cell for text, cell in firsts.items() if cell.unit or cell.currency}


def _as_meant(name: str, cells: dict[str, Cell], currency: str) -> dict[str, Cell]:
    """Beside `£1.20`, `50p` is 0.5 and `Free` is 0. A race of `5K` is 5 km, and among marks out of ten, `8/10` is 8."""
    currency = next((cell.currency for cell in cells.values() if cell.currency), currency)
    if currency or re.search(r"(?i)\b(?:price|cost|fee|fare|charge|admission|shipping|postage)s?\b", name):
        worded = (text for text, cell in cells.items() if currency and not cell.is_bare)
        amounts = {coin[0]: Fraction(coin[1]) / 100 for coin in map(_SMALL_COINS.fullmatch, worded) if coin}
        amounts |= dict.fromkeys(filter(_NO_CHARGE.fullmatch, cells), Fraction())
        return {text: Cell("number", amount, currency) for text, amount in amounts.items()}
    if re.fullmatch(r"(?i)(?:race|run|course)(?: length| distance)?|distance", name):
        races = filter(None, map(_RACE_LENGTH.fullmatch, cells))
        return {race[0]: Cell("number", Fraction(race[1]), unit=read_unit("km"), is_bare=False) for race in races}
    marks = list(map(_OUT_OF.fullmatch, cells)) if re.search(r"(?i)\b(?:mark|score)s?\b", name) else []
    if len({mark and mark[2] for mark in marks}) != 1:
        return {}
    return {mark[0]: Cell("number", Fraction(mark[1])) for mark in marks if mark}


def _numbers(name: str, kind: Kind, cells: dict[str, Cell], texts: Texts) -> Column:
    unit, currency, scale = _header_measure(name)
    cells = _in_one_scale(cells | _as_meant(name, cells, currency))
    currencies = {cell.currency for cell in cells.values()} - {""} or {currency}
    currency = currencies.pop() if len(currencies) == 1 else ""
    units = Counter(cell.unit for cell in cells.values() if cell.unit)
    if units and currency and {str(own) for own in units} <= {"cent", "pence"}:
        unit = read_unit("dollar")
    elif len({own.dimension for own in units}) > 1:
        unit = None
    elif units and (unit is None or unit.dimension != next(iter(units)).dimension):
        unit = units.most_common(1)[0][0]
    values = {text: cell.value for text, cell in cells.items()}
    for text, cell in cells.items() if units or scale > 1 else ():
        if isinstance(cell.value, Fraction):
            size = cell.unit.size / unit.size if cell.unit and unit else 1
            values[text] = cell.value * size / (scale if cell.is_scaled else 1)
    doubt = _doubt(name, kind, cells)
    column = Column(name, kind, texts, list(values.values()), None if currency else unit, currency, doubt)
    return column if all(cell.is_bare for cell in cells.values()) else _with_sides(column)


def _value_among(kind: Kind, text: str, cell: Cell) -> CellValue:
    if kind == "duration" and isinstance(cell.value, Fraction) and cell.unit and cell.unit.dimension == {("time", 1)}:
        return Duration(cell.value * cell.unit.size)
    is_mere_text = kind == "text" and not (cell.is_bare or cell.currency or cell.unit)
    return text if is_mere_text else cell.value


def _plain_column(name: str, texts: Texts) -> Column | None:
    """Most long columns are all bare numbers or all names, which their few shapes show at once."""
    if are_names(name, texts):
        return Column(name, "text", texts, texts.distinct)
    if texts.scaled:
        unit, currency, _ = _header_measure(name)
        return Column(name, "number", texts, None, None if currency else unit, currency)
    if all(shape[0].isalpha() and read_cell(shape).kind == "text" for shape in texts.shapes):
        return Column(name, "text", texts, texts.distinct)
    return None


def read_column(name: str, texts: Texts, data_rows: Sequence[int], subject: str = "") -> Column:
    """The kind is that of most cells in `data_rows`. `subject` has the table's title and headers."""
    if plain := _plain_column(name, texts):
        return plain
    cells, doubt = stopwatch_cells(name, texts.distinct, subject)
    cells = {text: cells.get(text) or read_cell(text) for text in texts.distinct}
    if not all(cell.kind == "yes/no" for cell in cells.values()):  # `No` is also a surname, and an answer in a poll
        cells |= {text: Cell("text", text) for text, cell in cells.items() if cell.kind == "yes/no"}
    kinds = Counter[Kind]()
    codes = texts.codes if len(data_rows) == len(texts) else texts.codes[list(data_rows)]
    for cell, count in zip(cells.values(), np.bincount(codes[codes >= 0]).tolist(), strict=False):
        if count:
            kinds[cell.kind] += count
    kind: Kind = max(kinds, key=lambda kind: (kinds[kind], kind != "text"), default="text")
    if kind == "number" and kinds["duration"]:
        kind = "duration"
    restated = _restated(cells)
    if kind in ("number", "percentage") or 2 * len(restated) > len(cells):
        return _numbers(name, kind, cells | restated, texts)
    return Column(name, kind, texts, [_value_among(kind, text, cell) for text, cell in cells.items()], doubt=doubt)
