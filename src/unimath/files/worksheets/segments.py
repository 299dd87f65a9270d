"""Cuts a stream of blocks at its items' numbers, and sets its answer keys aside."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from .blocks import Block, Cells, Line, Unreadable
from .keys import Key, key_entries, without_numbers
from .shared import is_task
from .wording import (
    ADVICE,
    KEY_HEADING,
    NOTES_HEADING,
    PART,
    SECTION,
    Label,
    asks,
    has_words,
    is_furniture,
    is_lead,
    is_title,
    read_label,
    without_marks,
)

_BESIDE = re.compile(r"(?:(?<=\t)|(?<=[?_=] ))(?=(?:Q ?|\()?\d{1,4}(?:\.\s|\.$|\))|(?:Question|Problem) \d)")
_VALUE = re.compile(r"\(?[A-Ea-e]\)?|(?:[a-z] ?= ?)?[-−$£€]*\d[\d,.:/ ]*(?:%|[a-z²³°]{1,12})?")
_WEAK_STYLES = ("bare", "decimal", ":", "[]")


@dataclass
class Segment:
    """All from one number to the next. The first of a sheet has no label."""

    label: Label | None
    blocks: list[Block] = field(default_factory=list)
    nested: set[int | str] = field(default_factory=set)  # the numbers of a list inside the item, which get letters

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks if isinstance(block, Line)).strip()


def _side_by_side(line: Line) -> list[Line]:
    """Drills set several items on a line."""
    label, (first, *others) = read_label(line.text), _BESIDE.split(line.text)
    pieces = [first]
    for piece in others if label else ():
        beside, last = read_label(piece), read_label(pieces[-1])
        if not (label and beside and last and isinstance(beside.number, int) and isinstance(last.number, int)):
            pieces[-1] += piece
        elif beside.number == last.number and pieces[-1].endswith("\t"):  # a column for the answers
            pieces[-1] += f"Answer: {beside.rest}"
        elif (
            beside.style == label.style
            and without_marks(beside.rest)
            and last.rest
            and (
                pieces[-1].endswith("\t")
                or (beside.number == last.number + 1 and not (pieces[-1].endswith("= ") and has_words(beside.rest)))
            )
        ):
            pieces.append(piece)
        else:
            pieces[-1] += piece
    return [replace(line, text=piece.strip()) for piece in pieces] if len(pieces) > 1 else [line]


def _is_ended(segment: Segment, line: Line) -> bool:
    """A wrapped sentence may leave `12.` at the start of a line."""
    last = segment.blocks[-1] if segment.blocks else None
    if line.apart or not isinstance(last, Line) or last.heading or SECTION.fullmatch(last.text):
        return True
    return (
        not re.search(r"[^\W\d_]$|,$", last.text)
        or not has_words(last.text)
        or bool(re.search(r"(?i)\bans(?:wer)?\b", last.text))
    )


def _is_far(number: int | str, last: int | str) -> bool:
    return isinstance(number, int) and isinstance(last, int) and number > last + 3


def _has_break(segment: Segment) -> bool:
    return any(isinstance(block, Line) and (block.heading or is_lead(block.text)) for block in segment.blocks[1:])


class _Cutter:
    def __init__(self) -> None:
        self.segment = Segment(None)
        self.waiting: Counter[int | str] = Counter()  # the numbers of the items since the last key
        self.key: Key | None = None
        self.key_start: int | None = None  # where in the segment a key's heading stands
        self.parts: set[str] = set()  # those that are numbered as 2.1 is
        self.headings: set[str] = set()
        self.notes = 0  # how many numbered notes were passed over

    def _is_nested(self, label: Label, line: Line) -> bool:
        own, first = self.segment.label, self.segment.blocks[:1]
        due = min(set(range(1, 10)) - self.segment.nested, default=9)
        if own is None or label.style in _WEAK_STYLES or label.number != due or due > 8 or not label.rest:
            return False
        is_deeper = isinstance(first[0], Line) and line.indent > first[0].indent + 1.5 and line.page == first[0].page
        differs = label.style != own.style or (is_deeper and line.indent < first[0].indent + 12)  # type: ignore[union-attr]
        return differs and not _has_break(self.segment) and not self._was_heading(label)

    def _was_heading(self, label: Label) -> bool:
        """As `Exercise 2` is, once an item 1 follows it, and `2. Ratio` before 2.1."""
        own = self.segment.label
        if own and label.number == f"{own.number}.1":
            return not self.segment.text or (is_title(self.segment.text) and not asks(self.segment.text))
        if own is None or label.number != 1 or own.style == label.style:
            return False
        return own.style in ("exercise", "task", *_WEAK_STYLES) and "?" not in self.segment.text

    def _starts_item(self, label: Label, line: Line) -> bool:
        own, is_ended = self.segment.label, _is_ended(self.segment, line)
        if label.style == "extra":
            return own is not None and bool(self.segment.text)
        if own is None:
            return label.style not in ("bare", "decimal") or (
                is_ended and (str(label.number).endswith("1") or asks(label.rest))
            )
        is_next = isinstance(own.number, int) and label.number == own.number + 1
        if label.style in _WEAK_STYLES and label.style != own.style:
            is_plain = label.style != "bare" or line.scanned or "\t" in line.text[:6] or self.segment.text.endswith("?")
            return (is_next and is_ended and is_plain) or self._was_heading(label)
        if label.style == "()" != own.style and not label.rest:  # the marks for a question
            return False
        if label.style == "bare":
            return is_ended and (is_next or "\t" in line.text[:9] or (label.number == 1 and _has_break(self.segment)))
        first = self.segment.blocks[0]
        is_hanging = isinstance(first, Line) and 1.5 < line.indent - first.indent < 12 and line.page == first.page
        last = self.segment.blocks[-1]
        is_mid_sentence = isinstance(last, Line) and re.search(r"\w \w+ [a-z]+$", last.text) and last.text[0].isalnum()
        is_mid_sentence = is_mid_sentence and len(self.segment.blocks) < 9 and not asks(self.segment.text)
        if (is_hanging and not is_ended) or (is_mid_sentence and not is_next and _is_far(label.number, own.number)):
            return False
        return is_next or (is_ended and (bool(label.rest) or line.apart))

    def _cut(self, label: Label | None, *blocks: Block) -> Iterator[Segment]:
        yield self.segment
        self.segment, self.key_start, self.notes = Segment(label, list(blocks)), None, 0
        if label:
            self.waiting[label.number] += 1

    def _is_note(self, label: Label) -> bool:
        """The aims of a lesson and the steps of a method are numbered too."""
        last = self.segment.blocks[-1] if self.segment.blocks else None
        is_listed = isinstance(last, Line) and NOTES_HEADING.fullmatch(last.text) and label.number == self.notes + 1
        return bool(is_listed and has_words(label.rest) and not re.search(r"[?=_]|\d", label.rest))

    def _add_line(self, line: Line) -> Iterator[Segment]:
        label, own = read_label(line.text), self.segment.label
        if label and self._is_note(label):
            self.notes += 1
        elif label and own and label.number == own.number and PART.match(label.rest):
            self.segment.blocks.append(replace(line, text=label.rest))
        elif label and self._is_nested(label, line):
            for inner in filter(None, (read_label(piece.text) for piece in _side_by_side(line))):
                self.segment.blocks.append(
                    replace(line, text=f"({ascii_lowercase[(int(inner.number) - 1) % 26]}) {inner.rest}")
                )
                self.segment.nested.add(inner.number)
        elif label and self._starts_item(label, line):
            if own and self._was_heading(label):
                self.waiting[own.number] -= 1
                self.segment = Segment(None, [Line(f"Exercise {own.number}", line.page), *self.segment.blocks])
            for piece in _side_by_side(line):
                label = read_label(piece.text) or label
                yield from self._cut(label, replace(piece, text=label.rest))
        elif not is_furniture(line.text) or (KEY_HEADING.match(line.text) and "key" in line.text.lower()):
            self.segment.blocks.append(line)
            self.notes = 0

    def _open_key(self) -> Iterator[Segment]:
        held = self.segment.blocks[self.key_start :]
        del self.segment.blocks[self.key_start :]
        yield from self._cut(None)
        self.key = Key()
        for block in held[1:]:
            self.key.add(block)

    def _ends_key(self, key: Key, block: Block) -> bool:
        """Another worksheet may follow a key."""
        if not isinstance(block, Line) or not key.answers:
            return False
        if not (label := read_label(block.text)):
            return bool(re.match(r"(?i)name\s*:?\s*_", block.text) or ADVICE.match(block.text))
        if key.continues(label.number, label.rest):
            return False
        if key.counts[label.number] < self.waiting[label.number]:  # only a teacher's copy repeats the questions
            return "?" in label.rest and bool(key.counts[label.number]) and not key.repeats_questions
        is_sum = re.fullmatch(r"[\d./ ]+[-+−×÷x*] [\d./ ]+", label.rest)
        return bool(is_sum) or asks(label.rest) or len(label.rest.split()) > 6

    def _spaced(self, line: Line) -> Line:
        """A scan may lose the space after the number that is due, as in `4.45 + 38`."""
        if self.key is None and self.key_start is None:
            last = self.segment.label.number if self.segment.label else 0
            first = self.segment.blocks[0] if self.segment.label else None
            is_below = isinstance(first, Line) and line.indent < first.indent + 1 and not has_words(self.segment.text)
            due = last + 1 if isinstance(last, int) and (line.apart or is_below) else "$^"
            return replace(line, text=re.sub(rf"^{due}[.,](?=\d)|^{due},(?= )", f"{due}. ", line.text))

        # In a key, every line and column opens with a number.
        def space(found: re.Match[str]) -> str:
            return f"{found[1]}. " if self.waiting[int(found[1])] else found[0]

        return replace(line, text=re.sub(r"(?:^|(?<=\t))(\d{1,3})[.,](?=\d)(?!\d*\t[^\d])", space, line.text))

    def _dotted(self, line: Line) -> Line:
        """`2.1` is a number only where it is due: an item's under a heading, and else a part's."""
        own, found = self.segment.label, re.fullmatch(r"((\d\d?)\.([1-9]))[.)]?\s+([^-+−×÷=].*)", line.text)
        if not found:
            return line
        name, whole, part, rest = found[1], int(found[2]), int(found[3]), found[4]
        as_item, as_part = f"{name}) {rest}", f"{whole}{ascii_lowercase[part - 1]}) {rest}"
        if self.key or self.key_start is not None:
            return replace(line, text=as_item if self.waiting[name] else as_part if name in self.parts else line.text)
        if own and (own.number == f"{whole}.{part - 1}" or self._was_heading(Label(name, "decimal", rest))):
            return replace(line, text=as_item)
        is_due = f"{whole}.{part - 1}" in self.parts or (part == 1 and re.match("[A-Z][a-z]", rest))
        if own and own.number == whole and is_due:
            self.parts.add(name)
            return replace(line, text=as_part)
        return line

    def add(self, block: Block) -> Iterator[Segment | Key]:
        block = self._spaced(block) if isinstance(block, Line) and block.scanned else block
        block = self._dotted(block) if isinstance(block, Line) else block
        if (
            isinstance(block, Line)
            and block.heading
            and not asks(block.text)
            and re.match(r"\d+\. \D{6,}$", block.text)
        ):
            if block.text in self.headings and (self.key or self.key_start is not None):
                return  # a key may repeat the sheet's `2. Percentages`
            self.headings.add(block.text)
        heading = (
            isinstance(block, Line)
            and len(block.text) < 2000
            and not read_label(block.text)
            and KEY_HEADING.fullmatch(block.text)
        )
        if isinstance(block, Line) and heading and self.key is None and self.segment.label:
            rest = replace(block, text=heading["rest"] or "")
            if not rest.text or key_entries(rest) or self.key_start is None:
                self.key_start = len(self.segment.blocks)
            if key_entries(rest):
                self.segment.blocks.append(replace(block, text="", heading=True))
                block = rest
        if self.key is None and self.key_start is None and self._opens_plain_key(block):
            self.key_start = len(self.segment.blocks) - 1
        entries = key_entries(block) if self.key is None and self.key_start is not None else []
        if entries and self.waiting[entries[0][0]] and (self._surely_key() or not asks(entries[0][1])):
            yield from self._open_key()
        if self.key and self._ends_key(self.key, block):
            yield self.key
            self.key, self.waiting = None, Counter()
        if self.key and not isinstance(block, Unreadable):
            self.key.add(block)
            # What follows the last answer may open the next worksheet.
            self.segment.blocks = [] if key_entries(block) else [*self.segment.blocks, block]
        elif isinstance(block, Line):
            yield from self._add_line(block)
        else:
            self.segment.blocks.append(block)

    def _opens_plain_key(self, block: Block) -> bool:
        """Whatever a heading's wording, it is a key's if it hints at one and the numbers start again with a value."""
        last = self.segment.blocks[-1] if len(self.segment.blocks) > 1 else None
        if not isinstance(last, Line) or len(last.text) > 60 or self.waiting.total() < 2 or is_task(last.text):
            return False
        entries = (
            key_entries(block) if re.search(r"(?i)\b(?:answers?|key|solutions?|teacher)\b[^_]*$", last.text) else []
        )
        return bool(entries and entries[0][0] == next(iter(+self.waiting)) and _VALUE.fullmatch(entries[0][1]))

    def _surely_key(self) -> bool:
        """`Answers: 4 and 5` may also close one item."""
        heading = self.segment.blocks[self.key_start or 0 :][:1]
        found = KEY_HEADING.fullmatch(heading[0].text) if heading and isinstance(heading[0], Line) else None
        return not (found and found["rest"])

    def _unnumbered_key(self) -> Key | None:
        """A closing list with one answer for each item."""
        held = self.segment.blocks[self.key_start :]
        if (
            self.waiting.total() < 2
            or max(self.waiting.values()) > 1
            or any(isinstance(block, Cells) for block in held)
        ):
            return None
        first, *others = (block for block in held if isinstance(block, Line))
        heading = KEY_HEADING.fullmatch(first.text)
        lines = list(filter(None, [heading and heading["rest"], *(line.text for line in others)]))
        answers = re.split(r"[,;]\s|\t", lines[0]) if len(lines) == 1 else lines
        if len(answers) != self.waiting.total() or PART.match(answers[0]):
            return None
        key = Key()
        for number, answer in zip(+self.waiting, without_numbers(answers), strict=True):
            key.add(replace(first, text=f"{number}) {answer}"))
        del self.segment.blocks[self.key_start :]
        return key

    def finish(self) -> Iterator[Segment | Key]:
        key = self.key or (self._unnumbered_key() if self.key_start is not None else None)
        yield self.segment
        if key:
            yield key


def _is_key_title(row: list[str]) -> bool:
    """A key's heading may be the first row of its table."""
    return not any(row[1:]) and len(row[0]) < 200 and bool(KEY_HEADING.fullmatch(row[0]))


def cut(blocks: Iterable[Block]) -> Iterator[Segment | Key]:
    """A key comes after the items that it answers."""
    cutter = _Cutter()
    for block in blocks:
        if isinstance(block, Cells) and block.rows[1:] and _is_key_title(block.rows[0]):
            yield from cutter.add(Line("".join(block.rows[0]), block.page, heading=True))
            block = replace(block, rows=block.rows[1:])
        yield from cutter.add(block)
    yield from cutter.finish()
