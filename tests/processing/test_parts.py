import pytest

from unimath import Problem, Solver
from unimath.processing.input_parts import split_inline_choices, split_parts
from unimath.processing.solving_checks import doubt


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        (
            "Al has 9 figs. (a) Find half. (b) Find a third.",
            ["Al has 9 figs. Find half.", "Al has 9 figs. Find a third."],
        ),
        ("Work out: a) 3 + 4 b) 5 × 6", ["Work out: 3 + 4", "Work out: 5 × 6"]),
        ("Find 15% of (i) 80, (ii) 200", ["Find 15% of 80", "Find 15% of 200"]),
        (
            "Al has 9.\na. He eats 2. How many are left?\nb. He buys 5. How many now?",
            ["Al has 9. He eats 2. How many are left?", "Al has 9. He eats 2. He buys 5. How many now?"],
        ),
        (
            "A mat is 4 m by 3 m. What is its area? What is its perimeter? Use metres.",
            [
                "A mat is 4 m by 3 m. What is its area? Use metres.",
                "A mat is 4 m by 3 m. What is its perimeter? Use metres.",
            ],
        ),
        (
            "If 9 pets have 26 legs, how many cats and how many hens are there?",
            ["If 9 pets have 26 legs, how many cats?", "If 9 pets have 26 legs, how many hens are there?"],
        ),
        ("Al has 9 and Bo 4. How many more has Al? Can you help?", []),
        ("Of 8 cats 2 are black. What fraction is that? Simplify your answer.", []),
    ],
)
def test_each_part_gets_the_shared_text(question, parts):
    assert [part.question for part in split_parts(Problem(question))] == parts
    assert not split_inline_choices(Problem(question)).choices


@pytest.mark.parametrize(
    "question",
    [
        "Find ∠B. (A) 40 (B) 60",
        "Find ∠B. (a) 40 (b) 60",
        "Twice 20 is a) 40 b) 60",
        "Choose the larger: (a) 40 (b) 60",
        "How much is it?\nA. 40\nB. 60",
    ],
)
def test_choices_are_no_parts(question):
    assert (split_inline_choices(Problem(question)).choices, split_parts(Problem(question))) == (("40", "60"), [])


def test_parts_are_solved_apart_and_joined_in_order():
    whole = Solver().solve("Work out: (a) 3 + 4 (b) 5 × 6")
    assert (whole.answer, whole.value, whole.steps) == ("7; 30", None, ["(a) 3 + 4 = 7", "(b) 5 × 6 = 30"])
    assert [(part.id, part.value) for part in whole.parts] == [("a", 7), ("b", 30)]


def test_the_confidence_of_several_parts_is_that_of_all_being_right(solver):
    whole = solver.solve("Ann has 9 pens and loses 4. (a) How many are left? (b) How many are left?")
    first, second = whole.parts
    assert whole.answer == "5; 5"
    assert whole.confidence == pytest.approx(first.confidence * second.confidence, abs=1e-4)


@pytest.mark.parametrize(
    ("problem", "is_doubted"),
    [
        (Problem("Three shirts cost $42. One shirt costs", choices=("$14", "$21")), False),
        (Problem("i got 42 of 56, whats that as a fraction"), False),
        (Problem("can i buy a $1.95 soda with 6 quarters"), False),
        (Problem("We met 3 friends in 2019."), True),
    ],
)
def test_a_question_needs_no_question_mark(problem, is_doubted):
    assert (doubt(problem) is not None) == is_doubted
