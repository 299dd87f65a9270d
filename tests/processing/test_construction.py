import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unimath import ProgramError, solve_facts
from unimath.processing.answer_figures import figure_answers
from unimath.processing.diagrams import (
    AngleSize,
    ArcSize,
    Circle,
    Diagram,
    Length,
    Line,
    NumberedAngle,
    Parallel,
    Point,
    RightAngle,
)
from unimath.processing.figure_construction import CONTRADICTED, MAX_PASSES, OPEN, construct
from unimath.processing.figure_exact import exact
from unimath.processing.figure_fitting import Budget
from unimath.processing.figure_syntax import WORDS, parse_facts, spelled_out, unparse_facts
from unimath.processing.records import Problem


@pytest.mark.parametrize(
    ("facts", "answer"),
    [
        ("right triangle; leg = 6; leg = 8; find hypotenuse", "10"),
        ("right triangle; hypotenuse = 13; leg = 5; find leg", "12"),
        ("right triangle; base = 6; height = 8; find hypotenuse", "10"),
        ("right triangle; leg = x; leg = x + 7; hypotenuse = 13; find x", "5"),
        ("right triangle ABC; angle B = 90; AB = 3; BC = 4; find sin angle A", "0.8"),
        ("isosceles right triangle; leg = 5; find hypotenuse", "5√2"),
        ("isosceles triangle ABC; CA = CB; angle C = 40; find angle A", "70"),
        ("isosceles triangle; apex angle = 40; find base angle", "70"),
        ("isosceles triangle; angle = 100; find base angle", "40"),
        ("isosceles triangle; side = 9; side = 4; find perimeter", "22"),
        ("right triangle; side = 3; side = 4; find hypotenuse", "5"),
        ("triangle; angle = 50; angle = 60; angle = x; find angle x", "70"),
        ("circle; radius r = 3; find diameter d", "6"),
        ("equilateral triangle; side = 6; find area", "9√3"),
        ("triangle; angle = x; angle = 2x; angle = 3x + 12; find x", "28"),
        ("triangle ABC; angle A : angle B : angle C = 1 : 2 : 3; find angle B", "60"),
        ("triangle; angle : angle : angle = 2 : 3 : 4; find largest angle", "80"),
        ("triangle ABC; exterior angle C = 110; angle A = 50; find angle B", "60"),
        ("triangle; side = 13; side = 14; side = 15; circle inscribed triangle; find radius circle", "4"),
        ("triangle ABC; D on AB; E on AC; DE parallel BC; AD = 3; DB = 6; DE = 4; find BC", "12"),
        ("triangle ABC; AD bisects angle A; D on BC; AB = 6; AC = 9; find BD : DC", "2:3"),
        ("triangle ABC similar triangle DEF; AB = 4; DE = 6; area ABC = 8; find area DEF", "18"),
        ("triangle ABC congruent triangle DEF; AB = 2x + 1; DE = 9; find x", "4"),
        ("G centroid triangle ABC; AD median triangle ABC; AD = 9; find AG", "6"),
        ("I incenter triangle ABC; angle A = 80; find angle BIC", "130"),
        ("triangle ABC; AD altitude triangle ABC; AB = 13; BD = 5; find AD", "12"),
        ("triangle ABC; DE bisector AB; E on AC; AC = 9; BC = 5; find perimeter BCE", "14"),
        ("rectangle; length = 2 width; perimeter = 36; find area", "72"),
        ("rhombus; diagonal = 6; diagonal = 8; find side", "5"),
        ("kite; diagonal = 6; diagonal = 8; find area", "24"),
        ("isosceles trapezoid; base = 4; base = 10; leg = 5; find height", "4"),
        ("trapezoid ABCD; AD parallel BC; EF midsegment trapezoid ABCD; AD = 4; BC = 10; find EF", "7"),
        ("regular hexagon; side = 4; find area", "24√3"),
        ("radius circle O = 6; angle AOB = 120; AB on circle O; find area sector AOB", "12π"),
        ("radius circle O = 6; angle AOB = 240; AB on circle O; find length arc AB", "8π"),
        ("circle inscribed square; side square = 6; find area square - area circle", "36 - 9π"),
        ("AB diameter circle O; C on circle O; angle CAB = 35; find angle ABC", "55"),
        ("PO = 13; radius circle O = 5; PA tangent circle O at A; find PA", "12"),
        ("AB on circle; CD on circle; AB meets CD at E; AE = 4; EB = 6; CE = 3; find ED", "8"),
        ("circle; radius = 6; angle = 120; find length arc", "4π"),
        ("circle; radius = 6; angle = 240; find area sector", "24π"),
        ("semicircle; diameter = 12; find area", "18π"),
        ("right triangle; hypotenuse = 10; angle = 30; find largest leg", "5√3"),
        ("right triangle ABC; angle B = 90; AC = 13; AB = 12; find smallest leg", "5"),
        ("regular hexagon; side = 4; find largest diagonal", "8"),
        ("triangle; angle = x; angle = 3x; angle = 2x; find largest angle", "90"),
        ("parallelogram; side = 5; side = 8; angle = 30; find area", "20"),
        ("right triangle; angle = 35; find angle", "55"),
        ("M midpoint AB; AM = 3x - 2; MB = x + 8; find AB", "26"),
        ("C beyond AB; AB = 2 1/2; BC = 4; find AC", "13/2"),
    ],
)
def test_facts_alone_give_the_answer(facts, answer):
    solution = solve_facts(facts)
    assert (solution.answer, solution.unsure) == (answer, False)


@pytest.mark.parametrize(
    ("facts", "error"),
    [
        ("triangle ABC; AB = 5; BC = 7; find AC", OPEN),
        ("triangle ABC; angle A = 50; angle B = 60; find AB", OPEN),
        ("parallelogram; side = 5; side = 8; find area", OPEN),
        ("triangle ABC; AB = 5; find x", OPEN),
        ("triangle; angle = 100; angle = 120; find angle", CONTRADICTED),
        ("triangle; side = 3; side = 4; side = 9; find area", CONTRADICTED),
        ("right triangle; leg = 3; leg = 4; hypotenuse = 6; find area", CONTRADICTED),
    ],
)
def test_an_open_goal_and_a_contradiction_get_no_answer(facts, error):
    solution = solve_facts(facts)
    assert (solution.answer, solution.error) == (None, error)


def test_two_figures_that_meet_the_facts_make_the_answer_unsure():
    solution = solve_facts("triangle ABC; angle A = 30; AB = 10; BC = 6; find AC")
    assert solution.unsure
    assert "11.9769" in solution.notes[0]
    assert "5.3436" in solution.notes[0]


@pytest.mark.parametrize(
    ("facts", "values"),
    [
        ("isosceles triangle; angle = 40; find base angle", {"40", "70"}),
        ("isosceles triangle; side = 5; side = 6; find perimeter", {"16", "17"}),
        ("right triangle; side = 3; side = 5; find side", {"4", "√34"}),
        ("right triangle; hypotenuse = 10; angle = 30; find leg", {"5", "5√3"}),
        ("right triangle; angle = 30; leg = 6; find hypotenuse", {"12", "4√3"}),
        ("rhombus; side = 6; angle = 60; find diagonal", {"6", "6√3"}),
    ],
)
def test_a_part_that_the_text_does_not_single_out_may_be_any(facts, values):
    solution = solve_facts(facts)
    assert solution.unsure
    assert set(solution.notes[0].removesuffix(".").partition(" give ")[2].split(" or ")) == values


def test_a_rounded_length_is_no_contradiction():
    assert solve_facts("right triangle; leg = 5; leg = 5; hypotenuse = 7.1; find area").value == pytest.approx(
        12.5, 0.01
    )


def picture(places, lines, *facts, circles=()):
    """Capitals are printed names, and small letters are points that have none."""
    points = tuple(Point(*place, name if name.isupper() else None) for name, place in places.items())
    return Diagram(
        (400, 400), points, tuple(Line(tuple(map(list(places).index, line))) for line in lines), circles, facts
    )


def answers(facts, diagram):
    parsed = parse_facts(facts)
    return figure_answers(construct(parsed, diagram), parsed, Problem("Find it."), diagram)


# Drawn with equal legs, whatever the labels say.
TRIANGLE = {"A": (50, 50), "B": (50, 300), "C": (300, 300)}, ("AB", "BC", "CA")
LEGS = Length((0, 1), "5"), Length((1, 2), "12"), Length((0, 2), "x")


def test_labels_count_and_drawn_lengths_do_not():
    (found,) = answers("find x", picture(*TRIANGLE, *LEGS, RightAngle((0, 1, 2))))
    assert found.answer.text == "13"
    assert found.chance > 0.9


def test_an_angle_is_never_measured_off_the_drawing():
    diagram = picture(TRIANGLE[0] | {"A": (110, 50)}, TRIANGLE[1], *LEGS)
    assert construct(parse_facts("find x"), diagram).fault == OPEN
    assert answers("find x", diagram) == []


@pytest.mark.parametrize("width", range(200, 400, 20))
def test_a_goal_that_is_drawn_at_its_greatest_is_still_open(width):
    diagram = picture(TRIANGLE[0] | {"C": (width, 300)}, TRIANGLE[1], *LEGS[:2])
    assert construct(parse_facts("find area triangle"), diagram).fault == OPEN


def test_an_unmarked_right_angle_gives_an_unsure_answer_that_says_so():
    (found,) = answers("find x", picture(*TRIANGLE, *LEGS))
    assert (found.answer.text, found.chance < 0.5) == ("13", True)
    assert found.notes == ["The facts given leave the answer open. It holds only if, as drawn, angle ABC = 90."]


def test_steps_give_the_facts_used_with_their_source_and_what_follows():
    places = {"A": (200, 40), "B": (40, 340), "C": (360, 340), "D": (120, 190), "E": (280, 190)}
    labels = Length((0, 3), "3"), Length((3, 1), "6"), Length((3, 4), "4"), AngleSize((1, 0, 2), "70")
    (found,) = answers("DE parallel BC; find BC", picture(places, ("ADB", "AEC", "BC", "DE"), *labels))
    assert {"DE parallel BC (from the text)", "AD = 3 (from the picture)", "so AB = 9"} <= set(found.steps)
    assert not any("70 (" in step for step in found.steps)
    assert found.steps[-1] == "so BC = 12"


def test_steps_hold_every_fact_that_the_answer_needs():
    (found,) = answers("find area triangle", picture(*TRIANGLE, *LEGS[:2], RightAngle((0, 1, 2))))
    assert "angle ABC = 90 (from the picture)" in found.steps


def test_the_readers_doubt_lowers_the_chance():
    sure, doubtful = (
        answers("find x", picture(*TRIANGLE, Length((0, 1), "5", doubt=doubt), *LEGS[1:], RightAngle((0, 1, 2))))[0]
        for doubt in (0.0, 0.6)
    )
    assert doubtful.chance <= 0.4
    assert sure.chance > 0.9


def test_another_reading_of_a_label_is_tried_when_the_first_cannot_be_built():
    misread = Length((0, 1), "50", doubt=0.4, runner_up=Length((0, 1), "5", doubt=0.6))
    diagram = picture(*TRIANGLE, misread, Length((0, 2), "13"), Length((1, 2), "x"), RightAngle((0, 1, 2)))
    assert answers("find x", diagram)[0].answer.text == "12"


def test_a_name_that_the_picture_lacks_goes_to_the_point_that_fits():
    places = {"A": (50, 200), "B": (350, 200), "C": (140, 63), "o": (200, 200)}
    diagram = picture(places, ("AoB", "AC", "CB", "oC"), circles=(Circle(3, 150, (0, 2, 1)),))
    assert answers("circle O; angle AOC = 64; find angle B", diagram)[0].answer.text == "32"


@pytest.mark.parametrize(("ends", "size", "angle"), [((0, 1), "100", "50"), ((1, 0), "250", "55")])
def test_an_arc_runs_clockwise_and_may_be_over_half_the_circle(ends, size, angle):
    places = {"A": (94, 94), "B": (306, 94), "C": (200, 350), "o": (200, 200)}
    diagram = picture(places, ("AC", "BC"), ArcSize(0, ends, size), circles=(Circle(3, 150, (0, 1, 2)),))
    assert answers("find angle C", diagram)[0].answer.text == angle


def test_the_drawn_centre_is_not_put_on_its_circle():
    places = {"A": (94, 94), "B": (306, 94), "C": (200, 350), "O": (200, 200)}
    figure = places, ("AC", "BC", "AO", "OB"), AngleSize((0, 3, 1), "104")
    (found,) = answers("O on circle; find angle C", picture(*figure, circles=(Circle(3, 150, (0, 1, 2)),)))
    assert (found.answer.text, found.notes) == ("52", [])


def test_a_drawn_triangle_may_not_collapse():
    labels = Length((0, 1), "3"), Length((1, 2), "4"), Length((0, 2), "7"), AngleSize((0, 1, 2), "x")
    assert all(found.notes for found in answers("find x", picture(*TRIANGLE, *labels)))


def test_a_point_drawn_beside_its_line_makes_no_triangle():
    diagram = picture({"A": (0, 0), "B": (100, 12), "C": (200, 0)}, ("ABC",), Length((0, 1), "3"), Length((1, 2), "4"))
    assert answers("find AC", diagram)[0].answer.text == "7"


def test_unmarked_parallels_are_assumed_only_with_a_note_and_never_surely():
    places = {"a": (0, 100), "g": (240, 100), "b": (400, 100), "c": (0, 260), "h": (160, 260), "d": (400, 260)}
    figure = places, ("agb", "chd", "gh"), NumberedAngle((0, 1, 4), "1"), NumberedAngle((1, 4, 3), "2")
    (marked,) = answers("angle 1 = 70; find angle 2", picture(*figure, Parallel(((0, 2), (3, 5)))))
    (unmarked,) = answers("angle 1 = 70; find angle 2", picture(*figure))
    assert (marked.answer.text, marked.notes, unmarked.answer.text) == ("110", [], "110")
    assert "only if" in unmarked.notes[0]
    assert unmarked.chance < 0.5


def test_the_work_is_bounded_and_the_same_input_gives_the_same_result():
    labels = [Length((n, (n + 1) % 3), text, doubt=0.3) for n, text in enumerate(("1", "2", "90"))]
    facts, diagram = parse_facts("angle A = 170; angle B = 160; find area triangle"), picture(*TRIANGLE, *labels)
    budgets = Budget(MAX_PASSES), Budget(MAX_PASSES), Budget(30)
    first, second, _ = (construct(facts, diagram, budget) for budget in budgets)
    assert [c.value for c in first.constructions] == [c.value for c in second.constructions]
    assert first.fault == CONTRADICTED
    assert budgets[0] == budgets[1]
    assert budgets[0].passes < MAX_PASSES - 100
    assert budgets[2].passes > -60


@pytest.mark.parametrize("value", [math.e, math.sin(1), 10 * math.tan(math.radians(37)), 123.456789012])
def test_a_value_without_a_simple_form_is_given_none(value):
    assert type(exact(value, 1e-12)) is float


def test_spelling_facts_out_keeps_their_meaning():
    facts = parse_facts("A'B_1 = 2√3x + 1.5; line l 1 parallel line m; find tan angle ABC")
    assert parse_facts(spelled_out(unparse_facts(facts))) == facts


WORD = st.sampled_from([*sorted(WORDS), *"ABCDOx=+-*/^:();", "AB", "ABC", "ABCD", "0", "3", "90", "400"])
OPENING = st.sampled_from(["", "triangle ABC;", "circle O;", "square; side = 2;"])
STATEMENT = st.lists(WORD, min_size=1, max_size=4).map(" ".join)


@settings(max_examples=300)
@given(OPENING, STATEMENT, STATEMENT, st.booleans())
def test_any_words_give_a_result_or_a_plain_error(opening, fact, goal, has_picture):
    try:
        answers(f"{opening} {fact}; find {goal}", picture(*TRIANGLE, *LEGS) if has_picture else None)
    except ProgramError as error:
        assert "cannot be read" in str(error)
