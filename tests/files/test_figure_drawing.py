from dataclasses import replace

import numpy as np
from support.drawn_figures import STYLES, right_triangle

from unimath.files.figures import draw_figure
from unimath.processing.diagrams import Diagram, Length, Line, Point

GREEN, RED = (11, 122, 59), (198, 40, 40)
PICTURE = right_triangle(STYLES["plain"])[0].picture()
POINTS = (Point(100, 60, "A"), Point(100, 270, "B"), Point(360, 270, "C"))
DIAGRAM = Diagram(PICTURE.size, POINTS, (Line((0, 1)), Line((1, 2)), Line((0, 2))), facts=(Length((1, 2), "12.5"),))


def panels_with(colour, drawing):
    near = np.abs(np.asarray(drawing, int) - colour).max(2) < 25
    return [bool(panel.any()) for panel in np.hsplit(near, drawing.width // 500)]


def test_facts_are_drawn_on_the_reading_and_on_the_constructed_figure():
    drawing = draw_figure(PICTURE, DIAGRAM, [(0, 0), (0, 3), (4, 3)])
    assert panels_with(GREEN, drawing) == [False, True, True]
    assert panels_with(RED, drawing) == [False, False, False]


def test_a_doubtful_fact_is_red_and_its_text_is_not_taken_for_a_formula():
    doubtful = replace(DIAGRAM, facts=(Length((1, 2), "$\\frac$", doubt=0.5),))
    assert panels_with(RED, draw_figure(PICTURE, doubtful)) == [False, True]


def test_a_problem_without_a_picture_gets_the_constructed_figure_alone():
    assert panels_with(GREEN, draw_figure(None, DIAGRAM, [(0, 0), (0, 3), (4, 3)])) == [True]
