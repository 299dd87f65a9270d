import pytest

from unimath import Problem
from unimath.processing.answer_comparing import match_choice, reaches_answer, same_answer
from unimath.processing.input_parts import split_inline_choices
from unimath.processing.solving_checks import doubt, refusal
from unimath.processing.solving_vote import pool_by_value, read_output


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("1/2", "$0.50", True),
        ("0.5", "50%", True),
        ("1,426", "1426.0", True),
        ("40°", "40 degrees", True),
        ("2√3 cm", "√12", True),
        ("7:25 P.M.", "7:25 pm", True),
        ("1 hour and 30 minutes", "90 minutes", True),
        ("Friday", "friday.", True),
        ("-3", "3", False),
        ("12:00", "1:00", False),
        ("7:25 P.M.", "7:25 A.M.", False),
        ("2 hours", "2 minutes", False),
        ("3 or 4", "3", False),
        ("2π", "2", False),
    ],
)
def test_equal_values_agree_however_they_are_written(a, b, same):
    assert same_answer(a, b) == same_answer(b, a) == same


def test_a_label_with_two_decimals_may_be_rounded():
    assert [reaches_answer("10/3", label) for label in ("3.33", "3.34", "3")] == [True, False, False]


def test_a_label_selects_only_the_one_choice_that_holds_it():
    assert match_choice("Ballet", ["Tap class", "Ballet class"]) == 1
    assert match_choice("class", ["Tap class", "Ballet class"]) is None


@pytest.mark.parametrize(
    ("record", "program", "answer"),
    [
        ({"question": "3 pens at $1.50 each. What do they cost?"}, "3 * 1.50", "$4.50"),
        ({"question": "Pens cost $2. How many can $8 buy?"}, "8 / 2", "4"),
        ({"question": "What fraction of 8 is 2?"}, "2 / 8", "1/4"),
        ({"question": "What is 1/2 + 1/4?"}, "1 / 2 + 1 / 4", "3/4"),
        ({"question": "Express 1/8 as a percent."}, "1 / 8 * 100", "12.5"),
        ({"question": "Convert the fraction 2/3 to a decimal."}, "2 / 3", "0.6667"),
        ({"question": "A film runs from 1:30 pm to 3:15 pm. How many minutes?"}, "3:15 PM - 1:30 PM", "105 minutes"),
        ({"question": "What is 2 divided by 8?"}, "2 / 8", "0.25"),
        ({"question": "The mean price?", "table": "a | $1\nb | $2"}, "mean(column(2))", "$1.50"),
        ({"question": "Find x.", "choices": ["40°", "60°"]}, "30 * 2", "60°"),
        ({"question": "____ Hurt", "context": "Some 1,500 were hurt."}, "1500", "1,500"),
        ({"question": "Best Year Since '____", "context": "The best since 2006."}, "2006 - 2000", "06"),
    ],
)
def test_the_answer_comes_as_the_question_wants_it(record, program, answer):
    assert read_output(program, 1, "program", Problem.from_record(record)).answer == answer


def winner(problem, **beams):
    return pool_by_value([read_output(program, p, "program", problem) for program, p in beams.values()])[0].best.answer


def test_beams_vote_by_value_and_a_matching_choice_wins():
    beams = {"a": ("5 - 3", 0.4), "b": ("5 + 3", 0.3), "c": ("3 + 5", 0.2), "d": ("5 * 3", 0.01), "e": ("5 / 0", 0.9)}
    assert winner(Problem("?"), **beams) == "8"
    assert winner(Problem("?", choices=("15", "16")), **beams) == "15"


def test_inline_choices_are_split_off_but_lettered_questions_are_not():
    assert split_inline_choices(Problem("Find ∠B. (A) 40° (B) 60°")) == Problem("Find ∠B.", choices=("40°", "60°"))
    assert not split_inline_choices(Problem("Ann has 4. (a) How many? (b) Why?")).choices


@pytest.mark.parametrize(
    ("question", "in_scope"),
    [
        ("Tell me a joke.", False),
        ("Find the derivative of x^2 at 3.", False),
        ("Factor x^2 + 5x + 6", False),
        ("Lim has 5 pens and buys 2. How many has he?", True),
        ("What do the angles of an octagon add up to?", True),
        ("Find the limit of 1/x as x tends to 3.", False),
        ("In week 3 250 people came, and then 5 more. How many came?", False),
        ("Ann has 3 and Bo has 4. How many has Ann? How many has Bo?", False),
        ("I was born in 1990 and live at number 4.", False),
        ("Was kosten 2,5 kg zu 4 Euro?", False),
        ("What is 15% of 80?", True),
        ("12 x 4", True),
        ("Change 5 km to meters.", True),
        ("A 12-year-old has a 3 x 4 grid. How many cells has it?", True),
        ("Of 8 cats 2 are black. What fraction is that? Simplify your answer.", True),
    ],
)
def test_scope(question, in_scope):
    assert (refusal(Problem(question)) is None and doubt(Problem(question)) is None) == in_scope


@pytest.mark.parametrize(
    ("question", "program", "choices", "picked"),
    [
        ("Which year?", "2023", "2021|2025", None),
        ("Find x.", "2 / 3", "0.6|0.7|0.67", "0.67"),
        ("Find x.", "35 / 2", "17|18", None),
        ("Find x.", "2 * sqrt(3)", "3.464102|3.464", "3.464102"),
        ("Find x.", "sqrt(12)", "3√2|2√3", "2√3"),
        ("How far?", "3 m", "3 cm|300 cm", "300 cm"),
        ("How far?", "3 m", "3 cm|3 kg", None),
        ("How far?", "3", "3 cm|3 m", None),
        ("Cut 12 m in 4. How long is each?", "12 / 4", "3 cm|30 cm|300 cm", "300 cm"),
        ("What do 3 pens at $0.25 cost?", "3 * 0.25", "$75|75 cents", "75 cents"),
        ("Find the ratio.", "ratio(8, 20)", "5:2|4:10|2:5", "2:5"),
        ("Find the ratio.", "ratio(6, 45)", "2:16|2:15", "2:15"),
        ("When?", "2:00 PM + 30 min", "1:15|2:30", "2:30"),
        ("Divide.", "divide(93, 8)", "11|11 R4|11 remainder 5", "11 remainder 5"),
        ("Factorise.", "factorise(x ^ 2 - 1)", "(x - 1)^2|(x+1)(x-1)", "(x+1)(x-1)"),
        ("Solve.", "2 * x <= 6", "x ≥ 3|3 ≥ x", "3 ≥ x"),
        ("Solve.", "x ^ 2 = 4", "2|2 and -2", "2 and -2"),
    ],
)
def test_a_value_picks_only_the_choice_that_it_is(question, program, choices, picked):
    problem = Problem(question, choices=tuple(choices.split("|")))
    choice = read_output(program, 1, "program", problem).choice
    assert (None if choice is None else problem.choices[choice]) == picked


@pytest.mark.parametrize(
    ("programs", "sizes"),
    [
        (["3 m", "300 cm", "3 cm"], [2, 1]),
        (["ratio(2, 4)", "ratio(3, 6)", "ratio(2, 1)"], [2, 1]),
        (["divide(7, 2)", "divide(10, 3)", "3"], [2, 1]),
        (["2 * x >= 6", "x >= 3", "x <= 3"], [2, 1]),
        (["x ^ 2 = 4", "2 * x ^ 2 = 8", "x ^ 2 = 9", "list(1, 2)", "list(2, 1)"], [2, 1, 1, 1]),
    ],
)
def test_votes_pool_for_every_kind_of_value(programs, sizes):
    pools = pool_by_value([read_output(program, 1, "program", Problem("?")) for program in programs])
    assert [pool.probability for pool in pools] == sizes
