"""From a question and a real picture to a solution. The model's outputs are given, since a tiny one writes no facts."""

import math
import random
from dataclasses import dataclass, field

import numpy as np
import pytest
from PIL import Image
from support.drawn_figures import Sketch, Style, inscribed, isosceles, right_triangle

from unimath import Problem, Solver, solve_facts
from unimath.data.figure_facts.generator import generated
from unimath.figures import figure_picture
from unimath.processing.decoding_settings import Decoding
from unimath.processing.figure_construction import CONTRADICTED, OPEN
from unimath.processing.figure_goals import SOLID
from unimath.processing.figure_syntax import NO_FACTS, is_facts, parse_facts
from unimath.processing.solving_engine import Output
from unimath.processing.solving_figures import figured
from unimath.processing.solving_model import ModelWriter
from unimath.processing.solving_path import attempt_all
from unimath.processing.solving_torch import TorchEngine
from unimath.reasoner.cascade import is_for_reasoner


@dataclass
class Scripted:
    facts: str
    program: str = "180 - 90"
    asked: list = field(default_factory=list)

    def search(self, batches):
        self.asked += [prompts[0].style for prompts, _ in batches]
        texts = {"facts": self.facts, "program": self.program}
        return [[[Output(texts[prompt.style], math.log(0.99))] for prompt in prompts] for prompts, _ in batches]


@pytest.fixture
def processor(checkpoint):
    checkpoint[1].writes_facts = True
    return checkpoint[1]


def solved(processor, engine, question, **fields):
    return attempt_all([Problem(question, **fields)], [ModelWriter(engine, processor, Decoding())])[0].solution


def drawn(figure):
    return figure(Style())[0].picture()


def test_the_picture_gives_the_numbers_and_the_question_the_rounding(processor):
    engine = Scripted("find y")
    solution = solved(processor, engine, "Find y. Round to the nearest tenth.", image=drawn(right_triangle))
    assert (solution.answer, solution.program, solution.solved_by) == ("16.1", "find y", ["model"])
    assert "BC = 12.5 (from the picture)" in solution.steps
    assert engine.asked == ["facts"]


def test_a_choice_that_was_worked_out_roughly_is_still_chosen(processor):
    choices = ("127.2", "254.34", "56.5")
    solution = solved(
        processor, Scripted("find area circle"), "Find its area.", image=drawn(inscribed), choices=choices
    )
    assert solution.answer == "254.34"


def test_an_unnamed_shape_is_the_pictures():
    assert solve_facts("find area triangle", drawn(isosceles)).answer == "28√3"


def test_a_dashed_height_is_no_side():
    sketch = Sketch(Style(), A=(60, 280), B=(230, 280), C=(340, 70), D=(340, 280))
    sketch.lines("ABCA")
    sketch.dashed("BD")
    sketch.dashed("CD")
    sketch.square("BDC")
    sketch.write("8", (145, 298))
    sketch.write("9", (358, 175))
    assert solve_facts("find area triangle", sketch.picture()).answer == "36"


def test_a_shaded_region_is_made_of_constructed_pieces():
    sketch = Sketch(Style(), A=(90, 40), B=(330, 40), C=(330, 280), D=(90, 280), O=(210, 160))
    sketch.fill([sketch.at[name] for name in "ABCD"], (170, 200, 240))
    sketch.fill(sketch.bend(sketch.at["O"], 120), "white")
    sketch.lines("ABCDA")
    sketch.circle("O", 120)
    sketch.write("6", (210, 300))
    assert solve_facts("circle inscribed square; find area shaded", sketch.picture()).answer == "36 - 9π"


@pytest.mark.parametrize(
    ("inner", "outer", "goal", "answer"),
    [("70°", "x", "x", "290"), ("70°", "x", "angle", "290"), ("x", "290°", "x", "70")],
)
def test_an_arc_the_long_way_round_marks_a_reflex_angle(inner, outer, goal, answer):
    sketch = Sketch(Style(), O=(170, 220), A=(380, 220), B=(235, 41))
    sketch.lines("AOB")
    sketch.trace(sketch.bend(sketch.at["O"], 32), "black", 0.7)
    sketch.write(inner, (218, 186))
    sketch.write(outer, (122, 254))
    assert solve_facts(f"find {goal}", sketch.picture()).answer == answer


@pytest.mark.parametrize(
    ("request_", "answer"), [("Use 3.14 for pi.", "153.86"), ("Take π = 22/7.", "154"), ("", "49π")]
)
def test_the_questions_value_of_pi_is_used(processor, request_, answer):
    engine = Scripted("radius circle = 7; find area circle")
    assert solved(processor, engine, f"A circle has radius 7. Find its area. {request_}").answer == answer


@pytest.mark.parametrize("question", ["Find the area of half of the triangle.", "Find the area of 7 such triangles."])
def test_facts_that_miss_a_number_are_unsure_with_a_picture(processor, question):
    sketch = Sketch(Style(), A=(100, 60), B=(100, 270), C=(360, 270))
    sketch.lines("ABCA")
    sketch.square("ABC")
    sketch.write("9", (84, 165))
    sketch.write("12", (230, 288))
    plain, scaled = (
        solved(processor, Scripted("find area triangle", "1 / 0"), text, image=sketch.picture())
        for text in ("Find the area of the triangle.", question)
    )
    assert (plain.answer, plain.unsure, scaled.unsure) == ("54", False, True)


def test_construction_outranks_arithmetic_and_gains_from_its_agreement(processor):
    question, facts = "A right triangle has legs 6 and 8. Find its hypotenuse.", "right triangle; leg = 6; leg = 8; "
    agreed, opposed = (
        solved(processor, Scripted(facts + "find hypotenuse", program), question)
        for program in ("hypot(6, 8)", "6 + 8")
    )
    assert (agreed.answer, opposed.answer, opposed.alternatives[0].answer) == ("10", "10", "14")
    assert opposed.confidence < agreed.confidence


@pytest.mark.parametrize(
    ("question", "facts"),
    [
        ("A square has side 6 m. Turf costs $3 a square metre. Find the cost.", "square; side = 6; find area"),
        ("A square has side 6 m. Find the area of 3 of them.", "square; side = 6; find area"),
        ("A square has side 6 m. Find the area of 3 of them.", "square; side = 6; find 3"),
        ("A rectangle is 6 m by 3 cm. Find its area.", "rectangle; length = 6; width = 3; find area"),
        (
            "A rectangle has area 18, width 6. How much wider than long is it?",
            "rectangle; area = 18; width = 6; find length",
        ),
        ("A circle has a diameter of 6. Find its area.", "radius circle = 6; find area circle"),
        ("A cube has a square with side 6 on each of 3 faces. How many?", NO_FACTS),
    ],
)
def test_facts_that_miss_a_number_or_a_unit_leave_the_problem_to_arithmetic(processor, question, facts):
    assert solved(processor, Scripted(facts, "6 * 3"), question).program == "6 * 3"


@pytest.mark.parametrize(
    ("question", "facts", "error"),
    [
        ("In triangle ABC, AB = 5 and BC = 7. Find AC.", "triangle ABC; AB = 5; BC = 7; find AC", OPEN),
        (
            "A triangle has angles 100° and 120°. Find the third.",
            "triangle; angle = 100; angle = 120; find angle",
            CONTRADICTED,
        ),
    ],
)
def test_no_number_is_guessed_for_a_problem_that_has_no_answer(processor, question, facts, error):
    solution = solved(processor, Scripted(facts), question)
    assert (solution.answer, solution.error) == (None, error)


@pytest.mark.parametrize(
    ("question", "facts", "answer"),
    [
        (
            "A rhombus has side 6 and an angle of 60°. Find the longer diagonal.",
            "rhombus; side = 6; angle = 60; find diagonal",
            "6√3",
        ),
        (
            "A triangle's angles are as 2:3:4. Find the largest angle.",
            "triangle; angle = 2; angle = 3; angle = 4; find angle",
            "80",
        ),
        ("In triangle ABC, AB = 3, BC = 4, AC = 5. Find cos A.", "AB = 3; BC = 4; AC = 5; find angle A", "0.6"),
        (
            "A circle has radius 6. Find the arc length for 120°.",
            "radius circle = 6; angle = 120; find arc length",
            "4π",
        ),
        ("Find the area of a semicircle of radius 4.", "radius circle = 4; find area circle", "8π"),
    ],
)
def test_words_that_the_facts_dropped_are_put_back(processor, question, facts, answer):
    assert solved(processor, Scripted(facts), question).answer == answer


@dataclass
class Declining:
    """The model would sooner write no facts, and is `sure` of its arithmetic or not."""

    sure: float

    def search(self, batches):
        facts = [Output(NO_FACTS, math.log(0.6)), Output("equilateral triangle; side = 8; find height", math.log(0.1))]
        return [
            [facts if p.style == "facts" else [Output("8 * 3", math.log(self.sure))] for p in own] for own, _ in batches
        ]


@pytest.mark.parametrize(("sure", "answer"), [(0.3, "4√3"), (0.95, "24")])
def test_unlikely_facts_answer_only_for_unsure_arithmetic_and_leave_it_to_the_reasoner(processor, sure, answer):
    problem = Problem("Each side of an equilateral triangle is 8. How tall is it?")
    (attempt,) = attempt_all([problem], [ModelWriter(Declining(sure), processor, Decoding())])
    assert (attempt.solution.answer, attempt.solution.unsure) == (answer, sure < 0.5)
    assert is_for_reasoner(attempt)


def test_a_worse_reading_that_is_contradicted_does_not_spoil_the_best():
    texts = "triangle; angle = 48; angle = 67; find angle", "triangle; angle = 90; angle = 48; angle = 67; find angle"
    figuring = figured(Problem("A triangle has angles 48° and 67°. Find the other."), [Output(t, -0.8) for t in texts])
    assert (figuring.candidates[0].answer, figuring.fault) == ("65", None)


def test_a_solid_is_not_taken_for_its_drawing(processor):
    solution = solved(processor, Scripted("find area triangle"), "Find the volume.", image=drawn(isosceles))
    assert (solution.answer, solution.error) == (None, SOLID)


def with_legs(base, height, hypotenuse="x"):
    sketch = Sketch(Style(), A=(100, 60), B=(100, 270), C=(360, 270))
    sketch.lines("ABCA")
    sketch.square("ABC")
    for text, place in ((base, (230, 288)), (height, (62, 165)), (hypotenuse, (258, 150))):
        sketch.write(text, place)
    return sketch.picture()


@pytest.mark.parametrize(
    ("labels", "question", "answer", "is_noted"),
    [
        (("1,200", "500"), "Find x.", "1300", False),
        (("1,2", "0,5"), "Find x.", "1.3", False),
        (("6", "4 1/2"), "Find x.", "7.5", False),
        (("6", "4½"), "Find x.", "7.5", False),
        (("1.2 m", "50 cm", "x cm"), "Find x.", "130", False),
        (("1.2 m", "50 cm"), "Find x in millimetres.", "1300", False),
        (("1.2 m", "50 cm"), "Find x.", "1.3", True),
    ],
)
def test_labels_may_have_commas_fractions_and_unlike_units(processor, labels, question, answer, is_noted):
    solution = solved(processor, Scripted("find x"), question, image=with_legs(*labels))
    assert (solution.answer.split()[0], bool(solution.notes)) == (answer, is_noted)


@pytest.mark.parametrize(
    ("goal", "answer"), [("area sector", "27π"), ("area", "27π"), ("length arc", "9π"), ("perimeter", "12 + 9π")]
)
def test_three_quarters_of_a_disc_is_neither_a_quarter_nor_the_whole(goal, answer):
    sketch = Sketch(Style(), O=(210, 170), A=(340, 170), B=(210, 300))
    sketch.trace(sketch.bend(sketch.at["O"], 130, np.pi / 2, 1.5 * np.pi), "black")
    sketch.lines("AOB")
    sketch.square("AOB")
    sketch.write("6", (275, 154))
    assert solve_facts(f"find {goal}", sketch.picture()).answer == answer


def test_a_semicircle_has_its_centre_on_its_diameter():
    sketch = Sketch(Style(), A=(60, 250), B=(360, 250))
    sketch.trace(sketch.bend(np.array([210, 250]), 150, np.pi, np.pi), "black")
    sketch.lines("AB")
    sketch.write("10", (210, 268))
    named, unnamed = (solve_facts(f"find perimeter {shape}", sketch.picture()) for shape in ("semicircle", "figure"))
    assert (named.answer, named.unsure, unnamed.answer, unnamed.unsure) == ("10 + 5π", False, "10 + 5π", True)


def test_an_area_is_that_of_the_figure_above_it():
    sketch = Sketch(Style(), A=(30, 200), B=(130, 200), C=(60, 120), D=(200, 200), E=(400, 200), F=(260, 40))
    sketch.lines("ABCA", "DEFD")
    for text, place in (("6", (80, 216)), ("x", (300, 216)), ("A = 12", (80, 280)), ("A = 27", (300, 280))):
        sketch.write(text, place)
    assert solve_facts("figure similar figure; find x", sketch.picture()).answer == "9"


def test_a_picture_without_a_figure_gets_a_plain_message(processor):
    solution = solved(processor, Scripted("find x"), "Find x.", image=Image.new("RGB", (200, 150), "white"))
    assert solution.answer is None
    assert "figure" in solution.error


def test_a_model_that_was_not_taught_facts_is_not_asked(checkpoint):
    engine = Scripted("find y")
    solved(checkpoint[1], engine, "Find y.", image=drawn(right_triangle))
    assert engine.asked == ["program"]


@pytest.mark.real
def test_the_constraint_allows_the_training_targets(flan_processor):
    rng = random.Random(0)
    for number in range(300):
        problem = generated(rng, number)
        prompt = flan_processor.prompt(problem)
        guide = flan_processor.guide(prompt.problem, 256)
        state = guide.start()
        for length, token in enumerate(flan_processor.target_ids(prompt, problem.program), 1):
            assert token in guide.allowed(state), problem
            state = guide.follow(state, token, length)
        assert problem.program == guide.source(state) or parse_facts(guide.source(state)) == parse_facts(
            problem.program
        )


@pytest.mark.real
def test_the_constraint_allows_only_readable_facts_with_the_problems_own_numbers(flan_processor):
    rng, finished = random.Random(0), 0
    guide = flan_processor.guide(Problem("In △PQR, PQ = 17 and QR = x. Find x.", task="facts"), 60)
    for _ in range(300):
        state, token = guide.start(), None
        for length in range(1, 60):
            allowed = guide.allowed(state)
            ends = [token for word in ("", "find", "17") if (token := guide.lexicon.tokens(word)[0]) in allowed]
            token = ends[0] if ends and rng.random() < 0.5 else rng.choice(allowed)
            state = guide.follow(state, token, length)
            if token == flan_processor.tokenizer.eos_token_id and guide.source(state) != NO_FACTS:
                finished += 1
                assert parse_facts(guide.source(state))[-1].relation == "find"
                assert {word for word in guide.source(state).split() if word.isdecimal()} <= {
                    "17",
                    "2",
                    "3",
                    "90",
                    "180",
                }
            if token == flan_processor.tokenizer.eos_token_id:
                break
    assert finished > 50


def test_an_untrained_model_runs_under_the_constraint(checkpoint, processor):
    prompt = processor.prompt(Problem("Find angle B.", image=drawn(right_triangle), task="facts"))
    (outputs,) = TorchEngine(checkpoint[0], processor).search([([prompt], Decoding(max_tokens=12, margin=math.inf))])[0]
    assert prompt.image is None
    assert len(outputs) == Decoding().beams
    assert Solver(checkpoint, max_tokens=12).solve("Find y.", image=drawn(right_triangle)).confidence < 0.5


def test_the_figure_has_a_panel_for_the_picture_the_reading_and_the_construction(processor):
    problem = Problem("Find y.", image=drawn(right_triangle))
    built = figure_picture(problem, solved(processor, Scripted("find y"), "Find y.", image=problem.image))
    unsolved = figure_picture(problem, solved(processor, Scripted("find z"), "Find z.", image=problem.image))
    from_text = figure_picture(Problem("Find AC."), solve_facts("square ABCD; AB = 5; find AC"))
    assert [picture.width // picture.height for picture in (built, unsolved, from_text)] == [3, 2, 1]
    assert np.asarray(built.convert("L"))[60:, -built.height :].min() < 128


def test_figure_never_replaces_the_picture(cli, tmp_path):
    drawn(right_triangle).save(path := tmp_path / "triangle.png")
    before = path.read_bytes()
    outcome = cli("solve", "Find y.", "--image", path, "--figure", path, "--overwrite")
    assert (outcome.status, path.read_bytes()) == (2, before)


@pytest.mark.parametrize(
    ("program", "expected"), [("AB = 3; find x", True), ('cell("a; find b", 2)', False), ("2 + 3", False)]
)
def test_facts_are_told_from_programs(program, expected):
    assert is_facts(program) == expected
