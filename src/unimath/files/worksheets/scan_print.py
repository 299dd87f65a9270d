"""Reads a phrase of print with the recogniser, and holds the reading against the marks on the paper."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import median

import numpy as np

from ...processing.input_ocr import recogniser
from ...processing.input_vision import cv2
from .blocks import doubt_about
from .notation import raised
from .page import Box, Span, around
from .scan_ink import LETTER

_ALPHABET = "".join(map(chr, range(32, 127))) + "¢£€¥₹°±²³¹⁰⁴⁵⁶⁷⁸⁹⁻¼½¾×÷−–—‘’“”•…′″√π∠△⊥∥≈≠≤≥□·©éèáíóúñöüäçθαβ→"
_LOOK_ALIKES = dict(zip("十一二＋＝，？（）：º", "+-=+=,?():°", strict=True))
_ALIKE = ("-−–—", "x×X", "$S", *(digit + raised(digit) for digit in "123456789"))
# Letters among digits, and what is left where a point, a root, a fraction or the base of a power was missed.
_UNLIKELY = re.compile(
    r"\S*(?:\d[OoIl|]\d|\d[OI|]\b|\b[OIl|]\d|\d ?[.,] \d+%|√\S*[-+−]|\b0\d(?<!:0\d)(?<![.,]0\d)"
    r"|\d[-−–—] [a-z]{3}|[+×÷] ?[²³])\S*"
)
_HEIGHT, _WIDEST = 48, 4000
_SURE_OF_MATHS, _SURE_OF_A_LETTER = 0.85, 0.45


@dataclass(eq=False)
class Mark(Box):
    """One connected patch of ink."""

    label: int = 0


@dataclass(eq=False)
class _Character:
    text: str
    x: float
    chance: float


@cache
def _alphabet() -> tuple[list[str], list[int]]:
    columns = recogniser()[1]
    known = [character for character in _ALPHABET if character in columns]
    return ["", *known, *_LOOK_ALIKES.values()], [0, *(columns[character] for character in (*known, *_LOOK_ALIKES))]


@cache
def _alike(text: str) -> list[int]:
    """The characters that share a reading's chance, since their size, place or neighbours tell them apart."""
    kin = "".join(group for group in _ALIKE if text in group) + text + text.swapcase()
    return [n for n, other in enumerate(_alphabet()[0]) if other and other in kin]


def _recognise(line: np.ndarray, left: float) -> list[_Character]:
    session, (characters, columns) = recogniser()[0], _alphabet()
    width = int(np.clip(round(line.shape[1] * _HEIGHT / line.shape[0]), 24, _WIDEST))
    pixels = cv2.resize(line, (width, _HEIGHT), interpolation=cv2.INTER_CUBIC).astype(np.float32) / 127.5 - 1
    steps = session.run(None, {session.get_inputs()[0].name: np.repeat(pixels[None, None], 3, 1)})[0][0][:, columns]
    best = steps.argmax(1)
    found = []
    for run in np.split(np.arange(len(best)), np.flatnonzero(np.diff(best)) + 1):
        if text := characters[best[run[0]]]:
            chance = steps[run][:, _alike(text)].sum(1).max()
            found.append(_Character(text, left + (run.mean() + 0.5) * line.shape[1] / len(best), float(chance)))
    return found


def _crop(ink: np.ndarray, labels: np.ndarray, marks: list[Mark], frame: Box) -> np.ndarray:
    """The phrase alone, dark on white."""
    size, centre = (int(frame.width), int(frame.height)), (int(frame.left), int(frame.top))
    shift = np.array([(1, 0, -centre[0]), (0, 1, -centre[1])], np.float32)
    rows, columns = (
        slice(max(start, 0), max(start + length, 1)) for start, length in zip(centre[::-1], size[::-1], strict=True)
    )
    shift[:, 2] += (columns.start, rows.start)
    own = np.isin(labels[rows, columns], [mark.label for mark in marks])
    near = ink[rows, columns] * cv2.dilate(own.view(np.uint8), np.ones((5, 5), np.uint8))
    peak = max(float(np.quantile(near[own], 0.9)), 1) if own.any() else 1
    line: np.ndarray = 255 - cv2.convertScaleAbs(cv2.warpAffine(near, shift, size), alpha=255 / peak)
    return line


def _placed(characters: list[_Character], tall: list[Mark]) -> None:
    """The recogniser's places are rough. Where there is a mark for each character, the marks' are taken."""
    letters = [character for character in characters if character.text not in " .,:-−=_'’"]
    if len(letters) == len(tall):
        for character, mark in zip(letters, sorted(tall, key=lambda mark: mark.x), strict=True):
            character.x = mark.x


def _with_spaces(characters: list[_Character], tall: list[Mark], marks: list[Mark], height: float) -> None:
    """The recogniser drops and invents spaces between digits, which would make `1. 45` or `3 5` one number."""
    printed = [character for character in characters if character.text != " "]
    for before, after in pairwise(printed):
        if not re.fullmatch(r"[\d.,)]\d", before.text + after.text):
            continue
        dots = [mark for mark in marks if mark not in tall]
        left, right = (
            min((dots if c.text in ".," else tall) or marks, key=lambda m: abs(m.x - c.x)) for c in (before, after)
        )
        if any(left.x < mark.x < right.x for mark in tall) or abs(left.x - before.x) > height:
            continue
        gap, pitch = (right.left - left.right) / height, (right.x - left.x) / height
        are_single, wide = max(left.width, right.width) < 0.9 * height, 1.02 if before.text.isdigit() else 0.8
        between = slice(characters.index(before) + 1, characters.index(after))
        if gap > 0.62 or (are_single and gap > 0.33 and pitch > wide):
            characters[between] = [_Character(" ", (before.x + after.x) / 2, 1)]
        elif before.text.isdigit() and (left is right or gap < 0.25):
            del characters[between]


def _evenly_spaced(text: str, tall: list[Mark]) -> str:
    """Digits that stand at even steps, with a space between some, have one between all."""
    digits = "".join(text.split())
    if not (digits.isdecimal() and " " in text.strip() and len(digits) == len(tall)):
        return text
    steps = np.diff(sorted(mark.x for mark in tall))
    return " ".join(digits) if steps.max() < 1.25 * steps.min() else text


def _with_powers(characters: list[_Character], marks: list[Mark], base: float, height: float) -> bool:
    """Raises the digits that stand high. False if such a mark was not read as one."""
    is_read = True
    for mark in marks:
        if (
            base - mark.bottom > 0.3 * height
            and 0.42 * height < mark.height
            and mark.width > 0.25 * height
            and characters
        ):
            nearest = min(
                (c for c in characters if c.text != " "), key=lambda c: abs(c.x - mark.x), default=characters[0]
            )
            nearest.text = raised(nearest.text) if nearest.text.isdecimal() else nearest.text
            is_read &= (
                unicodedata.digit(nearest.text, None) is not None
                or nearest.text in "%°\"”“'’*^½¼¾=thsndr"
                or (nearest.text == "?" and abs(nearest.x - mark.x) < 0.3 * height)
            )
    return is_read


def _doubt(characters: list[_Character], text: str) -> str:
    for place, character in enumerate(characters):
        word = text[:place].rpartition(" ")[2] + text[place:].partition(" ")[0]
        is_maths = re.search(r"[\d²³+−×÷=<>√π%$/]", word) or len(word) == 1
        is_closing = character.text in " .,?:_" and not re.match(r"\d.\d", text[max(place - 1, 0) :])
        if not is_closing and character.chance < (_SURE_OF_MATHS if is_maths else _SURE_OF_A_LETTER):
            return word
    mixed = _UNLIKELY.search(text)
    return mixed[0] if mixed else ""


def read_phrase(ink: np.ndarray, labels: np.ndarray, marks: list[Mark]) -> tuple[Span, float]:
    """With the recogniser's mean certainty."""
    box, tall = Box(*around(marks)), [mark for mark in marks if mark.height > 0.55 * LETTER]
    base = median(mark.bottom for mark in tall) if tall else box.y + 0.45 * LETTER
    base = (
        max(mark.bottom for mark in tall) if len(tall) == 2 and tall[1].bottom < tall[0].bottom - 0.3 * LETTER else base
    )
    standing = sorted(base - mark.top for mark in tall if abs(mark.bottom - base) < 0.2 * LETTER)
    height = max(standing[int(0.85 * len(standing))] if standing else 0, 0.85 * LETTER)
    frame = Box(
        box.left - 0.4 * height,
        min(base - 1.35 * height, box.top - 2),
        box.right + 0.4 * height,
        max(base + 0.45 * height, box.bottom + 2),
    )
    characters = _recognise(_crop(ink, labels, marks, frame), int(frame.left))
    _placed(characters, tall)
    _with_spaces(characters, tall, marks, height)
    is_whole = _with_powers(characters, marks, base, height) and not any(mark.height > 1.65 * height for mark in marks)
    places = [character.x for character in characters if character.text != " "]
    is_whole &= all(any(abs(x - mark.x) < mark.width / 2 + 0.45 * height for x in places) for mark in tall)
    covered = (
        "".join(c.text for c in characters if mark.left <= c.x <= mark.right)
        for mark in tall
        if mark.width > 0.95 * height
    )
    is_whole &= not any(
        re.fullmatch(r"\d?[?)]|\d", text) for text in covered
    )  # too wide for one: a power may have run into it
    for character, following in pairwise(
        [*characters, _Character(" ", 0, 1)]
    ):  # these differ from their capitals only in size
        if (
            character.text in "COSVWXZ"
            and not following.text.isalpha()
            and tall
            and base - min(tall, key=lambda mark: abs(mark.x - character.x)).top < 0.84 * max(height, LETTER)
        ):
            character.text = character.text.lower()
    text = re.sub(r"\bS(?=\d)", "$", _evenly_spaced("".join(character.text for character in characters), tall))
    text = re.sub(r"(?<=\d) (?=[²³⁴-⁹])", "", re.sub(r"\bI(?=bs?\b)", "l", text))
    doubt = _doubt(characters, text) or ("" if is_whole else text[:40] or "a sign")
    span = Span(
        box.left,
        min(box.top, base - height),
        box.right,
        base,
        re.sub(r"_[_ ]*_|_", "____", re.sub(r" ?([+×÷=]) ?", r" \1 ", text).strip()),
        base,
        height / 0.72,
        doubt=doubt and doubt_about(doubt),
    )
    return span, float(np.mean([character.chance for character in characters] or [0]))
