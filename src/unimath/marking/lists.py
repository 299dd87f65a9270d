"""Marks a list of values, or the roots of an equation."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..processing.answer_comparing import LIST_BREAK, paired, same_answer
from ..processing.answer_reading import Reading, find_readings
from ..processing.limits import MAX_LISTED
from .amounts import mark_value
from .claims import Claim, Given, find_claims, in_signs
from .marks import AGREES, DISAGREES, RIVALS, UNREAD, Key, Mark

_IN_ORDER = re.compile(r"(?i)\b(?:order|ascending|descending|respectively|coordinates|sequence|next)\b")


def _listed(given: Given, key: Key, are_numbers: bool) -> list[str]:
    """The items of a given list. Named ones, as in `y = 2, x = 1`, are put in the order of their names."""
    is_column = all(len(sentence.split()) <= 3 for sentence in given.sentences)
    text = ", ".join(given.sentences) if is_column else given.conclusion
    text = re.split(r"(?i)\b(?:so|therefore|hence|are)\b:?", text)[-1].strip(" .")
    text = re.sub(r"(?:±|\+/-) ?([^ ,]+)", r"\1, -\1", re.sub(r"(?:^|= ?)[(\[{]([^()]*)[)\]}]$", r" \1", text))
    text = (
        re.sub(r"(\d[\d./]*+) ?(?:±|\+/-) ?([^ ,]+)", r"\1 + \2, \1 - \2", given.conclusion)
        if re.search(r"\d ?±", given.conclusion)
        else text
    )
    if "primes(" in key.program:
        text = re.sub(r"(\d+)\^(\d)\b", lambda power: "×".join([power[1]] * int(power[2])), text.rpartition("=")[2])
        text = re.sub(r" ?[×*·x] ?", ", ", text)
    text = re.sub(r" ?[<>] ?", ", ", text) if "sort(" in key.program else text
    text = text.replace(" ", ", ") if re.fullmatch(r"[-\d. ]+", text) else text
    items = [item.strip() for item in LIST_BREAK.split(text) if (find_readings(in_signs(item)) or not are_numbers)]
    names = [re.search(r"\b([a-z]) ?=", item) for item in items]
    return [item for _, item in sorted(zip([n[1] if n else "" for n in names], items, strict=True), key=lambda p: p[0])]


def mark_list(expected: Sequence[Reading], given: Given, key: Key) -> Mark:
    items = _listed(given, key, not any(isinstance(reading.value, str) for reading in expected))
    is_either = " or " in key.answer
    if not items or len(items) > MAX_LISTED:
        return UNREAD
    if re.search(r"\bnot\b|n't\b", given.conclusion) or (" or " in given.conclusion and not is_either):
        return RIVALS
    has_unknowns = "=" in key.program and re.search(r"(?<![A-Za-z'])[b-z]\b", key.problem.question) and not is_either
    ordered = bool("sort(" in key.program or has_unknowns or _IN_ORDER.search(key.form.request))
    bare = Key(key.problem, replace(key.solution, value=None))
    claims = [find_claims(Given((in_signs(item),)), bare) for item in items]

    def is_right(reading: Reading, place: int) -> bool:
        if isinstance(reading.value, str):
            return same_answer(reading.value, items[place])
        found: list[Claim] | Mark = claims[place]
        return isinstance(found, list) and all(mark_value(reading, claim, bare) is AGREES for claim in found)

    if paired(expected, range(len(items)), is_right, ordered):
        return AGREES
    return DISAGREES if all(len(item.split()) <= 4 for item in items) else UNREAD
