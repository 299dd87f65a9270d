"""Short news items whose headline lacks a number that must be scaled, rounded or worked out.

Few real headlines need more than a copy, and each comes with a long article, so these teach the rest cheaply.
`headlines.yaml` lists groups with the fields of a `Story`: the facts are the article, and the questions are headlines.
"""

import calendar
import random
import re
from functools import cache
from pathlib import Path

import yaml

from ...processing.number_words import CARDINALS
from ...processing.records import Problem
from .stories import Story, draw_numbers, fill, lines, sentence, solved
from .vocabulary import draw_news_words, draw_words

_SPELLED = {str(value): word for word, value in CARDINALS.items() if 1 < value < 11}
_SPELLED_SHARE, _ASIDE_SHARE = 0.8, 0.6
_ASIDES = (
    "{X}, {age}, [declined to comment|could not be reached|called it a surprise].",
    "[A hearing|The next update|A meeting] is set for {month} {day}.",
    "The [figures|details|findings] came in a {z}-page [report|filing].",
    "The news broke [around|just after|shortly before] {k}[am|pm], {source} reports.",
    "{source} has more on a similar case from {past}.",
    "{city} lies about {age} miles from the [coast|border|capital].",
)


@cache
def headline_stories() -> tuple[Story, ...]:
    return tuple(Story(**group) for group in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))


def _large_number(name: str, rng: random.Random) -> dict[str, str]:
    """A number under `name`, and under `name_k` the program that shortens it as a headline would."""
    whole = rng.randint(*rng.choice(((1, 9), (10, 99), (100, 999))))
    rest = rng.choice((0, 0, rng.randint(1, 9) * 100, rng.randint(1, 99) * 10, rng.randint(1, 999)))
    program = f"thousands({whole * 1000 + rest})"
    if rest and (whole > 9 or rest % 100):
        program = f"round({program}, 1)" if whole == 1 and rest < 950 else f"round({program})"
    return {name: str(whole * 1000 + rest), f"{name}_k": program}


def _decimal(name: str, rng: random.Random) -> dict[str, str]:
    """A sum in millions or billions under `name`, and under `name_short` the program that shortens it."""
    whole, tenths, hundredths = rng.randint(1, 9), rng.randint(1, 8), rng.randint(1, 9)
    number, program = rng.choice(
        (
            (f"{whole}.{tenths}", "{}"),
            (f"{rng.randint(10, 999)}", "{}"),
            (f"{whole}.{tenths}{hundredths}", "round({}, 1)"),
            (f"{whole}.{rng.choice('09')}{hundredths}", "round({})"),
            (f"{rng.randint(10, 99)}.{tenths}{hundredths}", "round({})"),
            (f"{rng.randint(100, 999)}.{tenths}", "round({})"),
        )
    )
    return {name: number, f"{name}_short": program.format(number)}


def _numbers(rules: str, rng: random.Random) -> dict[str, str]:
    year = rng.randint(2005, 2026)
    usual = f"year = {year}..{year}; past = 1940..{year - 2}; age = 19..84; day = 1..28"
    points = {name: f"{rng.randint(2, rng.choice((99, 400)))}.{rng.randint(1, 99):02}" for name in ("pts", "pts2")}
    large = _large_number("n", rng) | _large_number("m", rng)
    return draw_numbers(f"{usual}; {rules}", rng) | points | large | _decimal("x", rng) | _decimal("y", rng)


def _as_printed(text: str, years: set[str], rng: random.Random) -> str:
    """Newspapers spell out small counts and put commas in large ones."""
    text = re.sub(r"(?<![\d.])\d{4,}", lambda match: match[0] if match[0] in years else f"{int(match[0]):,}", text)
    if rng.random() < _SPELLED_SHARE:
        text = re.sub(r"(?<!\S)\d+(?= (?![mb]illion)[a-z])", lambda match: _SPELLED.get(match[0], match[0]), text)
    return text[:1].upper() + text[1:]


def tell_headlines(story: Story, rng: random.Random) -> list[Problem]:
    """Up to two headlines for one article, so that only the headline can decide the program."""
    fields = draw_words(rng) | draw_news_words(rng) | _numbers(story.numbers, rng)
    facts = lines(story.facts)
    if story.any_order:
        rng.shuffle(facts)
    if rng.random() < _ASIDE_SHARE:
        facts.insert(rng.randint(1, len(facts)), rng.choice(_ASIDES))
    years = {fields[name] for name in ("year", "past", "then") if name in fields}
    text = " ".join(_as_printed(sentence(fact, fields, rng), years, rng) for fact in facts)
    article = f"({calendar.month_abbr[rng.randint(1, 12)]} {rng.randint(1, 28)}, {fields['year']}) {text}"
    asked = lines(story.questions)
    told = [
        solved(Problem(sentence(headline, fields, rng), context=article), fill(program, fields, rng))
        for headline, program in (line.split(" => ") for line in rng.sample(asked, min(2, len(asked))))
    ]
    return [problem for problem in told if problem is not None]
