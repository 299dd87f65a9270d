"""School and everyday problems by topic: percentages, ratios, money, motion, measures, shapes and more.

Each file in `everyday_topics/` lists groups with the fields of a `Story`, where every question is a whole problem.
"""

import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from ...processing.records import Problem
from .stories import Story, draw_numbers, lines, solved, tell
from .vocabulary import draw_words

_OTHER_CURRENCY_SHARE, _CASUAL_SHARE = 0.15, 0.06


@cache
def everyday_stories() -> tuple[Story, ...]:
    """A story for each question."""
    files = sorted(Path(__file__).with_name("everyday_topics").glob("*.yaml"))
    groups = [Story(facts="", **group) for file in files for group in yaml.safe_load(file.read_bytes())]
    return tuple(replace(group, questions=line) for group in groups for line in lines(group.questions))


def _numbers(story: Story, rng: random.Random) -> dict[str, str]:
    """A price has two decimal places or none."""
    return {
        name: number + "0" if f"${{{name}}}" in story.questions and re.fullmatch(r"\d+\.\d", number) else number
        for name, number in draw_numbers(story.numbers, rng).items()
    }


def _as_typed(question: str, rng: random.Random) -> str:
    question = re.sub(r"(?<=\. )(?:s?he|his|her)\b", lambda pronoun: pronoun[0].capitalize(), question)
    if rng.random() < _OTHER_CURRENCY_SHARE and not any(unit in question for unit in ("dollar", "cent", "quarters")):
        question = question.replace("$", rng.choice("£€"))
    return question.lower().removesuffix("?") if rng.random() < _CASUAL_SHARE else question


def tell_everyday(story: Story, rng: random.Random) -> list[Problem]:
    """One problem, or none if the numbers drawn make no sense."""
    told = tell(story, draw_words(rng) | _numbers(story, rng), Problem(""), rng)
    retold = [solved(Problem(_as_typed(problem.question, rng)), problem.program or "") for problem in told]
    return [problem for problem in retold if problem is not None]
