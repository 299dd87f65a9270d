"""Reads a worksheet, in any format, as one problem for each numbered item. docs/worksheets.md has the rules.

file -> blocks (lines, tables, pictures) -> segments and keys -> items -> problem records
"""

import logging
import pickle
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from string import ascii_lowercase
from tempfile import SpooledTemporaryFile
from typing import Any

from ...processing.errors import InputError
from ...processing.limits import check_size
from ...processing.records import is_blank
from ..limits import MAX_DOCUMENT_BYTES, MAX_LINE_CHARACTERS
from ..options import FileOptions, read_lines
from .blocks import Block, Line
from .grids import with_tabbed_tables
from .items import Item, read_items
from .keys import Answer, Key, Place, check_count, pair, without_numbers, without_question
from .plain_text import text_blocks

logger = logging.getLogger(__name__)

TEXTS = (".txt", ".text", ".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".bmp")
DOCUMENTS = (".docx", ".pdf", *PICTURES)
_LONGEST_GAP = 10
_MAY_RUN_ON = "The next number was not found, so this question may hold some of the next one."


def read_blocks(path: Path, options: FileOptions) -> Iterator[Block]:
    suffix = path.suffix.lower()
    if suffix in TEXTS:
        return text_blocks(read_lines(path, options, MAX_LINE_CHARACTERS), suffix.startswith(".m"))
    check_size(path.name, path.stat().st_size, MAX_DOCUMENT_BYTES, "bytes")
    if suffix == ".docx":
        from .word import word_blocks

        return word_blocks(path)
    from .printed import printed_blocks  # slow to import

    return printed_blocks(path)


def read_key(blocks: Iterable[Block]) -> list[Answer]:
    """A file that is all key. It may also be a copy of the worksheet with answers, or have no numbers."""
    blocks, key = list(with_tabbed_tables(blocks)), Key()
    found = list(read_items(blocks))
    if keys := [entry for entry in found if isinstance(entry, Key)]:
        return keys[-1].answers
    for block in blocks:
        key.add(block)
    items = [
        entry for entry in found if isinstance(entry, Item) and entry.fields.get("answer") and entry.fields["question"]
    ]
    if len(items) * 2 > len(key.answers):
        return [Answer(item.place, item.fields["answer"], item.doubt) for item in items]
    lines = [block for block in blocks if isinstance(block, Line) and not block.heading]
    texts = without_numbers([line.text for line in lines])
    return key.answers or [Answer(Place(0, 0), text, line.doubt) for text, line in zip(texts, lines, strict=True)]


def paired(places: list[Place], answers: list[Answer], name: str) -> dict[int, Answer]:
    if answers and all(answer.place.number == 0 for answer in answers):
        check_count(answers, len(places), name)
        return dict(enumerate(answers))
    found = pair(places, answers)
    if len(found) < len(answers):
        logger.warning("%d of the answers in %s fit no one item, and were left out.", len(answers) - len(found), name)
    return found


def _order(places: list[Place]) -> Iterator[int]:
    """Items that are numbered down the page but set across it are put in their numbers' order."""
    for _, run in groupby(range(len(places)), lambda index: places[index].run):
        indices = list(run)
        numbers = {number: index for index in indices if isinstance(number := places[index].number, int)}
        is_whole = len(numbers) == len(indices) and max(numbers) - min(numbers) < 1.3 * len(numbers)
        yield from (numbers[number] for number in sorted(numbers)) if is_whole else indices


def _with_missed(items: Iterable[Item]) -> Iterator[Item]:
    """A gap in the numbers may be an item whose number was not read. The one before may hold its text."""
    last: Item | None = None
    for item in items:
        number = item.place.number
        is_first = last is None or last.place.run != item.place.run  # a photo may start at any number but 2
        before = last.place.number if last and not is_first else 0 if number == 2 else None
        missed = range(0)
        if (
            (last or item).may_hold_next
            and isinstance(number, int)
            and isinstance(before, int)
            and number - before <= _LONGEST_GAP
        ):
            missed = range(before + 1, number)
        if last:
            yield replace(last, doubt=last.doubt or _MAY_RUN_ON) if missed else last
        for absent in missed:
            error = f"Item {absent} could not be found on the page. If it is there, type it or take a sharper picture."
            yield Item(replace(item.place, number=absent), (last or item).page, {"question": ""}, error=error)
        last = item
    if last:
        yield last


def _with_answer(item: Item, answer: Answer | None) -> Item:
    if answer is None or not (text := without_question(answer.text, item.fields["question"])):
        return item
    if (chosen := re.fullmatch(r"\(?([1-8])\)?", text)) and int(chosen[1]) <= item.numbered_choices:
        text = f"({ascii_lowercase[int(chosen[1]) - 1]})"
    return replace(item, fields=item.fields | {"answer": text}, doubt=item.doubt or answer.doubt)


def with_printed_question(record: Mapping[str, Any]) -> dict[str, Any]:
    """A record with a picture and no question gets the question, table and figure that the picture shows."""
    if not is_blank(record.get("question")) or is_blank(record.get("image")):
        return dict(record)
    from .printed import read_question  # slow to import

    found = read_question(record["image"])
    given = {name: value for name, value in record.items() if name != "image" and not is_blank(value)}
    return found.fields | given | {"reading_doubt": found.doubt}


def _from_its_picture(item: Item) -> Item:
    """A question may be pasted in as a screenshot."""
    if item.fields["question"] or not isinstance(item.fields.get("image"), bytes):
        return item
    try:
        fields = with_printed_question(item.fields)
    except InputError:
        return replace(item, error="The item is a picture in which no one question could be read. Type it.")
    return replace(item, doubt=fields.pop("reading_doubt"), fields=fields)


def read_worksheet(path: Path, options: FileOptions, key: list[Answer] | None = None) -> Iterator[Item]:
    """`key` replaces the sheet's own answers. Items wait on disk for the key at the end, so memory stays flat."""
    places: list[Place] = []
    offsets: list[int] = []
    answers: dict[int, Answer] = {}
    answered = 0
    with SpooledTemporaryFile(1_000_000) as spool:
        for entry in read_items(read_blocks(path, options)):
            if isinstance(entry, Key):
                found = paired(places[answered:], entry.answers, f"the key of {path.name}")
                answers |= {answered + index: answer for index, answer in found.items()}
                answered = len(places)
            else:
                entry = _from_its_picture(entry)
                places.append(entry.place)
                offsets.append(spool.tell())
                pickle.dump(entry, spool)
        if all(str(place.number).startswith("page") for place in places):
            if places:
                spool.seek(0)
                raise InputError(f"{path.name}: {pickle.load(spool).error}")
            raise InputError(f"{path} has no numbered problems. Start each with its number, as in `1. What is ...`.")
        order = list(_order(places))
        if key is not None:
            answers = {order[n]: answer for n, answer in paired([places[n] for n in order], key, "the key").items()}

        def load(index: int) -> Item:
            spool.seek(offsets[index])
            item: Item = pickle.load(spool)
            return item if key is None and "answer" in item.fields else _with_answer(item, answers.get(index))

        yield from _with_missed(map(load, order))
