"""Makes items of a sheet's segments: what is an item's own, and what it takes from the text before it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Any

from .blocks import LOST, Block, Cells, Line, Picture, Unreadable
from .grids import with_tabbed_tables
from .keys import Key, Place
from .questions import ANSWER, question_and_answer
from .segments import Segment, cut
from .shared import FIGURE, Shared, count_numbers
from .wording import (
    ADVICE,
    KEY_HEADING,
    LETTERED_SECTION,
    PART,
    SECTION,
    TASK,
    asks,
    has_words,
    is_instruction,
    is_title,
    named_items,
    points_ahead,
    without_marks,
)

_LONGEST_JOINED_PASSAGE = 700  # a longer one is the item's `context`, which is shortened to fit the model
_FOLLOW_UP = re.compile(r"(?i)\(|hint\b|note\b|.*\b(?:your|the) answer\b(?!s)|(?:use|take) (?:π|pi\b|3\.14)")


@dataclass(frozen=True)
class Item:
    """`fields` are those of a problem record. `doubt` tells of print that may be misread."""

    place: Place
    page: int
    fields: dict[str, Any]
    doubt: str = ""
    error: str = ""
    scanned: bool = False
    numbered_choices: int = 0


def _is_complete(text: str) -> bool:
    text = without_marks(text)
    return (
        bool(text)
        and not text.endswith((":", ","))
        and bool(asks(text) or not has_words(text) or ANSWER.search(text[-80:]))
    )


def _is_wordy(line: Line) -> bool:
    return bool(re.search(r"[A-Za-z]{3}", line.text))


def _breaks(line: Line, before: str) -> bool:
    """Whether the line surely opens something new."""
    text, is_complete = line.text, _is_complete(before)
    if PART.match(text):  # `B. Fractions` is a heading unless it follows a choice `A.`
        is_choice = text[0] == "A" or f"{chr(ord(text[0]) - 1)}." in before
        return is_complete and bool(LETTERED_SECTION.fullmatch(text)) and (line.heading or not is_choice)
    if points_ahead(text) and (named_items(text, 0) or is_complete):
        return line.apart or not re.search(r"[a-z,]$", before)
    if SECTION.fullmatch(text):
        return line.apart or line.heading or is_complete
    if ANSWER.match(text):
        return bool(KEY_HEADING.fullmatch(text)) and line.heading and not text.endswith(":")
    if _FOLLOW_UP.match(text) or ADVICE.match(text):
        return False
    if line.heading and _is_wordy(line) and "?" not in text:
        return is_complete or (before.endswith(".") and is_title(text) and not asks(text))
    return is_complete and is_instruction(text)


def _is_sought(line: Line, before: str) -> bool:
    """Whether the line is one that only an item has, however far below it stands."""
    is_task = TASK.match(line.text) and not is_instruction(line.text) and not _is_complete(before)
    return bool(is_task or "?" in line.text or any(kind.match(line.text) for kind in (PART, ANSWER, _FOLLOW_UP)))


def _is_loose(line: Line, before: str) -> bool:
    """Whether a line after a whole question stands by itself, as a title or a page's number does."""
    if not _is_complete(before):
        return False
    if line.apart and not _is_wordy(line):
        return bool(re.fullmatch(r"\d{1,3}(?: ?(?:/|of) ?\d{1,3})?", line.text)) and count_numbers(before) > 1
    is_ended = not re.search(r"(?<![?.] )\b[a-z]+$", before[-30:]) or ANSWER.search(before[-60:])
    return line.apart or bool(is_ended and is_title(line.text) and not re.search(r"\d", line.text))


def _own_end(blocks: Sequence[Block]) -> tuple[int, int]:
    """How many of a segment's blocks are surely the item's own, and how many may be."""
    first, text, sure, is_open = blocks[0], "", 1, True
    margin = first.indent if isinstance(first, Line) else 0
    for index, block in enumerate(blocks):
        if isinstance(block, Unreadable) or (index and isinstance(block, Line) and _breaks(block, text)):
            return sure, index
        if isinstance(block, Line):
            is_set_in = 1.5 < block.indent - margin < 12 and block.page == first.page
            is_open = _is_sought(block, text) or (is_open and (is_set_in or not _is_loose(block, text)))
            text = f"{text[-500:]} {without_marks(block.text)}".strip() if is_open else text
        sure = index + 1 if is_open else sure
    return sure, len(blocks)


def _is_another(first: Cells, second: Cells) -> bool:
    """The rest of a table repeats its header, or has none."""
    return second.rows[0] != first.rows[0] and not any(re.search(r"\d", cell) for cell in second.rows[0])


def _table_text(tables: Sequence[Cells]) -> str:
    """A table that a page's end cut in two is joined again."""
    rows = [row for table in tables for row in table.rows]
    return "".join(f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in row)} |\n" for row in rows)


def _item(place: Place, own: Sequence[Block], shared: Shared) -> Item:
    lines = [block for block in own if isinstance(block, Line)]
    has_title = (
        lines[0].heading and is_title(lines[0].text) and not (asks(lines[0].text) or count_numbers(lines[0].text))
    )
    texts = [line.text for line in lines[has_title and len(lines) > 1 and lines[1].apart :]]
    question, answer = question_and_answer(texts, not shared.judges_claims)
    doubts = [block.doubt for block in own if isinstance(block, Line | Cells)]
    tables = [block for block in own if isinstance(block, Cells)]
    is_figured = FIGURE.search(question) or not count_numbers(question)  # other pictures are decoration
    pictures = [block for block in own if isinstance(block, Picture) and is_figured]
    fields: dict[str, Any] = {"question": question and shared.with_task(place.number, question), "answer": answer}
    if shared.serves(place.number, question) and (shared.numbers or not tables):
        tables = tables or [block for block in shared.blocks if isinstance(block, Cells)]
        if shared.is_announced or (is_figured and not tables and not shared.passage):
            pictures = pictures or [block for block in shared.blocks if isinstance(block, Picture)][-1:]
        if len(shared.passage) > _LONGEST_JOINED_PASSAGE:
            fields["context"] = shared.passage
        elif count_numbers(shared.passage) or shared.is_announced:
            fields["question"] = f"{shared.passage} {fields['question']}".strip()
        doubts += [shared.doubt, *(table.doubt for table in tables)]
    fields |= {"table": _table_text(tables), "image": pictures[0].image if pictures else ""}
    if pictures and not pictures[0].image and FIGURE.search(question):
        doubts.append("The figure is a drawing that could not be opened. Save the worksheet as PDF.")
    if (
        len(question.split()) > 8
        and not asks(question)
        and re.search(r"\b(?:an?|the|and|of|at|with|if|that)$", question)
    ):
        doubts.append("The question seems to be cut short. Compare it with the page.")
    error = ""
    if LOST in fields["question"] + fields["table"]:
        error = f"A symbol or an equation in this item could not be read: it is shown as {LOST}. Type it as text."
    elif len({len(table.rows[0]) for table in tables}) > 1 or any(_is_another(*two) for two in pairwise(tables)):
        error = "The item has several tables, and only one can be read. Join them, or split the item."
    elif not question and not fields["image"]:
        error = "No question could be read after this number."
    fields = {name: value for name, value in fields.items() if value or name == "question"}
    return Item(place, own[0].page, fields, next(filter(None, doubts), ""), error, lines[0].scanned)


def _is_no_item(own: Sequence[Block]) -> bool:
    """Rules and headings may be numbered too."""
    first = own[0]
    if not isinstance(first, Line) or not all(isinstance(block, Line) for block in own):
        return False
    text = Segment(None, list(own)).text
    is_heading = len(own) == 1 and first.heading and is_title(text) and not asks(text) and not count_numbers(text)
    return is_heading or bool(ADVICE.match(text) and not re.search(r"[?=]|\d(?!\d* (?:minute|mark|point))", text))


def read_items(blocks: Iterable[Block]) -> Iterator[Item | Key]:
    shared, run, section = Shared(), 0, ""
    seen: set[int | str] = set()
    for segment, following in pairwise(chain(cut(with_tabbed_tables(blocks)), [None])):
        if isinstance(segment, Key):
            yield segment
        if not isinstance(segment, Segment):
            if isinstance(segment, Key):
                run, seen = run + 1, set()
            continue
        ahead = following if isinstance(following, Segment) else Segment(None)
        number = ahead.label.number if ahead.label else 0
        sure, most = _own_end(segment.blocks) if segment.label else (0, 0)
        between = Shared.of(segment.blocks[sure:most], number)
        if (
            between.has_facts
            and not between.has_heading
            and between.passage.endswith(".")
            and not between.serves(number, ahead.text)
        ):
            sure = most  # facts that the next item has no use for
        own, loose = segment.blocks[:sure], segment.blocks[sure:]
        if segment.label and _is_no_item(own):
            loose = segment.blocks
        elif segment.label:
            if segment.label.number in seen:
                run, seen = run + 1, set()
            seen.add(segment.label.number)
            item = _item(Place(run, segment.label.number, section), own, shared)
            yield replace(item, numbered_choices=len(segment.nested))
        for block in loose:
            if isinstance(block, Unreadable):
                yield Item(Place(run, f"page {block.page}"), block.page, {"question": ""}, error=block.reason)
        new = Shared.of(loose, number)
        section = section if new.section is None else new.section
        if (
            new.has_heading
            or new.has_facts
            or new.task
            or new.judges_claims
            or any(isinstance(b, Line) and is_instruction(b.text) and not ADVICE.match(b.text) for b in loose)
        ):
            is_still_named = number in shared.numbers and not (new.has_facts or new.numbers or number in seen)
            shared = replace(shared, task=new.task) if is_still_named else new
