"""Makes items of a sheet's segments: what is an item's own, and what it takes from the text before it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Any

from .blocks import LOST, Block, Cells, Line, Picture, Unreadable
from .grids import with_tabbed_tables
from .item_ends import own_end
from .keys import Key, Place
from .questions import question_and_answer
from .segments import Segment, cut
from .shared import FIGURE, Shared, count_numbers
from .wording import (
    ADVICE,
    asks,
    is_instruction,
    is_title,
)

_LONGEST_JOINED_PASSAGE = 700  # a longer one is the item's `context`, which is shortened to fit the model
_NAMES_AN_AID = re.compile(
    r"(?i)\b(?:(?:in|from|use|using|at) the (?:table|graph|chart|diagram|figure)(?= below| above| to |[,.?])"
    r"|th(?:e|is) (?:table|graph|chart|diagram|figure) (?:below|above|shows))"
)
# What a question says when it cannot be answered from its text alone, or has lost some.
_DOUBTS = {
    r"(?i)\b(?:answers?|results?) (?:to|from|of|in) (?:the (?:last|previous) |question |problem |Q|#)": (
        "The question needs another item's answer, and each is solved by itself."
    ),
    r"(?i)\b(?:underlined|highlighted|circled|bold) (?:digit|number|place)": "Underlining and bold print are not read.",
    r"^[^?]*(?: [^ ?]+){8} (?:an?|the|and|of|at|with|if|that)$": (
        "The question seems to be cut short. Compare it with the page."
    ),
    r"^[-−$£€]?\d[\d,.]*%?$": "No task was found for this number. Compare it with the page.",
}


@dataclass(frozen=True)
class Item:
    """`fields` are those of a problem record. `doubt` tells of print that may be misread."""

    place: Place
    page: int
    fields: dict[str, Any]
    doubt: str = ""
    error: str = ""
    may_hold_next: bool = False  # whether the next number may stand unnoticed in its lines
    numbered_choices: int = 0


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
    if not (tables or pictures or count_numbers(fields["question"]) > 1) and _NAMES_AN_AID.search(question):
        doubts.append("The question speaks of a table or a figure, and none was found for it.")
    doubts += [doubt for pattern, doubt in _DOUBTS.items() if re.search(pattern, fields["question"][-400:])]
    error = ""
    if LOST in fields["question"] + fields["table"]:
        error = f"A symbol or an equation in this item could not be read: it is shown as {LOST}. Type it as text."
    elif len({len(table.rows[0]) for table in tables}) > 1 or any(_is_another(*two) for two in pairwise(tables)):
        error = "The item has several tables, and only one can be read. Join them, or split the item."
    elif not question and not fields["image"]:
        error = "No question could be read after this number."
    fields = {name: value for name, value in fields.items() if value or name == "question"}
    return Item(place, own[0].page, fields, next(filter(None, doubts), ""), error)


def _is_no_item(own: Sequence[Block]) -> bool:
    """Rules and headings may be numbered too."""
    first = own[0]
    if not isinstance(first, Line) or not all(isinstance(block, Line) for block in own):
        return False
    text = Segment(None, list(own)).text
    is_heading = len(own) == 1 and first.heading and is_title(text) and not asks(text) and not count_numbers(text)
    return is_heading or bool(ADVICE.match(text) and not re.search(r"[?=]|\d(?!\d* (?:minute|mark|point))", text))


def _may_hold_next(segment: Segment) -> bool:
    number = segment.label.number if segment.label else ""
    first, *others = (block for block in segment.blocks if isinstance(block, Line))
    return first.scanned or (
        isinstance(number, int) and any(re.match(rf"\W*{number + 1}\D", line.text) for line in others)
    )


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
        opening = ahead.label.rest if ahead.label else ""
        sure, most = own_end(segment.blocks, shared.has_task, opening) if segment.label else (0, 0)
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
            yield replace(item, numbered_choices=len(segment.nested), may_hold_next=_may_hold_next(segment))
            tables = [block for block in own if isinstance(block, Cells)]
            if tables and (shared.is_borrowed or not shared.has_facts):
                shared = replace(shared, blocks=[*tables], is_borrowed=True)
        for block in loose:
            if isinstance(block, Unreadable):
                yield Item(Place(run, f"page {block.page}"), block.page, {"question": ""}, error=block.reason)
        new = Shared.of(loose, number)
        section = section if new.section is None else new.section
        if (
            new.has_heading
            or new.has_facts
            or new.has_task
            or new.judges_claims
            or any(isinstance(b, Line) and is_instruction(b.text) and not ADVICE.match(b.text) for b in loose)
        ):
            is_still_named = number in shared.numbers and not (new.has_facts or new.numbers or number in seen)
            shared = replace(shared, task=new.task) if is_still_named else new
