"""Gathers pieces of ink into labels, and reads each as a point's name and as a measure."""

import re
import string
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from .input_diagram_ink import Ink, grown, sample
from .input_diagram_pieces import Piece
from .input_diagram_pointers import Pointer
from .input_diagram_shapes import length
from .input_ocr import Print, read_print
from .input_vision import cv2

_ALPHABET = string.digits + string.ascii_letters + "+-.,()/=°√π'θαβ²−–′º×|?"
_SAME = str.maketrans({"−": "-", "–": "-", "′": "'", "º": "°", "²": "2", "×": "x", "|": "1", ",": "."})
_IN_A_MEASURE = str.maketrans("OoIlSZXYCVWUPK", "00115zxycvwupk")
_CASE_BY_SIZE = "cosuvwxz"
_UNIT = re.compile(r"(?<=.)(mm|cm|dm|km|m|in|1n|ft|yd|mi|units?)\.?$")
_ATOM = r"(?:\d+(?:\.\d+)?|\.\d+|\d*(?:\.\d+)?(?:√\d+|√?[a-zπθαβ#](?:\^\d)?){1,2})"
_MEASURE = re.compile(rf"-?{_ATOM}(?:[-+/]{_ATOM})*")
_MOST_READINGS = 70


@dataclass(eq=False)
class Label:
    box: np.ndarray
    text: str
    names: dict[str, float] = field(default_factory=dict)  # the chance of each name
    measures: list[tuple[str, float]] = field(default_factory=list)  # the likeliest, and its runner-up
    degrees: bool = False
    unit: str | None = None
    pointers: list[Pointer] = field(default_factory=list)

    @property
    def middle(self) -> np.ndarray:
        return (self.box[:2] + self.box[2:]) / 2

    def anchor(self) -> tuple[np.ndarray, np.ndarray]:
        """The place that the label speaks of, and the way that its arrow points, which is zero if it has none."""
        heads = [head for pointer in self.pointers for head in zip(pointer.tips, pointer.aims, strict=True)]
        return heads[0] if len(heads) == 1 else (self.middle, np.zeros(2))

    def distance(self, places: np.ndarray) -> np.ndarray:
        return length(np.maximum(np.maximum(self.box[:2] - places, places - self.box[2:]), 0))


def _box(pieces: list[Piece]) -> np.ndarray:
    boxes = np.array([piece.box for piece in pieces])
    return np.concatenate([boxes[:, :2].min(0), boxes[:, 2:].max(0)])


def _gaps(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Across and down; negative where the boxes overlap."""
    return np.maximum(one[:2], other[:2]) - np.minimum(one[2:], other[2:])


def _fraction(ink: Ink, bar: Piece, pieces: list[Piece]) -> tuple[list[Piece], list[Piece]] | None:
    """What stands above and below `bar`, if it is a fraction's."""
    if bar.size[0] < max(2.5 * bar.size[1], 0.35 * ink.letter):
        return None
    near = [
        piece
        for piece in pieces
        if bar.box[0] - 4 < piece.box[0] and piece.box[2] < bar.box[2] + 4 and piece is not bar
        if _gaps(bar.box, piece.box)[1] < (0.45 if piece.size[1] > 0.4 * ink.letter else 0.8) * ink.letter
    ]
    parts = [p for p in near if p.box[3] <= bar.box[1] + 1], [p for p in near if p.box[1] >= bar.box[3] - 1]
    return parts if all(any(p.size[1] > 0.4 * ink.letter for p in part) for part in parts) else None


def _group(ink: Ink, pieces: list[Piece], taken: np.ndarray) -> list[list[Piece]]:
    units = [[piece] for piece in pieces]
    for bar in pieces:
        if parts := _fraction(ink, bar, pieces):
            members = [bar, *parts[0], *parts[1]]
            units = [unit for unit in units if not set(unit) & set(members)] + [members]
    boxes = [_box(unit) for unit in units]
    groups = list(range(len(units)))
    for i, j in combinations(range(len(units)), 2):
        one, other = boxes[i], boxes[j]
        reach = 0.75 * max(ink.letter, min(max(one[3] - one[1], other[3] - other[1]), 1.4 * ink.letter))
        if max(one[0], other[0]) - min(one[2], other[2]) > reach or units[i][0].layer != units[j][0].layer:
            continue
        beside, below = _gaps(one, other)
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


def _is_degree_sign(ink: Ink, piece: Piece, rest: list[Piece]) -> bool:
    box = _box(rest)
    width, height = piece.size
    raised = piece.box[3] < box[1] + 0.62 * (box[3] - box[1]) and piece.box[2] > box[2]
    if not raised or not 0.17 * ink.letter < height < 0.7 * ink.letter or not 0.7 < width / height < 1.4:
        return False
    return (
        cv2.connectedComponents(1 - piece.mask(1), connectivity=4)[0] > 2 or len(piece.places) > 0.66 * width * height
    )


def _print(ink: Ink, pieces: list[Piece]) -> Print:
    """Reads the pieces alone, on clean paper."""
    whole = Piece(np.concatenate([piece.places for piece in pieces]), 0, False)
    margin = 2
    left, top, right, bottom = whole.box.astype(int)
    strength = ink.strength[max(top - 2, 0) : bottom + 2, max(left - 2, 0) : right + 2]
    mask = grown(whole.mask(margin), margin)[: strength.shape[0], : strength.shape[1]]
    strength = np.clip(strength * mask / np.percentile(sample(ink.strength, whole.places), 85), 0, 1)
    height = max(bottom - top, 0.85 * ink.letter)
    above = int((1.45 * height - (bottom - top)) / 2)
    padded = np.pad(strength, ((above, above), (int(0.3 * height),) * 2))
    return read_print((255 * (1 - padded)).astype(np.uint8), _ALPHABET)


def _measure(text: str) -> str | None:
    """`text` in plain notation, if it is a number or an expression."""
    text = re.sub(r"^[a-z]=|°", "", text)
    if text == "?":
        return text
    text = re.sub(r"(?<=[a-z)])([23])(?![\d.])", r"^\1", text.translate(_IN_A_MEASURE) if text != "l" else "1")
    if re.fullmatch(r"\([^()]*\)?|[^()]*\)", text):
        text = text.strip("()")
    bare = text
    while inner := re.search(r"\(([^()]*)\)", bare):
        if not _MEASURE.fullmatch(inner[1]):
            return None
        bare = bare.replace(inner[0], "#")
    return text if len(text) < 30 and _MEASURE.fullmatch(bare) and not re.match(r"0\d*$|[a-z]{2}$", text) else None


def _readings(read: Print) -> list[tuple[str, float]]:
    """The best reading and those that differ from it in one character, with their chances."""
    best = read.chances.max(1)
    text = read.text
    readings = [(text, float(best.prod()))]
    for at, column in np.argwhere(read.chances > 0.002):
        if read.alphabet[column] != text[at]:
            chance = float(best.prod() * read.chances[at, column] / best[at])
            readings.append((text[:at] + read.alphabet[column] + text[at + 1 :], chance))
    return [(text.translate(_SAME), chance) for text, chance in readings]


def _label(ink: Ink, pieces: list[Piece]) -> Label:
    pieces = sorted(pieces, key=lambda piece: piece.box[2])
    label = Label(_box(pieces), "")
    if len(pieces) > 1 and _is_degree_sign(ink, pieces[-1], pieces[:-1]):
        label.degrees, pieces = True, pieces[:-1]
    bar, parts = next(((bar, parts) for bar in pieces if (parts := _fraction(ink, bar, pieces))), (None, None))
    if bar and parts:
        rest = [piece for piece in pieces if piece not in (bar, *parts[0], *parts[1])]
        sides = [p for p in rest if p.box[0] < bar.box[0]], [p for p in rest if p.box[0] >= bar.box[0]]
        read = [_readings(_print(ink, part))[0] if part else ("", 1.0) for part in (sides[0], *parts, sides[1])]
        before, top, bottom, after = (text for text, _ in read)
        ratio = "/".join(f"({part})" if re.search(r"[-+a-z]", part[1:]) else part for part in (top, bottom))
        ratio = f"({ratio})" if re.match(r"[a-zπ√(]", _UNIT.sub("", "0" + after)[1:]) else ratio
        readings = [(before + "+" * before[-1:].isdigit() + ratio + after, 0.9 * float(np.prod([c for _, c in read])))]
    else:
        readings = _readings(_print(ink, pieces))
    label.text = readings[0][0]
    label.degrees |= len(label.text) > 1 and "°" in label.text
    if (unit := _UNIT.search(label.text)) and not label.degrees and label.text[unit.start() - 1] not in "+-":
        label.unit = unit[1].replace("1", "i")
    tall = _box(pieces)[3] - _box(pieces)[1] > 0.86 * ink.letter
    measures: dict[str, float] = {}
    for text, chance in readings:
        as_name = as_measure = chance
        if len(text) == 1 and text.lower() in _CASE_BY_SIZE:
            as_name, as_measure = (chance, 0.05 * chance) if tall else (0.1 * chance, chance)
        elif len(text) == 1 and text not in "Il0|":
            as_name, as_measure = (chance, 0.1 * chance) if text.isupper() else (0.1 * chance, chance)
        name = re.fullmatch(r"[.'-]?([A-Za-z0]|1$)([1-3']?)[.-]?", text)
        if name and not label.degrees:
            key = name[1].translate(str.maketrans("0l1", "OII")).upper() + name[2]
            label.names[key] = label.names.get(key, 0) + as_name * (0.05 if name[1] == "1" else 1)
        if measure := _measure((_UNIT.sub("", text) if label.unit else text).strip(".'")):
            measures[measure] = measures.get(measure, 0) + as_measure
    label.measures = sorted(measures.items(), key=lambda item: -item[1])[:2]
    return label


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


def read_labels(ink: Ink, pieces: list[Piece], taken: np.ndarray) -> list[Label]:
    """The labels, nearest to the strokes first. A line of prose is none."""
    away = cv2.distanceTransform((~taken).astype(np.uint8), cv2.DIST_L1, 3)
    waiting = sorted(_group(ink, pieces, taken), key=lambda group: min(sample(away, p.places).min() for p in group))
    labels = []
    for _ in range(_MOST_READINGS):
        waiting = [
            group
            for group in waiting
            if len(group) < 18 and max(piece.size[1] for piece in group) > 0.3 * ink.letter
            if 0.42 * ink.letter < np.ptp(_box(group)[1::2]) < 3.2 * ink.letter
        ]
        if not waiting:
            break
        group = waiting.pop(0)
        if len(group) == 1 and group[0].axis.pen < 0.2 * ink.letter and abs(group[0].axis.direction[1]) < 0.93:
            continue  # a stray dash, which would be read as 1
        label = _label(ink, group)
        gap, *parts = _widest_gap(group) if len(group) > 1 else (-np.inf, [], [])
        understood = max([*label.names.values(), *(chance for _, chance in label.measures), 0]) > 0.25
        spaced = (
            gap > (0.55 if "1" in label.text else 0.42) * ink.letter
            and not label.unit
            and not re.search(r"[-+=/]", label.text)
        )
        mixed = re.search(r"[A-Z]", label.text) and gap > 0.25 * ink.letter and not re.search(r"[-+=]", label.text)
        if spaced or mixed or (not understood and gap > -0.2 * ink.letter and not re.search(r"=|[a-z]{3}", label.text)):
            waiting[:0] = parts
        else:
            labels.append(label)
    return labels
