"""Analysts' questions on ordinary spreadsheets. The wording is in `sheet_wording/`."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ...processing.records import Problem
from .sheet_columns import Measure, wording
from .sheet_fields import Fields, column, question_fields
from .sheet_filters import filter_fields
from .sheet_tables import Sheet, draw_sheet
from .stories import lines, solved

_QUESTIONS_PER_SHEET, _ATTEMPTS = 4, 12
_CASUAL_SHARE, _FRAMED_SHARE = 0.2, 0.06
_FIELD, _CHOICE = re.compile(r"\{(\w+)\}"), re.compile(r"\[([^\[\]]*)\]")
_HEADER = re.compile(r'column\("([^"]*)"')
_FILTER_SLOTS = {
    "w": "phrase",
    "o": "phrase",
    "p": "predicate",
    "a": "modifier",
    "x": "actor",
    "goods": "goods",
    "on": "day",
}
_FILTERED = {"V", "IF", "BEST", "WORST", "KEPT", "GROUPS", "ON"}
_PERIODS = ("day", "date", "early", "late", "month", "quarter", "weekday")
_FRAMES = ("Quick question: {}", "In this sheet, {}", "From the table, {}", "Looking at the data, {}", "Ok, and {}")


@dataclass(frozen=True)
class Wording:
    """One way to ask for a program. It can be used where there are fields for all of `needs`."""

    kind: str
    text: str
    program: str
    needs: frozenset[str]
    weight: float


@cache
def wordings(file: str, part: str = "") -> tuple[Wording, ...]:
    """A group's weight is shared among its lines."""
    found = []
    for name, group in (wording(file)[part] if part else wording(file)).items():
        asked = lines(group["ask"])
        for line in asked:
            text, _, own = line.partition(" => ")
            program = own or group["program"]
            needs = {*_FIELD.findall(f"{text} {program}"), *group.get("needs", "").split()}
            needs -= set() if part else {*_FILTER_SLOTS, *_FILTERED}
            found.append(Wording(name, text, program, frozenset(needs), group["weight"] / len(asked)))
    return tuple(found)


def _pick(choices: Sequence[Wording], fields: Fields, rng: random.Random) -> Wording | None:
    names = set(fields)
    usable = [choice for choice in choices if choice.needs <= names]
    return rng.choices(usable, [choice.weight for choice in usable])[0] if usable else None


def _worded(text: str, rng: random.Random) -> str:
    while "[" in text:
        text = _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), text)
    return text


def _filters(
    sheet: Sheet, text: str, measure: Measure, taken: set[str], is_casual: bool, rng: random.Random
) -> tuple[Fields, list[str]] | None:
    """The words of a question's filters, and their conditions in its order. None if the sheet has no such filter."""
    anchor = rng.choice(sheet.full_rows)
    words, conditions = {}, []
    for slot in (name for name in _FIELD.findall(text) if name in _FILTER_SLOTS):
        phrases = []
        for place in range(rng.choice({"o": (0, 0, 0, 1), "w": (1, 1, 1, 1, 2)}.get(slot, (1,)))):
            fields = filter_fields(sheet, anchor, measure, taken, rng)
            fields |= {name: fields[name].lower() for name in _PERIODS if is_casual and name in fields}
            chosen = _pick(wordings("filters", _FILTER_SLOTS[slot]), fields, rng)
            # A sheet without labels has only limits to filter by, which would crowd out the plain questions.
            if chosen is None or (not (sheet.labels or sheet.date) and slot != "p" and rng.random() < 0.8):
                if slot != "o" and not place:
                    return None
                break
            phrases.append(_worded(chosen.text, rng).format_map(fields))
            conditions.append(chosen.program.format_map(fields))
            taken |= set(_HEADER.findall(conditions[-1]))
        words[slot] = " ".join(phrases)
    return words, conditions


def _filtered(sheet: Sheet, fields: Fields, conditions: Sequence[str]) -> Fields:
    """The pieces of a program that depend on its conditions."""
    joined = ", ".join(conditions)

    def kept(values: str) -> str:
        return f"select({values}, {joined})" if conditions else values

    values, group = kept(fields["M"]), fields.get("G", "")
    pieces = {"IF": joined, "V": values, "KEPT": kept(group), "GROUPS": f"group({group}, {values})"}
    # Only a column without blanks counts all the rows.
    full = [header for header in _HEADER.findall(joined) if all(sheet.table.texts(sheet.table.header.index(header)))]
    pieces["ON"] = column(full[0]) if full else fields["FIRST"]
    for name, label, rows in (("BEST", "greatest", "largest"), ("WORST", "least", "smallest")):
        is_direct = "keyed" in fields and not conditions
        pieces[name] = f"{label}({values})" if is_direct else f"select({fields.get('K')}, {rows}({values}))"
    return pieces


def _as_typed(question: str, is_casual: bool, rng: random.Random) -> str:
    question = re.sub(r" (?=[,.?]|'s)", "", " ".join(question.split()))
    question = re.sub(r"\b(\w+) \1\b", r"\1", question).replace("s's ", "s' ")
    question = re.sub(r"\ba (?=[aeio]\w)", "an ", question)
    if is_casual:
        return question.lower().rstrip("?." if rng.random() < 0.7 else "")
    if rng.random() < _FRAMED_SHARE:
        return rng.choice(_FRAMES).format(question)
    return question[0].upper() + question[1:]


def ask(sheet: Sheet, choices: Sequence[Wording], rng: random.Random) -> Problem | None:
    """A question in one of the wordings, with a program that has not been run. None if the one drawn does not fit."""
    fields, measure, grouped = question_fields(sheet, rng)
    if (chosen := _pick(choices, fields, rng)) is None:
        return None
    text, is_casual = _worded(chosen.text, rng), rng.random() < _CASUAL_SHARE
    taken = {grouped} if chosen.needs & {"G", "U", "g", "gs", "whichg", "actor"} else set()
    if (found := _filters(sheet, text, measure, taken, is_casual, rng)) is None:
        return None
    fields |= found[0] | _filtered(sheet, fields, found[1])
    question = _as_typed(text.format_map(fields), is_casual, rng)
    return Problem(question, table=sheet.table, program=chosen.program.format_map(fields))


def tell_sheet(rng: random.Random) -> list[Problem]:
    """Several questions about one sheet, so that only the question can decide the program."""
    sheet = draw_sheet(rng.choice(wording("subjects")), rng)
    problems: dict[str, Problem] = {}
    for _ in range(_ATTEMPTS):
        asked = ask(sheet, wordings("questions"), rng)
        if asked and asked.program and (problem := solved(asked, asked.program)):
            problems[asked.program] = problem
        if len(problems) == _QUESTIONS_PER_SHEET:
            break
    return list(problems.values())
