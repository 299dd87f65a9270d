"""The picture that `--figure` saves: a problem's diagram, what was read from it, and the figure that was built."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PIL import Image

from .files.figures import draw_figure
from .places import replacing
from .processing.answer_figures import figure_answers
from .processing.diagrams import Circle, Diagram, Line, Point
from .processing.errors import InputError
from .processing.figure_building import Building
from .processing.figure_construction import construct
from .processing.figure_syntax import is_facts, parse_facts
from .processing.input_figures import diagram_for
from .processing.records import Problem, Solution


def _places(building: Building) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in building.system.figure(building.state).points]


def _as_diagram(building: Building) -> Diagram:
    """For a figure that was built from the text alone, with y turned to grow downwards."""
    scene, radii = building.scene, building.system.figure(building.state).radii
    names = {point: name for name, point in scene.names.items()}
    return Diagram(
        (1, 1),
        tuple(Point(x, -y, names.get(point)) for point, (x, y) in enumerate(_places(building))),
        tuple(Line(pair) for pair in sorted(scene.apart)),
        tuple(Circle(circle.centre, radius) for circle, radius in zip(scene.sketch.circles, radii, strict=True)),
    )


def figure_picture(problem: Problem, solution: Solution) -> Image.Image:
    """A problem without an answer still shows what was read. Raises `InputError` if there is nothing to draw."""
    diagram, building = None, None
    with suppress(InputError):  # The solution has already said so, and the text alone may have been enough.
        diagram = diagram_for(problem)
    if is_facts(solution.program or ""):
        facts = parse_facts(solution.program or "")
        answers = figure_answers(construct(facts, diagram), facts, problem, diagram)
        nearest = min(answers, key=lambda one: abs(one.construction.value - (solution.value or 0)), default=None)
        building = nearest.construction.building if nearest else None
    if building and not building.scene.sketch.drawn:
        built = _as_diagram(building)
        return draw_figure(None, built, [(point.x, point.y) for point in built.points])
    if diagram is None:
        raise InputError("There is no figure to draw: none was read from a picture, and none was constructed.")
    if building is None:
        return draw_figure(problem.image, diagram)
    names = {point: name for name, point in building.scene.names.items()}  # as the steps have them
    named = replace(diagram, points=tuple(replace(p, name=names.get(n)) for n, p in enumerate(diagram.points)))
    return draw_figure(problem.image, named, _places(building)[: len(diagram.points)])


def save_figure(path: Path, problem: Problem, solution: Solution) -> None:
    picture = figure_picture(problem, solution)
    with replacing(path) as draft:
        picture.save(draft, "PNG")
