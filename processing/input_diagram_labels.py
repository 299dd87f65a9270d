"""Reads a group of pieces of ink, both as a point's name and as a measure."""

import re
import string
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .input_diagram_ink import Ink, grown, sample
from .input_diagram_pieces import Piece
from .input_diagram_pointers import Pointer
from .input_diagram_shapes import length
from .input_ocr import Print, read_print

_ALPHABET = string.digits + string.ascii_letters + "+-.,()/=°√π'θαβ²−–—′º×|?"
_SAME = str.maketrans({"−": "-", "–": "-", "—": "-", "′": "'", "º": "°", "²": "2", "×": "x", "|": "1"})
_PLAIN = "".join(dict.fromkeys(_ALPHABET.translate(_SAME)))
_FOLDING = np.eye(len(_PLAIN))[[_PLAIN.index(character) for character in _ALPHABET.translate(_SAME)]]
_IN_A_MEASURE = str.maketrans("OoIlSZXYCVWUPK", "00115zxycvwupk")
_ALONE = {"l": "1", "+": "x"}
CASE_BY_SIZE = "cosuvwxz"
_UNIT = re.compile(r"(?<=.)(mm|cm|dm|km|m|in|1n|ft|yd|mi|units?)\.?$")
_ATOM = r"(?:\d+(?:\.\d+)?|\.\d+|\d*(?:\.\d+)?(?:√\d+|√?[a-zπθαβ#](?:\^\d)?){1,2})"
_MEASURE = re.compile(rf"-?{_ATOM}(?:[-+/]{_ATOM})*")


@dataclass(eq=False)
class Label:
    box: np.ndarray
    text: str
    names: dict[str, float] = field(default_factory=dict)  # the chance of each name
    measures: list[tuple[str, float]] = field(default_factory=list)  # the likeliest, and its runner-up
    degrees: bool = False
    unit: str | None = None
    pointers: list[Pointer] = field(default_factory=list)

    @cached_property
    def middle(self) -> np.ndarray:
        return (self.box[:2] + self.box[2:]) / 2

    @property
    def chance(self) -> float:
        """That of its likeliest reading."""
        return max([*self.names.values(), *(chance for _, chance in self.measures), 0])

    def anchor(self) -> tuple[np.ndarray, np.ndarray]:
        """The place that the label speaks of, and the way that its arrow points, which is zero if it has none."""
        heads = [head for pointer in self.pointers for head in zip(pointer.tips, pointer.aims, strict=True)]
        return heads[0] if len(heads) == 1 else (self.middle, np.zeros(2))

    def distance(self, places: np.ndarray) -> np.ndarray:
        return length(np.maximum(np.maximum(self.box[:2] - places, places - self.box[2:]), 0))


def box_of(pieces: list[Piece]) -> np.ndarray:
    boxes = np.array([piece.box for piece in pieces])
    return np.concatenate([boxes[:, :2].min(0), boxes[:, 2:].max(0)])


def gaps_between(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Across and down; negative where the boxes overlap."""
    return np.maximum(one[:2], other[:2]) - np.minimum(one[2:], other[2:])


def fraction_at(ink: Ink, bar: Piece, pieces: list[Piece]) -> tuple[list[Piece], list[Piece]] | None:
    """What stands above and below `bar`, if it is a fraction's."""
    if bar.size[0] < max(2.5 * bar.size[1], 0.35 * ink.letter):
        return None
    near = [
        piece
        for piece in pieces
        if bar.box[0] - 4 < piece.box[0] and piece.box[2] < bar.box[2] + 4 and piece is not bar
        if gaps_between(bar.box, piece.box)[1] < (0.45 if piece.size[1] > 0.4 * ink.letter else 0.8) * ink.letter
    ]
    parts = [p for p in near if p.box[3] <= bar.box[1] + 1], [p for p in near if p.box[1] >= bar.box[3] - 1]
    return parts if all(any(p.size[1] > 0.4 * ink.letter for p in part) for part in parts) else None


def _slanting_fraction(slash: Piece, pieces: list[Piece]) -> tuple[list[Piece], list[Piece]] | None:
    """The small digits on either side of `slash`, if it is that of a sign such as ¾."""
    left, top, right, bottom = slash.box
    small = [piece for piece in pieces if 0.4 < piece.size[1] / slash.size[1] < 0.7]
    above = [p for p in small if p.box[0] < left < p.box[2] + 1 and p.box[3] < bottom - 0.3 * slash.size[1]]
    below = [p for p in small if p.box[0] - 1 < right < p.box[2] and p.box[1] > top + 0.3 * slash.size[1]]
    return (above, below) if above and below else None


def is_degree_sign(ink: Ink, piece: Piece, rest: list[Piece]) -> bool:
    box = box_of(rest)
    width, height = piece.size
    raised = piece.box[3] < box[1] + 0.62 * (box[3] - box[1]) and piece.box[2] > box[2]
    if not raised or not 0.17 * ink.letter < height < 0.7 * ink.letter or not 0.7 < width / height < 1.4:
        return False
    return piece.has_hole or len(piece.places) > 0.66 * width * height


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
    read = read_print((255 * (1 - padded)).astype(np.uint8), _ALPHABET)
    return Print(_PLAIN, read.chances @ _FOLDING, read.spaced)


def _measure(text: str) -> str | None:
    """`text` in plain notation, if it is a number or an expression."""
    text = re.sub(r"^[a-z]=|°|^-(?![^(]*\+)", "", text)  # no measure is negative: that dash is an arrow's
    if text == "?":
        return text
    text = re.sub(r"(?<=[a-z)])([23])(?![\d.])", r"^\1", _ALONE.get(text) or text.translate(_IN_A_MEASURE))
    if re.fullmatch(r"\([^()]*\)?|[^()]*\)", text):
        text = text.strip("()")
    bare = text
    while inner := re.search(r"\(([^()]*)\)", bare):
        if not _MEASURE.fullmatch(inner[1]):
            return None
        bare = bare.replace(inner[0], "#")
    return text if len(text) < 30 and _MEASURE.fullmatch(bare) and not re.match(r"0\d*$|[a-z]{2}$", text) else None


def _without_commas(text: str) -> str:
    """`1,200` has thousands, and `12,4` and `0,125` have decimals."""
    return re.sub(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", lambda n: n[0].replace(",", ""), text).replace(",", ".")


def _readings(read: Print) -> list[tuple[str, float]]:
    """The best reading and those that differ from it in one character, with their chances."""
    best = read.chances.max(1)
    text = read.text
    readings = [(text, float(best.prod()))]
    for at, column in np.argwhere(read.chances > 0.002):
        if read.alphabet[column] != text[at]:
            chance = float(best.prod() * read.chances[at, column] / best[at])
            readings.append((text[:at] + read.alphabet[column] + text[at + 1 :], chance))
    if mixed := next((at for at in read.spaced if re.fullmatch(r"\d\d/\d", text[at - 1 : at + 3])), None):
        readings = [(f"{text[:mixed]}+{text[mixed:]}", chance) for text, chance in readings]
    return [(_without_commas(text), chance) for text, chance in readings]


def read_label(ink: Ink, pieces: list[Piece]) -> Label:
    pieces = sorted(pieces, key=lambda piece: piece.box[2])
    label = Label(box_of(pieces), "")
    if len(pieces) > 1 and is_degree_sign(ink, pieces[-1], pieces[:-1]):
        label.degrees, pieces = True, pieces[:-1]
    fractions = ((bar, fraction_at(ink, bar, pieces) or _slanting_fraction(bar, pieces)) for bar in pieces)
    bar, parts = next(((bar, parts) for bar, parts in fractions if parts), (None, None))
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
        if any(
            0.35 < piece.size[1] / pieces[0].size[1] < 0.7 for piece in pieces[1:4]
        ):  # 4½, with digits that touch the slash
            readings = [(re.sub(r"^(\d+)(\d/\d)(?!\d)", r"\1+\2", text), chance) for text, chance in readings]
    label.text = readings[0][0]
    label.degrees |= len(label.text) > 1 and "°" in label.text
    if (unit := _UNIT.search(label.text)) and not label.degrees and label.text[unit.start() - 1] not in "+-":
        label.unit = unit[1].replace("1", "i")
    tall = box_of(pieces)[3] - box_of(pieces)[1] > 0.86 * ink.letter
    measures: dict[str, float] = {}
    for text, chance in readings:
        as_name = as_measure = chance
        if len(text) == 1 and text.lower() in CASE_BY_SIZE:
            as_name, as_measure = (chance, 0.05 * chance) if tall else (0.1 * chance, chance)
        elif len(text) == 1 and text not in "Il0|":
            as_name, as_measure = (chance, 0.1 * chance) if text.isupper() else (0.1 * chance, chance)
        name = re.fullmatch(r"[.'-]?([A-Za-z0]|1$)([1-3']?)[.-]?", text)
        if name and not label.degrees:
            key = name[1].translate(str.maketrans("0l1", "OII")).upper() + name[2]
            label.names[key] = label.names.get(key, 0) + as_name * (0.05 if name[1] == "1" else 1)
        as_measure *= 1 if text.count("(") == text.count(")") else 0.4
        if measure := _measure((_UNIT.sub("", text) if label.unit else text).strip(".'")):
            # A point before the digits is a decimal's, or a speck.
            ways = [f"0.{measure}", measure] if text[0] == "." and measure.isdigit() else [measure]
            measures |= {way: measures.get(way, 0) + as_measure / len(ways) for way in ways}
    label.measures = sorted(measures.items(), key=lambda item: -item[1])[:2]
    return label
