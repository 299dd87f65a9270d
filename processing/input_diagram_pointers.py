"""Finds the thin arrows that lead from a label to its place, or show how far a measure reaches."""

from dataclasses import dataclass
from itertools import combinations
from math import tau

import numpy as np

from .input_diagram_ink import OWN, Ink, grown, places_of, sample, skeleton
from .input_diagram_pieces import Piece
from .input_diagram_shapes import across, heading, length
from .input_vision import cv2


@dataclass(frozen=True, eq=False)
class Pointer:
    """`tips` and `aims` hold a place and a direction for each arrowhead."""

    piece: Piece
    tips: list[np.ndarray]
    aims: list[np.ndarray]
    tail: np.ndarray  # the places where its label may stand


def _is_radical(ink: Ink, piece: Piece, pieces: list[Piece]) -> bool:
    """A tick with its hook on the left, and print under or after it."""
    x, y = piece.places.T
    foot, hook = x[y.argmax()], (y[x.argmin()] - piece.box[1]) / piece.size[1]
    ticked = 0.35 < hook < 0.85 and piece.box[0] + 2 < foot < min(x[y.argmin()], piece.box[0] + ink.letter)
    return ticked and any(
        other.size[1] > 0.4 * piece.size[1]
        and foot < other.box[0] < piece.box[2] + 0.3 * ink.letter
        and piece.box[1] < other.box[1] < other.box[3] < piece.box[3] + 0.2 * ink.letter
        for other in pieces
    )


def _is_in_a_word(ink: Ink, piece: Piece, pieces: list[Piece]) -> bool:
    for other in pieces if piece.size[0] < 1.3 * ink.letter else []:
        beside, below = np.maximum(piece.box[:2], other.box[:2]) - np.minimum(piece.box[2:], other.box[2:])
        level = -below > max(0.6 * max(piece.size[1], other.size[1]), 0.5 * ink.letter)
        if level and -0.3 * ink.letter < beside < 0.25 * ink.letter and (other.box != piece.box).any():
            return True
    return False


def is_in_a_number(ink: Ink, piece: Piece, pieces: list[Piece]) -> bool:
    """Digits have one height and one baseline, and a decimal point may stand between them."""
    return any(
        other is not piece
        and np.abs(other.box[1::2] - piece.box[1::2]).max() < 0.1 * ink.letter
        and 0 <= max(other.box[0] - piece.box[2], piece.box[0] - other.box[2]) < 0.75 * ink.letter
        for other in pieces
    )


def _aim(ink: Ink, piece: Piece, head: np.ndarray, reach: float) -> np.ndarray | None:
    """The way that an arrowhead points: away from its one shaft, or from the longest if it ends on a bar."""
    moved = piece.places - head
    gaps = length(moved)
    collar = moved[(gaps > reach) & (gaps < reach + 0.25 * ink.letter)]
    if not len(collar):
        return None
    pull = (collar / length(collar)[:, None]).mean(0)
    if length(pull) > 0.92:
        return -pull / length(pull)
    if length(piece.size) < 2 * ink.letter:
        return None
    ways = heading(np.arange(180) * tau / 180)
    steps = np.arange(0, 4 * ink.letter, 2)
    inked = sample(grown(piece.mask(3)), head - piece.box[:2] + 3 + steps[:, None, None] * ways).sum(0)
    return -ways[np.convolve(np.tile(inked, 3), np.ones(3), "same")[180:360].argmax()]


def _runs_out(piece: Piece, end: np.ndarray, way: np.ndarray) -> bool:
    """Whether the piece is a single line that ends at `end`, heading that way."""
    near = piece.places[length(piece.places - end) < 9]
    back = end - near.mean(0)
    narrow = np.std(near @ across(back)) < 2.4 * length(back)
    is_head = abs(piece.axis.direction @ way) > 0.9 and not piece.has_hole
    return bool((narrow or is_head) and back @ way > max(0.8 * length(back), 1.5))


def _rejoined(ink: Ink, pieces: list[Piece], taken: np.ndarray) -> list[Piece]:
    """Joins the parts of each thin line that a stroke cuts."""
    near = grown(taken, 5)
    ends = {piece: end for piece in pieces if len(end := piece.places[sample(near, piece.places)][:200])}
    groups = {piece: [piece] for piece in pieces}
    for one, other in combinations(list(ends)[:60], 2):
        gap = np.maximum(one.box[:2], other.box[:2]) - np.minimum(one.box[2:], other.box[2:])
        if one.layer != other.layer or gap.max() > ink.pen + 16 or groups[one] is groups[other]:
            continue
        gaps = length(ends[one][:, None] - ends[other])
        i, j = np.unravel_index(gaps.argmin(), gaps.shape)
        start, stop = ends[one][i], ends[other][j]
        way = (stop - start) / (gaps.min() + 1e-6)
        crosses = gaps.min() < ink.pen + 16 and sample(taken, np.linspace(start, stop, 12)).any()
        if crosses and _runs_out(one, start, way) and _runs_out(other, stop, -way):
            both = groups[one] + groups[other]
            groups.update(dict.fromkeys(both, both))
    return [
        Piece(np.concatenate([part.places for part in group]), piece.layer, piece.touches)
        for piece, group in groups.items()
        if piece is group[0]
    ]


def _weight(ink: Ink, piece: Piece) -> float:
    """About half the width of the piece's strokes."""
    outlines = cv2.findContours(piece.mask(1), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    return float(sample(ink.strength, piece.places).sum() / sum(map(len, outlines)))


def _as_pointer(ink: Ink, piece: Piece, pieces: list[Piece], wiry: bool) -> Pointer | None:
    size = float(length(piece.size))
    if size < 0.6 * ink.letter or _is_radical(ink, piece, pieces) or (not wiry and _is_in_a_word(ink, piece, pieces)):
        return None
    weights = piece.mask(8).astype(np.float32)
    x, y = (piece.places - piece.box[:2] + 8).astype(int).T
    weights[y, x] = sample(ink.strength, piece.places)
    mass = sample(cv2.GaussianBlur(weights, (0, 0), max(2, 0.085 * ink.letter)), piece.places - piece.box[:2] + 8)
    reach = min(0.42 * ink.letter, 0.4 * size)
    heads: list[np.ndarray] = []
    shaft = np.ones(len(mass), bool)
    while len(heads) < 4 and shaft.any() and mass[shaft].max() > 0.75 * mass.max():
        heads.append(piece.places[shaft & (mass > 0.9 * mass[shaft].max())])
        heads[-1] = heads[-1][length(heads[-1] - piece.places[shaft][mass[shaft].argmax()]) < reach].mean(0)
        shaft &= length(piece.places - heads[-1]) > reach
    tips, aims = [], []
    if (
        shaft.sum() > 5
        and mass.max()
        > (1.35 if wiry else 1.55 if size > 1.7 * ink.letter else 1.75) * np.sort(mass[shaft])[int(0.6 * shaft.sum())]
    ):
        for head in heads:
            if (aim := _aim(ink, piece, head, reach)) is not None:
                moved = piece.places - head
                ahead = moved[(np.abs(moved @ across(aim)) < 3) & (length(moved) < 1.3 * reach)] @ aim
                tips.append(head + ahead.max(initial=0) * aim)
                aims.append(aim)
    if not tips:
        return None
    # A letter may have a hairline and a thick end too, but it is more than one plain curve.
    thin = skeleton(piece.mask(1))
    plain = len(tips) == len(heads) and thin.sum() < (1.15 if piece.layer == OWN else 1.7) * size
    if not plain and size < 2.3 * ink.letter:
        return None
    ends = places_of(thin & (cv2.boxFilter(thin, -1, (3, 3), normalize=False) < 3)) + piece.box[:2] - 1
    ends = ends[length(ends - tips[0]) > 1.5 * reach]
    return Pointer(piece, tips, aims, ends if len(tips) == 1 and len(ends) else piece.places)


def find_pointers(ink: Ink, pieces: list[Piece], taken: np.ndarray) -> list[Pointer]:
    weights = {piece: _weight(ink, piece) for piece in _rejoined(ink, pieces[:150], taken)}
    letters = [weight for piece, weight in weights.items() if 0.8 < piece.size[1] / ink.letter < 1.2]
    thin = 0.65 * np.median(letters) if letters else 0
    return [found for piece in weights if (found := _as_pointer(ink, piece, pieces, weights[piece] < thin))]


def is_rule(ink: Ink, piece: Piece, pieces: list[Piece], pointers: list[Pointer]) -> bool:
    """Whether the piece is too long and thin to be print, or is the bar that an arrow ends on."""
    at_a_tip = any(length(piece.places - tip).min() < 0.35 * ink.letter for pointer in pointers for tip in pointer.tips)
    if at_a_tip and piece.axis.pen < 0.15 * ink.letter:
        return True
    size = length(piece.size)
    return bool(size > 2.1 * ink.letter and len(piece.places) < 1.5 * ink.pen * size) and not _is_radical(
        ink, piece, pieces
    )
