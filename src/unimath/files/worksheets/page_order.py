"""Reads a page in the order that a person would: down each column, and past its running head and foot."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from .blocks import Block, Cells, Line, Unreadable, doubt_about
from .grids import from_rows
from .notation import on_one_line
from .page import Box, Page, Span, in_rows, joined, usual_size
from .page_maths import blanks, in_phrases, with_fractions
from .page_tables import with_tables_and_figures
from .questions import ANSWER
from .wording import KEY_HEADING, PART, SECTION, asks, is_lead, is_title, read_label

_MARGINS = (0.1, 0.17)  # of the height of a page, and of a photo, which may show the desk too
_HOLE = re.compile(r"\b[a-z]+\t(?:[+×÷?]|[a-z]+\b(?![.)]))|\d [+×÷]\t(?![_□])")  # where print has faded from a sentence

Run = tuple[list[Span], float, float]  # phrases that are read together, and their column's edges


def _anchors(phrases: list[Span]) -> dict[Span, int]:
    """The phrases that open an item, with its number."""
    found = {}
    for span in phrases:
        label = read_label(span.text)
        if label and isinstance(label.number, int) and label.style not in ("bare", ":", "[]"):
            beside = (
                other
                for other in phrases
                if 0 < other.left - span.right < 4 * span.size and abs(other.y - span.y) < 3 * span.size
            )
            if (label.rest or next((other.text or "." for other in beside), "")).strip("_ "):
                found[span] = label
    first = min(found, key=lambda span: span.left, default=None)
    return {span: int(label.number) for span, label in found.items() if first and label.style == found[first].style}


def _opens(span: Span, sheet: "_Sheet") -> bool:
    """Whether it is a heading or an instruction."""
    if span.text[:1].islower():  # a sentence runs on
        return False
    is_named = sheet.page.scanned and re.fullmatch(r"[A-Z][a-z]+(?: [A-Za-z]+){0,2}", span.text)  # bold is not seen
    return bool(is_named or KEY_HEADING.fullmatch(span.text)) or sheet.is_heading(span) or is_lead(span.text)


@dataclass
class _Sheet:
    page: Page
    phrases: list[Span]
    size: float
    anchors: dict[Span, int]

    def is_heading(self, span: Span) -> bool:
        is_bold = span.bold and sum(other.bold for other in self.phrases) < 0.7 * len(self.phrases)
        return is_bold or span.size > self.size * (1.3 if self.page.scanned else 1.15)

    def _gutter(self, phrases: list[Span]) -> float | None:
        """Where a column starts: at item numbers that stand far from the left, or at prose in the page's middle."""
        left = min(span.left for span in phrases)
        margin = min((span.left for span in phrases if span in self.anchors), default=left)
        starts = [
            span.left
            for span in phrases
            if span in self.anchors and span.left > min(margin, left + 8 * self.size) + 4 * self.size
        ]
        if not starts:
            prose = [
                span
                for span in phrases
                if re.match(r"(?:[\w$%,.]+ ){4}", span.text)
                and not PART.match(span.text)
                and 0.49 < span.left / self.page.width < 0.6
            ]
            is_column = (
                len(prose) > 1 or any(span.text[0].islower() for span in prose)
            ) and left < 0.3 * self.page.width
            starts = [min(span.left for span in phrases if span.left > 0.49 * self.page.width)] if is_column else []
        groups = [[other for other in starts if abs(other - start) < 2 * self.size] for start in starts]
        if not groups:
            return None
        start = min(sorted(groups, key=len, reverse=True)[0])
        # Headings and tables may stand a little to the left of their column's numbers.
        start = min(
            span.left
            for span in phrases
            if span.left > start - 2.2 * self.size and (span.left >= start or span.block or len(span.text) > 5)
        )
        return start - 0.2 * self.size if start > left else None

    def _sections(self, rows: list[list[Span]]) -> list[list[Span]]:
        """Cuts across the page wherever the items above the cut are complete, since their numbers have no gap."""
        bands: list[list[Span]] = [[]]
        for row in rows:
            above, first = bands[-1], row[0]
            anchors = [span for span in above if span in self.anchors]
            numbers = {self.anchors[span] for span in anchors}
            is_whole = not numbers or max(numbers) - min(numbers) == len(numbers) - 1 == len(anchors) - 1
            is_wide = bool(anchors) and max(s.left for s in anchors) - min(s.left for s in anchors) > 4 * self.size
            is_clear = above and min(span.top for span in row) > max(span.bottom for span in above)
            opens = (
                len(row) == 1 and first not in self.anchors and first.left < self.page.width / 2 and _opens(first, self)
            )
            is_next_row = (
                first in self.anchors
                and is_wide
                and self.anchors[first] == max(numbers) + 1
                and first.left < min(s.left for s in anchors) + 2 * self.size
            )
            lacks_one = len(numbers) > 2 and max(numbers) - min(numbers) == len(numbers)
            if is_clear and (
                (is_whole and is_next_row) or (opens and anchors and (is_whole or lacks_one or not is_wide))
            ):
                bands.append([])
            bands[-1] += row
        return bands

    def _is_set_across(self, rows: list[list[Span]]) -> bool:
        """Entries of one line each, as in a key, whose numbers count along the rows and start again."""
        numbers = [self.anchors[span] for row in rows for span in row if span in self.anchors]
        places = [place for place, row in enumerate(rows) if row[0] in self.anchors]
        return (
            len(set(numbers)) < len(numbers)
            and all(second in (1, first + 1) for first, second in pairwise(numbers))
            and all(second == first + 1 for first, second in pairwise(places))
            and all(len(row) == 1 or row[0] in self.anchors for row in rows)
        )

    def columns(self, phrases: list[Span], left: float, right: float) -> Iterator[Run]:
        gutter = self._gutter(phrases) if phrases else None
        if gutter is None or self._is_set_across(rows := in_rows(phrases)):
            yield phrases, left, right
            return
        if len(bands := self._sections(rows)) == 1:
            bands, was_crossed = [[]], False
            for row in rows:
                is_crossed = any(span.left < gutter < span.right for span in row)
                is_tail = was_crossed and len(row) == 1 and row[0] not in self.anchors and row[0].left < gutter
                bands += [[]] * ((is_crossed or is_tail) != was_crossed and bool(bands[-1]))
                bands[-1], was_crossed = bands[-1] + row, is_crossed or is_tail
        if len(bands) > 1:
            for band in bands:
                yield from self.columns(band, left, right)
        elif any(span.left < gutter < span.right for span in phrases):
            yield phrases, left, right
        else:
            first = [span for span in phrases if span.left < gutter]
            yield from self.columns(first, left, max((span.right for span in first), default=gutter))
            yield from self.columns([span for span in phrases if span.left >= gutter], gutter, right)

    def runs(self) -> list[Run]:
        edges = [edge for span in self.phrases for edge in (span.left, span.right)] or [0]
        return [run for run in self.columns(self.phrases, min(edges), max(edges)) if run[0]]

    def blocks(self, run: Run) -> Iterator[Block]:
        (phrases, left, right), page = run, self.page
        last: Span | None = None
        for row in in_rows(phrases):
            if block := row[0].block:
                yield from (
                    from_rows(block.rows, block.page, block.unclear, page.scanned)
                    if isinstance(block, Cells)
                    else [block]
                )
                continue
            line = joined(row)
            apart = not line.text[0].islower()
            if last:
                word = line.width * len(line.text.split()[0]) / len(line.text)
                gap, is_ended = (line.top - last.bottom) / line.size, last.text.endswith(tuple(".?!:_"))
                apart = last.right + word + 2 * line.size < right or gap > 1.6 or (gap > 0.7 and is_ended)
            indent, text = 2 * (line.left - left) / self.size, on_one_line(line.text)
            hole = page.scanned and text.count(" ") > 2 and _HOLE.search(text)
            doubt = line.doubt or (doubt_about(" ".join(hole[0].split())) if hole else "")
            yield Line(text, page.number, apart, self.is_heading(line), indent, doubt, page.scanned)
            last = line

    def last_cells(self, runs: list[Run]) -> int:
        """How many of the last runs are the cells of one row in a grid of items."""
        count = next((n for n, run in enumerate(reversed(runs), 1) if run[1] <= runs[0][1]), 0)
        if count < 2 or any(sum(span in self.anchors for span in run[0]) != 1 for run in runs[-count:]):
            return 0
        is_cut = joined(in_rows(runs[-count][0])[-1]).text[-1:].islower()
        return count if is_cut or (len(runs) > count and runs[-count - 1][1] > runs[0][1]) else 0

    def take_overflow(self) -> list[Span]:
        """Takes away what stands above the first item or heading."""
        starts = (
            s.top for s in self.phrases if s in self.anchors or (s.left < self.page.width / 5 and _opens(s, self))
        )
        top = min(starts, default=self.page.height)
        taken = [span for span in self.phrases if span.y < top]
        self.phrases = [span for span in self.phrases if span.y >= top]
        return taken

    def edges(self) -> list[list[Span]]:
        """The first and the last row, if they stand apart in the margins and could be a running head or foot."""
        rows, found = in_rows(self.phrases), []
        for row, inner in [(rows[0], rows[1]), (rows[-1], rows[-2])] if rows[1:] else [(row, []) for row in rows]:
            if row[0].block or abs(row[0].y / self.page.height - 0.5) < 0.5 - _MARGINS[self.page.scanned]:
                continue
            text = joined(row).text
            is_content = (
                read_label(text) or "?" in text or PART.match(text) or ANSWER.match(text) or KEY_HEADING.fullmatch(text)
            )
            is_tabled = 1 < len(row) == len(inner) and all(
                a.touches(b, 3 * self.size) and a.left < b.right and b.left < a.right
                for a, b in zip(row, inner, strict=True)
            )
            if not (is_content or is_tabled) and not any(
                row[0].top - self.size < span.bottom and span.top < row[0].bottom + self.size for span in inner
            ):
                found.append(row)
        return found


def read_phrases(page: Page) -> tuple[list[Span], list[Box]]:
    spans, rules = (page.spans, page.rules) if page.scanned else with_fractions(page.spans, page.rules)
    return in_phrases(spans, rules), rules


def _answer_column(phrases: list[Span], anchors: dict[Span, int]) -> list[Span]:
    """Numbered blanks down the right side, with their heading."""
    right = max((span.left for span in anchors), default=0)
    labels = {
        span: read_label(span.text) for span in phrases if span not in anchors and span.left > right + 8 * span.size
    }
    empty = [
        span
        for span, label in labels.items()
        if label and label.style != "()" and not label.rest.strip("_ ") and label.number in anchors.values()
    ]
    left = min(span.left - 2 * span.size for span in empty) if len(empty) > 1 else None
    return [
        span
        for span in phrases
        if left
        and span.left > left
        and re.fullmatch(r"Answers?|[\d.)]*[\s_]*", span.text)
        and not span.block
        and not span.text.isdecimal()
    ]


def _spaced(phrases: list[Span]) -> list[Span]:
    """A scan may lose the space in `1. 45`, which the `2.` beside it shows to be an item."""
    for row in in_rows(phrases):
        for first, second in pairwise(row):
            found = re.match(r"(\d{1,3})\.(?=\d)", first.text)
            if found and first is row[0] and second.text.startswith(f"{int(found[1]) + 1}. "):
                first.text = first.text.replace(".", ". ", 1)
    return phrases


def _sheet(page: Page) -> _Sheet:
    phrases, rules = read_phrases(page)
    phrases, lone = with_tables_and_figures(page, _spaced(phrases) if page.scanned else phrases, rules)
    phrases += blanks(phrases, lone)
    anchors = _anchors(phrases)
    column = _answer_column(phrases, anchors)
    return _Sheet(page, [span for span in phrases if span not in column], usual_size(phrases), anchors)


def _wording(row: list[Span]) -> str:
    return re.sub(r"[\d\s]+", "", joined(row).text)


def _is_running(row: list[Span], sheet: _Sheet, repeated: set[str]) -> bool:
    text, page = joined(row).text, sheet.page
    if asks(text) or SECTION.fullmatch(text) or not re.search(r"[A-Za-z]{2}|^\W*\d{1,3}(?: ?/ ?\d+)?\W*$", text):
        return False
    if row[0].y > page.height / 2:
        return _wording(row) in repeated or (not text.endswith(".") and page.height > page.width * 0.7)
    return _wording(row) in repeated or (page.number > 1 and is_title(text) and not _opens(joined(row), sheet))


def _sheets(pages: Iterable[Page | Unreadable]) -> Iterator[_Sheet | Unreadable]:
    """Without running heads and feet. Each page waits for the next, which shows what is repeated."""
    repeated: set[str] = set()
    sheets = (_sheet(page) if isinstance(page, Page) else page for page in pages)
    for sheet, following in pairwise(chain(sheets, [None])):
        if isinstance(sheet, _Sheet):
            edges, ahead = sheet.edges(), following.edges() if isinstance(following, _Sheet) else []
            repeated |= set(map(_wording, ahead)) & set(map(_wording, edges))
            running = [span for row in edges if _is_running(row, sheet, repeated) for span in row]
            sheet.phrases = [span for span in sheet.phrases if span not in running]
        if sheet:
            yield sheet


def _runs(pages: Iterable[Page | Unreadable]) -> Iterator[list[Block]]:
    """Where a page ends inside a row of items, each cell gets its own rest from the next page."""
    for sheet, following in pairwise(chain(_sheets(pages), [None])):
        if not isinstance(sheet, _Sheet):
            yield [sheet] if sheet else []
            continue
        runs = sheet.runs()
        cells = sheet.last_cells(runs)
        rest = following.take_overflow() if cells and isinstance(following, _Sheet) else []
        for place, run in enumerate(runs, -len(runs)):
            yield list(sheet.blocks(run))
            if place >= -cells and isinstance(following, _Sheet):
                end = runs[place + 1][1] - sheet.size if place < -1 else following.page.width
                yield list(following.blocks(([span for span in rest if span.left < end], *run[1:])))
                rest = [span for span in rest if span.left >= end]


def page_blocks(pages: Iterable[Page | Unreadable]) -> Iterator[Block]:
    before = ""
    for first, *others in filter(None, _runs(pages)):
        if isinstance(first, Line) and re.match(r"[a-z]{2}\w* ", first.text) and re.search(r"[?)\]]$", before):
            first = replace(
                first, doubt="The page's lines may have been read out of order. Compare the question with it."
            )
        yield from (first, *others)
        before = getattr([first, *others][-1], "text", "")
