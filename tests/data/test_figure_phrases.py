import math
import random
import re

import pytest

from unimath import solve_facts
from unimath.data.figure_facts.generator import _filled, _phrases
from unimath.processing.figure_goals import as_asked
from unimath.processing.figure_syntax import is_facts, parse_facts, unparse_facts


def test_a_problems_facts_take_their_numbers_and_choices_from_its_wording():
    for phrase in _phrases()["problems"]:
        text, facts = phrase.split(" => ")
        assert set(re.findall(r"[#%@&]\d", facts)) == set(re.findall(r"[#%@&]\d", text)), phrase
        assert set(re.findall(r"\[\d:", facts)) <= set(re.findall(r"\[\d:", text)), phrase
        assert not re.search(r"\[(?!\d:)", facts), phrase


def test_every_problem_has_readable_facts():
    rng = random.Random(0)
    for phrase in _phrases()["problems"] * 5:
        text, facts = _filled(phrase, rng, " cm", "x")
        assert is_facts(unparse_facts(parse_facts(facts))), phrase
        assert not re.search(r"[\[\]{}|#%@&]", text), phrase


@pytest.mark.parametrize(
    ("opening", "numbers", "value"),
    [
        ("A storm snaps", {"#1": 3, "#2": 4}, 8),
        ("The angles of a triangle are in the ratio", {"&1": 2, "&2": 3, "&3": 4}, 80),
        ("A pole #1 m high casts a shadow", {"#1": 2, "#2": 3, "#3": 10}, 15),
        ("A pendulum", {"#1": 30, "%1": 60}, 10 * math.pi),
    ],
)
def test_a_problems_facts_give_its_answer(opening, numbers, value):
    (phrase,) = (phrase for phrase in _phrases()["problems"] if phrase.startswith(opening))
    text, facts = _filled(re.sub(r"[#%&]\d", lambda slot: str(numbers[slot[0]]), phrase), random.Random(0), "", "x")
    asked = as_asked(parse_facts(facts), text.replace("<", "Find "))
    assert solve_facts(unparse_facts(asked)).value == pytest.approx(value)
