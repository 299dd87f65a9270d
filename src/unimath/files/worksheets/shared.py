"""What stands between items and serves several of them: a passage, a table, a figure, or the task for bare items."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .blocks import Block, Cells, Line, Picture
from .wording import (
    ADVICE,
    LETTERED_SECTION,
    NOTES_HEADING,
    SECTION,
    SENTENCES,
    TASK,
    asks,
    has_words,
    is_instruction,
    is_lead,
    is_title,
    named_items,
    points_ahead,
    section_name,
    without_marks,
    without_pointer,
)

FIGURE = re.compile(
    r"(?i)\b(?:figure|diagram|picture|graph|chart|shown|below|above|drawing|shaded|(?:this|the) (?:shape|angle"
    r"|\w+gon))\b|[∠△⊙]"
    r"|\b(?-i:[A-Z]{2,4})\b|\bof [a-z]\b(?<!of a)"
)
_NUMBER = re.compile(
    r"\d[\d.,/:]*|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twice|half|dozen)\b", re.IGNORECASE
)
_COMMON = re.compile(
    "how|the|what|many|much|does|each|have|that|this|with|from|they|there|than|more|less|were|will|then|when|which"
    "|into|their|total|find|cost|altogether|left|about|after|before|some|same|take|make|number"
)
_REFERS_BACK = re.compile(r"(?i)\b(?:they|their|them|he|his|she|her|altogether|in all|in total)\b")
_ABOUT_THE_SHEET = re.compile(
    r"(?i)^(?:total:?|there are|this \w+ has) \d+ (?:marks|questions)\b|^(?:time|due)\b[^.]*:|^\d+ min\w*\W*$"
)
_EACH = re.compile(
    r"(?i)\b(?:each(?: of)?(?: the following| these)?|the following|these|the(?= \w+s\b))"
    r"(?: (?:(?:mixed|improper|whole|data|algebraic|given) )?(?:number|fraction|decimal|expression|equation|percent"
    r"|percentage|ratio"
    r"|value|amount|measurement|polynomial|quadratic|set|pair|list|one)s?(?: of (?:numbers|data|fractions|values))?"
    r"(?: below)?\b"
    r"| \w+(?= (?:to|as|into) )|(?= (?:to|as|in|into|when|for)\b|\W*$))"
)
_NEEDS_NO_TELLING = re.compile(
    r"(?i)(?:solve|calculate|compute|work out|complete|fill in|evaluate(?!.*=)|add|subtract|multiply|divide|put your"
    r"|(?:find|write) (?:the|each|your|all) (?:sum|difference|product|quotient|answer|missing|value(?!.*=)|name))"
)


def count_numbers(text: str) -> int:
    return len(_NUMBER.findall(text))


def _terms(text: str) -> set[str]:
    return {
        word.removesuffix("s")
        for word in re.findall(r"[a-z]{3,}", text.lower())
        if not _COMMON.fullmatch(word) and (len(word) > 3 or word.title() in text)
    }


def _is_nameless(question: str) -> bool:
    """Whether `he` or `they` must be someone from the text before."""
    return len(SENTENCES.split(question)) == 1 and not re.search(r" [A-Z][a-z]", question)


def is_bare(text: str) -> bool:
    """As `347` or `3 kg` is, which needs an instruction."""
    return bool(text) and not has_words(text) and not TASK.match(text) and "?" not in text


def is_task(sentence: str) -> bool:
    """`Round each number.`, `What is half of each amount?` or `If x = 3, find:`"""
    return bool(TASK.match(sentence) or (asks(sentence) and (_EACH.search(sentence) or sentence.endswith(":"))))


def _paragraphs(blocks: Sequence[Block]) -> list[Line]:
    found: list[Line] = []
    for line in (block for block in blocks if isinstance(block, Line)):
        last = found[-1] if found else None
        is_wrapped = last and not (line.apart or SECTION.fullmatch(last.text)) and line.heading == last.heading
        if last and is_wrapped and (line.text[:1].islower() or not is_title(last.text)):
            found[-1] = Line(f"{last.text} {line.text}", heading=last.heading, doubt=last.doubt or line.doubt)
        else:
            found.append(line)
    return found


@dataclass
class Shared:
    """`numbers` are the items that the sheet says it is for. Without them, each item is judged by its words."""

    passage: str = ""
    task: str = ""
    blocks: list[Cells | Picture] = field(default_factory=list)
    numbers: set[int] = field(default_factory=set)
    doubt: str = ""
    is_announced: bool = False
    is_borrowed: bool = False  # from an item before
    has_heading: bool = False
    has_task: bool = False  # even one that needs no telling, and so ends the task before
    section: str | None = None
    judges_claims: bool = False

    @classmethod
    def of(cls, blocks: Sequence[Block], following: int | str) -> "Shared":
        shared = cls(blocks=[block for block in blocks if isinstance(block, Cells | Picture)])
        is_note = False
        for line in _paragraphs(blocks):
            text = without_marks(" ".join(line.text.split()))
            is_note = bool(NOTES_HEADING.fullmatch(text)) or (is_note and not (line.heading or is_lead(text)))
            if is_note:  # an example's numbers are no facts
                continue
            shared.judges_claims |= bool(re.search(r"(?i)\btrue\b.*\bfalse\b", text))
            if section := SECTION.fullmatch(text) or LETTERED_SECTION.fullmatch(text):
                shared.section, shared.has_heading, shared.passage = section_name(section), True, ""
                text = re.sub(r"^[A-HIVX]+\.\s+|^\S+ ?\S*?(?:\s*[-–—:.]\s*|\s+|$)", "", text)
            elif (line.heading or is_title(text)) and not (
                text.endswith(".") or points_ahead(text) or is_instruction(text)
            ):
                shared.has_heading, shared.passage = True, shared.passage * shared.is_announced
            for sentence in SENTENCES.split(re.sub(r"(?i)^(?:directions?|instructions?)\W+", "", text)):
                shared._add(sentence, line, following)
        return shared

    def _add(self, sentence: str, line: Line, following: int | str) -> None:
        if points_ahead(sentence):
            self.is_announced = True
            self.numbers |= named_items(sentence, following if isinstance(following, int) else 0)
            sentence = without_pointer(sentence)
        if not sentence or ADVICE.match(sentence) or _ABOUT_THE_SHEET.search(sentence):
            return
        if is_task(sentence):
            self.has_task = True
            if not _NEEDS_NO_TELLING.match(sentence) and not self.task:
                self.task = sentence.rstrip(".:!")
        elif not is_instruction(sentence) and (
            sentence.endswith((".", "!")) or (not line.heading and not is_title(sentence))
        ):
            self.passage = f"{self.passage} {sentence}".strip()
            self.doubt = self.doubt or line.doubt

    @property
    def has_facts(self) -> bool:
        return bool(self.blocks or count_numbers(self.passage))

    def serves(self, number: int | str, question: str) -> bool:
        if self.numbers or not self.has_facts:
            return self.has_facts and number in self.numbers
        cells = " ".join(
            cell for block in self.blocks if isinstance(block, Cells) for row in block.rows for cell in row
        )
        common = _terms(question) & _terms(f"{self.passage} {cells}")
        if cells and re.search(r"(?i)\b(?:the|this) (?:table|chart|data)\b", question):
            return True
        if self.is_borrowed:
            return count_numbers(question) < 2 and bool(_terms(question.title()) & _terms(cells.title()))
        if set(re.findall(r"\b([a-z]) ?= ?[-−]?\d", self.passage)) & set(re.findall(r"(?<![A-Za-z])[a-z]\b", question)):
            return is_bare(question) or bool(re.match("(?i)evaluate|find the value", question))
        if self.is_announced and not (cells or self.passage):
            return bool(FIGURE.search(question)) or count_numbers(question) < 2
        if count_numbers(question) < 2 and has_words(question):
            return self.is_announced or bool(common or (_REFERS_BACK.search(question) and _is_nameless(question)))
        return len(common) > (0 if self.is_announced or cells else 1)

    def with_task(self, number: int | str, question: str) -> str:
        """`347` asks nothing until it is put into `Round each number to the nearest ten`."""
        if (
            not self.task
            or (self.numbers and number not in self.numbers)
            or (asks(question) and has_words(f"{question} too"))
        ):
            return question
        if (len(question.split()) > 12 and has_words(question)) or TASK.match(question):
            return question
        bare = re.sub(r"\s*(?:[=≈→]\s*)?_{2,}$|\s*=$", "", question)
        if "__" in bare or (
            bare != question and re.match(r"(?i)simplify|reduce", self.task) and re.search(r" [-+−×÷] ", bare)
        ):
            return question
        if each := _EACH.search(self.task):
            rest = re.sub(
                r"^ as (?!an? )(\w+(?: \w+)?)s\b",
                lambda kind: f" as {'an' if kind[1][0] in 'aeiou' else 'a'} {kind[1]}",
                self.task[each.end() :],
            )
            return f"{self.task[: each.start()]}{bare}{rest}{'.' * (not rest.endswith('?'))}"
        return f"{self.task.replace(' each ', ' the ')}: {bare}"
