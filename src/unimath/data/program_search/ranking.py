"""Ranks each row's programs by what rows of like wording found, so that chance hits sink.

A true shape reaches the answer in nearly every row that has its cue, such as `at least`. A spurious one does so only
now and then. So a shape is judged by its hit rate among the other rows that share the row's most telling words.
"""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from .found import Found

_COST_WEIGHT, _RATE_WEIGHT = 1.5, 3.0
_TELLING_WORDS = 3
# Imagined misses, so that a word shared with only a few rows proves little.
_DOUBT = 8
_CHANCE_RATE = 0.05


def _features(question: str) -> set[str]:
    words = re.findall(r"[a-z]{2,}|[^\w\s.,]", question.lower())
    return {*words, *map(" ".join, pairwise(words))}


def _softmax(scores: list[float]) -> list[float]:
    top = max(scores, default=0.0)
    weights = [math.exp(score - top) for score in scores]
    return [weight / sum(weights) for weight in weights]


def rank(questions: Sequence[str], found: Sequence[Sequence[Found]]) -> list[list[tuple[float, Found]]]:
    """Each row's programs with their probabilities, likeliest first."""
    features = [_features(question) for question in questions]
    rows_with = Counter(feature for present in features for feature in present)
    hits: dict[str, Counter[str]] = defaultdict(Counter)
    for programs, present in zip(found, features, strict=True):
        for shape in {program.shape for program in programs}:
            hits[shape].update(present)

    def score(program: Found, present: set[str]) -> float:
        rates = ((hits[program.shape][feature] - 1) / (rows_with[feature] - 1 + _DOUBT) for feature in present)
        rate = sum(heapq.nlargest(_TELLING_WORDS, rates)) / _TELLING_WORDS
        return _RATE_WEIGHT * math.log(rate + _CHANCE_RATE) - _COST_WEIGHT * program.cost

    return [
        sorted(
            zip(_softmax([score(program, present) for program in programs]), programs, strict=True),
            key=lambda pair: -pair[0],
        )
        for programs, present in zip(found, features, strict=True)
    ]
