"""Finds the columns and cells that a question names, whatever their case, accents or number."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice

from .program_labels import forms, per_table, plain_words
from .program_periods import compared, find_periods, read_period
from .program_tables import filled_cells
from .table_shapes import Texts
from .tables import Table

# Words that name nothing by themselves.
FILLERS = frozenset(
    re.findall(
        r"\w+",
        """a about after all also am an and any are as at be been before between both but by can could did do does
        during each for from give had has have he her his how i if in into is it its least less list many me more most
        much my no not number of on only or other our over per s she show than that the their them there these they
        this those to total under up us was we were what when where which who whose will with would you""",
    )
)
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")
_MAX_PHRASE_WORDS, _MAX_QUESTION_WORDS, _MAX_HITS, _MAX_MENTIONS = 12, 120, 25, 12


@dataclass(frozen=True)
class Mention:
    """`text` is a cell as the table spells it, and `phrase` the question's words, for the `whole` cell or a part."""

    column: int
    text: str
    phrase: str
    whole: bool


@dataclass(frozen=True)
class Mentions:
    """The best come first. `headers` are the mentions of `columns`."""

    headers: tuple[Mention, ...]
    values: tuple[Mention, ...]
    periods: tuple[str, ...]

    @property
    def columns(self) -> tuple[int, ...]:
        return tuple(header.column for header in self.headers)


class Index:
    """Texts as the lines of one string, which is quick to search. Those that `are_plain` need only lower case."""

    def __init__(self, texts: Sequence[str], are_plain: bool = False) -> None:
        self.texts = texts
        if (text := "\n".join(texts)).count("\n") >= len(texts):
            text = "\n".join(text.replace("\n", " ") for text in texts)
        words = text.lower() if are_plain else plain_words(text)
        self._words = words.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
        self.joined = " " + self._words.replace("\n", " \n ") + " "

    @cached_property
    def lines(self) -> list[str]:
        return self._words.split("\n")

    @cached_property
    def starts(self) -> list[int]:
        return list(accumulate((len(line) + 3 for line in self.lines), initial=0))

    @cached_property
    def wholes(self) -> dict[str, int]:
        return dict(zip(reversed(self.lines), reversed(range(len(self.lines))), strict=True))

    def holding(self, part: str) -> Iterator[int]:
        found = self.joined.find(part)
        while found >= 0:
            yield (line := bisect_right(self.starts, found) - 1)
            found = self.joined.find(part, self.starts[line + 1])

    def knows(self, word: str) -> bool:
        return any(f" {form} " in self.joined for form in forms(plain_words(word).strip()))


@per_table
def header_index(table: Table) -> Index:
    return Index(table.header)


def _are_plain_codes(texts: Texts) -> bool:
    """A long column of codes has few shapes."""
    return len(texts.shapes) < 1000 and all(plain_words(shape) == shape.lower() for shape in texts.shapes)


@per_table
def text_indexes(table: Table) -> dict[int, Index]:
    pools = {place: filled_cells(table, place).pool for place in range(len(table.header))}
    # A column of numbers may hold a few words, such as `Final` among rounds.
    texts = {
        place: pool.texts if pool.is_text else [value for value in pool.values if type(value) is str]
        for place, pool in pools.items()
        if not table.texts(place).scaled
    }
    return {place: Index(own, _are_plain_codes(table.texts(place))) for place, own in texts.items() if own}


class _Question:
    def __init__(self, text: str) -> None:
        self.text, self.matches = text, list(_WORD.finditer(text))[-_MAX_QUESTION_WORDS:]
        self.words = [plain_words(match[0]).strip() for match in self.matches]
        spans = [(a, b) for a in range(len(self.words)) for b in range(a + 1, a + _MAX_PHRASE_WORDS + 1)]
        spans = sorted((span for span in spans if span[1] <= len(self.words)), key=lambda span: span[0] - span[1])
        endings = list(map(forms, self.words))
        self.phrases = [(" ".join([*self.words[a : b - 1], last]), a, b) for a, b in spans for last in endings[b - 1]]
        self.telling = [
            (form, a, b) for form, a, b in self.phrases if FILLERS.isdisjoint({self.words[a], self.words[b - 1]})
        ]

    def spelled(self, start: int, end: int) -> str:
        return self.text[self.matches[start].start() : self.matches[end - 1].end()]

    def _wholes(self, index: Index) -> dict[int, str]:
        found: dict[int, tuple[int, int]] = {}
        # Most long columns share no word with the question.
        is_shared = any(b - a == 1 and f" {form} " in index.joined for form, a, b in self.phrases)
        for form, a, b in self.phrases if is_shared or "" in self.words else ():
            if (line := index.wholes.get(form)) is None or any(c <= a and b <= d for c, d in found.values()):
                continue
            # The grade `A` and the country `US` are told from the words by their capitals.
            if not FILLERS.issuperset(self.words[a:b]) or (a and self.spelled(a, b) == index.texts[line]):
                found.setdefault(line, (a, b))
        return {line: self.spelled(*span) for line, span in found.items()}

    def _parts(self, index: Index) -> dict[int, float]:
        """Lines that share words with the question. A word that is rare among them counts for more."""
        scores: dict[int, float] = defaultdict(float)
        for form in dict.fromkeys(form for form, a, b in self.telling if b - a <= 2):
            lines = list(islice(index.holding(f" {form} "), _MAX_HITS))
            weight = 1.0
            if not lines and form.isalpha() and len(form) > 4:  # `Italian` for Italy
                lines, weight = list(islice(index.holding(f" {form[: max(4, len(form) - 3)]}"), _MAX_HITS)), 0.2
            for line in lines:
                scores[line] += weight * (0.5 + 1 / len(lines)) / len(index.lines[line].split()) ** 0.5
        return scores

    def _shared(self, line: str) -> str:
        """The longest phrase that stands in a line, or else the word that opens like one of its words."""
        exact = ((a, b) for form, a, b in self.telling if f" {form} " in f" {line} ")
        alike = ((a, b) for form, a, b in self.telling if b - a == 1 and f" {form[:4]}" in f" {line}")
        return self.spelled(*(next(exact, None) or next(alike)))

    def mentions(self, index: Index, column: int | None) -> list[tuple[float, Mention]]:
        """Scored. Without a `column`, each line is a column's header."""
        wholes, parts = self._wholes(index), self._parts(index)
        best = sorted(parts.keys() - wholes.keys(), key=lambda line: (-parts[line], line))[:_MAX_MENTIONS]
        phrases = wholes | {line: self._shared(index.lines[line]) for line in best}
        # Once `Order 17` is found whole, `Order 18` is no mention.
        return [
            (
                100 + len(phrase) if line in wholes else parts[line],
                Mention(line if column is None else column, index.texts[line], phrase, line in wholes),
            )
            for line, phrase in phrases.items()
            if line in wholes or len(index.lines) <= 200 or not any(phrase in whole for whole in wholes.values())
        ]


def _numbers_and_days(table: Table, question: _Question, periods: Sequence[str]) -> Iterator[Mention]:
    numbers = [word for word in dict.fromkeys(question.words) if word[:1].isdigit()]
    days = {text: period for text in periods if (period := read_period(text)) and period.day}
    for place in range(len(table.header)):
        pool = filled_cells(table, place).pool
        for phrase, day in days.items() if pool.is_dated else ():
            same = (
                text for text, cell in zip(pool.texts, pool.periods, strict=True) if cell and compared(cell, day) == 0
            )
            yield from (Mention(place, text, phrase, True) for text in islice(same, 2))
        for number in () if pool.is_text else numbers:
            spellings = (number, f"{int(number):,}") if number.isdecimal() and 3 < len(number) < 20 else (number,)
            yield from (Mention(place, text, number, True) for text in spellings if text in pool.texts)


def _best_first(scored: Sequence[tuple[float, Mention]]) -> tuple[Mention, ...]:
    best: dict[tuple[int, str], Mention] = {}
    for _, mention in sorted(scored, key=lambda pair: -pair[0]):
        best.setdefault((mention.column, mention.text), mention)
    return tuple(best.values())


@per_table
def _mentions(table: Table, text: str) -> Mentions:
    question, periods = _Question(text), find_periods(text)
    values = [found for place, index in text_indexes(table).items() for found in question.mentions(index, place)]
    # A small number stands in many cells by chance.
    values += [(50 if len(one.phrase) > 3 else 0.6, one) for one in _numbers_and_days(table, question, periods)]
    headers = _best_first(question.mentions(header_index(table), None))
    return Mentions(headers, _best_first(values)[: 2 * _MAX_MENTIONS], tuple(periods))


def find_mentions(question: str, table: Table) -> Mentions:
    return _mentions(table, question)
