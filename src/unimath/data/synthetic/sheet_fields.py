"""The words and the pieces of programs that fill a question about a sheet.

A field is left out where it makes no sense, which rules out the wordings that use it. `sheet_wording/questions.yaml`
says what each one is.
"""

import random
import re
from collections.abc import Sequence

from .sheet_columns import CLOCKS, Label, Measure
from .sheet_tables import Sheet

Fields = dict[str, str]

ACTORS = ("by", "in", "at")
_SHORT_LIST, _LONGEST_RUN = 25, 6
_ORDINALS = {2: ("second", "2nd"), 3: ("third", "3rd")}


def column(header: str) -> str:
    return f'column("{header}")'


def literal(cell: str) -> str:
    return cell if cell.isdigit() else f'"{cell}"'


def plural(noun: str) -> str:
    if noun.endswith("person") and noun != "salesperson":
        return "people"
    if re.search(r"(?:[^s]s|ing|ed|[A-Z])$", noun) and not noun.endswith(
        ("us", "booking", "listing", "holding", "building", "reading")
    ):
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", noun)) + "s"


def whole(measure: Measure) -> str:
    return f" {measure.operator} ".join(map(column, measure.operands or [measure.header]))


def spoken(label: Label, row: int, rng: random.Random) -> str:
    cell = label.cells[row]
    if cell in label.said:
        return label.said[cell] if label.preposition == "is" or rng.random() < 0.7 else cell
    first = cell.split()[0]
    if label.is_person and rng.random() < 0.3 and all(c == cell or c.split()[0] != first for c in label.cells):
        return first
    is_common_noun = label.preposition in ("is", "of", "on", "for", "about", "as") and not cell.isupper()
    return cell.lower() if rng.random() < (0.7 if is_common_noun else 0.05) else cell


def _measure_fields(sheet: Sheet, measure: Measure, rng: random.Random) -> Fields:
    noun, when = rng.choice(measure.nouns), f"in {measure.when}" if measure.when else ""
    is_money = measure.unit == "$"
    dated = rng.choice((f"{noun} {when}", f"{measure.when.removeprefix('the ')} {noun}")).strip()
    fields = {"m": dated, "thing": noun, "M": whole(measure), "fewest": "least"}
    if measure.adding != "~":
        fields |= {"adds": "", "many": f"much {dated}"} | ({} if measure.adding else {"flow": ""})
        if not is_money:
            fields |= {"ms": f"{measure.nouns[0]} {when}", "fewest": rng.choice(("fewest", "least"))}
            fields["many"] = f"many {fields['ms']}"
        if measure.unit == "#" and noun.endswith("s") and rng.random() < 0.25:
            fields["m"] = f"number of {noun} {when}"
    if measure.verbs:
        verb, past = rng.choice(measure.verbs).split(">")
        rivals = [m for m in sheet.measures if m.nouns != measure.nouns and any(verb in v for v in m.verbs)]
        is_plain = not rivals and verb not in ("have", "get", "make", "take") and rng.random() < 0.4
        counted = "" if is_money or is_plain or measure.adding == "~" else measure.nouns[0]
        fields |= {"verb": verb, "sell": f"{verb} {when}", "sold": past, "obj": f"{counted} {when}", "what": counted}
        fields["much"] = "much" if is_money or measure.adding == "~" else f"many {counted}"
        fields["did"] = "does" if past.split()[0].endswith("s") or past == verb else "did"
        if fields["did"] == "did" or past == verb:
            fields["we"] = f"{'do' if past == verb else 'did'} {rng.choice(('we', 'we', 'we', 'I', 'they'))}"
        if not is_money and not measure.adding:
            fields["counted"] = ""
    if measure.adjectives:
        fields["hi"], fields["lo"] = rng.choice(measure.adjectives).split(">")
    if len({tuple(other.nouns) for other in sheet.measures}) == 1 and not measure.when:
        fields["only"] = ""
    if measure.adding:
        fields["level"] = ""
    if not measure.operator:
        fields["stored"] = ""
    if is_money:
        fields["money"] = ""
    if measure.nouns[0] == "price" and measure.adding == "~":
        fields["price"] = ""
    if measure.numbers and not measure.adding and measure.unit not in CLOCKS:
        fields["bar"] = str(int(float(f"{sum(filter(None, measure.numbers)) / 3:.1g}")))
    if None in measure.numbers:
        fields["gaps"] = ""
    return fields


def lookup(sheet: Sheet, key: Label, row: int, measure: Measure) -> str:
    name, is_first = key.cells[row], sheet.table.header[0] == key.header
    cells = [
        f'cell("{name}", "{header}")' if is_first else f'select({column(header)}, {column(key.header)} = "{name}")'
        for header in measure.operands or [measure.header]
    ]
    return f"({f' {measure.operator} '.join(cells)})"


def _which(label: Label, noun: str, rng: random.Random) -> str:
    return "who" if label.is_person and rng.random() < 0.65 else f"{rng.choice(('which',) * 4 + ('what',))} {noun}"


def _key_fields(sheet: Sheet, key: Label, measure: Measure, other: Measure | None, rng: random.Random) -> Fields:
    first, second = rng.sample(sheet.full_rows, 2)
    if sheet.shape == "series":
        first, second = sorted((first, second))
    elif not measure.operator and rng.random() < 0.75:
        first, second = sorted((first, second), key=lambda row: -(measure.numbers[row] or 0))
    noun = rng.choice(sheet.rows)
    fields = {"k": noun, "ks": plural(noun), "K": column(key.header), "which": _which(key, noun, rng)}
    for mark, row in (("", first), ("2", second)):
        said = spoken(key, row, rng)
        preposition = key.preposition if key.preposition in ("in", "at", "on") and rng.random() < 0.7 else "for"
        fields |= {f"r{mark}": said, f"R{mark}": f'"{key.cells[row]}"', f"for_r{mark}": f"{preposition} {said}"}
        fields[f"CELL{mark}"] = lookup(sheet, key, row, measure)
        if sheet.shape != "series":
            fields |= {"entity": ""} | ({f"who{mark}": said} if key.preposition in (*ACTORS, "of") else {})
    if other:
        fields["CELL_N"] = lookup(sheet, key, first, other)
    if key.is_person:
        fields["people"] = ""
    if key.preposition == "of":
        fields |= {"rs": plural(fields["r"]), "goods_key": ""}
    fields["keyed" if sheet.table.header[0] == key.header else "unkeyed"] = ""
    if len(key.cells) <= _SHORT_LIST:
        fields["short"] = ""
    if measure.operator or (measure.numbers[first] or 0) > (measure.numbers[second] or 0):
        fields["ahead"] = ""
    if measure.nouns[0] == "profit" and measure.operator:
        income = next(m for m in sheet.measures if m.header == measure.operands[0])
        fields |= {"BASE": whole(income), "CELL_BASE": lookup(sheet, key, first, income)}
    if sheet.shape == "series":
        fields["CELL_BEFORE"] = lookup(sheet, key, second - 1, measure)
    if sheet.shape == "series" and key.nouns[0] == "year":
        fields["YEARS"] = f"({key.cells[second]} - {key.cells[first]})"
    return fields


def _run_fields(name: str, run: Sequence[Measure]) -> Fields:
    """A program names each column of a run, so only a short one is added up."""
    if len(run) > _LONGEST_RUN:
        return {}
    return {name: " + ".join(map(whole, run)), f"{name}_TOTAL": " + ".join(f"sum({whole(one)})" for one in run)}


def _season_fields(sheet: Sheet, rng: random.Random) -> Fields:
    """A half or a quarter of a sheet that covers a year."""
    parts = rng.choice((2, 4)) if sheet.period == "month" else 2
    part, length = rng.randrange(parts), len(sheet.measures) // parts
    run, ordinal = sheet.measures[part * length :][:length], ("first", "second", "third", "fourth")[part]
    names = (f"H{part + 1}", f"the {ordinal} half") if parts == 2 else (f"Q{part + 1}", f"the {ordinal} quarter")
    fields = {"season": rng.choice(names), "FROM": f'"{run[0].header}"', "TO": f'"{run[-1].header}"'}
    return fields | _run_fields("SEASON", run)


def _period_fields(sheet: Sheet, rng: random.Random) -> Fields:
    first, last = sorted(rng.sample(range(len(sheet.measures)), 2))
    fields = {"t": sheet.measures[first].when, "t2": sheet.measures[last].when}
    places = {"T": first, "T2": last, "T_BEFORE": last - 1, "START": 0, "FINISH": -1}
    fields |= {name: f'"{sheet.measures[place].header}"' for name, place in places.items()}
    fields |= _run_fields("RUN", sheet.measures[first : last + 1])
    if last - first > 1:
        fields["STEPS"] = str(last - first)
    if sheet.period == "year":
        fields["annual"] = ""
    if len(sheet.measures) > 5:
        fields["wide"] = ""
    if len(sheet.measures) <= _LONGEST_RUN:
        fields["ACROSS"] = " + ".join(map(whole, sheet.measures))
    if (sheet.period, len(sheet.measures)) in (("quarter", 4), ("month", 12)):
        fields |= {"yearlong": ""} | _season_fields(sheet, rng)
    return fields | {"period": sheet.period}


def _group_fields(sheet: Sheet, rng: random.Random) -> tuple[Fields, str]:
    """A label to group by, or a part of the date, and its header."""
    labels = [label for label in sheet.labels if not label.said]
    if (
        sheet.date
        and (sheet.shape == "log" or (sheet.shape == "daily" and len(sheet.days) > 14))
        and (not labels or rng.random() < 0.25)
    ):
        parts = ["month"] * 5 * (len({day.month for day in sheet.days}) > 1) + ["weekday", "quarter"]
        part = rng.choice(parts + ["year"] * 4 * (len({day.year for day in sheet.days}) > 1))
        noun = rng.choice((part, "day of the week")) if part == "weekday" else part
        return {"g": noun, "whichg": f"which {noun}", "G": f"{part}({column(sheet.date.header)})"}, sheet.date.header
    if not labels:
        return {}, ""
    label = rng.choice(labels)
    noun = rng.choice(label.nouns)
    fields = {"g": noun, "gs": plural(noun), "whichg": _which(label, noun, rng), "G": column(label.header)}
    fields |= {"labelled": "", "GH": f'"{label.header}"'}
    if label.preposition in (*ACTORS, "of"):
        fields |= {"actor": fields["whichg"], "acting": ""}
    elif label.preposition != "is":
        fields["to_g"] = label.preposition
    if len(set(label.cells)) > 3:
        fields["groups"] = ""
    rows = rng.sample([label.cells.index(cell) for cell in dict.fromkeys(label.cells)], 2)
    for mark, row in zip(("", "2"), rows, strict=True):
        fields |= {f"u{mark}": spoken(label, row, rng), f"U{mark}": f"{fields['G']} = {literal(label.cells[row])}"}
    return fields, label.header


def question_fields(sheet: Sheet, rng: random.Random) -> tuple[Fields, Measure, str]:
    """The fields of one question, its measure, and the header that it would group by."""
    (measure,) = rng.choices(
        sheet.measures, [1.3 if m.operator else 0.01 if m.unit == "clock" else 1 for m in sheet.measures]
    )
    others = [m for m in sheet.measures if m is not measure and not (m.operator or m.when or measure.operator)]
    others = [m for m in others if m.unit not in CLOCKS and measure.unit not in CLOCKS]
    other = rng.choice(others) if others else None
    # "How many visits" must not mean both rows and a measure.
    measured = {noun for other in sheet.measures for noun in other.nouns}
    row = rng.choice([noun for noun in sheet.rows if plural(noun) not in measured] or ["row"])
    rank, top = rng.choice((2, 2, 3)), rng.choice((2, 3, 3, 5) if len(sheet.table.body) > 6 else (2, 3))
    fields = {sheet.shape: "", "row": row, "rows": plural(row), "FIRST": column(sheet.table.header[0])}
    fields |= {"nth": rng.choice(_ORDINALS[rank]), "NTH": str(rank), "TOP": str(top)}
    fields["top"] = rng.choice((str(top), {2: "two", 3: "three", 5: "five"}[top]))
    fields |= {"percent": str(rng.choice((3, 5, 8, 10, 12, 15, 20, 25))), "amount": str(rng.randint(3, 30))}
    fields |= _measure_fields(sheet, measure, rng)
    if other:
        fields |= {"n": rng.choice(other.nouns), "N": whole(other)}
        if other.unit == measure.unit and other.adding == measure.adding and other.unit in "$#":
            fields["alike"] = ""
        if other.unit == "#" and other.adding != "~":
            fields |= {"per": other.nouns[0].removesuffix("s"), "weighs": ""}
    if sheet.shape == "daily":
        fields["log"] = ""
    if sheet.key:
        fields |= _key_fields(sheet, sheet.key, measure, other, rng)
    if sheet.shape == "cross":
        fields |= _period_fields(sheet, rng)
    if sheet.date:
        fields |= {"D": column(sheet.date.header), "d": sheet.date.nouns[0]}
    if len(set(sheet.days)) < len(sheet.days):
        fields["repeats"] = ""
    if sheet.date and sheet.end:
        fields |= {"END": column(sheet.end.header), "ended": sheet.end.nouns[0]}
    grouping, header = _group_fields(sheet, rng)
    return fields | grouping, measure, header
