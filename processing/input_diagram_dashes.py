"""Finds dashed lines among the pieces of ink that solid strokes leave."""

from dataclasses import replace
from itertools import combinations, pairwise
from math import dist

import numpy as np

from .input_diagram_ink import COLOURED, Ink, grown, sample
from .input_diagram_pieces import Piece
from .input_diagram_shapes import Straight, Stroke, across, main_axis, runs
from .input_diagram_strokes import follow

_FEWEST_DOTS = 7


def _short_dashed(ink: Ink, dash: Straight, strokes: list[Stroke], inked: np.ndarray) -> Straight | None:
    """The line through a lone dash, if its other dashes have run into the strokes that it joins."""
    line = replace(dash, dashed=True)
    for side in (-1, 1):
        steps = side * np.arange(0, 4 * ink.letter)
        met = np.min([stroke.distance(dash.at(steps)) for stroke in strokes], 0) < ink.slack
        if not met.any():
            return None
        reach = steps[met.argmax()] + side * ink.slack
        line.start, line.stop = min(line.start, reach), max(line.stop, reach)
    path = line.at(np.arange(line.start, line.stop))
    stretches = runs(sample(inked, path))
    sides = path + np.array([-1, 1])[:, None, None] * (0.5 * dash.pen + 3.5) * across(dash.direction)
    even = all(b[0] - a[1] < dash.stop - dash.start for a, b in pairwise(stretches))
    line.sure = (line.start + ink.slack, line.stop - ink.slack)
    return line if len(stretches) > 2 and even and (sample(ink.layers, sides) > 0).any(0).mean() < 0.3 else None


def find_dashed(ink: Ink, strokes: list[Stroke], pieces: list[Piece]) -> list[Straight]:
    """The lines that rows of dashes make."""
    dashes = [
        piece.axis
        for piece in pieces
        if 1.35 * piece.axis.pen < piece.axis.stop - piece.axis.start < 2 * ink.letter
        and piece.axis.pen < 1.5 * ink.pen + 2
        and len(piece.places) > max(8, 0.55 * piece.axis.pen * (piece.axis.stop - piece.axis.start))
    ]
    # Dots, and dashes so fine that they have no direction to speak of.
    specks = {
        piece.axis
        for piece in pieces
        if not piece.touches and piece.size.max() < min(2 * ink.pen + 4, 0.4 * ink.letter)
    }
    specks = specks if len(specks) >= _FEWEST_DOTS else set()
    dashes = list(dict.fromkeys([*dashes, *(piece.axis for piece in pieces if piece.axis in specks)]))[:120]
    apart = {piece.axis for piece in pieces if not piece.touches}  # the halves of ticks line up too, but touch
    if not apart & set(dashes):
        return []
    inked = grown(ink.layers > 0)
    lines: list[Straight] = []
    used: set[Straight] = set()
    at = {dash: dash.origin.tolist() for dash in dashes}
    for first, second in sorted(combinations(dashes, 2), key=lambda pair: dist(at[pair[0]], at[pair[1]])):
        step = dist(at[first], at[second])
        longer = max(first.stop - first.start, second.stop - second.start)
        if step > 3 * ink.letter:
            break
        if (
            first in used
            or second in used
            or not longer < step < 2.6 * longer + ink.pen + 3 * (first in specks)
            or first.layer != second.layer
        ):
            continue
        line = Straight(first.origin, (second.origin - first.origin) / step, 0, step)
        row = [first, second]
        if any(abs(part.direction @ across(line.direction)) > 0.25 for part in row if part not in specks):
            continue
        while more := [
            other
            for other in dashes
            if other not in row
            and other.layer == first.layer
            and abs(line.offset(other.origin)) < 2.5
            and line.distance(other.origin) < 3.3 * step
            and (abs(other.direction @ across(line.direction)) < 0.3 or {first, other} <= specks)
        ]:
            row += more
            middles = np.array([part.origin for part in row])
            line = Straight(*main_axis(middles), 0, 0)
            line.start, line.stop = line.along(middles).min(), line.along(middles).max()
        if len(row) < (2 if first.layer == COLOURED else 3) or line.stop - line.start > 2 * step * (len(row) - 1):
            continue
        if len(apart & set(row)) < 0.3 * len(row) or (len(row) < _FEWEST_DOTS and {first, second} & specks):
            continue
        line = Straight(*main_axis(np.array([part.at(end) for part in row for end in (part.start, part.stop)])), 0, 0)
        along = line.along(np.array([part.origin for part in row]))
        line.sure = (along.min(), along.max())
        out = np.arange(0.5 * first.pen + 2, 0.5 * first.pen + 2 + 0.4 * ink.letter)
        sides = line.at(along) + np.concatenate([out, -out])[:, None, None] * across(line.direction)
        if (sample(ink.layers, sides) == first.layer).any(0).mean() > 0.7:
            continue  # the stems of letters, in lines of print
        gap = 1.3 * (step - min(first.stop - first.start, second.stop - second.start)) + 1
        follow(line, inked, gap)
        line.start, line.stop = min(line.start, along.min()) - 0.7 * gap, max(line.stop, along.max()) + 0.7 * gap
        line.layer, line.pen, line.dashed = first.layer, float(np.median([part.pen for part in row])), True
        lines.append(line)
        used.update(row)
    for dash in dashes[:30] if strokes else []:
        lone = dash in apart - specks and all(line.distance(dash.origin) > ink.slack for line in lines)
        if lone and (short := _short_dashed(ink, dash, strokes, inked)):
            lines.append(short)
    return lines
