"""Marks a list of values, the roots of an equation, or a product of primes."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..processing.answer_comparing import LIST_BREAK, paired, same_answer
from ..processing.answer_reading import DENIAL, find_readings, read_whole
from ..processing.limits import MAX_LISTED
from ..processing.values import Number
from .amounts import mark_value
from .claims import Given, find_claims, in_signs
from .marks import AGREES, DISAGREES, RIVALS, UNREAD, Key, Mark, wrong_form
from .spellings import is_a_period, respelled

_IN_ORDER = re.compile(r"(?i)\b(?:order|ascending|descending|respectively|coordinates|sequence|next)\b")
_NAME = re.compile(r"\b([A-Za-z]) ?= ?")
_POWER = r"(\d{1,12})(?:\^(\d\d?))?"


def _closing(given: Given) -> str:
    is_column = all(len(sentence.split()) <= 3 for sentence in given.sentences)
    text = ", ".join(given.sentences) if is_column else given.conclusion
    return re.split(r"(?i)\b(?:so|therefore|hence|are)\b:?", text)[-1].strip().rstrip(" .")


def _name(item: str) -> str:
    return "".join(_NAME.findall(item)[:1]).lower()


def _listed(text: str, key: Key, are_numbers: bool) -> list[str]:
    """The items of a given list. Named ones, as in `y = 2, x = 1`, are put in the order of their names."""
    if point := re.search(r"\(([a-z]), ?([a-z])\) ?= ?\(([^(),]+), ?([^(),]+)\)$", text):
        text = point.expand(r"\1 = \3, \2 = \4")
    text = re.sub(r"(?<=\d) (?=[A-Za-z] ?=)", ", ", re.sub(r"\b([b-zB-HJ-Z])(?: is\b|:)", r"\1 =", text))
    text = re.sub(r"(?:^|= ?)[(\[{]([^()]*)[)\]}]$", r" \1", text)
    text = re.sub(r"(?<![\d./])(\d[\d./]*+) ?(?:±|\+/-) ?([^ ,]+)", r"\1 + \2, \1 - \2", text)
    text = re.sub(r"(?:±|\+/-) ?([^ ,]+)", r"\1, -\1", text)
    text = re.sub(r" ?[<>] ?", ", ", text) if "sort(" in key.program else text
    text = re.sub(r"(?<=\d) ?: ?", ", ", text) if "ratio" in key.problem.question else text
    if key.program.startswith("factors(") and re.search(r"\d ?[×x*] ?\d", text):  # They are found in pairs.
        text = ", ".join(dict.fromkeys(re.split(r" ?[×x*,;] ?| and ", text)))
    text = text.replace(" ", ", ") if re.fullmatch(r"[-\d. ]+", text) else text
    items = [item.strip() for item in LIST_BREAK.split(text) if (find_readings(in_signs(item)) or not are_numbers)]
    return sorted(items, key=_name) if all(map(_name, items)) else items


def _has_items(expected: Sequence[str], items: Sequence[str], key: Key, ordered: bool) -> bool:
    bare = Key(key.problem, replace(key.solution, value=None))
    claims = [find_claims(Given((in_signs(item),)), bare) for item in items]

    def is_right(wanted: str, place: int) -> bool:
        reading, found = read_whole(_NAME.sub("", wanted)), claims[place]
        if _name(wanted) and _name(items[place]) not in ("", _name(wanted)):
            return False
        if isinstance(reading.value, str):
            is_period = is_a_period(wanted)
            return same_answer(respelled(reading.value, is_period), respelled(items[place], is_period))
        return isinstance(found, list) and all(mark_value(reading, claim, bare) is AGREES for claim in found)

    return len(items) == len(expected) and paired(expected, range(len(items)), is_right, ordered)


def mark_list(given: Given, key: Key) -> Mark:
    text, expected, is_either = _closing(given), LIST_BREAK.split(key.answer), " or " in key.answer
    values = [read_whole(_NAME.sub("", item)).value for item in expected]
    items = _listed(text, key, not any(isinstance(value, str) for value in values))
    if not items or len(items) > MAX_LISTED:
        return UNREAD
    if re.search(r"\bnot\b|n't\b", given.conclusion) or (" or " in given.conclusion and not is_either):
        return RIVALS
    goes_on = re.search(r"\.\.|\betc\b|\bso on\b", given.conclusion) and not re.search(
        "multiples|next", key.form.request
    )
    # Two roots in square brackets may be an interval.
    if (goes_on and not re.search(r"\.\d+\.\.", given.conclusion)) or (
        is_either and re.fullmatch(r"\[[^,]*,[^,]*\]", text)
    ):
        return RIVALS
    first, last = values[0], values[-1]
    if "sort(" in key.program and isinstance(first, Number) and isinstance(last, Number) and "<>"[first < last] in text:
        return DISAGREES
    if is_either and ", " in key.answer:  # Each solution of a system is a list of its own.
        wanted = [solution.split(", ") for solution in key.answer.split(" or ")]
        offered = [_listed(part, key, True) for part in re.split(r",? or |; |(?<=\)),? (?:and )?(?=\()", text)]
        return AGREES if paired(wanted, offered, lambda a, b: _has_items(a, b, key, True), False) else UNREAD
    has_unknowns = "=" in key.program and re.search(r"(?<![A-Za-z'])[b-z]\b", key.problem.question) and not is_either
    is_named = all(map(_name, expected))
    ordered = bool("sort(" in key.program or has_unknowns or is_named or _IN_ORDER.search(key.form.request))
    if _has_items(sorted(expected, key=_name) if all(map(_name, items)) else expected, items, key, ordered):
        return AGREES
    return DISAGREES if all(len(item.split()) <= 4 for item in items) else UNREAD


def _factors(text: str) -> Counter[int]:
    return sum((Counter({int(base): int(power or 1)}) for base, power in re.findall(_POWER, text)), Counter())


def mark_product(given: Given, key: Key) -> Mark:
    text = _closing(given).rpartition("=")[2]
    product = re.fullmatch(rf"[A-Za-z :]*?({_POWER}(?:(?: ?[×*·x,] ?|,? and ){_POWER})*+)", text)
    if not product or given.is_hedged or DENIAL.search(given.conclusion):
        return UNREAD
    ours, theirs = _factors(key.answer), _factors(product[1])
    if math.prod(ours.elements()) != math.prod(base**power for base, power in theirs.items()):
        return DISAGREES
    if ours != theirs:
        return wrong_form("a product of primes")
    is_spread = len(re.findall(_POWER, product[1])) > len(ours)
    return wrong_form("index form") if is_spread and "index" in key.form.request else AGREES
