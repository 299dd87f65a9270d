"""Tells a figure's own lines from the straight parts of its marks, letters and arrows."""

from itertools import combinations

import numpy as np

from .input_diagram_ink import COLOURED, OWN, Ink, sample
from .input_diagram_shapes import Ring, Straight, Stroke, across, length, meetings


def _has_head(ink: Ink, line: Straight, end: int, others: list[Stroke]) -> bool:
    """Whether there is ink on both sides of the line near its first (0) or last (1) end."""
    back = np.arange(min(max(ink.letter, 20), 0.5 * (line.stop - line.start)))
    out = (0.5 * line.pen + np.arange(1.2, 4))[:, None, None] * across(line.direction)
    grids = line.at(line.stop - back if end else line.start + back) + np.array([out, -out])
    inked = sample(ink.layers, grids) == line.layer
    for stroke in others:
        inked &= stroke.distance(grids) > 0.5 * stroke.pen + 1
    return bool(inked.any(1).all(0).sum() >= 2)


def _is_bar(ink: Ink, stroke: Stroke, arrow: Straight, strokes: list[Stroke]) -> bool:
    """Whether the stroke is one that a measuring arrow ends on: short, square to it, and with a free end past it."""
    if isinstance(stroke, Ring) or stroke.stop - stroke.start > 0.4 * ink.size:
        return False
    meets = stroke.distance(arrow.path()).min() < 2 * ink.slack and abs(arrow.direction @ stroke.direction) < 0.1
    gaps = [other.distance(stroke.path()) for other in strokes if other not in (stroke, arrow)]
    return bool(meets and gaps and np.min(gaps, 0).max() > 2 * ink.slack)


def _is_arrow(ink: Ink, line: Straight, strokes: list[Stroke]) -> bool:
    """Whether the line leads from a label to the figure, or spans a measure beside it."""
    others = [stroke for stroke in strokes if stroke is not line]
    heads = [_has_head(ink, line, end, others) for end in (0, 1)]
    longest = max((o.stop - o.start if isinstance(o, Straight) else 2 * o.radius for o in others), default=0)
    if not any(heads) or line.dashed or line.stop - line.start > 1.15 * longest:
        return False
    middle = line.at(np.arange(line.start + ink.letter, line.stop - ink.letter, 2))
    crossed = sum(bool((stroke.distance(middle) < ink.slack).any()) for stroke in others)
    gaps = np.min([stroke.distance(line.path()) for stroke in others], 0)
    if all(heads):
        met = [stroke for stroke in others if stroke.distance(line.path()).min() < max(2 * ink.slack, 0.6 * ink.letter)]
        return not crossed and all(_is_bar(ink, stroke, line, others) for stroke in met)
    tip, tail = (1, 0) if heads[1] else (0, 1)
    behind = line.path()[tail] + np.arange(4, 1.2 * ink.letter)[:, None] * line.direction * (1 if tail else -1)
    labelled = sample(ink.layers, behind + np.arange(-6, 7, 3)[:, None, None] * across(line.direction)).any()
    thin = line.pen < 0.78 * min(max(stroke.pen for stroke in others), 1.25 * ink.pen)
    whole = line.at(np.arange(line.start, line.stop, 2))
    points = thin or (gaps[tip] < ink.letter and all(stroke.distance(whole).min() > ink.slack for stroke in others))
    return bool(gaps[tail] > 2 * ink.slack and labelled and crossed < 2 and points)


def _without_arrows(ink: Ink, lines: list[Straight], rings: list[Ring]) -> list[Straight]:
    arrows = [line for line in lines if _is_arrow(ink, line, [*lines, *rings])]
    rest = [line for line in lines if line not in arrows]
    return [line for line in rest if not any(_is_bar(ink, line, arrow, [*rest, *rings]) for arrow in arrows)]


def _is_square(ink: Ink, one: Straight, other: Straight, lines: list[Straight]) -> bool:
    """Whether two lines are the sides of a large mark for a right angle."""
    short, long = sorted(line.stop - line.start for line in (one, other))
    if long > min(0.2 * ink.size, 1.35 * short) or abs(one.direction @ other.direction) > 0.15:
        return False
    gaps = length(one.path()[:, None] - other.path())
    i, j = np.unravel_index(gaps.argmin(), gaps.shape)
    arms = [line for line in lines if line.stop - line.start > 2 * long]
    return bool(gaps.min() < 3 * ink.slack) and all(
        any(arm.distance(foot) < 2 * ink.slack and abs(arm.direction @ side.direction) > 0.98 for arm in arms)
        for foot, side in ((one.path()[1 - i], other), (other.path()[1 - j], one))
    )


def real_rings(ink: Ink, lines: list[Straight], rings: list[Ring]) -> list[Ring]:
    """The arcs of the angles at a point make a small ring, which only that point's long arms cross."""

    def marks_angles(ring: Ring) -> bool:
        near = [line for line in lines if line.distance(ring.centre) < ring.radius + ink.slack]
        long = [line for line in near if line.stop - line.start > 1.5 * ring.radius]
        return len(long) > 1 and all(
            line.distance(ring.centre) < max(ink.slack, 0.2 * ring.radius)
            and length(line.path() - ring.centre).max() > 2 * ring.radius
            for line in long
        )

    return [ring for ring in rings if ring.radius > 5 * ink.letter or not marks_angles(ring)]


def real_lines(ink: Ink, lines: list[Straight], rings: list[Ring]) -> list[Straight]:
    long = [line for line in lines if line.stop - line.start > 2.1 * ink.letter]
    squares = {side for pair in combinations(long, 2) if _is_square(ink, *pair, long) for side in pair}
    long = _without_arrows(ink, [line for line in long if line not in squares], rings)
    tips = np.array([end for line in long for end in line.path()] + [ring.centre for ring in rings]).reshape(-1, 2)
    holders: list[Stroke] = [*long, *rings]
    reach = 2 * ink.slack + ink.pen

    def is_held(end: np.ndarray) -> int:
        at_tip = (length(tips - end) < reach).any()
        return 2 if at_tip else int(any(stroke.distance(end) < ink.slack for stroke in holders))

    short = [line for line in lines if line.stop - line.start <= 2.1 * ink.letter and line.layer == OWN]
    kept = long + [
        line
        for line in short
        if sum(map(is_held, line.path())) >= (3 if line.stop - line.start > 1.3 * ink.letter else 4)
        and line.sure[1] - line.sure[0] > 0.45 * (line.stop - line.start)
    ]

    def is_tied(line: Straight) -> bool:
        """A line of another colour is part of the figure only if it joins two places on it, or is boldly drawn."""
        others: list[Stroke] = [*kept, *rings]
        along = [
            float(line.along(place))
            for other in others
            if other is not line
            for place in meetings(line, other, ink.slack)[0]
            if max(line.distance(place), other.distance(place)) < 1.5 * ink.slack
        ] + [float(line.along(ring.centre)) for ring in rings if line.distance(ring.centre) < reach]
        bold = line.layer == COLOURED and line.pen > 0.8 * ink.pen and line.stop - line.start > 3 * ink.letter
        return bool(along) and (bold or np.ptp(along) > 0.3 * (line.stop - line.start))

    while stray := [line for line in kept if line.layer != OWN and not line.dashed and not is_tied(line)]:
        kept = [line for line in kept if line not in stray]
    return kept
