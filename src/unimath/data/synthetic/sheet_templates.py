"""Reads the wordings of questions on sheets, and varies them as people do."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from .sheet_columns import wording
from .sheet_fields import Fields
from .stories import lines

FIELD, _CHOICE = re.compile(r"\{(\w+)\}"), re.compile(r"\[([^\[\]]*)\]")
FILTER_SLOTS = {
    "w": "phrase",
    "o": "phrase",
    "p": "predicate",
    "q": "predicate",
    "a": "modifier",
    "x": "actor",
    "goods": "goods",
    "on": "day",
}
_FILTERED = {"V", "IF", "BEST", "WORST", "KEPT", "GROUPS", "ON"}
_SWAPPED_SHARE, _FRAMED_SHARE = 0.22, 0.14


@dataclass(frozen=True)
class Wording:
    """One way to ask for a program. It can be used where there are fields for all of `needs`."""

    kind: str
    text: str
    program: str
    needs: frozenset[str]
    weight: float


@cache
def wordings(file: str, part: str = "") -> tuple[Wording, ...]:
    """A group's weight is shared among its lines."""
    found = []
    for name, group in (wording(file)[part] if part else wording(file)).items():
        asked = lines(group["ask"])
        for line in asked:
            text, _, own = line.partition(" => ")
            program = own or group["program"]
            needs = {*FIELD.findall(f"{text} {program}"), *group.get("needs", "").split()}
            needs -= set() if part else {*FILTER_SLOTS, *_FILTERED}
            found.append(Wording(name, text, program, frozenset(needs), group["weight"] / len(asked)))
    return tuple(found)


def pick(choices: Sequence[Wording], fields: Fields, rng: random.Random) -> Wording | None:
    names = set(fields)
    usable = [choice for choice in choices if choice.needs <= names]
    return rng.choices(usable, [choice.weight for choice in usable])[0] if usable else None


def worded(text: str, rng: random.Random) -> str:
    while "[" in text:
        text = _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), text)
    return text


@cache
def _rules(part: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), words) for pattern, words in wording("typing")[part].items()]


def as_typed(question: str, is_casual: bool, rng: random.Random) -> str:
    question = " ".join(question.split())
    for pattern, words in _rules("swaps"):
        if pattern.search(question) and rng.random() < _SWAPPED_SHARE:
            question = pattern.sub(worded(words, rng), question, count=1)
    if rng.random() < _FRAMED_SHARE:
        question = worded(rng.choice(wording("typing")["frames"]), rng).format(question, question.rstrip("?. "))
    for pattern, words in _rules("repairs"):
        question = pattern.sub(words, question).strip()
    if is_casual:
        return question.lower().rstrip("?." if rng.random() < 0.7 else "")
    return question[0].upper() + question[1:]
