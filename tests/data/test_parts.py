import pytest

from unimath import Problem
from unimath.data.parts import by_parts

STORY = "Anra has 54 figs and plums, with 12 more figs than plums."
BOTH = f"{STORY} How many figs has she? How many plums has she?"
SYSTEM = "x + y = 54; x = y + 12"


def test_each_part_gets_its_entry_and_answer():
    parts = by_parts(Problem(BOTH, 7, program=f"{SYSTEM}; list(x, y)", answer="33, 21", explanation="Both."))
    assert parts == [
        Problem(f"{STORY} How many figs has she?", "7-a", program=f"{SYSTEM}; x", answer="33"),
        Problem(f"{STORY} How many plums has she?", "7-b", program=f"{SYSTEM}; y", answer="21"),
    ]


def test_a_part_keeps_only_the_steps_that_it_needs():
    parts = by_parts(Problem(BOTH, program="54 + 12; #1 / 2; 54 - #2; list(#2, #3)"))
    assert [part.program for part in parts] == ["54 + 12; #1 / 2", "54 + 12; 54 - #1 / 2"]


def test_one_value_answers_the_last_part():
    parts = by_parts(Problem(BOTH, 7, program=f"{SYSTEM}; y", answer="21"))
    assert parts == [Problem(f"{STORY} How many plums has she?", "7-b", program=f"{SYSTEM}; y", answer="21")]


def test_a_list_of_another_length_labels_nothing():
    assert by_parts(Problem(BOTH, program=f"{SYSTEM}; list(x, y, 54)")) == []


@pytest.mark.parametrize(
    "problem",
    [
        Problem(f"{STORY} How many of each has she?", program=f"{SYSTEM}; list(x, y)"),
        Problem(BOTH, answer="33, 21"),
        Problem(BOTH, program="54 +"),
    ],
)
def test_other_problems_stay_whole(problem):
    assert by_parts(problem) == [problem]
