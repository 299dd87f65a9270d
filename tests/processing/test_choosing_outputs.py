import pytest

from unimath.processing.records import Problem
from unimath.processing.solving_checks import checked
from unimath.processing.solving_vote import read_output, with_fractions_whole


@pytest.mark.parametrize(
    ("question", "output", "value"),
    [
        ("Each of 8 shelves takes 2 1/4 m. How long are they?", "2 + 1 / 4 * 8", 18),
        ("A 20 kg sack loses 2 1/2 kg a day for 4 days. What is left?", "20 - 2 + 1 / 2 * 4", 10),
        ("How many 3/4 m pieces are in 6 m?", "6 / 3 / 4", 8),
        ("Add 12 to 1/4 of 8, and ignore the 2 1/4.", "12 + 1 / 4 * 8", 14),
        ("What is 2 more than 1/4 of 8?", "2 + 1 / 4 * 8", 4),
    ],
)
def test_a_fraction_of_the_question_stays_one_number(question, output, value):
    problem = Problem(question)
    assert read_output(with_fractions_whole(output, problem), 1, "program", problem).value == value


@pytest.mark.parametrize(
    ("question", "likelier", "other", "answer"),
    [
        ("Ken has 100 pens and loses 74. How many are left?", "74 - 100", "100 - 74", "26"),
        ("Share 36 pens among 9 pupils. How many does each get?", "9 / 36", "36 / 9", "4"),
        ("By how much is 19 greater than 3?", "19 > 3", "19 - 3", "16"),
        ("It is 3 degrees, and then 8 colder. How many degrees is it?", "3 - 8", "8 - 3", "-5"),
        ("Take 87 from 19.", "19 - 87", "87 - 19", "-68"),
    ],
)
def test_a_result_that_cannot_be_what_was_asked_gives_way(question, likelier, other, answer):
    problem = Problem(question)
    candidates = [read_output(text, chance, "program", problem) for text, chance in ((likelier, 0.5), (other, 0.2))]
    assert checked(problem, candidates)[0].answer == answer
