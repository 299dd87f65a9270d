"""A column of a table, read into values of one kind and one unit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from .table_cells import SCALES, STOPWATCH, Cell, CellValue, Kind, read_cell, read_stopwatch
from .table_shapes import Texts
from .units import Unit, read_unit
from .values import Duration

_NAMES_A_DURATION = re.compile(
    r"(?i)\b(?:duration|length|elapsed|hours|hrs|minutes|mins?|lap|pace|split|taken|spent|worked|runtime|m?m:ss)\b"
)
_NAMES_MINUTES = re.compile(r"(?i)\b(?:minutes|mins?|lap|pace|split|song|track|m?m:ss)\b")
_NAMES_A_MOMENT = re.compile(r"(?i)\b(?:start|begin|end|arriv|depart|open|clos|clock|timestamp|at\b|in\b|out\b)")
_MEASURED_IN = re.compile(r"[(\[](?:in )?([^()\[\]]+)[)\]]$|(?:\bin|,) ([^,]+)$|[ _]([^ _()\[\]]+)$")
_SCALE = re.compile(rf"(?<![A-Za-z])({'|'.join(SCALES)}|(?<=[$€£])m|000)s?\b")
_LONGEST_RACE_HOURS = 5
_PREFIXED = re.compile(r"[\d.,]+ ?(?P<prefix>[kKMGT]?)(?P<base>B|Wh?|J|Hz|bps|V|Pa)")
_PREFIXES = {"": 1, "k": 10**3, "K": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}
_SHEET_ERROR = re.compile(r"#(?:DIV/0!|REF!|VALUE!|NAME\?|NUM!|#+)")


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

    @cached_property
    def values(self) -> tuple[CellValue | None, ...]:
        typed: list[CellValue | None] = list(self.typed or ())
        if self.typed is None and self.texts.scaled:
            typed = [Fraction(number, self.texts.scaled[1]) for number in self.texts.scaled[0].tolist()]
        return tuple(map([*typed, None].__getitem__, self.texts.codes.tolist()))


def _stopwatch_cells(name: str, texts: Sequence[str]) -> dict[str, Cell]:
    """The cells such as `1:35:00`, if the header or their size shows that they are no times of day."""
    matches = [match for text in texts if ":" in text and (match := STOPWATCH.fullmatch(text))]
    is_no_clock = any(match[1] or int(match[2]) > 24 or (match[5] and not match[4]) for match in matches)
    is_no_clock |= bool(matches) and any(" min" in text and read_cell(text).kind == "duration" for text in texts)
    is_short = all(match[4] and int(match[2]) <= _LONGEST_RACE_HOURS for match in matches)
    if is_no_clock or ((is_short or _NAMES_A_DURATION.search(name)) and not _NAMES_A_MOMENT.search(name)):
        in_minutes = bool(_NAMES_MINUTES.search(name)) and not re.search(r"(?i)\b(?:hours?|hrs?|hh?)\b", name)
        return {match[0]: read_stopwatch(match, in_minutes) for match in matches}
    return {}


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
    if error := next((text for text in cells if text[0] == "#" and _SHEET_ERROR.fullmatch(text)), None):
        return f"{name or 'A column'} holds the error {error}."
    currencies = {cell.currency: text for text, cell in cells.items() if cell.currency}
    dimensions = {cell.unit.dimension: text for text, cell in cells.items() if cell.unit}
    shares = {cell.kind: text for text, cell in cells.items() if _is_share(cell)} if kind == "percentage" else {}
    mixed = next((list(found.values()) for found in (currencies, dimensions, shares) if len(found) > 1), None)
    return f"{name or 'A column'} mixes {mixed[0]} and {mixed[1]}, which do not convert." if mixed else ""


def _numbers(name: str, kind: Kind, cells: dict[str, Cell], texts: Texts) -> Column:
    unit, currency, scale = _header_measure(name)
    cells = _in_one_scale(cells)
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
    return Column(
        name, kind, texts, list(values.values()), None if currency else unit, currency, _doubt(name, kind, cells)
    )


def _value_among(kind: Kind, text: str, cell: Cell) -> CellValue:
    if kind == "duration" and isinstance(cell.value, Fraction) and cell.unit and cell.unit.dimension == {("time", 1)}:
        return Duration(cell.value * cell.unit.size)
    is_mere_text = kind == "text" and not (cell.is_bare or cell.currency or cell.unit)
    return text if is_mere_text else cell.value


def _plain_column(name: str, texts: Texts) -> Column | None:
    """Most long columns are all bare numbers or all names, which their few shapes show at once."""
    if texts.scaled:
        unit, currency, _ = _header_measure(name)
        return Column(name, "number", texts, None, None if currency else unit, currency)
    if all(shape[0].isalpha() and read_cell(shape).kind == "text" for shape in texts.shapes):
        return Column(name, "text", texts, texts.distinct)
    return None


def read_column(name: str, texts: Texts, data_rows: Sequence[int]) -> Column:
    """The kind is that of most cells in `data_rows`. Each distinct text is read once."""
    if plain := _plain_column(name, texts):
        return plain
    cells = _stopwatch_cells(name, texts.distinct)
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
    if kind in ("number", "percentage"):
        return _numbers(name, kind, cells, texts)
    return Column(name, kind, texts, [_value_among(kind, text, cell) for text, cell in cells.items()])
