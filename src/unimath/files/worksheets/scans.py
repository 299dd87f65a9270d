"""Reads a page from its pixels. Patches of ink are gathered into phrases and fractions, and each is recognised."""

import re
from dataclasses import dataclass, replace
from io import BytesIO
from statistics import median

import numpy as np
from PIL import Image

from ...processing.input_vision import cv2
from ..limits import MAX_PAGE_CHARACTERS
from .blocks import Unreadable, doubt_about
from .notation import fraction, on_one_line, root
from .page import Box, Page, Span, around
from .scan_ink import LETTER, ink_of, levelled, paper, smudges, take_rules
from .scan_print import Mark, read_phrase

_LEGIBLE, _CLEAR = 0.7, 0.88


def _is_body(mark: Mark) -> bool:
    return mark.height > 0.5 * LETTER or mark.width > 0.38 * LETTER


def _phrases(marks: list[Mark], barriers: list[Box]) -> list[list[Mark]]:
    phrases: list[list[Mark]] = []
    open_ones: list[tuple[list[Mark], Box]] = []  # each with its right edge and its middle
    for mark in sorted(filter(_is_body, marks), key=lambda mark: mark.left):
        open_ones = [(phrase, end) for phrase, end in open_ones if mark.left - end.right < 1.25 * LETTER]
        fitting = [
            (phrase, end)
            for phrase, end in open_ones
            if abs(mark.y - end.y) < 0.72 * LETTER
            and not any(
                end.right - 3 < b.x < mark.left + 3 and b.top - LETTER / 2 < mark.y < b.bottom + LETTER / 2
                for b in barriers
            )
        ]
        if not fitting:
            open_ones.append(([], Box(mark.left, 0, mark.right, 0)))
            phrases.append(open_ones[-1][0])
        phrase, end = min(fitting, key=lambda found: abs(mark.y - found[1].y)) if fitting else open_ones[-1]
        phrase.append(mark)
        end.right, end.top = max(end.right, mark.right), median(other.y for other in phrase[-5:])
        end.bottom = end.top
    boxes = [Box(*around(phrase)) for phrase in phrases]
    for dot in (mark for mark in marks if not _is_body(mark)):
        near = [
            n
            for n, box in enumerate(boxes)
            if abs(dot.y - box.y) < box.height / 2 + 0.4 * LETTER and box.touches(dot, 0.6 * LETTER)
        ]
        if near:
            phrases[
                min(near, key=lambda n: abs(dot.y - boxes[n].y) + max(boxes[n].left - dot.x, dot.x - boxes[n].right, 0))
            ].append(dot)
    return phrases


def _sides(bar: Box, marks: list[Mark]) -> list[list[Mark]]:
    """The marks over and under a bar, if it is a fraction's."""
    near = [
        mark
        for mark in marks
        if mark is not bar and bar.left < mark.x < bar.right and abs(mark.y - bar.y) < 1.6 * LETTER
    ]
    sides = [
        [mark for mark in near if mark.bottom <= bar.top + 1],
        [mark for mark in near if mark.top >= bar.bottom - 1],
    ]
    if not all(any(mark.height > 0.5 * LETTER and mark.touches(bar, 0.72 * LETTER) for mark in side) for side in sides):
        return []
    if min(map(len, sides)) > 7:  # two cells of a table
        return []
    boxes = [Box(*around(side)) for side in sides]
    is_centred = all(abs(box.x - bar.x) < 0.4 * LETTER and box.width < bar.width + 0.3 * LETTER for box in boxes)
    is_in_a_line = any(
        mark not in near
        and mark.height > 0.5 * LETTER
        and abs(mark.y - boxes[0].y) < 0.3 * LETTER
        and mark.touches(boxes[0], 0.3 * LETTER)
        for mark in marks
    )
    return (
        sides if is_centred and not is_in_a_line and bar.width < max(box.width for box in boxes) + 1.3 * LETTER else []
    )


def _freed_bars(marks: list[Mark], labels: np.ndarray) -> list[Mark]:
    """Cuts off each fraction's bar that has run into the whole number before it."""
    bars = []
    for mark in (mark for mark in marks if mark.height > 0.6 * LETTER and mark.width > LETTER):
        rows = slice(int(mark.top), int(mark.bottom))
        own = labels[rows, int(mark.left) : int(mark.right)] == mark.label
        length = int(np.argmax(own.sum(0)[::-1] > 0.25 * LETTER))
        levels = np.flatnonzero(own[:, own.shape[1] - length :].any(1)) + mark.top
        if length > 0.45 * LETTER and np.ptp(levels) < 0.3 * LETTER:
            bar = Mark(mark.right - length, levels[0], mark.right, levels[-1] + 1, -mark.label)
            if _sides(bar, [other for other in marks if other is not mark]):
                labels[rows, int(bar.left) : int(bar.right)][own[:, -length:]] = bar.label
                mark.right = bar.left
                bars.append(bar)
    return bars


def _without_icons(marks: list[Mark], image: np.ndarray, labels: np.ndarray) -> list[Mark]:
    """An icon before the print is larger than a letter, and of a bright colour that the print lacks."""

    def colour(mark: Mark) -> float:
        place = np.s_[int(mark.top) : int(mark.bottom), int(mark.left) : int(mark.right)]
        return float(np.ptp(np.median(image[place][labels[place] == mark.label], 0)))

    for icon in [m for m in marks if m.height > 1.15 * LETTER and m.width > 0.85 * LETTER and colour(m) > 120]:
        near = [mark for mark in marks if abs(mark.y - icon.y) < LETTER / 2 and mark.touches(icon, 3 * LETTER)]
        parts = [mark for mark in near if colour(mark) > colour(icon) / 2]
        if parts and Box(*around(parts)).width < 2.5 * LETTER and any(m.x > icon.x and m not in parts for m in near):
            marks = [mark for mark in marks if mark not in parts]
    return marks


def _stands_alone(bar: Box, rules: list[Box]) -> bool:
    """A piece of a table's rule meets an upright, or goes on in the next cell."""
    return not any(
        rule.touches(bar, 3) if rule.height > rule.width else abs(rule.y - bar.y) < 4 and rule.touches(bar, LETTER / 2)
        for rule in rules
        if rule is not bar
    )


def _is_scrap(mark: Mark, rules: list[Box]) -> bool:
    """A thin bit of a rule that was left behind: it lies on the rule's line."""
    if mark.height < 0.3 * LETTER < mark.width:
        return any(
            r.width > 5 * LETTER > r.height and abs(r.y - mark.y) < 0.3 * LETTER and r.touches(mark, 2 * LETTER)
            for r in rules
        )
    is_sliver = mark.width < 0.25 * LETTER and not 0.7 * LETTER <= mark.height < 1.15 * LETTER
    return is_sliver and any(
        r.height > r.width and abs(r.x - mark.x) < 0.2 * LETTER and r.touches(mark, LETTER) for r in rules
    )


def _under_root(sign: Mark, marks: list[Mark], labels: np.ndarray) -> list[Mark]:
    """The marks that a sign covers, if it is open at the lower right, as a root is and a ring or a box is not."""
    if not (LETTER < sign.height < 2.4 * LETTER and sign.width > 1.2 * LETTER):
        return []
    own = labels[int(sign.top) : int(sign.bottom), int(sign.left) : int(sign.right)] == sign.label
    is_root = own[: LETTER // 3, -LETTER // 2 :].any(0).all() and not own[LETTER // 2 :, -LETTER // 2 :].any()
    return [mark for mark in marks if mark is not sign and sign.holds(mark)] if is_root else []


def _under_bar(bar: Box, marks: list[Mark], ink: np.ndarray) -> list[list[Mark]]:
    """The marks under a root's bar, when the thin stroke that leads up to it is too faint to join it."""
    under = [mark for mark in marks if bar.left < mark.x < bar.right and 0.3 * LETTER < mark.y - bar.y < 1.3 * LETTER]
    stroke = ink[int(bar.y) : int(bar.y) + LETTER, max(int(bar.left) - LETTER // 2, 0) : int(bar.left) + 2]
    is_led_to = stroke.size and (stroke.max(1) > 35).all()
    fills = (
        under and bar.width - Box(*around(under)).width < 0.6 * LETTER and max(m.height for m in under) > 0.6 * LETTER
    )
    return [under] if is_led_to and fills and min(mark.top for mark in under) > bar.bottom else []


@dataclass
class _Scan:
    image: np.ndarray
    ink: np.ndarray
    labels: np.ndarray
    rules: list[Box]
    drawings: list[Box]
    fractions: list[tuple[Box, list[list[Mark]]]]  # a bar with its two sides, or a root with its one
    phrases: list[list[Mark]]
    threshold: float

    @classmethod
    def of(cls, image: np.ndarray) -> "_Scan | None":
        if (level := levelled(image)) is None:
            return None
        rules = take_rules(ink := ink_of(level))
        printed = ink[ink > 40]
        threshold = max(50, 0.46 * np.quantile(printed, 0.8)) if printed.size else 255
        _, labels, found, _ = cv2.connectedComponentsWithStats((ink > threshold).view(np.uint8))
        if len(found) > MAX_PAGE_CHARACTERS:
            return None
        marks: list[Mark] = []
        drawings: list[Mark] = []
        for label, (left, top, width, height, area) in enumerate(found.tolist()):
            mark = Mark(left, top, left + width, top + height, label)
            is_line = (width > 1.6 * LETTER and height < 0.35 * LETTER) or (
                height > 1.6 * LETTER and width < 0.25 * LETTER
            )
            is_large = height > 3.2 * LETTER or (width > 3 * LETTER and area < 0.1 * width * height)
            if label and area > 4 and is_line:
                rules.append(mark)
            elif label and area > 4:
                (drawings if is_large else marks).append(mark)
        marks = _without_icons([mark for mark in marks if not _is_scrap(mark, rules)], level, labels)
        marks += _freed_bars(marks, labels)
        fractions: list[tuple[Box, list[list[Mark]]]] = []
        for sign in [*marks, *drawings]:
            if under := _under_root(sign, marks, labels):
                fractions.append((sign, [under]))
                marks, drawings = (
                    [m for m in found if m is not sign and m not in under] for found in (marks, drawings)
                )
        uprights = [rule for rule in rules if rule.height > rule.width]
        bars = [
            mark for mark in marks if mark.width > 0.45 * LETTER and mark.height < min(0.3 * LETTER, mark.width / 2.5)
        ]
        for bar in [
            *bars,
            *(r for r in rules if r.height < r.width < 14 * LETTER and _stands_alone(r, rules)),
        ]:
            if sides := _sides(bar, marks):
                fractions.append((bar, sides))
                marks = [mark for mark in marks if mark is not bar and mark not in sides[0] and mark not in sides[1]]
            elif sides := _under_bar(bar, marks, ink):
                hook = Box(bar.left - 0.8 * LETTER, bar.y, bar.left, bar.y + 1.3 * LETTER)
                fractions.append((replace(hook, left=bar.left - LETTER / 2, right=bar.right), sides))
                marks = [mark for mark in marks if mark is not bar and mark not in sides[0] and not hook.holds(mark)]
            rules = [rule for rule in rules if rule is not bar or not sides]
        phrases = _phrases(marks, [*uprights, *(bar for bar, _ in fractions)])
        return cls(level, ink, labels, rules, [*drawings], fractions, phrases, threshold)

    def legibility(self) -> float:
        """How well the starts of the longest phrases read. Print that lies on its side forms few, and reads badly."""
        longest = [sorted(marks, key=lambda mark: mark.left)[:14] for marks in sorted(self.phrases, key=len)[-3:]]
        return median(
            [read_phrase(self.ink, self.labels, marks)[1] * min(1, 0.8 + len(marks) / 20) for marks in longest] or [0]
        )

    def spans(self) -> list[Span]:
        page = Box(LETTER, LETTER, self.ink.shape[1] - LETTER, self.ink.shape[0] - LETTER)
        read = [(*read_phrase(self.ink, self.labels, marks), marks) for marks in self.phrases]
        # The paper's edge and specks of dirt leave lone marks that read badly.
        lines = [span.base for span, sure, _ in read if sure > 0.9 and span.text.isalnum()]
        found = []
        for span, sure, marks in read:
            is_in_line = span.width > LETTER / 3 and any(abs(span.base - base) < LETTER / 2 for base in lines)
            is_placed = page.holds(span) or is_in_line
            found.append(span if len(marks) > 2 or sure > (0.6 if is_placed else 0.9) else replace(span, text=""))
        for frame, sides in self.fractions:
            parts = [read_phrase(self.ink, self.labels, marks)[0] for marks in sides]
            text = fraction(parts[0].text, parts[1].text) if parts[1:] else root(parts[0].text)
            base, doubt = frame.y + 0.42 * LETTER if parts[1:] else parts[0].base, parts[0].doubt or parts[-1].doubt
            doubt = doubt or (doubt_about(on_one_line(text)) if re.search("[a-z]{3}", text) else "")
            found.append(Span(*around([frame, *parts]), text, base, LETTER / 0.72, doubt=doubt))
        words = [span for span in found if span.text.strip("-−–—_'")]
        spans = [span for span in found if span.text and any(abs(span.base - word.base) < LETTER / 2 for word in words)]
        for unread in [*(span for span in found if not span.text), *smudges(self.ink, self.threshold)]:
            for span in spans:
                if abs(span.y - unread.y) < 0.8 * LETTER and span.touches(unread, 1.5 * LETTER):
                    span.doubt = span.doubt or doubt_about(on_one_line(span.text)[:40])
        return spans

    def crop(self, box: Box) -> bytes:
        part = self.image[max(int(box.top), 0) : int(box.bottom) + 1, max(int(box.left), 0) : int(box.right) + 1]
        Image.fromarray(part).save(file := BytesIO(), "PNG")
        return file.getvalue()


def scanned_page(picture: Image.Image, number: int = 1) -> Page | Unreadable:
    """`picture` is in RGB, and may lie on its side or upside down. A blank page gives a page with nothing on it."""
    image, best, best_score = paper(np.asarray(picture)), None, 0.0
    for turns in (0, 1, 3, 2):
        scan = _Scan.of(np.ascontiguousarray(np.rot90(image, turns)))
        if not turns and (not scan.phrases if scan else image.std() < 12):
            return Page(number, *picture.size, lambda box: b"", scanned=True)
        score = scan.legibility() - 0.05 * bool(turns) if scan else 0
        best, best_score = (scan, score) if score > best_score else (best, best_score)
        if score > _CLEAR:
            break
    if best is None or best_score < _LEGIBLE:
        return Unreadable(f"No print could be read on page {number}. Take a sharper picture, in good light.", number)
    height, width = best.ink.shape
    return Page(number, width, height, best.crop, best.spans(), best.rules, best.drawings, scanned=True)
