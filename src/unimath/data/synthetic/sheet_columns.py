"""The columns of a generated sheet, with the words that people use for them."""

import calendar
import datetime
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

CLOCKS = ("clock", "h:mm:ss")
_YES_NO = (("Yes", "No"),) * 4 + (("yes", "no"), ("Y", "N"), ("TRUE", "FALSE"))


@dataclass(frozen=True)
class Label:
    """A column of names. `said` has the words for cells that a question does not copy, such as `March` for `Mar`."""

    header: str
    nouns: Sequence[str]
    cells: Sequence[str]
    preposition: str = "for"
    is_person: bool = False
    said: dict[str, str] = field(default_factory=dict)
    role: str = ""


@dataclass(frozen=True)
class Measure:
    """A column of numbers, or one that `operator` computes from two. `when` is its period in a cross-table.

    The last of `cells` is their total.
    """

    header: str
    nouns: Sequence[str]
    unit: str
    adding: str
    verbs: Sequence[str]
    adjectives: Sequence[str]
    cells: Sequence[str] = ()
    numbers: Sequence[float | None] = ()
    operator: str = ""
    operands: Sequence[str] = ()
    when: str = ""
    role: str = ""


@cache
def wording(name: str) -> Any:
    """A file such as `subjects_derived.yaml` continues `subjects.yaml`."""
    paths = sorted(Path(__file__).with_name("sheet_wording").glob(f"{name}*.yaml"))
    return yaml.safe_load(b"\n".join(path.read_bytes() for path in paths))


def _lower(header: str) -> str:
    return header if header.isupper() else header.lower()


def _shortened(header: str, is_count: bool, rng: random.Random) -> str:
    """A header as people cut or mark it, which a question does not copy."""
    forms = [header[:5] + ".", header[0] + re.sub("[aeiou]", "", header[1:])] * (len(header) > 6)
    return rng.choice([*forms, *[f"# {header}", f"No. of {_lower(header)}", f"Num{header}"] * is_count, f"{header}*"])


def draw_label(line: Sequence[str], size: int, is_key: bool, rng: random.Random) -> Label:
    """A key has as many rows as it has values, up to `size`."""
    headers, source, preposition, place = line
    header = rng.choice(headers.split("/"))
    said: dict[str, str] = {}
    values = rng.choice(wording("values").get(source, source).split("/")).split(", ")
    if source.startswith("?"):
        said = dict(zip(rng.choice(_YES_NO), source[1:].split(", "), strict=True))
        values = list(said)
    elif source == "people" and ((is_key and size > len(values)) or rng.random() < 0.15):
        surnames = wording("values")["surnames"].split(", ")
        values = [f"{name} {surname}" for name in values for surname in rng.sample(surnames, 1 + size // len(values))]
    elif is_key and size > 2 * len(values) and source in ("products", "supplies", "foods", "firms", "sites"):
        kinds = rng.choice(wording("values")["kinds"].split("/")).split(", ")
        values = [f"{name} {kind}" for name in values for kind in kinds]
    values = rng.sample(values, min(len(values), size if is_key else rng.randint(2, 3 if size < 9 else 6)))
    cells = values if is_key else rng.sample(values + rng.choices(values, k=size - len(values)), size)
    nouns = [
        _lower(name) for name in (header, header, *headers.split("/")) if not re.search(r"Who| by| to|From|To$", name)
    ]
    return Label(
        header, nouns or ["person"], cells, preposition, source in ("people", "surnames"), said, "ABCDEFGH"[int(place)]
    )


def draw_periods(size: int, rng: random.Random) -> Label:
    year, kind = (
        rng.randint(2012, 2025),
        rng.choice(("month",) * 5 + ("year",) * 3 + ("quarter", "quarter", "day", "week")),
    )
    said: dict[str, str] = {}
    if kind in ("month", "day"):
        names = list(calendar.month_name[1:] if kind == "month" else calendar.day_name)
        names = names[rng.choice((0, 0, rng.randint(0, max(0, len(names) - size)))) :][:size]
        said = {name[:3]: name for name in names} if rng.random() < 0.7 else {}
        cells = list(said) or names
    elif kind == "quarter":
        cells = ["Q1", "Q2", "Q3", "Q4"]
        if rng.random() < 0.4:
            said = {f"Q{n}": f"the {word} quarter" for n, word in enumerate(("first", "second", "third", "fourth"), 1)}
    else:
        size = min(size, 25)
        cells = [str(year - size + n + 1) if kind == "year" else f"Week {n + 1}" for n in range(size)]
    if kind in ("month", "quarter") and rng.random() < 0.15:
        said = {
            f"{cell} {year}": said.get(cell, cell) + rng.choice(("", f" {year}")) for cell in cells if kind == "month"
        }
        cells = [f"{cell} {year}" for cell in cells]
    elif kind == "month" and rng.random() < 0.12:
        said = {f"{year}-{n:02}": f"{calendar.month_name[n]} {year}" for n in range(1, len(cells) + 1)}
        cells = list(said)
    header = rng.choice((kind.title(),) * 5 + ("Period",))
    return Label(header, [kind], cells, "on" if kind == "day" else "in", said=said, role="T")


def draw_measures(line: Sequence[str], size: int, currency: str, count: int, rng: random.Random) -> list[Measure]:
    """`count` columns of one measure, all written in one way."""
    headers, amounts, others, verbs, adjectives, role = line
    marked, span = amounts.split()
    unit, header = marked.lstrip("~+"), rng.choice(headers.split("/"))
    nouns = others.split("/")
    words = [[word for word in listed.split("/") if word] for listed in (verbs, adjectives)]
    measure = Measure(header, nouns, unit, marked.removesuffix(unit), words[0], words[1], role=role)
    if span.startswith("="):
        return [replace(measure, operator=span[2], operands=(span[1], span[3]))]
    low, high = map(float, span.split("-"))
    if unit in CLOCKS:
        times = [rng.randint(int(low * 4), int(high * 4)) * 15 for _ in range(size)]
        form = "{:02}:{:02}" if unit == "clock" else "{}:{:02}:" + f"{rng.choice((0, 30)):02}"
        cells = [form.format(*divmod(time, 60)) for time in times]
        return [replace(measure, nouns=[*nouns, _lower(header)], numbers=times, cells=[*cells, ""])] * count
    has_cents = unit == "$" and high < 1000 and rng.random() < 0.25
    places = 2 if has_cents or (unit == "$" and "." in span) else int("." in span)
    step = rng.choice((1, 10, 100)) if low >= 1000 else rng.choice((1, 1, 5, 10)) if low >= 50 and high > 500 else 1
    sign, place = currency if unit == "$" else unit, rng.choice(("nowhere", "nowhere", "header", "cells"))
    form = f"{{:{rng.choice(('', '', ','))}.{places}f}}"
    if unit == "%" and place != "header":
        form += "%"
    elif place == "cells" and unit != "#":
        form = sign + form if unit == "$" else f"{form} {sign}"
    elif unit != "#" and (place == "header" or (unit != "$" and rng.random() < 0.7)):
        header += rng.choice((" ({})",) * 4 + (" {}", " [{}]", ", {}", " in {}")).format(sign)
    measure = replace(measure, header=header, nouns=[*nouns, *[_lower(measure.header)] * len(nouns)])
    if rng.random() < 0.12 and header.split()[0] == measure.header and header == measure.header:
        measure = replace(measure, header=_shortened(header, unit == "#" and not measure.adding, rng))
    columns = [[round(rng.uniform(low, high) / step, places) * step for _ in range(size)] for _ in range(count)]
    return [
        replace(measure, numbers=numbers, cells=[*map(form.format, [*numbers, sum(numbers)])]) for numbers in columns
    ]


def some_measures(lines: list[list[str]], size: int, width: int, currency: str, rng: random.Random) -> list[Measure]:
    """Some of a subject's measures, and all that can be computed from those."""
    measures = [draw_measures(line, size, currency, 1, rng)[0] for line in lines]
    stored = [str(place) for place, measure in enumerate(measures) if not measure.operator]
    computed = [measure for measure in measures if measure.operator]
    first = rng.choice(computed).operands if computed and rng.random() < 0.55 else stored[: rng.randint(0, 1)]
    places = sorted([*dict.fromkeys([*first, *rng.sample(stored, len(stored))])][: max(width, len(first))])
    return [measures[int(place)] for place in places] + [
        replace(measure, operands=[measures[int(place)].header for place in measure.operands])
        for measure in computed
        if set(measure.operands) <= set(places)
    ]


def with_blanks(measure: Measure, rng: random.Random) -> Measure:
    gaps = rng.sample(range(len(measure.numbers)), 1 + len(measure.numbers) // 10)
    numbers = [None if row in gaps else number for row, number in enumerate(measure.numbers)]
    return replace(measure, numbers=numbers, cells=["" if row in gaps else c for row, c in enumerate(measure.cells)])


def draw_days(size: int, shape: str, rng: random.Random) -> list[datetime.date]:
    start = datetime.date(rng.randint(2018, 2026), rng.choice((1, 1, rng.randint(1, 9))), 1)
    if shape == "daily":
        return [start + datetime.timedelta(day) for day in range(size)]
    reach = rng.choice((28, 58, 88, 88, 180, 700))
    days = [start + datetime.timedelta(rng.randrange(reach)) for _ in range(size)]
    return sorted(days) if shape == "log" and rng.random() < 0.8 else days
