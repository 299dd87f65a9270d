"""Reads an answer key, and pairs its answers with items."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...processing.errors import InputError
from .blocks import Block, Cells, Line
from .wording import EXTRA, PART, SECTION, is_furniture, read_label, section_name, without_marks

_ENTRY = re.compile(
    r"(?i)(?:(?<=[\s,;])|^)(?:Q ?|#)?\(?(\d{1,4})(?:[.:](?=\s|[A-Z$])|\)|(?=[a-l][.)]\s)| ?[-–=] ?(?=[A-E]\b))"
)
_AFTER_SECTION = re.compile(r"^(?:Part |Section )?([A-H]|[IVX]{1,4}|[A-Z]\w+(?: \w+)?(?=:))[.:]\s+(?=\(?\d+[.)]\s)")
_NUMBER = re.compile(r"(?i)(?:Q|Question ?)?\(?(\d{1,4})(?:\.0|[.):])? ?(?:\(?([a-l])[.)]?)?")

_REMARK = re.compile(r"(?:Explanation|Note|Tip|Hint|Working)s?:|[A-Z]\D*$")


@dataclass(frozen=True)
class Place:
    """Where an item or its answer stands. A `run` lasts until the numbering starts again."""

    run: int
    number: int | str
    section: str = ""


@dataclass(frozen=True)
class Answer:
    place: Place
    text: str
    doubt: str = ""


def _table_entries(rows: list[list[str]]) -> list[tuple[int | str, str]]:
    """Numbers stand beside their answers, or above them."""
    header = next((row for row in rows if sum(map(bool, row)) > 1), rows[0])  # under any title
    rows, names = rows[rows.index(header) :], [cell.lower() for cell in header]
    if len(rows) % 2 == 0 and len(names) > 2 and all(map(_NUMBER.fullmatch, names[1:])):
        tops = [int(found[1]) for found in map(_NUMBER.fullmatch, names) if found]
        if tops == list(range(tops[0], tops[0] + len(tops))):
            rows = [
                list(pair)
                for top, low in zip(rows[::2], rows[1::2], strict=True)
                for pair in zip(top, low, strict=False)
            ]
            names = []
    columns = [place for place, name in enumerate(names) if re.search("answer|key|solution", name)]
    pairs = [(n, n + 1) for n in range(0, max(map(len, rows)), 2)]
    if len(columns) == 1:
        others = (n for n in range(len(names)) if n != columns[0] and "mark" not in names[n])
        numbered = (n for n in others if any(_NUMBER.fullmatch(row[n]) for row in rows if n < len(row)))
        pairs = [(next(numbered, 0), columns[0])]
    found = [
        (_NUMBER.fullmatch(row[left]), row[right])
        for left, right in pairs
        for row in rows
        if max(left, right) < len(row) and left != right
    ]
    if not any(number for number, _ in found):  # each cell has its own number
        labels = [re.fullmatch(r"(\d{1,3})[.)] ?(.+)", cell) for row in rows for cell in row if cell]
        return [(int(label[1]), label[2]) for label in labels if label] if all(labels) else []
    return [(int(number[1]), f"{number[2]}) {text}" if number[2] else text) for number, text in found if number]


def without_numbers(lines: list[str]) -> list[str]:
    """Three or more lines that count 1, 2, 3 are numbered, however loosely: `1 42`, `2.56`, `A3 = 63`."""
    found = [re.fullmatch(rf"[AQ]? ?{number}(?: ?[.:=)] ?| )(.+)", line) for number, line in enumerate(lines, 1)]
    return [rest[1] for rest in found if rest] if len(lines) > 2 and all(found) else lines


def key_entries(block: Block) -> list[tuple[int | str, str]]:
    """The numbered answers in a line or a table."""
    if isinstance(block, Cells):
        return _table_entries(block.rows)
    if not isinstance(block, Line):
        return []
    text = _AFTER_SECTION.sub("", block.text)
    if extra := EXTRA.fullmatch(text):
        return [(extra[1].capitalize(), extra[2])]
    label = read_label(text)
    first = label and label.style != "bare" and (label.number, label.rest)
    if not first and (
        loose := re.fullmatch(r"(\d{1,4})(?:\t| ?[-–=→] (?=\S+$)|[-–](?=[A-E]\b)| (?=[A-E]$))(.*)", text)
    ):
        first = (int(loose[1]), loose[2])
    if not first:
        return []
    entries, (number, rest), start = [], first, 0
    for found in _ENTRY.finditer(rest):
        before, after = rest[start : found.start()], rest[found.end() :]
        is_next = isinstance(number, int) and int(found[1]) in (number + 1, number if PART.match(after) else None)
        is_open = before.count("(") > before.count(")") or re.search(r"[-+×÷=] ?$", before)
        if before.strip() and after.strip() and not is_open and (is_next or before.endswith("\t")):
            entries.append((number, before.strip(" \t,;|")))
            number, start = int(found[1]), found.end()
    return [*entries, (number, rest[start:].strip())]


class Key:
    """Gathers a key's answers, a block at a time."""

    def __init__(self) -> None:
        self.answers: list[Answer] = []
        self.counts: Counter[int | str] = Counter()
        self.repeats_questions = False
        self._seen: set[int | str] = set()
        self._run, self._section, self._is_open = 0, "", False

    def continues(self, number: int | str, text: str) -> bool:
        """As `4b)` does after `4a)`."""
        return self._is_open and self.answers[-1].place.number == number and bool(PART.match(text))

    def _extend(self, text: str, doubt: str) -> None:
        last = self.answers[-1]
        self.answers[-1] = replace(last, text=f"{last.text}\n{text}".strip(), doubt=last.doubt or doubt)

    def add(self, block: Block) -> None:
        entries, doubt = key_entries(block), getattr(block, "doubt", "")
        if isinstance(block, Line) and (opening := _AFTER_SECTION.match(block.text)):
            self._section = opening[1].lower()
        for number, text in entries:
            if isinstance(block, Cells):  # one unclear cell says nothing of the others
                doubt = next(
                    (
                        why
                        for cell, why in block.unclear
                        if text in cell or cell in text or cell.strip(".)") == str(number)
                    ),
                    "",
                )
            if self.continues(number, text):
                self._extend(without_marks(text), doubt)
                continue
            if number in self._seen:
                self._run, self._seen = self._run + 1, set()
            self._seen.add(number)
            self.repeats_questions |= "?" in text
            self.counts[number] += 1
            self.answers.append(Answer(Place(self._run, number, self._section), without_marks(text), doubt))
            self._is_open = True
        if entries or not isinstance(block, Line) or is_furniture(block.text):
            return
        is_empty = self._is_open and not self.answers[-1].text
        belongs = is_empty or PART.match(block.text) or re.match(r"(?i)(?:final )?answer\b", block.text)
        if section := SECTION.fullmatch(block.text.partition("\t")[0]):
            self._section, self._is_open = section_name(section), False
        elif self._is_open and (
            belongs or not (block.heading or _REMARK.match(block.text) or (block.apart and not block.indent))
        ):
            self._extend(block.text, doubt)
        else:
            self._is_open = False


def check_count(answers: Sequence[Answer], problems: int, name: str) -> None:
    if len(answers) != problems:
        raise InputError(
            f"{name[0].upper()}{name[1:]} has {len(answers):,} lines for {problems:,} problems. Number its answers."
        )


def pair(items: Sequence[Place], answers: Sequence[Answer]) -> dict[int, Answer]:
    """The answers by their items' places in `items`. One that could belong to several items is left out."""
    item_runs, key_runs = sorted({item.run for item in items}), sorted({answer.place.run for answer in answers})
    same_run = dict(zip(key_runs, item_runs, strict=True)) if len(item_runs) == len(key_runs) else {}
    by_number: dict[int | str, list[int]] = {}
    for index, item in enumerate(items):
        by_number.setdefault(item.number, []).append(index)
    paired: dict[int, Answer] = {}
    for answer in answers:
        found, place = by_number.get(answer.place.number, []), answer.place
        in_section = [index for index in found if place.section and items[index].section == place.section]
        in_run = [index for index in found if items[index].run == same_run.get(place.run)]
        if only := next((indices for indices in (in_section, in_run, found) if len(indices) == 1), None):
            paired.setdefault(only[0], answer)
    return paired


def without_question(answer: str, question: str) -> str:
    """A teacher's copy repeats each question before its answer."""
    answer = " ".join(answer.replace("\t", " ").split(" "))
    stem, flat = question.rstrip(" _?.="), " ".join(answer.split())
    if (
        len(stem) > 4
        and flat.startswith(stem)
        and (rest := re.fullmatch(r"(?:[?.]| ?=| (?=[-−]?[\d,.]+$)) ?(.+)", flat[len(stem) :]))
    ):
        answer = rest[1]
    return re.sub(r"(?i)^(?:answer|ans\.?)\s*[:=]\s*", "", answer).strip(" _")
