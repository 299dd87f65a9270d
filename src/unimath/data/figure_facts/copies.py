"""Copies of a row with other point names and numbers. Facts are only written down, so they need not make a figure."""

import random
import re
from dataclasses import replace
from string import ascii_uppercase

from ...processing.records import Problem
from .labels import NUMBER

_LETTER = re.compile(r"[A-Z](?![a-z])")
# The article, the pronoun, the S of an area and the letters of choices are no points.
_NO_POINT = re.compile(r"(?:^|[.?:,] )A (?!is|and|lies|be\b)[a-z\d]|\bI [a-z]{3}|S_?[ (]?[△▱]|\bRT\b|\([A-D]\)")
# These may stand for words, such as `twice` or `right angle`.
_KEPT_NUMBERS = frozenset(("0", "1", "2", "3", "90", "180"))


def some_number(rng: random.Random, most: int = 40) -> str:
    whole = rng.randint(2, most if rng.random() < 0.9 else 10 * most)
    return str(whole) if rng.random() < 0.85 else f"{whole}.{rng.choice((rng.randint(1, 9), 5, 25, 75))}"


def renamed(text: str, facts: str, rng: random.Random) -> tuple[str, str]:
    fixed = {letter for found in _NO_POINT.findall(text) for letter in _LETTER.findall(found)}
    fixed |= {"O"} if rng.random() < 0.6 else set()
    old = sorted(set(_LETTER.findall(text + facts)) - fixed)
    free = [letter for letter in ascii_uppercase if letter not in fixed]
    start = rng.randrange(len(free))
    new = (free[start:] + free[:start]) if rng.random() < 0.5 else rng.sample(free, len(free))
    names = dict(zip(old, new, strict=False))
    text, facts = (_LETTER.sub(lambda letter: names.get(letter[0], letter[0]), part) for part in (text, facts))
    return text, facts


def retold(problem: Problem, rng: random.Random) -> Problem:
    text, facts = problem.question, problem.program or ""
    if rng.random() < 0.75:
        text, facts = renamed(text, facts, rng)
    numbers = {
        old: some_number(rng, max(20, min(int(float(old)) * 2, 170)))
        for old in NUMBER.findall(text)
        if old not in _KEPT_NUMBERS and old in NUMBER.findall(facts)
    }
    text, facts = (NUMBER.sub(lambda number: numbers.get(number[0], number[0]), part) for part in (text, facts))
    if rng.random() < 0.3:
        text = re.sub(r"(?i)^as shown in the \w+[,:] (\w)", lambda opening: opening[1].upper(), text)
    return replace(problem, question=text, program=facts)
