"""Everything that is seen in a picture, before any label is given its meaning."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from .errors import InputError
from .input_diagram_dashes import find_dashed
from .input_diagram_ink import Ink, find_ink, outlined
from .input_diagram_labels import Label, read_label
from .input_diagram_lines import real_lines, real_rings
from .input_diagram_marks import CornerMark, LineMark, add_arcs_and_ticks, add_reflex_arcs, find_squares
from .input_diagram_pieces import Piece, covered, find_dots, find_pieces, hugs
from .input_diagram_pointers import Pointer, find_pointers, is_in_a_number, is_rule
from .input_diagram_points import Figure, find_points
from .input_diagram_shapes import length
from .input_diagram_strokes import find_strokes, joined
from .input_diagram_words import read_labels

MAX_STROKES = 40
MAX_POINTS = 60
NO_FIGURE = (
    "The picture holds no figure of lines or circles that can be read. Crop it to the figure, or type its facts."
)


@dataclass
class Scene:
    ink: Ink
    figure: Figure
    corner_marks: list[CornerMark]
    line_marks: list[LineMark]
    labels: list[Label]


def _check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"The picture has {count} {things}; the limit is {limit}. Crop it to one figure.")


def _give_pointers(ink: Ink, pointers: list[Pointer], labels: list[Label]) -> None:
    for pointer in pointers:
        gaps = [label.distance(pointer.tail).min() + 0.5 * ink.letter * (not label.measures) for label in labels]
        if gaps and min(gaps) < 1.5 * ink.letter:
            labels[int(np.argmin(gaps))].pointers.append(pointer)


def _by_an_end(ink: Ink, figure: Figure, piece: Piece) -> bool:
    return any(spot.loose and length(piece.places - spot.place).min() < 0.8 * ink.letter for spot in figure.spots)


def _is_digit(ink: Ink, piece: Piece, pieces: list[Piece]) -> bool:
    """A 7 with a hairline looks much like an arrow. An arrow may be read as 1, so that needs a neighbour."""
    if piece.touches or not 0.75 < piece.size[1] / ink.letter < 1.3 or piece.size[0] > 0.9 * ink.letter:
        return False
    label = read_label(ink, [piece])
    return label.text.isdigit() and label.chance > 0.9 and (label.text != "1" or is_in_a_number(ink, piece, pieces))


def _is_blot(ink: Ink, figure: Figure, piece: Piece) -> bool:
    """Whether the piece is the dot on a point, in a colour of its own."""
    middle = (piece.box[:2] + piece.box[2:]) / 2
    is_round = piece.size.max() < min(1.4 * piece.size.min(), 1.3 * ink.letter)
    return bool(is_round and piece.touches and any(length(spot.place - middle) < ink.slack for spot in figure.spots))


def _trace(image: Image.Image) -> tuple[Ink, Figure, np.ndarray] | None:
    """The ink, the figure that it draws, and the part of the ink that the figure takes up."""
    if (ink := find_ink(image)) is None:
        return None
    lines, rings = find_strokes(ink)
    _check_count(sum(line.stop - line.start > 2 * ink.letter for line in lines), MAX_STROKES, "lines")
    rings = real_rings(ink, lines, rings)
    lines = real_lines(ink, lines, rings)
    lines += find_dashed(ink, [*lines, *rings], find_pieces(ink, covered(ink, [*lines, *rings], [])))
    lines = joined(lines, rings, ink, any_colour=True)
    _check_count(len(lines), MAX_STROKES, "lines")
    dots = find_dots(ink, [*lines, *rings])
    figure = find_points(ink, lines, rings, dots)
    taken = covered(ink, figure.strokes, dots)
    # Print and scenery have straight bits too, but they are short or explain little.
    longest = max((line.stop - line.start for line in figure.lines), default=0)
    if (longest < 3 * ink.letter and not rings) or taken.sum() < 0.25 * ink.large.sum():
        return None
    _check_count(len(figure.spots), MAX_POINTS, "points")
    return ink, figure, taken


def see(image: Image.Image) -> Scene:
    traced = _trace(image) or _trace(outlined(image))
    if traced is None:
        raise InputError(NO_FIGURE)
    ink, figure, taken = traced
    pieces = find_pieces(ink, taken)
    apart = [piece for piece in pieces if not any(hugs(ink, piece, line) for line in figure.lines)]
    marks = find_squares(ink, figure, taken)
    add_reflex_arcs(ink, figure, taken, marks)
    pointers = find_pointers(ink, [piece for piece in apart if not marks.holds(piece)], taken)
    pointers = [pointer for pointer in pointers if not _is_digit(ink, pointer.piece, apart)]
    for pointer in pointers:
        marks.take(pointer.piece.places)
    add_arcs_and_ticks(ink, figure, taken, pieces, marks)
    for piece in pieces:
        if piece not in apart and piece.size.max() < 0.6 * ink.letter + ink.letter * _by_an_end(ink, figure, piece):
            marks.take(piece.places)
    pieces = find_pieces(ink, taken, mended=True, without=marks.ink)
    pieces = [
        piece for piece in pieces if not is_rule(ink, piece, pieces, pointers) and not _is_blot(ink, figure, piece)
    ]
    labels = read_labels(ink, pieces, taken, figure.lines)
    _give_pointers(ink, pointers, labels)
    return Scene(ink, figure, marks.corners, marks.lines, labels)
