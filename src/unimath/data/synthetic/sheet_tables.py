"""Ordinary spreadsheets, drawn from the subjects in `sheet_wording/subjects.yaml`."""

import datetime
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...processing.tables import Table
from .sheet_columns import (
    Label,
    Measure,
    draw_days,
    draw_label,
    draw_measures,
    draw_periods,
    some_measures,
    with_blanks,
    wording,
)

_LONG_SHARES = {"log": 0.45, "daily": 0.5, "list": 0.25, "cross": 0.1, "series": 0.15}
_TOTAL_SHARE, _BLANKS_SHARE, _NOTES_SHARE = 0.1, 0.16, 0.08
_NO_TABLE = Table((), True)
_SLASHED_FORMS = ("{0:%d/%m/%Y}", "{0.month}/{0.day}/{0.year}")
_RECORDS = ("log", "list")
_SHORT_SIZES = (3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 12, 14)
_DATE_FORMS = ("{0:%Y-%m-%d}",) * 4 + ("{0.day} {0:%b %Y}", "{0:%b} {0.day}, {0:%Y}", "{0:%d-%b-%y}", "{0:%Y/%m/%d}")


@dataclass(frozen=True)
class Sheet:
    """A table and what its columns mean. `key` names the rows, and the values of `labels` repeat."""

    shape: str
    rows: Sequence[str]
    currency: str
    key: Label | None
    labels: Sequence[Label]
    measures: Sequence[Measure]
    period: str
    date: Label | None = None
    days: Sequence[datetime.date] = ()
    end: Label | None = None
    notes: Label | None = None
    table: Table = _NO_TABLE

    @property
    def size(self) -> int:
        return len(self.measures[0].numbers)

    @property
    def full_rows(self) -> list[int]:
        """The rows in which no measure is blank."""
        return [row for row in range(self.size) if all(m.operator or m.numbers[row] for m in self.measures)]


def _parts(block: str, count: int) -> list[list[str]]:
    """The parts of each line, and last its place."""
    return [
        [*(part.strip() for part in (line + ";" * count).split(";")[:count]), str(place)]
        for place, line in enumerate(block.splitlines())
    ]


def mixed_subject(rng: random.Random) -> dict[str, str]:
    """Columns that no subject has together, so that a model must read the headers and cannot recall them."""
    words = {name: listed.split(", ") for name, listed in wording("mixed").items() if name != "labels"}
    measures = [
        f"{name.capitalize()}; {amounts}; {name}"
        for kind, amounts in (
            ("counts", "# 1-90"),
            ("counts", "# 20-3000"),
            ("money", "$ 5-400"),
            ("money", "$ 200-20000"),
            ("levels", rng.choice(("~# 1-99", "~# 1.0-9"))),
            ("rates", "~% 2-95"),
        )
        for name in [words[kind].pop(rng.randrange(len(words[kind])))]
    ]
    rng.shuffle(measures)
    if rng.random() < 0.3:
        noun, amounts = measures[0].split("; ")[:0:-1]
        twins = rng.choice(words["twins"]).split("/")
        measures[:2] = [f"{twin.capitalize()} {noun}; {amounts}; {twin} {noun}" for twin in twins]
    listed = [line.split("; ", 1) for line in wording("mixed")["labels"].splitlines()]
    labels = list({(name := rng.choice(names.split("/"))): f"{name}; {rest}" for names, rest in listed}.values())
    key = rng.choice([line for line in labels if line.split("; ")[1] in wording("values")])
    others = rng.sample([line for line in labels if line.split("; ")[1] != key.split("; ")[1]], 3)
    shape = rng.choice(("log", "log", "log", "log", "list", "list", "cross", "series"))
    additive = sorted(measures, key=lambda line: "~" in line)
    has_periods = any(
        line.startswith(("Day", "Weekday", "Month", "Q", "Year", "FY", "Season", "Term")) for line in others
    )
    return ({} if has_periods else {"date": rng.choice(words["dates"])}) | {
        "rows": rng.choice(words["rows"]) + "/record" if shape == "log" else "row",
        "shapes": shape,
        "labels": "\n".join([key, *others]),
        "measures": "\n".join(additive if shape == "cross" else measures),
    }


def _restyled(sheet: Sheet, rng: random.Random) -> Sheet:
    """Headers as programs export them."""
    style = rng.choice(
        (str.upper, str.title, str.lower, *[lambda name: "_".join(re.findall(r"[^ ()]+", name.lower()))] * 3)
    )

    def label(column: Label) -> Label:
        return replace(column, header=style(column.header))

    rows = (tuple(map(style, sheet.table.header)), *sheet.table.body)
    return replace(
        sheet,
        table=replace(sheet.table, rows=rows),
        key=sheet.key and label(sheet.key),
        date=sheet.date and label(sheet.date),
        end=sheet.end and label(sheet.end),
        notes=sheet.notes and label(sheet.notes),
        labels=[*map(label, sheet.labels)],
        measures=[replace(m, header=style(m.header), operands=[*map(style, m.operands)]) for m in sheet.measures],
    )


def _with_dates(sheet: Sheet, subject: dict[str, str], rng: random.Random) -> Sheet:
    def written(headers: str, days: Sequence[datetime.date]) -> Label:
        header = rng.choice(headers.split("/"))
        return Label(header, [header.lower()], [*map(form.format, days)], role="date")

    days = draw_days(sheet.size, sheet.shape, rng)
    form = rng.choice(_DATE_FORMS + _SLASHED_FORMS * any(day.day > 12 for day in days))
    sheet = replace(sheet, days=days, date=written("Date" if sheet.shape == "daily" else subject["date"], days))
    if "end" in subject and sheet.shape == "log" and form in _DATE_FORMS and rng.random() < 0.3:
        later = [day + datetime.timedelta(rng.randint(1, 14)) for day in days]
        return replace(sheet, end=written(subject["end"], later))
    return sheet


def _laid_out(sheet: Sheet, title: str, rng: random.Random) -> Sheet:
    """With its table: the columns in some order, and now and then a column of ids or a row of totals."""
    stored = [measure for measure in sheet.measures if not measure.operator]
    listed: list[Label | Measure | None] = [sheet.key, sheet.date, sheet.end, *sheet.labels, *stored, sheet.notes]
    columns = [column for column in listed if column]
    has_blanks = not all(all(column.cells) for column in columns)
    if sheet.shape in _RECORDS and rng.random() < 0.35:
        kept = int(has_blanks or rng.random() < 0.8)
        columns[kept:] = rng.sample(columns[kept:], len(columns) - kept)
    if sheet.shape in _RECORDS and rng.random() < (0.3 if sheet.size > 15 else 0.06):
        noun, start = sheet.rows[0], rng.choice((101, 1001))
        prefix = rng.choice(("", noun[0], f"{noun[:3]}-")).upper()
        cells = [f"{prefix}{start + row}" for row in range(sheet.size)]
        ids = Label(rng.choice(("ID", "Ref", f"{noun.capitalize()} ID")), sheet.rows, cells)
        ids = ids if prefix else replace(ids, said={cell: f"{noun} {cell}" for cell in cells})
        columns.insert(0, ids)
        sheet = replace(sheet, key=sheet.key or ids)
    grid = list(zip(*((column.header, *column.cells[: sheet.size]) for column in columns), strict=True))
    totals = [column.cells[-1] if isinstance(column, Measure) and column.adding != "~" else "" for column in columns]
    if rng.random() < _TOTAL_SHARE and isinstance(columns[0], Label) and any(totals) and not has_blanks:
        grid.append((rng.choice(("Total", "Total", "TOTAL", "Grand total")), *totals[1:]))
    return replace(sheet, table=Table(tuple(grid), True, title))


def draw_sheet(subject: dict[str, str], rng: random.Random) -> Sheet:
    """Most are short, since a model's training costs what its prompts are long."""
    shape, currency = rng.choice(subject["shapes"].split()), rng.choice("$$$$£€")
    shape = "daily" if shape == "series" and rng.random() < 0.15 else shape
    is_long = rng.random() < _LONG_SHARES[shape]
    size = rng.choice((20, 25, 30, 30, 40, 40, 50, 60, rng.randint(60, 300))) if is_long else rng.choice(_SHORT_SIZES)
    label_lines, measure_lines = _parts(subject["labels"], 3), _parts(subject["measures"], 5)
    rows, key, title, period = subject["rows"].split("/"), None, "", ""
    if shape == "log":
        size += rng.randint(0, 2)
    elif shape == "daily":
        rows = ["day"]
    else:
        key = draw_periods(size + 1, rng) if shape == "series" else draw_label(label_lines.pop(0), size, True, rng)
        size = len(key.cells)
        rows = rows if shape == "list" and "log" not in subject["shapes"] and rows != ["row"] else []
        rows += [noun for noun in key.nouns if noun not in ("name", "description")] or ["row"]
    wanted = {"log": rng.choice((1, 2, 2, 2, 3)), "list": rng.choice((0, 1, 1, 1, 2))}.get(shape, 0)
    wanted += rng.randint(1, 2) * (size > 15 and shape in _RECORDS)
    places = sorted(rng.sample(range(len(label_lines)), min(wanted, len(label_lines))))
    labels = [draw_label(label_lines[place], size, False, rng) for place in places]
    if shape == "cross":
        periods = draw_periods(rng.choice((6, 12) if is_long else (3, 4, 4, 5, 6, 12)), rng)
        drawn = draw_measures(measure_lines[0], size, currency, len(periods.cells), rng)
        title, period = rng.choice(("", "", drawn[0].header)), periods.nouns[0]
        measures = [
            replace(
                measure,
                header=cell,
                role="",
                adjectives=(),
                when=rng.choice((cell, *[periods.said.get(cell, cell)] * 2)),
            )
            for measure, cell in zip(drawn, periods.cells, strict=True)
        ]
    else:
        width = rng.randint(2, 4) if is_long else rng.choice((1, 2, 2) if shape == "log" else (1, 2, 2, 3, 3))
        measures = some_measures(measure_lines, size, width, currency, rng)
    if shape in _RECORDS and size > 5 and not measures[-1].operator and rng.random() < _BLANKS_SHARE:
        measures[-1] = with_blanks(measures[-1], rng)
    sheet = Sheet(shape, rows, currency, key, labels, measures, period)
    dated_share = {"log": 0.9 if is_long else 0.35, "list": 0.15}.get(shape, 0) * ("date" in subject)
    if shape == "daily" or rng.random() < dated_share:
        sheet = _with_dates(sheet, subject, rng)
    if shape == "log" and rng.random() < _NOTES_SHARE:
        header, remarks = rng.choice(("Notes", "Comment", "Remarks")), wording("values")["notes"].split(", ")
        cells = [rng.choice(("", rng.choice(remarks))) for _ in range(size)]
        sheet = replace(sheet, notes=Label(header, [header.lower()], cells))
    sheet = _laid_out(sheet, title, rng)
    return _restyled(sheet, rng) if shape != "cross" and rng.random() < 0.22 else sheet
