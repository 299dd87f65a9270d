"""Figures drawn as textbooks draw them, in several styles, and spoiled as screens and cameras spoil them."""

import io
from dataclasses import dataclass
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
SMOOTHING = 3


@dataclass(frozen=True)
class Style:
    font: str = "DejaVuSans.ttf"
    text: int = 18
    pen: float = 2
    zoom: float = 1
    stroke: str = "black"
    mark: str = "black"
    print: str = "black"
    paper: str = "white"


STYLES = {
    "plain": Style(),
    "textbook": Style("DejaVuSans-Oblique.ttf", 17, 2.5, 1.2, "#0b72b9", "#e6198c"),
    "serif": Style("STIXGeneral.ttf", 24, 1.7, 0.7),
    "large": Style("DejaVuSerif.ttf", 13, 1.2, 3, "#333333", "#c02020", paper="#fbf6e4"),
    "dark": Style("DejaVuSans-Bold.ttf", 16, 2, 1.3, "white", "#ffd54a", "white", "#1d1f24"),
}


def unit(vector):
    return vector / np.hypot(*vector)


class Sketch:
    """A page of 420 by 340, on which points are known by letters whether or not these are printed."""

    def __init__(self, style, **points):
        self.style, self.scale = style, style.zoom * SMOOTHING
        self.at = {name: np.array(place, float) for name, place in points.items()}
        self.page = Image.new("RGB", (round(420 * self.scale), round(340 * self.scale)), style.paper)
        self.pen = ImageDraw.Draw(self.page)

    def trace(self, places, colour, weight=1.0):
        width = round(self.style.pen * weight * self.scale)
        self.pen.line([tuple(np.array(place) * self.scale) for place in places], colour, width, "curve")

    def fill(self, places, colour):
        self.pen.polygon([tuple(np.array(place) * self.scale) for place in places], colour)

    def bend(self, centre, radius, start=0, span=2 * np.pi):
        turns = start + np.linspace(0, span, 120)
        return centre + radius * np.stack([np.cos(turns), np.sin(turns)], 1)

    def lines(self, *paths):
        for path in paths:
            self.trace([self.at[name] for name in path], self.style.stroke)

    def dashed(self, ends):
        first, last = (self.at[name] for name in ends)
        steps = np.linspace(first, last, 2 * int(np.hypot(*(last - first)) / 16))
        for dash in steps.reshape(-1, 2, 2):
            self.trace(dash, self.style.stroke)

    def circle(self, centre, radius):
        self.trace(self.bend(self.at[centre], radius), self.style.stroke)
        self.fill(self.bend(self.at[centre], 3.5), self.style.stroke)

    def write(self, text, place, turn=0):
        font = ImageFont.truetype(FONTS / self.style.font, self.style.text * self.scale)
        half = round(70 * self.scale)
        stencil = Image.new("L", (2 * half, 2 * half))
        ImageDraw.Draw(stencil).text((half, half), text, 255, font, "mm")
        self.page.paste(self.style.print, [round(at * self.scale) - half for at in place], stencil.rotate(turn))

    def names(self, names):
        middle = np.mean(list(self.at.values()), 0)
        for name in names:
            self.write(name, self.at[name] + 17 * unit(self.at[name] - middle))

    def arms(self, corner):
        first, vertex, last = (self.at[name] for name in corner)
        return vertex, unit(first - vertex), unit(last - vertex)

    def square(self, corner, size=15):
        vertex, one, other = self.arms(corner)
        self.trace(vertex + size * np.array([one, one + other, other]), self.style.mark, 0.7)

    def arc(self, corner, radius=26):
        vertex, *arms = self.arms(corner)
        start, stop = (np.arctan2(y, x) for x, y in arms)
        self.trace(self.bend(vertex, radius, start, (stop - start + np.pi) % (2 * np.pi) - np.pi), self.style.mark, 0.7)

    def frame(self, ends):
        first, last = (self.at[name] for name in ends)
        along = unit(last - first)
        return (first + last) / 2, along, along[::-1] * [1, -1]

    def ticks(self, ends, count=1):
        middle, along, across = self.frame(ends)
        for step in 6 * (np.arange(count) - (count - 1) / 2):
            self.trace([middle + step * along + side * 7 * across for side in (-1, 1)], self.style.mark, 0.7)

    def chevron(self, ends):
        middle, along, across = self.frame(ends)
        self.trace([middle - 9 * along + 6 * across, middle, middle - 9 * along - 6 * across], self.style.mark, 0.8)

    def arrow(self, tail, tip):
        tail, tip = np.array(tail, float), np.array(tip, float)
        along = unit(tip - tail)
        across = along[::-1] * [1, -1]
        self.trace([tail, tip - 4 * along], self.style.print, 0.5)
        self.fill([tip, tip - 10 * along + 3.5 * across, tip - 10 * along - 3.5 * across], self.style.print)

    def picture(self):
        return self.page.reduce(SMOOTHING)


def photographed(picture):
    """Askew, blurred, unevenly lit, grainy and saved as a JPEG."""
    large = picture.resize((picture.width * 3, picture.height * 3), Image.Resampling.BICUBIC)
    slant = (1, 0.03, -12, -0.03, 1, 18, 1e-5, 2e-5)
    large = large.transform(
        large.size, Image.Transform.PERSPECTIVE, slant, Image.Resampling.BILINEAR, fillcolor="white"
    )
    pixels = np.asarray(large.filter(ImageFilter.GaussianBlur(1.5)), np.float32)
    light = np.linspace(0.55, 0.9, large.width)[:, None] * [1, 0.96, 0.86]
    pixels = (40 + 0.84 * pixels) * light + np.random.default_rng(0).normal(0, 5, (large.height, large.width, 1))
    saved = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(saved, "JPEG", quality=70)
    return Image.open(saved)


def right_triangle(style):
    sketch = Sketch(style, A=(100, 60), B=(100, 270), C=(360, 270))
    sketch.lines("ABCA")
    sketch.names("ABC")
    sketch.square("ABC", 18)
    sketch.arc("ACB", 34)
    sketch.write("2x + 5", (58, 165))
    sketch.write("12.5 cm", (230, 288))
    sketch.write("y", (242, 150))
    sketch.write("39°", (303, 253))
    return sketch, {"Length AB 2x+5", "Length BC 12.5", "Length AC y", "AngleSize ACB 39", "RightAngle ABC"}


def isosceles(style):
    sketch = Sketch(style, A=(210, 40), B=(70, 280), C=(350, 280), D=(210, 280))
    sketch.lines("ABCA")
    sketch.dashed("AD")
    sketch.square("ADC")
    sketch.ticks("AB", 2)
    sketch.ticks("AC", 2)
    sketch.arc("ABD")
    sketch.arc("ACD")
    sketch.write("7", (140, 297))
    sketch.write("4√3", (234, 190))
    return sketch, {"Length BD 7", "Length AD 4√3", "RightAngle ADC", "EqualLengths AB AC", "EqualAngles ABD ACD"}


def transversal(style):
    ends = {"A": (30, 120), "B": (390, 120), "C": (30, 230), "D": (390, 230), "E": (280, 32), "F": (80, 318)}
    sketch = Sketch(style, **ends, G=(218.5, 120), H=(141.5, 230))
    sketch.lines("AB", "CD", "EF")
    sketch.chevron("GB")
    sketch.chevron("HD")
    sketch.write("(3x − 10)°", (180, 101))
    sketch.write("1", (176, 216))
    sketch.write("2", (148, 247))
    return sketch, {"AngleSize AGE 3x-10", "NumberedAngle DHG 1", "NumberedAngle DHF 2", "Parallel AB CD"}


def inscribed(style):
    turns = {"P": 200, "Q": 310, "R": 20}
    rim = {name: (200 + 130 * np.cos(np.radians(t)), 170 + 130 * np.sin(np.radians(t))) for name, t in turns.items()}
    sketch = Sketch(style, O=(200, 170), **rim)
    sketch.circle("O", 130)
    sketch.lines("PQRP")
    sketch.names("PQR")
    sketch.write("O", (195, 190))
    sketch.write("70°", (352, 130))
    sketch.write("9", (135, 163))
    return sketch, {"ArcSize QR 70", "Length OP 9"}


def with_arrows(style):
    sketch = Sketch(style, A=(60, 230), B=(370, 230), C=(370, 110))
    sketch.lines("ABCA")
    sketch.write("21°", (90, 150))
    sketch.arrow((93, 165), (112, 221))
    sketch.write("48", (215, 262))
    sketch.arrow((197, 262), (60, 262))
    sketch.arrow((233, 262), (370, 262))
    for x in (60, 370):
        sketch.trace([(x, 240), (x, 272)], style.print, 0.5)
    return sketch, {"AngleSize BAC 21", "Length AB 48"}


def with_slanting_print(style):
    sketch = Sketch(style, A=(90, 50), B=(90, 280), C=(370, 280))
    sketch.lines("ABCA")
    sketch.write("26 cm", (72, 165), turn=90)
    sketch.write("3x − 4", (242, 151), turn=-39)
    return sketch, {"Length AB 26", "Length AC 3x-4"}


FIGURES = [right_triangle, isosceles, transversal, inscribed, with_arrows, with_slanting_print]


def letters(sketch, diagram):
    """The sketch's letter for each point of the diagram, or ? for a point that the sketch does not have."""
    zoom = diagram.size[0] / 420
    gaps = [
        {np.hypot(p.x / zoom - x, p.y / zoom - y): name for name, (x, y) in sketch.at.items()} for p in diagram.points
    ]
    return [each[min(each)] if min(each) < 22 else "?" for each in gaps]


def stated(sketch, diagram):
    """The diagram's facts, written as the figures above write them."""
    names = letters(sketch, diagram)

    def spell(points):
        word = "".join(names[index] for index in points)
        return min(word, word[::-1])

    facts = set()
    for fact in diagram.facts:
        own = vars(fact)
        parts = own.get("segments") or own.get("corners") or [own.get("segment") or own.get("corner") or own["ends"]]
        facts.add(" ".join([type(fact).__name__, *sorted(map(spell, parts)), own.get("text", "")]).strip())
    return facts
