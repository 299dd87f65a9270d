"""Draws what was read from a diagram, and the figure built from it, so that a person can spot a misreading."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from unimath.processing import diagrams
from unimath.processing.diagrams import Diagram
from unimath.processing.input_diagram_shapes import bearing, heading, length
from unimath.processing.input_images import load_image

_STROKE, _SURE, _DOUBTFUL = "#1b4f8a", "#0b7a3b", "#c62828"
_DOUBT = 0.2


def _bend(centre: np.ndarray, first: np.ndarray, last: np.ndarray, radius: float, short: bool) -> np.ndarray:
    """An arc from one direction to another: clockwise as seen, or the short way."""
    start = bearing(first - centre)
    span = (bearing(last - centre) - start) % (2 * np.pi)
    return centre + radius * heading(start + np.linspace(0, span - 2 * np.pi * (short and span > np.pi), 41))


def _paths(diagram: Diagram, fact: diagrams.Fact, at: np.ndarray, kind: int) -> Iterator[tuple[np.ndarray, str]]:
    """Each stretch that a fact is about, with what to write at its middle. `kind` tells sets of marks apart."""
    reach = 0.07 * np.ptp(at, axis=0).max()

    def side(ends: diagrams.Segment) -> np.ndarray:
        return np.linspace(at[ends[0]], at[ends[1]], 41)[2:-2]

    def corner(points: diagrams.Corner, is_reflex: bool = False) -> np.ndarray:
        return _bend(at[points[1]], at[points[0]], at[points[2]], reach * (1.2 + 0.15 * (kind % 3)), not is_reflex)

    match fact:
        case diagrams.Length(ends, text, unit):
            yield side(ends), f"{text} {unit or ''}".strip()
        case diagrams.AngleSize(points, text, is_reflex):
            yield corner(points, is_reflex), f"{text}°" if text.isalnum() else f"({text})°"
        case diagrams.NumberedAngle(points, text):
            yield corner(points), f"∠{text}"
        case diagrams.ArcSize(circle, ends, text) | diagrams.ArcLength(circle, ends, text):
            centre = at[diagram.circles[circle].centre]
            arc = _bend(centre, at[ends[0]], at[ends[1]], 1.04 * float(length(at[ends[0]] - centre)), short=False)
            yield arc[1:-1], f"arc {text}" + "°" * isinstance(fact, diagrams.ArcSize)
        case diagrams.RightAngle((first, vertex, last)):
            one, other = 0.6 * reach * heading(bearing(at[[first, last]] - at[vertex]))
            yield at[vertex] + np.array([one, one + other, other]), ""
        case diagrams.EqualLengths(segments) | diagrams.Parallel(segments):
            sign = "∥" if isinstance(fact, diagrams.Parallel) else "="
            yield from ((side(ends)[8:13], f"{sign}{chr(ord('a') + kind % 26)}") for ends in segments)
        case diagrams.EqualAngles(corners):
            yield from ((corner(points), f"={chr(ord('a') + kind % 26)}") for points in corners)


def _draw(axes: Axes, diagram: Diagram, at: np.ndarray) -> None:
    for line in diagram.lines:
        axes.plot(*at[list(line.points)].T, color=_STROKE, linewidth=1.2)
    for circle in diagram.circles:
        radius = length(at[list(circle.points)] - at[circle.centre]).mean() if circle.points else circle.radius
        axes.plot(
            *(at[circle.centre] + radius * heading(np.linspace(0, 2 * np.pi, 120))).T, color=_STROKE, linewidth=1.2
        )
    axes.plot(*at.T, "o", color=_STROKE, markersize=4)
    for point, place in zip(diagram.points, at, strict=True):
        colour = _DOUBTFUL if point.doubt > _DOUBT else _STROKE
        away = 11 * heading(bearing(place - at.mean(0))) * [1, -1]
        style: dict[str, Any] = {"ha": "center", "va": "center", "weight": "bold", "parse_math": False}
        axes.annotate(point.name or "", place, away, textcoords="offset points", color=colour, **style)
    sets = (diagrams.EqualLengths, diagrams.EqualAngles, diagrams.Parallel)
    for kind, fact in enumerate(sorted(diagram.facts, key=lambda fact: not isinstance(fact, sets))):
        colour = _DOUBTFUL if fact.doubt > _DOUBT else _SURE
        for path, text in _paths(diagram, fact, at, kind):
            axes.plot(*path.T, color=colour, linewidth=2.4, alpha=0.7)
            paper = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1}
            x, y = path[len(path) // 2]
            axes.text(x, y, text, color=colour, ha="center", va="center", bbox=paper, parse_math=False)


def draw_figure(image: Any, diagram: Diagram, built: Sequence[Sequence[float]] | None = None) -> Image.Image:
    """The picture, what was read from it, and the constructed figure, side by side. What is in doubt is red.

    `built` holds the constructed place of each of the diagram's points, with y growing downwards. Without it, or
    without a picture, those panels are left out.
    """
    titles = ["Picture", "What was read"] * (image is not None) + ["Constructed figure"] * (built is not None)
    figure = Figure(figsize=(5 * len(titles), 5), dpi=100, layout="constrained")
    panels = figure.subplots(1, len(titles), squeeze=False)[0]
    for axes, title in zip(panels, titles, strict=True):
        axes.set(title=title, aspect="equal")
        axes.set_axis_off()
    if image is not None:
        picture = load_image(image)
        extent = (-0.5, picture.width - 0.5, picture.height - 0.5, -0.5)
        picture.thumbnail((1000, 1000))
        panels[0].imshow(picture, extent=extent)
        panels[1].imshow(picture, extent=extent, alpha=0.2)
        _draw(panels[1], diagram, np.array([(point.x, point.y) for point in diagram.points]))
    if built is not None:
        _draw(panels[-1], diagram, np.array(built, float))
        panels[-1].margins(0.12)
        panels[-1].invert_yaxis()
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
