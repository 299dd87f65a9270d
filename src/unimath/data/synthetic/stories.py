"""Templates, and how one is told.

In a template, `[a|b]` picks one wording and `{name}` takes a word or a number. Each question is followed by `=>` and
its program over the same names, so the program is right by construction.
"""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from ...processing.answer_reading import ANSWER_LEAD
from ...processing.errors import ProgramError
from ...processing.input_prompts import tidied
from ...processing.number_words import CARDINALS
from ...processing.program_executor import execute
from ...processing.records import Problem
from ...processing.solving_vote import Candidate, read_output
from ...processing.values import decimal_places, format_decimal, format_value
from ...tokenization.text_cleaning import clean_text
from ..canonical_form import canonical

LABELLED_BY = "generated, right by construction"

_NUMBER_WORDS = {str(value): word for word, value in CARDINALS.items() if value > 1}


@dataclass(frozen=True)
class Story:
    """
    Args:
        facts: One sentence on each line.
        questions: One `question => program` on each line.
        numbers: Numbers beyond the usual ones, as `name = program` or `name = low..high`, split by semicolons.
        any_order: Whether the facts may be shuffled.
        whole: Whether every step must be a whole number that is not negative, as a count must.
    """

    facts: str
    questions: str
    numbers: str = ""
    any_order: bool = False
    whole: bool = True


def lines(block: str) -> list[str]:
    return [line.strip() for line in block.splitlines() if line.strip()]


def fill(template: str, fields: Mapping[str, str], rng: random.Random) -> str:
    while "[" in template:
        template = re.sub(r"\[([^\[\]]*)\]", lambda match: rng.choice(match[1].split("|")), template)
    text = re.sub(
        r"\b([Aa]) (?=[aeio]\w|um)(?!is\b|and\b|in\b|one\b|on\b|or\b|of\b|at\b)", r"\1n ", template.format(**fields)
    )
    return re.sub(r" ([.,?])(?!\d)", r"\1", " ".join(text.split()))


def sentence(template: str, fields: Mapping[str, str], rng: random.Random) -> str:
    text = fill(template, fields, rng)
    return text[:1].upper() + text[1:]


def draw_numbers(rules: str, rng: random.Random) -> dict[str, str]:
    """`a` to `e` are of one size, `i` to `k` are small counts, `p` to `r` are prices and `z` is for distractors."""
    top = rng.choice((12, 20, 20, 50, 100, 100, 1000))
    numbers = dict(zip("abcdez", map(str, rng.sample(range(2, top), 6)), strict=True))
    numbers |= dict(zip("ijk", map(str, rng.sample(range(2, 13), 3)), strict=True))
    in_cents = rng.random() < 0.4
    for name, price in zip("pqr", rng.sample(range(2, 40), 3), strict=True):
        numbers[name] = (
            format_decimal(Fraction(price * 25 + rng.choice((0, 0, 5, 24)), 100), 2) if in_cents else str(price)
        )
    for name, _, rule in (rule.strip().partition(" = ") for rule in rules.split(";") if rule.strip()):
        if ".." in rule:
            numbers[name] = str(rng.randint(*map(int, rule.split(".."))))
        else:
            numbers[name] = format_value(execute(fill(rule, numbers, rng)).value)
    return numbers


def outcome(problem: Problem) -> Candidate:
    return read_output(problem.program or "", 1.0, "program", tidied(problem, clean_text))


def _counts_well(found: Candidate) -> bool:
    """Nothing on the way is negative, and the result is whole or a sum of money."""
    places = decimal_places(found.value) if isinstance(found.value, Fraction) else 0
    is_short = places in ((0, 1, 2) if "." in found.output else (0,))
    return is_short and not any(re.search(r"[=≈] -[\d./]+$", step) for step in found.steps)


def answered(problem: Problem, found: Candidate) -> Problem:
    """With the answer of its program, and an explanation that words the steps."""
    steps = ", then ".join(found.steps) if problem.table is None else ""
    ending = f"{ANSWER_LEAD} {(found.answer or '').rstrip('.')}."
    return replace(problem, answer=found.answer, explanation=f"We work out {steps}. {ending}" if steps else None)


def solved(problem: Problem, program: str, whole: bool = False) -> Problem | None:
    """The problem with its program, answer and explanation. None if the numbers make no sense."""
    try:
        problem = replace(problem, program=canonical(program), labelled_by=LABELLED_BY)
    except ProgramError:
        return None
    found = outcome(problem)
    if found.answer is None or (whole and not _counts_well(found)):
        return None
    return answered(problem, found)


def _spell_out(text: str, rng: random.Random) -> str:
    if rng.random() < 0.15:
        return re.sub(r"(?<=[a-z] )\d+(?= [a-z]{3})", lambda match: _NUMBER_WORDS.get(match[0], match[0]), text)
    return re.sub(r"(?<![\d.])\d{4,}", lambda match: f"{int(match[0]):,}", text) if rng.random() < 0.5 else text


def tell(story: Story, fields: Mapping[str, str], base: Problem, rng: random.Random) -> list[Problem]:
    """Up to two questions about one telling, so that only the question can decide the program."""
    facts = [sentence(fact, fields, rng) for fact in lines(story.facts)]
    if story.any_order:
        rng.shuffle(facts)
    asked = lines(story.questions)
    problems = []
    for line in rng.sample(asked, min(2, len(asked))):
        template, program = line.split(" => ")
        question = sentence(template, fields, rng)
        parts = [*facts, question]
        if len(facts) > 1 and base.image is None and rng.random() < 0.2 and question.startswith(("How", "What")):
            # The last fact becomes a condition of the question, before it or after it.
            opens_with_name = facts[-1].startswith(tuple(fields[name] for name in "ABCD"))
            fact = facts[-1][:-1] if opens_with_name else facts[-1][0].lower() + facts[-1][1:-1]
            joined = (f"If {fact}, {question[0].lower()}{question[1:]}", f"{question[:-1]} if {fact}?")
            parts = [*facts[:-1], rng.choice(joined)]
        text = " ".join(parts).strip()
        problem = replace(base, question=_spell_out(text, rng) if story.whole and base.table is None else text)
        problems.append(solved(problem, fill(program, fields, rng), story.whole))
    return [problem for problem in problems if problem is not None]
