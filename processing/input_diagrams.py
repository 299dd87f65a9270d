"""Reads a picture of a geometric figure: its points, what lies on what, and what its labels and marks say."""

from collections.abc import Collection
from typing import Any

from .diagrams import Circle, Diagram, Line, Point
from .errors import InputError
from .input_diagram_attaching import Attachment, attach
from .input_diagram_facts import label_fact, mark_facts
from .input_diagram_labels import CASE_BY_SIZE
from .input_diagram_points import Spot
from .input_diagram_scene import NO_FIGURE, Scene, see
from .input_diagram_shading import dashed_stretches, find_regions
from .input_diagram_shapes import Straight
from .input_images import load_image

_UNMENTIONED = 0.05  # how much less likely a name is if the question does not use it


def _favour(scene: Scene, mentioned: Collection[str]) -> None:
    """A name that the question uses is in the picture somewhere, even if it looks more like a digit."""
    for name in mentioned:
        label = max(scene.labels, key=lambda label: label.names.get(name, 0), default=None)
        if label and 0.01 < (chance := label.names.get(name, 0)) < 0.5 and label.text not in mentioned:
            label.names[name] = min(10 * chance, 0.7)


def _find_unknown(scene: Scene, letter: str) -> None:
    """Only its size tells x from X. If no label plainly holds the question's x, the smallest X is it."""
    if any(letter in text and chance > 0.5 for label in scene.labels for text, chance in label.measures):
        return
    alike = [label for label in scene.labels if label.text.lower() == letter and label.names.get(letter.upper())]
    if label := min(alike, key=lambda label: label.box[3] - label.box[1], default=None):
        label.names, label.measures = {}, [(letter, min(label.chance, 0.95))]


def _point_of(scene: Scene, found: Attachment) -> int:
    """The point that a name belongs to. A name alone can make one, on a stroke that nothing else marks there."""
    figure = scene.figure
    if found.place.kind == "stroke":
        stroke = figure.strokes[found.place.target[0]]
        figure.spots.append(Spot(stroke.at(stroke.along(found.label.anchor()[0])), [stroke]))
        return len(figure.spots) - 1
    spot = figure.spots[found.place.target[0]]
    if spot.implied:
        spot.strokes = [line for line in figure.lines if line.distance(spot.place) < 1.5 * scene.ink.slack]
    return found.place.target[0]


def _name_points(
    scene: Scene, attachments: list[Attachment], mentioned: Collection[str]
) -> dict[int, tuple[str, float]]:
    """Each named point's name and doubt. No name is used twice."""
    waiting = {_point_of(scene, found): found for found in attachments if found.place.kind in ("point", "stroke")}
    named: dict[int, tuple[str, float]] = {}
    while waiting:
        used = {name for name, _ in named.values()}
        options = [
            (chance * (1 if name in mentioned or not mentioned else _UNMENTIONED), chance, index, name)
            for index, found in waiting.items()
            for name, chance in found.label.names.items()
            if name not in used and (name in mentioned or chance > 0.3)
        ]
        if not options:
            break
        weight, chance, index, name = max(options)
        total = sum(option[0] for option in options if option[2] == index) + 0.05 * max(1 - chance, 0) * weight / chance
        named[index] = (name, 1 - waiting.pop(index).chance * weight / total)
    return named


def _name_lines(scene: Scene, attachments: list[Attachment]) -> dict[Straight, str]:
    """A small letter at a free end names that line."""
    ends = [spot for spot in scene.figure.spots if spot.loose]
    names = {}
    for label in (found.label for found in attachments if found.place.kind == "nothing" and ends):
        end = min(ends, key=lambda spot: float(label.distance(spot.place)))
        letter = max(label.names, key=label.names.__getitem__, default="").lower().replace("i", "l")
        if len(label.text) == len(letter) == 1 and label.distance(end.place) < 2 * scene.ink.letter:
            names.update({line: letter for line in end.strokes if isinstance(line, Straight)})
    return names


def interpret(scene: Scene, size: tuple[int, int], names: Collection[str] = ()) -> Diagram:
    for letter in sorted(set(CASE_BY_SIZE).intersection(names)):
        if letter.upper() not in names:
            _find_unknown(scene, letter)
    names = [name for name in names if not name.islower()]
    _favour(scene, names)
    attachments = attach(scene, names)
    figure, ink = scene.figure, scene.ink
    named = _name_points(scene, attachments, names)
    line_names = _name_lines(scene, attachments)
    labelled = [fact for found in attachments if (fact := label_fact(scene, found))]
    if not (named or labelled or figure.rings or any(len(spot.strokes) > 1 for spot in figure.spots)):
        raise InputError(NO_FIGURE)  # only rules and underlines
    notes = [found.label for found in attachments if found.place.kind == "nothing" and len(found.label.text) > 1]
    points = []
    for index, spot in enumerate(figure.spots):
        x, y = ink.to_picture(spot.place).tolist()
        points.append(Point(x, y, *named.get(index, (None, 0.0))))
    return Diagram(
        size,
        tuple(points),
        tuple(Line(tuple(figure.on(line)), line_names.get(line)) for line in figure.lines),
        tuple(
            Circle(centre, ring.radius / ink.scale, tuple(figure.on(ring)))
            for ring, centre in zip(figure.rings, figure.centres, strict=True)
        ),
        (*labelled, *mark_facts(scene, labelled)),
        tuple(label.text for label in notes),
        find_regions(ink, figure),
        dashed_stretches(ink, figure),
        tuple((x, y) for x, y in (ink.to_picture(label.middle).tolist() for label in notes)),
    )


def read_diagram(image: Any, names: Collection[str] = ()) -> Diagram:
    """What `image` shows. `names`, the question's points, unknowns and numbered angles, settle doubtful labels.

    Raises `InputError` if the picture holds no figure, or too large a one.
    """
    picture = load_image(image)
    return interpret(see(picture), picture.size, names)
