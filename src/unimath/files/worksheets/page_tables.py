"""Finds a page's tables and figures, and sets phrases into rows and columns."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from .blocks import Cells, Picture
from .grids import from_rows
from .notation import on_one_line
from .page import Box, Page, Span, around, in_rows, usual_size
from .wording import PART, has_words, read_label


def _overlap(first: Box, second: Box) -> float:
    return min(first.right, second.right) - max(first.left, second.left)


def _columns(rows: list[list[Span]], rules: Sequence[Box] = ()) -> list[Box]:
    """The fullest rows speak first, so that a heading over two columns does not join them."""
    columns: list[Box] = []
    for row in sorted(rows, key=len, reverse=True):
        for span in row if len(row) > 1 or not columns else ():
            met = [column for column in columns if _overlap(column, span) > 0]
            if len(met) == 1:
                met[0].left, met[0].right = min(met[0].left, span.left), max(met[0].right, span.right)
            elif not met:
                columns.append(Box(span.left, 0, span.right, 0))
    columns.sort(key=lambda column: column.left)
    # A heading that is set left may miss its numbers, which are set right.
    for left, right in list(pairwise(columns)):
        pairs = (pair for row in rows for pair in pairwise(row))
        shares_a_row = any(_overlap(left, first) > 0 < _overlap(right, second) for first, second in pairs)
        if not shares_a_row and not any(r.height > r.width and left.right < r.x < right.left for r in rules):
            right.left = left.left
            columns.remove(left)
    return columns


def _table_rows(phrases: list[Span]) -> list[list[Span]]:
    """Where cells of one line stand halfway up cells of two, the lines of each cell are joined."""
    rows = in_rows(phrases)
    groups = [[*row] for row in rows[:1]]
    for above, row in pairwise(rows):
        is_beside = not any(_overlap(first, second) > 0 for first in above for second in row)
        if is_beside and row[0].base - above[0].base < 0.9 * row[0].size:
            for span in row:
                if cell := next((cell for cell in groups[-1] if _overlap(cell, span) > 0), None):
                    groups[-1].remove(cell)
                    span = Span(
                        *around([cell, span]),
                        f"{cell.text} {span.text}",
                        span.base,
                        span.size,
                        doubt=cell.doubt or span.doubt,
                    )
                groups[-1].append(span)
        else:
            groups.append([*row])
    return [sorted(group, key=lambda span: span.left) for group in groups]


def as_cells(rows: list[list[Span]], rules: list[Box]) -> list[list[str]]:
    columns, lines = _columns(rows, rules), [rule for rule in rules if rule.width > rule.height]
    is_parted = [any(above[0].y < rule.y < below[0].y for rule in lines) for above, below in pairwise(rows)]
    has_ruled_rows = sum(is_parted) >= max(2, len(is_parted) / 2)
    cells: list[list[str]] = []
    for index, row in enumerate(rows):
        is_close = index and row[0].base - rows[index - 1][0].base < 1.7 * row[0].size
        is_wrapped = (
            is_close and not is_parted[index - 1] and has_ruled_rows and (len(rows[index - 1]) > 1 or index > 1)
        )
        is_partial = len(row) < len(columns) or (index > 1 and not cells[-1][0])
        if not (is_wrapped and (is_partial or not any(re.search(r"\d", span.text) for span in row))):
            cells.append([""] * len(columns))
        for span in row:
            is_title = not index and len(row) == 1
            place = 0 if is_title else max(range(len(columns)), key=lambda n: _overlap(columns[n], span))
            cells[-1][place] = f"{cells[-1][place]} {on_one_line(span.text).lstrip('• ')}".strip()
    return cells


def _clusters(boxes: list[Box], margin: float) -> list[tuple[Box, list[Box]]]:
    found: list[tuple[Box, list[Box]]] = []
    for box in boxes:
        members = [box]
        while met := [cluster for cluster in found if cluster[0].touches(box, margin)]:
            found = [cluster for cluster in found if cluster not in met]
            members += [member for _, others in met for member in others]
            box = Box(*around([box, *(frame for frame, _ in met)]))
        found.append((box, members))
    return found


def _is_prose(span: Span) -> bool:
    label = read_label(span.text)
    return len(span.text.split()) > 4 or bool(label and (label.rest or label.style != "bare"))


def _follows(first: Span, second: Span) -> bool:
    return 0 < second.left - first.right < 4 * first.size and abs(second.base - first.base) < first.size / 2


def _figure(page: Page, frame: Box, phrases: list[Span], size: float) -> tuple[Span, list[Span]]:
    """With its labels, which are short and close to it."""
    labels = [
        span
        for span in phrases
        if not span.block
        and not _is_prose(span)
        and not PART.match(span.text)
        and (
            frame.holds(span)
            or (
                frame.touches(span, 1.2 * size)
                and len(span.text) < 10
                and not has_words(span.text)
                and "?" not in span.text[1:]
                and not any(read_label(other.text) and _follows(other, span) for other in phrases)
            )
        )
    ]
    whole = Box(*around([frame, *labels]))
    image = page.crop(Box(whole.left - size / 4, whole.top - size / 4, whole.right + size / 4, whole.bottom + size / 4))
    return Span(*around([whole]), "", whole.y, size, block=Picture(image, page.number)), labels


def with_tables_and_figures(page: Page, phrases: list[Span], rules: list[Box]) -> tuple[list[Span], list[Box]]:
    """The phrases with each table and figure made one, and the rules that stand alone."""
    size, lone = usual_size(phrases), []
    phrases = [replace(s, text=f"{s.text}.") if _is_badge(s, page.drawings, phrases) else s for s in phrases]
    drawings = [box for box in page.drawings if not any(box.holds(span) and _is_prose(span) for span in phrases)]
    # A frame around the page or an item would swallow the tables inside it.
    for frame, members in _clusters([*drawings, *_unframed(rules, phrases, size)], size / 4):
        inside = [span for span in phrases if frame.holds(span) and not span.block]
        is_drawn = any(member in drawings for member in members)
        rows = as_cells(_table_rows(inside), members) if len(inside) > 1 and not is_drawn else [[]]
        made, used = None, inside
        if min(frame.width, frame.height) < size / 2:
            lone += members
        elif max(frame.width, frame.height) < 4 * size and frame.height < 2.5 * size:
            is_blank = not inside and any(
                (span.touches(frame, size) and abs(span.y - frame.y) < size / 2 and re.search("[-+−×÷=]$", span.text))
                or (span.touches(frame, size) and re.match("[-+−×÷=]", span.text))
                for span in phrases
            )
            made = Span(*around([frame]), "□", frame.y + 0.35 * size, size) if is_blank else None
        elif len(rows[0]) > 1 and len(members) > 4 and (len(from_rows(rows, page.number)) == 1 or _lists_items(rows)):
            unclear = tuple((on_one_line(span.text), span.doubt) for span in inside if span.doubt)
            made = Span(*around(inside), "", frame.y, size, block=Cells(rows, page.number, unclear))
        elif not any(map(_is_prose, inside)):
            made, used = _figure(page, frame, phrases, size)
            made = made if is_drawn or len(used) > len(inside) else None
        if made:
            phrases = [span for span in phrases if span not in used] + [made]
    return phrases, lone


def _is_badge(span: Span, drawings: list[Box], phrases: list[Span]) -> bool:
    """A number in a ring of its own, with nothing before it, is an item's."""
    if not span.text.isdecimal():
        return False
    rings = [box for box in drawings if box.touches(span, span.size)]
    if len(rings) != 1 or not rings[0].holds(span) or max(rings[0].width, rings[0].height) > 3 * span.size:
        return False
    before = Box(span.left - 8 * span.size, span.top, span.left - 1, span.bottom)
    return not any(map(before.touches, phrases))


def _lists_items(rows: list[list[str]]) -> bool:
    return (
        len(rows) > 1
        and all(re.fullmatch(r"(?:Q ?)?\d+[.)]?", row[0]) for row in rows[1:])
        and not read_label(rows[0][0])
    )


def _opens_item(span: Span, phrases: list[Span], rules: list[Box]) -> bool:
    """A number with its text after it in the same cell."""
    if not (label := read_label(span.text)) or label.style == "bare":
        return False
    gaps = (Box(span.right, span.y, other.left, span.y) for other in phrases if _follows(span, other))
    return bool(label.rest) or (span.text[-1] in ".):" and any(not any(map(gap.touches, rules)) for gap in gaps))


def _unframed(rules: list[Box], phrases: list[Span], size: float) -> list[Box]:
    """Without the long rules of a frame that holds numbered items."""
    labels = [span for span in phrases if _opens_item(span, phrases, rules)]
    posts = [
        r
        for r in rules
        if r.height > 2.5 * size
        and r.height > r.width
        and any(r.top < span.y < r.bottom and 0 < span.left - r.x < 6 * size for span in labels)
    ]
    beams = [r for r in rules if r.width > r.height and any(r.touches(post, size / 4) for post in posts)]
    posts += [r for r in rules if r.height > r.width and any(r.touches(beam, size / 4) for beam in beams)]
    return [rule for rule in rules if rule not in posts and rule not in beams]


def main_table(phrases: list[Span], rules: list[Box]) -> tuple[list[list[str]], str, int]:
    """For a page that is known to hold a table: its rows, any doubt, and how many other tables there are."""
    runs: list[list[list[Span]]] = [[]]
    for above, row in pairwise([[], *_table_rows(phrases)]):
        run = runs[-1]
        is_near = above and row[0].top - above[0].bottom < 3.2 * row[0].size
        if len(row) > 1 and not (run and is_near):
            is_titled = is_near and len(above) == 1 and not above[0].text.endswith((".", "?"))
            runs.append([above, row] if is_titled else [row])
        elif run and is_near and (len(row) > 1 or sum(_overlap(column, row[0]) > 0 for column in _columns(run)) == 1):
            run.append(row)
        elif run:
            runs.append([])
    tables = [run for run in runs if sum(len(row) > 1 for row in run) > 1]
    best = max(runs, key=lambda run: sum(map(len, run)))
    doubt = next((span.doubt for row in best for span in row if span.doubt), "")
    return (as_cells(best, rules) if len(best) > 1 else []), doubt, max(len(tables) - 1, 0)
