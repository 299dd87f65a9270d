"""Finds where an item ends, and what follows it before the next number begins."""

import re
from collections.abc import Sequence

from .blocks import Block, Line, Unreadable
from .questions import ANSWER
from .shared import count_numbers, is_bare, is_task
from .wording import (
    ADVICE,
    KEY_HEADING,
    LETTERED_SECTION,
    NOTES_HEADING,
    PART,
    SECTION,
    SENTENCES,
    TASK,
    asks,
    has_words,
    is_instruction,
    is_title,
    named_items,
    points_ahead,
    without_marks,
)

_WRITTEN_OUT = re.compile(r"[=_+×÷]")
_FOLLOW_UP = re.compile(r"(?i)\(|hint\b|note\b|.*\b(?:your|the) answer\b(?!s)|(?:use|take) (?:π|pi\b|3\.14)")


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
    if NOTES_HEADING.fullmatch(text) and is_complete:
        return line.apart or line.heading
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


def _leads_on(line: Line, before: str, has_task: bool, following: str) -> bool:
    """Whether the line is the task of a bare item that follows, since this item needs none."""
    if PART.match(line.text) or _FOLLOW_UP.match(line.text) or not line.text[:1].isupper():
        return False
    if is_bare(before):
        is_spare = has_task or bool(_WRITTEN_OUT.search(before))
    else:
        is_spare = _is_complete(before) and line.apart and not (has_task or _WRITTEN_OUT.search(following))
    return is_spare and is_bare(without_marks(following)) and is_task(SENTENCES.split(line.text)[-1])


def own_end(blocks: Sequence[Block], has_task: bool, following: str) -> tuple[int, int]:
    """How many of a segment's blocks are surely the item's own, and how many may be.

    `has_task` says that an instruction stands before the item, and `following` is the next item's first line.
    """
    first, text, sure, is_open = blocks[0], "", 1, True
    margin = first.indent if isinstance(first, Line) else 0
    for index, block in enumerate(blocks):
        if isinstance(block, Unreadable):
            return sure, index
        if isinstance(block, Line):
            is_last = index == len(blocks) - 1
            if index and (_breaks(block, text) or (is_last and _leads_on(block, text, has_task, following))):
                return sure, index
            is_set_in = 1.5 < block.indent - margin < 12 and block.page == first.page
            is_open = _is_sought(block, text) or (is_open and (is_set_in or not _is_loose(block, text)))
            text = f"{text[-500:]} {without_marks(block.text)}".strip() if is_open else text
        sure = index + 1 if is_open else sure
    return sure, len(blocks)
