"""Analysts' questions on ordinary spreadsheets. The wording is in `sheet_wording/`."""

import random
import re
from collections.abc import Sequence

from ...processing.records import Problem
from .sheet_columns import Measure, wording
from .sheet_fields import Fields, column, question_fields
from .sheet_filters import filter_fields
from .sheet_own_words import OwnWording, in_own_words, own_wordings, roles
from .sheet_tables import Sheet, draw_sheet, mixed_subject
from .sheet_templates import FIELD, FILTER_SLOTS, Wording, as_typed, pick, worded, wordings
from .stories import solved

_QUESTIONS_PER_SHEET, _ATTEMPTS = 4, 14
_CASUAL_SHARE, _OWN_WORDS_SHARE, _MIXED_SHARE = 0.2, 0.45, 0.25
# These words take a rise for granted, so a negative answer would not be what was asked for.
_ONE_WAY = re.compile(
    r"(?i)how (much|many) .*\b(more|higher|lower|less|fewer|exceed|beat|increase|grow|rise|up|fall|drop|over|left)\b"
    r"|how far short|miss the goal|by what percent .*\b(drop|fall|shrink|improve)\b"
)
_HEADER = re.compile(r'column\("([^"]*)"')


def _filters(
    sheet: Sheet, text: str, measure: Measure, taken: set[str], is_casual: bool, rng: random.Random
) -> tuple[Fields, list[str]] | None:
    """The words of a question's filters, and their conditions in its order. None if the sheet has no such filter."""
    anchor = rng.choice(sheet.full_rows)
    words, conditions = {}, []
    for slot in (name for name in FIELD.findall(text) if name in FILTER_SLOTS):
        phrases = []
        for place in range(rng.choice({"o": (0, 0, 0, 1), "w": (1, 1, 1, 1, 2)}.get(slot, (1,)))):
            fields = filter_fields(sheet, anchor, measure, taken, is_casual, rng)
            chosen = pick(wordings("filters", FILTER_SLOTS[slot]), fields, rng)
            # A sheet without labels has only limits to filter by, which would crowd out the plain questions.
            if chosen is None or (not (sheet.labels or sheet.date) and slot not in ("p", "q") and rng.random() < 0.8):
                if slot != "o" and not place:
                    return None
                break
            phrases.append(worded(chosen.text, rng).format_map(fields))
            conditions.append(chosen.program.format_map(fields))
            taken |= set(_HEADER.findall(conditions[-1]))
        joiner = " and " if len(phrases) > 1 and all(p.startswith(("where", "when")) for p in phrases) else " "
        words[slot] = joiner.join(phrases)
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


def ask(sheet: Sheet, choices: Sequence[Wording], rng: random.Random) -> Problem | None:
    """A question in one of the wordings, with a program that has not been run. None if the one drawn does not fit."""
    fields, measure, grouped = question_fields(sheet, rng)
    if (chosen := pick(choices, fields, rng)) is None:
        return None
    text, is_casual = worded(chosen.text, rng), rng.random() < _CASUAL_SHARE
    taken = {grouped} if chosen.needs & {"G", "U", "g", "gs", "whichg", "actor"} else set()
    # A limit on the very column that is asked for is rare, and in a cross-table it reads badly.
    taken |= {measure.header} if "{m}" in text and (measure.when or rng.random() < 0.6) else set()
    if (found := _filters(sheet, text, measure, taken, is_casual, rng)) is None:
        return None
    fields |= found[0] | _filtered(sheet, fields, found[1])
    question = as_typed(text.format_map(fields), is_casual, rng)
    return Problem(question, table=sheet.table, program=chosen.program.format_map(fields))


def ask_in_own_words(sheet: Sheet, chosen: OwnWording, rng: random.Random) -> Problem | None:
    is_casual = rng.random() < _CASUAL_SHARE
    if (found := in_own_words(sheet, chosen, is_casual, rng)) is None:
        return None
    return Problem(as_typed(found[0], is_casual, rng), table=sheet.table, program=found[1])


def tell_sheet(rng: random.Random) -> list[Problem]:
    """Several questions about one sheet, so that only the question can decide the program."""
    subject = mixed_subject(rng) if rng.random() < _MIXED_SHARE else rng.choice(wording("subjects"))
    sheet = draw_sheet(subject, rng)
    present = roles(sheet)
    own = [one for one in own_wordings(subject["rows"]) if one.needs <= present]
    problems: dict[str, Problem] = {}
    for _ in range(_ATTEMPTS):
        if own and rng.random() < _OWN_WORDS_SHARE:
            # A wording that needs several columns fits few sheets, so it goes first where it does.
            (chosen,) = rng.choices(own, [len(one.needs) ** 2 for one in own])
            own.remove(chosen)
            asked = ask_in_own_words(sheet, chosen, rng)
        else:
            asked = ask(sheet, wordings("questions"), rng)
        problem = asked and solved(asked, asked.program or "")
        if problem and not ("-" in (problem.answer or "")[:2] and _ONE_WAY.search(problem.question)):
            problems[problem.program or ""] = problem
        if len(problems) == _QUESTIONS_PER_SHEET:
            break
    return list(problems.values())
