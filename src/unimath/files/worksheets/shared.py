"""What stands between items and serves several of them: a passage, a table, a figure, or the task for bare items."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .blocks import Block, Cells, Line, Picture
from .wording import (
    ADVICE,
    LETTERED_SECTION,
    SECTION,
    SENTENCES,
    TASK,
    asks,
    has_words,
    is_instruction,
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
_COMMON = frozenset(
    [
        "what",
        "many",
        "much",
        "does",
        "each",
        "have",
        "that",
        "this",
        "with",
        "from",
        "they",
        "there",
        "than",
        "more",
        "less",
        "were",
        "will",
        "then",
        "when",
        "which",
        "into",
        "their",
        "total",
        "find",
        "cost",
        "altogether",
        "left",
        "about",
        "after",
        "before",
        "some",
        "same",
        "take",
        "make",
        "number",
    ]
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
        if word not in _COMMON and (len(word) > 3 or word.title() in text)
    } - {"how", "the"}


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
    has_heading: bool = False
    section: str | None = None
    judges_claims: bool = False

    @classmethod
    def of(cls, blocks: Sequence[Block], following: int | str) -> "Shared":
        shared = cls(blocks=[block for block in blocks if isinstance(block, Cells | Picture)])
        for line in _paragraphs(blocks):
            text = without_marks(" ".join(line.text.split()))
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
        if not sentence or ADVICE.match(sentence):
            return
        if TASK.match(sentence):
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
        if self.is_announced and not (cells or self.passage):
            return bool(FIGURE.search(question)) or count_numbers(question) < 2
        if count_numbers(question) < 2 and has_words(question):
            return self.is_announced or bool(common)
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
            return f"{self.task[: each.start()]}{bare}{rest}."
        return f"{self.task.replace(' each ', ' the ')}: {bare}"
