"""A printed page before it is understood: words, ruled lines and drawings, each in its place. y runs down."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import median

from .blocks import Cells, Picture


@dataclass(eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box", margin: float = 0) -> bool:
        """Whether the other's centre is inside."""
        return abs(other.x - self.x) <= self.width / 2 + margin and abs(other.y - self.y) <= self.height / 2 + margin

    def touches(self, other: "Box", margin: float = 0) -> bool:
        return (
            max(self.left - other.right, other.left - self.right, self.top - other.bottom, other.top - self.bottom)
            <= margin
        )


def around(boxes: Iterable[Box]) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms = zip(*((b.left, b.top, b.right, b.bottom) for b in boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


@dataclass(eq=False)
class Span(Box):
    """Text on one baseline, or the place of a whole table or figure. `size` is the font's."""

    text: str = ""
    base: float = 0
    size: float = 0
    bold: bool = False
    doubt: str = ""
    block: Cells | Picture | None = None


@dataclass
class Page:
    """`crop` gives a part of the page as a PNG file."""

    number: int
    width: float
    height: float
    crop: Callable[[Box], bytes]
    spans: list[Span] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    drawings: list[Box] = field(default_factory=list)
    scanned: bool = False


def usual_size(spans: Iterable[Span]) -> float:
    return median([span.size for span in spans for _ in span.text] or [10])


def joined(spans: list[Span], wide: float = 1.1) -> Span:
    """Spans of one line as one. A gap that is `wide`, in font sizes, becomes a tab."""
    spans = sorted(spans, key=lambda span: span.left)
    main, text, right = max(spans, key=lambda span: len(span.text)), "", spans[0].left
    for span in spans:
        gap = (span.left - right) / main.size
        text += ("\t" if gap > wide else " " if gap > 0.15 else "") + span.text
        right = max(right, span.right)
    doubt = next((span.doubt for span in spans if span.doubt), "")
    return Span(*around(spans), text, main.base, main.size, all(span.bold for span in spans), doubt)


def in_rows(spans: Iterable[Span]) -> list[list[Span]]:
    """From the top, and each from the left."""
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.base):
        first = rows[-1][0] if rows else None
        if first and not (first.block or span.block) and span.base - first.base < 0.55 * max(span.size, first.size):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [sorted(row, key=lambda span: span.left) for row in rows]
