"""Gathers pieces of ink into labels, level or slanting."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from .input_diagram_ink import Ink, sample
from .input_diagram_labels import Label, box_of, fraction_at, gaps_between, is_degree_sign, read_label
from .input_diagram_pieces import Piece
from .input_diagram_shapes import Straight, across
from .input_vision import cv2

_MOST_READINGS = 70
_MOST_PIECES = 200


def _group(ink: Ink, pieces: list[Piece], taken: np.ndarray) -> list[list[Piece]]:
    units = [[piece] for piece in pieces]
    for bar in pieces:
        if parts := fraction_at(ink, bar, pieces):
            members = [bar, *parts[0], *parts[1]]
            units = [unit for unit in units if not set(unit) & set(members)] + [members]
    boxes = [box_of(unit) for unit in units]
    signs = [len(unit) == 1 and unit[0].size[0] > 0.45 * ink.letter and _is_sign(unit[0]) for unit in units]
    groups = list(range(len(units)))
    for i, j in combinations(range(len(units)), 2):
        one, other = boxes[i], boxes[j]
        reach = 0.75 * max(ink.letter, min(max(one[3] - one[1], other[3] - other[1]), 1.4 * ink.letter))
        reach *= 1.4 if signs[i] or signs[j] else 1
        if max(one[0], other[0]) - min(one[2], other[2]) > reach or units[i][0].layer != units[j][0].layer:
            continue
        beside, below = gaps_between(one, other)
        short, tall = sorted([one[3] - one[1], other[3] - other[1]])
        in_line = -below > 0.55 * short
        small = short < 0.6 * ink.letter and beside < 0.3 * ink.letter and below < 0.12 * ink.letter
        left, right = sorted([one, other], key=lambda box: box[2])
        raised = right[3] < left[3] - 0.3 * tall and (right[2:] - right[:2]).max() < min(0.7 * ink.letter, 0.9 * tall)
        small |= raised and beside < 0.5 * ink.letter and below < 0.2 * ink.letter
        broken = max(beside, below) < 0.1 * ink.letter and short + tall + below < 1.3 * ink.letter
        if in_line or broken or (small and short + tall + below < 1.9 * ink.letter):
            between = np.linspace(one[:2] + one[2:], other[:2] + other[2:], 40) / 2
            if beside < 0 or not sample(taken, between).any():
                groups = [groups[i] if group == groups[j] else group for group in groups]
    return [
        [p for unit, g in zip(units, groups, strict=True) if g == group for p in unit] for group in sorted(set(groups))
    ]


def _is_sign(piece: Piece) -> bool:
    on_a_bar = np.abs(piece.places - piece.places.mean(0)).min(1) < 0.15 * piece.size[0]
    return bool(piece.size[0] > 0.75 * piece.size[1] and on_a_bar.mean() > 0.95)


def _widest_gap(pieces: list[Piece]) -> tuple[float, list[Piece], list[Piece]]:
    pieces = sorted(pieces, key=lambda piece: piece.box[0])
    gaps = [piece.box[0] - max(before.box[2] for before in pieces[:at]) for at, piece in enumerate(pieces) if at]
    # The spaces beside a sign are wide, but are not where two labels part.
    signs = [0 < at < len(pieces) - 1 and _is_sign(piece) for at, piece in enumerate(pieces)]
    gaps = [gap * (0.3 if signs[at] or signs[at + 1] else 1) for at, gap in enumerate(gaps)]
    at = int(np.argmax(gaps)) + 1
    return gaps[at - 1], pieces[:at], pieces[at:]


def _may_be_print(ink: Ink, group: list[Piece]) -> bool:
    """A line of prose is no label, and a stray dash would be read as 1."""
    stray = len(group) == 1 and group[0].axis.pen < 0.2 * ink.letter and abs(group[0].axis.direction[1]) < 0.93
    tall = max(piece.size[1] for piece in group) > 0.3 * ink.letter
    return len(group) < 18 and tall and not stray and 0.42 < np.ptp(box_of(group)[1::2]) / ink.letter < 3.2


def _parts(ink: Ink, group: list[Piece], label: Label) -> list[list[Piece]]:
    """The two parts of a group that holds more than one label, or a label and a stray piece."""
    if len(group) < 2:
        return []
    if re.search(r"°[\d(a-z]", label.text):
        pieces = sorted(group, key=lambda piece: piece.box[2])
        for at in range(1, len(pieces) - 1):
            if is_degree_sign(ink, pieces[at], pieces[:at]):
                return [pieces[: at + 1], pieces[at + 1 :]]
    gap, before, after = _widest_gap(group)
    whole = label.unit or re.search(r"[-+=/]", label.text)
    widest = 0.25 if re.search(r"[A-Z]", label.text) else 0.55 if "1" in label.text else 0.42
    muddled = label.chance < 0.25 and gap > -0.2 * ink.letter and not re.search(r"=|[a-z]{3}", label.text)
    return [before, after] if muddled or (not whole and gap > widest * ink.letter) else []


def _turned(ink: Ink, pieces: list[Piece], direction: np.ndarray) -> tuple[Ink, list[Piece]]:
    """The pieces and their ink, turned so that `direction` runs to the right."""
    axes = np.array([direction, across(direction)])
    places = np.concatenate([piece.places for piece in pieces]) @ axes.T
    shift = 5 - places.min(0)
    size = (places.max(0) + shift + 5).astype(int).tolist()
    strength = cv2.warpAffine(ink.strength, np.column_stack([axes, shift]), size)
    return replace(ink, strength=strength), [replace(p, places=np.rint(p.places @ axes.T + shift)) for p in pieces]


def _slanting(ink: Ink, pieces: list[Piece], taken: np.ndarray, line: Straight) -> Iterator[tuple[Label, list[Piece]]]:
    """The measures that are printed along the line."""
    rows: list[list[Piece]] = []
    beside = [piece for piece in pieces if line.distance(piece.axis.origin) < 2.5 * ink.letter]
    for piece in sorted(beside, key=lambda piece: (line.offset(piece.axis.origin) > 0, line.along(piece.axis.origin))):
        last = rows[-1][-1] if rows else None
        if (
            last
            and line.along(piece.places).min() - line.along(last.places).max() < 1.1 * ink.letter
            and not sample(taken, np.linspace(piece.axis.origin, last.axis.origin, 40)).any()
        ):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    for row in rows:
        thickness = np.ptp(line.offset(np.concatenate([piece.places for piece in row])))
        slants = 1.25 * thickness < np.ptp(box_of(row)[1::2]) and 0.5 * ink.letter < thickness < 2.1 * ink.letter
        if slants and 1 < len(row) < 14 and not any(fraction_at(ink, bar, row) for bar in row):
            rightwards = line.direction * np.sign(line.direction[0] or 1)
            ways = [rightwards, -rightwards] if abs(rightwards[0]) < 0.2 else [rightwards]
            label = max((read_label(*_turned(ink, row, way)) for way in ways), key=lambda label: label.chance)
            if label.measures and label.measures[0][1] > 0.7 and len(label.text) + label.degrees > 1:
                yield replace(label, box=box_of(row), names={}), row


def read_labels(ink: Ink, pieces: list[Piece], taken: np.ndarray, lines: list[Straight]) -> list[Label]:
    """The labels, of which a page of print gives only those nearest to the strokes."""
    away = cv2.distanceTransform((~taken).astype(np.uint8), cv2.DIST_L1, 3)
    pieces = sorted(pieces, key=lambda piece: sample(away, piece.places).min())[:_MOST_PIECES]

    labels = []
    for line in lines:
        for label, row in _slanting(ink, pieces, taken, line) if abs(line.direction[1]) > 0.2 else []:
            labels.append(label)
            pieces = [piece for piece in pieces if piece not in row]
    waiting = sorted(_group(ink, pieces, taken), key=lambda group: min(map(pieces.index, group)))
    for _ in range(_MOST_READINGS):
        waiting = [group for group in waiting if _may_be_print(ink, group)]
        if not waiting:
            break
        label = read_label(ink, group := waiting.pop(0))
        if parts := _parts(ink, group, label):
            waiting[:0] = parts
        else:
            labels.append(label)
    return labels
