"""The words and the pieces of programs that fill a filter. `sheet_wording/filters.yaml` says what each one is."""

import math
import random
from collections.abc import Collection

from .sheet_columns import CLOCKS, Label, Measure, wording
from .sheet_fields import ACTORS, Fields, column, literal, plural, spoken
from .sheet_tables import Sheet


def limit_fields(sheet: Sheet, measure: Measure, anchor: int, rng: random.Random) -> Fields:
    """Round numbers on both sides of the anchor's."""
    own, numbers = measure.numbers[anchor] or 0, [number for number in measure.numbers if number]
    step = max(1, 10 ** math.floor(math.log10(max(numbers) / 3)) // rng.choice((1, 2)))
    below = math.ceil(min(own, rng.choice(numbers)) / step - 1) * step
    above = math.floor(max(own, rng.choice(numbers)) / step + 1) * step
    form = rng.choice(("{}", "{}", "{:,}"))
    if rng.random() < 0.5:
        form = {"$": sheet.currency + form, "%": form + "%"}.get(measure.unit, form)
    fields = {"f": f"{rng.choice(measure.nouns)} {measure.when and 'in ' + measure.when}", "F": column(measure.header)}
    fields |= {"high": form.format(above), "HIGH": str(above)}
    if below > 0:
        fields |= {"low": form.format(below), "LOW": str(below)}
    if measure.unit not in "$%" and measure.adding != "~":
        fields["fs"] = f"{measure.nouns[0]} {measure.when and 'in ' + measure.when}"
    elif measure.unit not in "$%#":
        fields["unit"] = measure.unit
    if measure.verbs and not measure.when:
        verb, told = rng.choice(measure.verbs).split(">")
        fields["fsold"] = verb if told.split()[0].endswith("s") else told
        fields["fwhat"] = fields.get("fs", "")
    if sum(other.unit == "$" for other in sheet.measures) == 1 and form.startswith(sheet.currency):
        fields["priced"] = ""
    if measure.nouns[0] == "age":
        fields["aged"] = ""
    return fields


def date_fields(sheet: Sheet, date: Label, anchor: int, is_casual: bool, rng: random.Random) -> Fields:
    day, first, last = sheet.days[anchor], min(sheet.days), max(sheet.days)
    year = "" if first.year == last.year and rng.random() < 0.75 else f" {day.year}"
    form = rng.choice(("{0:%B} {0.day}", "{0.day} {0:%B}", "{0:%b} {0.day}", "{0:%Y-%m-%d}", "{0.day} {0:%b}"))
    form += " {0.year}" if year and "%Y" not in form else ""
    fields = {"D": column(date.header), "day": form.format(day), "weekday": f"{day:%A}"}
    if sheet.shape == "daily":  # one day is looked up, not added up
        fields["date"] = fields.pop("day")
    if earlier := [other for other in sheet.days if other < day]:
        fields["early"] = form.format(rng.choice(earlier))
    if later := [other for other in sheet.days if other > day]:
        fields["late"] = form.format(rng.choice(later))
    if (first.year, first.month) != (last.year, last.month):
        fields["month"] = format(day, rng.choice(("%B", "%B", "%B", "%b"))) + year
    if (last - first).days > 90:
        fields["quarter"] = f"Q{(day.month + 2) // 3}{year}"
    if first.year != last.year:
        fields["year"] = str(day.year)
    # A program copies a date as the question spells it.
    return {name: text.lower() if is_casual and name != "D" else text for name, text in fields.items()}


def filter_fields(
    sheet: Sheet, anchor: int, measure: Measure, taken: Collection[str], is_casual: bool, rng: random.Random
) -> Fields:
    """Conditions on columns that are not `taken`. The row `anchor` meets them all, so that some row is left."""
    fields: Fields = {}
    if labels := [label for label in sheet.labels if label.header not in taken]:
        label = rng.choice(labels)
        cell, said = label.cells[anchor], spoken(label, anchor, rng)
        fields |= {
            "C": column(label.header),
            "VALUE": literal(cell),
            "value": cell,
            "v": said,
            "c": rng.choice(label.nouns),
        }
        if label.preposition == "is":
            fields["state"] = said
        else:
            fields |= {"name": said}
            if adjective := wording("values")["adjectives"].get(cell):
                fields["adjective"] = adjective
            fields |= {"actor": said} if label.preposition in ACTORS else {}
            fields |= {"goods": plural(said)} if label.preposition == "of" else {}
            fields |= {} if label.is_person else {"place": said}
            fields |= (
                {"definite": ""} if said in ("North", "South", "East", "West") or label.preposition == "at" else {}
            )
            fields["at"] = "for" if label.preposition == "of" else label.preposition
        if not label.said:
            other = rng.choice([row for row, value in enumerate(label.cells) if value != cell])
            fields |= {"v2": spoken(label, other, rng), "VALUE2": literal(label.cells[other])}
    usable = [
        m
        for m in sheet.measures
        if m.numbers and m.unit not in CLOCKS and m.header not in taken and (m is measure or not m.when)
    ]
    if usable and (len(usable) > 1 or not sheet.labels or rng.random() < 0.6):
        fields |= limit_fields(sheet, rng.choice(usable), anchor, rng)
    if sheet.date and sheet.date.header not in taken:
        fields |= date_fields(sheet, sheet.date, anchor, is_casual, rng)
    if sheet.key and sheet.shape == "list" and " " in sheet.key.cells[anchor] and rng.random() < 0.3:
        fields |= {"KEY": column(sheet.key.header), "part": rng.choice(sheet.key.cells[anchor].split())}
    if sheet.notes and sheet.notes.header not in taken:
        fields |= {"NOTES": column(sheet.notes.header), "notes": sheet.notes.nouns[0]}
        remark = sheet.notes.cells[anchor]
        fields |= {"word": rng.choice(remark.split())} if remark else {"unnoted": ""}
    return fields
