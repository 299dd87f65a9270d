"""What a picture of a figure shows. Points are named by their index in `Diagram.points`.

A doubt is the reader's estimate, from 0 to 1, of the chance that the item is wrong.
"""

from dataclasses import dataclass

Segment = tuple[int, int]
Corner = tuple[int, int, int]  # the angle under 180° at the middle point
Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Point:
    """A place in the picture's pixels, with y growing downwards, and its name if one is printed."""

    x: float
    y: float
    name: str | None = None
    doubt: float = 0.0


@dataclass(frozen=True)
class Line:
    """A straight stroke with all its points in order, and a name such as `m` if one is printed."""

    points: tuple[int, ...]
    name: str | None = None


@dataclass(frozen=True)
class Circle:
    """A circle or part of one. Its centre is always a point, drawn or not. Its points run clockwise as seen."""

    centre: int
    radius: float
    points: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Fact:
    """What one label or set of marks says. `runner_up` is the next likeliest reading of the same ink."""

    doubt: float = 0.0
    runner_up: "Fact | None" = None
    box: Box | None = None


@dataclass(frozen=True)
class Length(Fact):
    """`text` is plain notation with no unit, as in every label: `12.5`, `3x+5`, `2√3`, `(x+1)/2`, `y^2-1`."""

    segment: Segment
    text: str
    unit: str | None = None


@dataclass(frozen=True)
class AngleSize(Fact):
    """In degrees. If it `is_reflex`, it is what the corner's angle leaves of a whole turn."""

    corner: Corner
    text: str
    is_reflex: bool = False


@dataclass(frozen=True)
class ArcSize(Fact):
    """The degrees of the arc that runs clockwise, as seen, from `ends[0]` to `ends[1]`. It may pass 180."""

    circle: int
    ends: Segment
    text: str


@dataclass(frozen=True)
class ArcLength(Fact):
    """The length of an arc, given as in `ArcSize`."""

    circle: int
    ends: Segment
    text: str
    unit: str | None = None


@dataclass(frozen=True)
class NumberedAngle(Fact):
    """The angle that a question calls `∠3`."""

    corner: Corner
    text: str


@dataclass(frozen=True)
class RightAngle(Fact):
    corner: Corner


@dataclass(frozen=True)
class EqualLengths(Fact):
    segments: tuple[Segment, ...]


@dataclass(frozen=True)
class EqualAngles(Fact):
    corners: tuple[Corner, ...]


@dataclass(frozen=True)
class Parallel(Fact):
    segments: tuple[Segment, ...]


@dataclass(frozen=True)
class Region:
    """A part of the page that strokes bound, or the page around the figure, as its places on one even grid."""

    places: tuple[tuple[float, float], ...]
    is_enclosed: bool = True
    is_shaded: bool = False


@dataclass(frozen=True)
class Diagram:
    """`notes` are the labels that belong to no point, side, angle or arc, such as `A=144`.

    If lengths were converted, `conversions` says which, and `chosen_unit` is the unit if nothing asked for one.
    """

    size: tuple[int, int]
    points: tuple[Point, ...]
    lines: tuple[Line, ...] = ()
    circles: tuple[Circle, ...] = ()
    facts: tuple[Fact, ...] = ()
    notes: tuple[str, ...] = ()
    regions: tuple[Region, ...] = ()
    dashed: tuple[Segment, ...] = ()  # stretches between neighbouring points
    note_places: tuple[tuple[float, float], ...] = ()
    conversions: tuple[str, ...] = ()
    chosen_unit: str | None = None
