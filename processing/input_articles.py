"""Prepares a news article or passage: its date becomes a sentence, and a long one is cut to what matters."""

import calendar
import math
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from .quantities import find_quantities

_MONTHS = {name[:3]: name for name in calendar.month_name[1:]}
_DATELINE = re.compile(
    rf"\s*\((?P<month>{'|'.join(_MONTHS)})[a-z]*\.? (?P<day>\d{{1,2}}), (?P<year>\d{{4}})[^()]*\)\s*"
)
_DATE_SENTENCE = re.compile(r"Published on \d{1,2} [A-Z][a-z]+ \d{4}\.")
_SENTENCE_END = re.compile(
    r"(?<=[.!?;])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|Jr|No|vs|Lt)\.)"
    r"(?<!\b(?:Mrs|Sen|Rep|Gov|Gen|Sgt)\.)[\"')]? (?=[\"'(]?[A-Z])"
)
_MAX_PIECE_WORDS = 45
_STEM_LETTERS = 5


def date_as_sentence(article: str) -> str:
    """
    >>> date_as_sentence("(Feb 13, 2013 6:54 PM) Rain fell.")
    'Published on 13 February 2013. Rain fell.'
    """
    date = _DATELINE.match(article)
    if date is None:
        return article
    return f"Published on {date['day']} {_MONTHS[date['month']]} {date['year']}. {article[date.end() :]}"


def split_sentences(text: str) -> list[str]:
    ends = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    return [sentence for start, end in pairwise(ends) if (sentence := text[start:end].strip())]


def _pieces(article: str) -> list[str]:
    """Sentences, with any very long one in parts, so that each can fit."""
    pieces = []
    for sentence in split_sentences(article):
        words = sentence.split()
        size = math.ceil(len(words) / math.ceil(len(words) / _MAX_PIECE_WORDS))
        pieces += [" ".join(words[start : start + size]) for start in range(0, len(words), size)]
    return pieces


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in re.findall(r"[a-z]{3,}|\d+", text.lower())}


def _words_near_numbers(piece: str) -> set[str]:
    return _stems(" ".join(piece[max(0, found.start - 15) : found.end + 25] for found in find_quantities(piece)))


def _relevance(pieces: list[str], question: str) -> list[float]:
    """High for a piece that holds a number, shares rare words with the question, and comes early."""
    stems = [_stems(piece) for piece in pieces]
    spread = Counter(stem for piece in stems for stem in piece)
    wanted = _stems(question)
    scores = []
    for position, (piece, present) in enumerate(zip(pieces, stems, strict=True)):
        shared = sum(1 / spread[stem] ** 0.5 for stem in sorted(present & wanted))
        beside_number = len(_words_near_numbers(piece) & wanted)
        same_signs = sum(sign in piece and sign in question for sign in "$%")
        has_number = bool(find_quantities(piece))
        scores.append(4 * has_number + 0.5 * shared + beside_number + 2 * same_signs + 3 / (1 + position))
        if _DATE_SENTENCE.fullmatch(piece):
            scores[-1] = math.inf
    return scores


def shorten(article: str, question: str, budget: int, count_tokens: Callable[[str], int]) -> str:
    """The most relevant sentences that fit in `budget` tokens, in their own order."""
    if count_tokens(article) <= budget:
        return article
    pieces = _pieces(article)
    scores = _relevance(pieces, question)
    kept = []
    for position in sorted(range(len(pieces)), key=lambda position: -scores[position]):
        cost = count_tokens(pieces[position])
        if cost <= budget:
            kept.append(position)
            budget -= cost
    return " ".join(pieces[position] for position in sorted(kept))
