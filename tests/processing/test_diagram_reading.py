import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from support import drawn_figures as drawn
from support.drawn_figures import STYLES, Sketch, letters, stated

from unimath.processing.diagrams import AngleSize, Length, NumberedAngle
from unimath.processing.errors import InputError
from unimath.processing.input_diagrams import read_diagram
from unimath.processing.input_vision import cv2

PROSE = "In the triangle below, find the length of each side and round it to the nearest tenth."


def spelled(diagram, points):
    return "".join(diagram.points[index].name or "" for index in points)


def page(size, rows=0):
    picture = Image.new("RGB", size, "white")
    font = ImageFont.truetype(drawn.FONTS / "DejaVuSans.ttf", 18)
    for row in range(rows):
        ImageDraw.Draw(picture).text((30, 20 + 30 * row), PROSE, "black", font)
    return picture


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("figure", drawn.FIGURES)
def test_labels_and_marks_become_facts(figure, style):
    sketch, facts = figure(STYLES[style])
    diagram = read_diagram(sketch.picture())
    assert stated(sketch, diagram) == facts
    assert sorted(letters(sketch, diagram)) == sorted(sketch.at)


@pytest.mark.parametrize("figure", [drawn.right_triangle, drawn.transversal, drawn.inscribed])
def test_a_photograph_reads_as_the_clean_figure_does(figure):
    sketch, facts = figure(STYLES["plain"])
    assert stated(sketch, read_diagram(drawn.photographed(sketch.picture()))) == facts


def test_a_figure_is_found_in_a_screenshot_of_a_page():
    screenshot = page((1920, 1080), rows=4)
    screenshot.paste(drawn.right_triangle(STYLES["plain"])[0].picture(), (700, 130))
    diagram = read_diagram(screenshot)
    assert {point.name: (round(point.x, -1), round(point.y, -1)) for point in diagram.points} == {
        "A": (800, 190),
        "B": (800, 400),
        "C": (1060, 400),
    }
    lengths = {(fact.text, fact.unit) for fact in diagram.facts if isinstance(fact, Length)}
    assert lengths == {("2x+5", None), ("12.5", "cm"), ("y", None)}


def test_a_thumbnail_gives_its_names_and_what_lies_on_what():
    sketch = drawn.inscribed(drawn.Style("STIXGeneralItalic.ttf", text=30, pen=2.7, zoom=0.38))[0]
    diagram = read_diagram(sketch.picture(), names="OPQR")
    (circle,) = diagram.circles
    assert spelled(diagram, [circle.centre]) == "O"
    assert spelled(diagram, circle.points) in "PQRPQ"
    assert len(circle.points) == 3
    assert {spelled(diagram, line.points) for line in diagram.lines} & {"POR", "ROP"}


def test_a_tangent_meets_its_circle_once():
    sketch = Sketch(STYLES["plain"], O=(160, 150), T=(160, 260), A=(40, 260), B=(390, 260))
    sketch.circle("O", 110)
    sketch.lines("AB")
    diagram = read_diagram(sketch.picture())
    assert [letters(sketch, diagram)[index] for index in diagram.circles[0].points] == ["T"]
    assert len(diagram.lines[0].points) == 3


def test_a_regular_decagon_is_no_circle():
    turns = np.arange(10) * np.pi / 5
    corners = dict(zip("ABCDEFGHIJ", np.stack([210 + 140 * np.cos(turns), 170 + 140 * np.sin(turns)], 1), strict=True))
    sketch = Sketch(STYLES["plain"], **corners)
    sketch.lines("ABCDEFGHIJA")
    diagram = read_diagram(sketch.picture())
    assert (len(diagram.points), len(diagram.lines), diagram.circles) == (10, 10, ())


@pytest.mark.parametrize("outline", ["ABCA", ""])
def test_a_fill_is_neither_a_stroke_nor_a_mark(outline):
    sketch = Sketch(STYLES["plain"], A=(60, 250), B=(380, 250), C=(130, 90))
    sketch.fill(sketch.at.values(), "#b9dca0")
    sketch.lines(*outline.split())
    sketch.write("15", (220, 268))
    diagram = read_diagram(sketch.picture())
    assert sorted(letters(sketch, diagram)) == ["A", "B", "C"]
    assert stated(sketch, diagram) == {"Length AB 15"}


def test_arcs_that_only_point_out_two_labelled_angles_do_not_make_them_equal():
    sketch = Sketch(STYLES["plain"], A=(50, 280), B=(370, 280), C=(180, 70))
    sketch.lines("ABCA")
    sketch.arc("BAC")
    sketch.arc("ABC")
    sketch.write("58°", (98, 260))
    sketch.write("x°", (325, 262))
    assert stated(sketch, read_diagram(sketch.picture())) == {"AngleSize BAC 58", "AngleSize ABC x"}


def test_arcs_on_two_of_three_numbered_angles_make_them_equal():
    sketch = Sketch(STYLES["plain"], A=(50, 280), B=(370, 280), C=(210, 60))
    sketch.lines("ABCA")
    sketch.arc("BAC")
    sketch.arc("ABC")
    for text, place in (("1", (92, 260)), ("2", (328, 260)), ("3", (210, 92))):
        sketch.write(text, place)
    assert "EqualAngles ABC BAC" in stated(sketch, read_diagram(sketch.picture(), names="123"))


def test_the_question_settles_whether_a_number_names_an_angle():
    sketch = Sketch(STYLES["plain"], A=(40, 90), B=(380, 250), C=(40, 250), D=(380, 90), E=(210, 170))
    sketch.lines("AB", "CD")
    sketch.write("19", (210, 147))
    (fact,) = read_diagram(sketch.picture(), names=["19"]).facts
    assert (type(fact), fact.text) == (NumberedAngle, "19")


def test_a_label_between_two_places_is_in_doubt_and_names_the_other():
    def fact_at(place):
        sketch = Sketch(STYLES["plain"], A=(40, 170), B=(380, 130), C=(380, 210))
        sketch.lines("ABCA")
        sketch.write("14", place)
        return read_diagram(sketch.picture()).facts[0]

    clear, between = fact_at((210, 208)), fact_at((210, 170))
    assert clear.doubt < 0.05
    assert between.doubt > 0.25
    assert isinstance(between.runner_up, Length | AngleSize)
    assert between.runner_up.text == "14"


def test_a_seven_with_a_hairline_is_no_arrow():
    sketch = Sketch(drawn.Style("STIXGeneral.ttf", text=17, pen=1.3), A=(40, 290), B=(380, 290), C=(380, 50))
    sketch.lines("ABCA")
    sketch.write("7.5", (190, 155))
    sketch.write("7", (396, 170))
    assert stated(sketch, read_diagram(sketch.picture())) == {"Length AC 7.5", "Length BC 7"}


def test_a_coloured_dot_on_a_corner_is_no_label():
    sketch = Sketch(drawn.Style(text=13, pen=2.6, stroke="#993300"), A=(40, 270), B=(380, 270), C=(130, 70))
    sketch.lines("ABCA")
    for place in sketch.at.values():
        sketch.fill(sketch.bend(place, 4), "#4d4dff")
    sketch.write("16", (210, 286))
    diagram = read_diagram(sketch.picture())
    assert (stated(sketch, diagram), spelled(diagram, range(3))) == ({"Length AB 16"}, "")


def test_a_dotted_height_is_a_line():
    sketch = Sketch(STYLES["plain"], A=(40, 280), B=(380, 280), C=(150, 60), D=(150, 280))
    sketch.lines("ABCA")
    for y in range(66, 280, 6):
        sketch.fill(sketch.bend(np.array([150, y]), 1.3), "black")
    sketch.write("8", (164, 180))
    assert stated(sketch, read_diagram(sketch.picture())) == {"Length CD 8"}


def test_the_questions_unknown_is_no_name_even_in_tall_print():
    sketch = Sketch(STYLES["plain"], A=(60, 60), B=(60, 280), C=(380, 280))
    sketch.lines("ABCA")
    sketch.write("9", (44, 170))
    sketch.write("X", (232, 154))
    diagram = read_diagram(sketch.picture(), names=["x"])
    assert stated(sketch, diagram) == {"Length AB 9", "Length AC x"}
    assert max(fact.doubt for fact in diagram.facts) < 0.2


def underlined():
    picture = page((900, 200), rows=3)
    ImageDraw.Draw(picture).line([(30, 170), (500, 170)], "black", 2)
    return picture


@pytest.mark.parametrize(
    "picture",
    [
        lambda: page((1, 1)),
        lambda: page((5000, 3)),
        lambda: page((400, 300)),
        lambda: Image.new("RGB", (400, 300)),
        lambda: page((900, 700), rows=20),
        underlined,
        lambda: np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8),
    ],
)
def test_a_picture_without_a_figure_gets_a_message(picture):
    with pytest.raises(InputError, match="holds no figure"):
        read_diagram(picture())


def test_too_many_lines_are_refused():
    picture = page((700, 700))
    for at in range(20, 700, 22):
        ImageDraw.Draw(picture).line([(at, 5), (at, 695)], "black", 2)
        ImageDraw.Draw(picture).line([(5, at), (695, at)], "black", 2)
    with pytest.raises(InputError, match=r"the limit is \d+. Crop it"):
        read_diagram(picture)


def test_the_libraries_load_only_for_a_picture_and_without_telemetry():
    script = (
        "import os, sys, numpy\n"
        "from unimath.processing import input_diagrams, input_ocr\n"
        "assert not {'cv2', 'onnxruntime', 'rapidocr'} & sys.modules.keys()\n"
        "input_ocr.read_print(numpy.zeros((48, 48), 'uint8'), 'a')\n"
        "assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'\n"
        "assert 'rapidocr.utils.download_file' not in sys.modules\n"
    )
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    monkeypatch.setattr(cv2, "__dict__", {})  # It remembers what it has fetched.
    with pytest.raises(InputError, match="pip install rapidocr"):
        read_diagram(page((40, 40)))
