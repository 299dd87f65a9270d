"""Questions worded for one subject. `sheet_wording/own_words.yaml` explains their shorthand."""

import random
import re
from dataclasses import dataclass
from functools import cache

from .sheet_columns import Label, Measure, wording
from .sheet_fields import column, lookup, plural, spoken, whole
from .sheet_filters import date_fields, limit_fields
from .sheet_tables import Sheet
from .sheet_templates import pick, worded, wordings
from .stories import lines

_SLOT = re.compile(r"\{([^}]+)\}")
_FIXED = re.compile(r"([A-E])([-+=!])(\S*)")
_TOTAL = re.compile(r"sum\(\{(\d)\}\)")
_BEST = re.compile(r"select\(\{(\w)\}, (largest|smallest)\((.*)\)\)")
_FORMS = {
    "most": "greatest(sum(group({L}, {V})))",
    "least": "least(sum(group({L}, {V})))",
    "highest": "greatest(mean(group({L}, {V})))",
    "lowest": "least(mean(group({L}, {V})))",
    "each": "sum(group({L}, {V}))",
    "top": "select({L}, largest({V}))",
    "bottom": "select({L}, smallest({V}))",
    "count": "count({IF})",
    "rate": "count({IF}) / count({ON}) * 100",
    "share": "sum({V}) / sum({M}) * 100",
    "distinct": "count(unique({V}))",
    "list": "{V}",
}
_EXTREMES = {"most": "top", "highest": "top", "least": "bottom", "lowest": "bottom"}


@dataclass(frozen=True)
class OwnWording:
    """`needs` are the roles of the columns that it uses."""

    order: str
    text: str
    needs: frozenset[str]


@cache
def own_wordings(subject: str) -> tuple[OwnWording, ...]:
    found = []
    for line in lines(wording("own_words").get(subject, "")):
        order, texts = line.split(": ", 1)
        for text in texts.split(" // "):
            columns = _SLOT.findall(order) if "(" in order else [_FIXED.sub(r"\1", word) for word in order.split()[1:]]
            columns += [slot if slot == "when" else slot.lstrip("<>=")[0].upper() for slot in _SLOT.findall(text)]
            needs = {"date" if role in ("month", "when") else role for role in columns}
            found.append(OwnWording(order, text, frozenset(needs)))
    return tuple(found)


def roles(sheet: Sheet) -> set[str]:
    named: list[Label | Measure | None] = [sheet.key, sheet.date, *sheet.labels, *sheet.measures]
    return {one.role for one in named if one} - {""}


class _Telling:
    """One question on one sheet. The first of `rows` meets every condition, so that some row is left."""

    def __init__(self, sheet: Sheet, is_casual: bool, rng: random.Random) -> None:
        self.sheet, self.is_casual, self.rng = sheet, is_casual, rng
        self.labels = {label.role: label for label in (sheet.key, sheet.date, *sheet.labels) if label}
        self.measures = {measure.role: measure for measure in sheet.measures}
        self.rows = rng.sample(sheet.full_rows, len(sheet.full_rows))
        self.conditions: list[str] = []
        self.named: list[tuple[Label, int]] = []

    def require(self, role: str, sign: str, value: str) -> None:
        label = self.labels[role]
        value = list(label.said)[sign == "-"] if sign in "+-" else value.replace("_", " ")
        self.rows = [row for row in self.rows if (label.cells[row] == value) != (sign == "!") and value in label.cells]
        self.conditions.append(f'{column(label.header)} {"!=" if sign == "!" else "="} "{value}"')

    def _name(self, slot: str) -> str:
        label, row = self.labels[slot[0].upper()], self.rows[0]
        others = [other for other in self.rows if label.cells[other] != label.cells[row]]
        if slot[0] == "t" and others and self.named:
            row = next(other for other in others if (other > row) == (slot == "t2") or other == others[-1])
        elif slot.endswith("2"):
            row = others[0]
        self.named.append((label, row))
        self.conditions.append(f'{column(label.header)} = "{label.cells[row]}"')
        said = spoken(label, row, self.rng)
        return plural(said) if slot[1:] == "s" else said

    def fill(self, slot: str) -> str:
        """The words for a slot. Raises LookupError if the sheet has none."""
        if slot == "when":
            fields = date_fields(self.sheet, self.labels["date"], self.rows[0], self.is_casual, self.rng)
            if (chosen := pick(wordings("filters", "phrase"), fields, self.rng)) is None:
                raise LookupError(slot)
            self.conditions.append(chosen.program.format_map(fields))
            return worded(chosen.text, self.rng).format_map(fields)
        if slot[0] in "<>":
            fields = limit_fields(self.sheet, self.measures[slot[-1]], self.rows[0], self.rng)
            side = "low" if slot[0] == ">" else "high"
            self.conditions.append(f"{fields['F']} {slot[:-1]} {fields[side.upper()]}")
            return fields[side]
        return self._name(slot)

    def _values(self, role: str) -> str:
        if role == "month":
            return f"month({self._values('date')})"
        return whole(self.measures[role]) if role.isdigit() else column(self.labels[role].header)

    def _of_named(self, verb: str, role: str) -> str:
        """The figure of each row or group that the question names."""
        figures = [
            lookup(self.sheet, label, row, self.measures[role])
            if label is self.sheet.key
            else f"sum(select({self._values(role)}, {condition}))"
            for (label, row), condition in zip(self.named, self.conditions, strict=True)
        ]
        forms = {"minus": "{0} - {1}", "rise": "{1} - {0}", "growth": "growth({0}, {1})", "gap": "abs({0} - {1})"}
        return forms.get(verb, "{0}").format(*figures)

    def program(self, verb: str, *columns: str) -> str:
        is_keyed = self.sheet.key is not None and self.sheet.key.header == self.sheet.table.header[0]
        names_row = len(self.conditions) == len(self.named) == 1 and self.named[0][0] is self.sheet.key
        if verb in ("minus", "rise", "growth", "gap") or (names_row and verb in ("sum", "mean", "max", "min")):
            return self._of_named(verb, columns[0])
        joined = ", ".join(self.conditions)
        fields = {"IF": joined, "ON": joined.split(")")[0] + ")"}
        if columns:
            values = self._values(columns[-1])
            fields |= {"L": self._values(columns[0]), "M": values}
            fields["V"] = f"select({values}, {joined})" if joined else values
        if names_row and verb == "list" and is_keyed:
            label, row = self.named[0]
            return f'cell("{label.cells[row]}", "{self.labels[columns[0]].header}")'
        if names_row and verb == "share":
            return f"{self._of_named(verb, columns[0])} / sum({fields['M']}) * 100"
        if len(columns) == 2 and self.sheet.key and columns[0] == self.sheet.key.role:
            verb = _EXTREMES.get(verb, verb)
            if is_keyed and not joined and verb in ("top", "bottom"):
                return f"{'greatest' if verb == 'top' else 'least'}({fields['V']})"
        return _FORMS.get(verb, verb + "({V})").format_map(fields)

    def written_out(self, program: str) -> str:
        """The question's conditions narrow each `sum({0})`, or a count."""
        joined, key = ", ".join(self.conditions), self.sheet.key
        if any(label is key for label, _ in self.named):
            program = _TOTAL.sub(lambda match: self._of_named("sum", match[1]), program)
        elif joined and program.startswith("count("):
            program = f"{program[:-1]}, {joined})"
        elif joined:
            program = _TOTAL.sub(lambda match: f"sum(select({self._values(match[1])}, {joined}))", program)
        elif (best := _BEST.fullmatch(program)) and self.labels[best[1]].header == self.sheet.table.header[0]:
            program = f"{'greatest' if best[2] == 'largest' else 'least'}({best[3]})"
        return _SLOT.sub(lambda match: self._values(match[1]), program)


def in_own_words(sheet: Sheet, chosen: OwnWording, is_casual: bool, rng: random.Random) -> tuple[str, str] | None:
    """A question and its program. None if the sheet has no rows for it."""
    telling = _Telling(sheet, is_casual, rng)
    for fixed in _FIXED.findall(chosen.order):
        telling.require(*fixed)
    try:
        question = _SLOT.sub(lambda match: telling.fill(match[1]), worded(chosen.text, rng))
    except LookupError:
        return None
    verb, *columns = _FIXED.sub("", chosen.order).split()
    names_row = any(label is sheet.key for label, _ in telling.named)
    if not telling.rows or (
        names_row and (verb in ("count", "rate") or ("2}" not in chosen.text and len(telling.conditions) > 1))
    ):
        return None
    if sheet.key and verb in ("mode", "distinct", "each") and columns[0] == sheet.key.role:
        return None
    return question, telling.written_out(chosen.order) if "(" in verb else telling.program(verb, *columns)
