"""Invents worksheets in varied layouts as Word files, each with the problems that a perfect reader would find."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Inches, Pt
from PIL import Image, ImageDraw, ImageFont

FONTS = ("Liberation Serif", "Liberation Sans", "DejaVu Sans", "DejaVu Serif", "Liberation Sans Narrow")
LABELS = ("%1.", "%1.", "%1)", "(%1)", "Q%1.", "Question %1:")
MARKS = ("", "", " (2 marks)", "\t[3]", " [1 point]")
MARKUP = re.compile(r"(\{[^{}]*\}|\^\d)")  # {3/4} is stacked, {√49} is under a root, and ^2 is raised


@dataclass
class Sample:
    text: str
    answer: str
    parts: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)
    has_figure: bool = False
    clean: str = ""

    def expected(self) -> dict[str, Any]:
        listed = [f"{letter}) {text}" for letter, text in zip("abc", self.parts, strict=False)]
        listed += [f"{letter}. {text}" for letter, text in zip("ABCD", self.choices, strict=False)]
        question = re.sub(r"(?<=\d)\{", " {", " ".join([self.clean or self.text, *listed]))
        return {"question": re.sub("[{}]", "", question), "table": self.table or None, "has_figure": self.has_figure}


def _samples(rng: random.Random, stories: Iterator[tuple[str, str]]) -> list[Sample]:
    a, b, c, d = rng.sample(range(2, 10), 4)
    big, sales = rng.randrange(105, 990), [[day, str(rng.randrange(3, 60))] for day in ("Monday", "Tuesday", "Friday")]
    maths = [
        Sample(f"{big} + {a * 13} = ____", str(big + a * 13)),
        Sample(f"{a * b * 1.5:g} ÷ {b} =", f"{a * 1.5:g}"),
        Sample(f"Work out {{1/{a}}} + {{{c}/{b + 9}}}.", f"{b + 9 + a * c}/{a * (b + 9)}"),
        Sample(f"A jug holds {a}{{1/2}} litres. How many litres do {2 * b} jugs hold?", str((2 * a + 1) * b)),
        Sample(f"What is {a}^2 + {b}^3?", str(a**2 + b**3)),
        Sample(f"Solve x^2 − {a + b}x + {a * b} = 0.", f"{a} or {b}"),
        Sample(f"Calculate {{√{c * c}}} × {d}.", str(c * d)),
        Sample(
            f"A field is {a + 9} m long and {b} m wide.",
            f"a) {(a + 9) * b} b) {2 * (a + 9 + b)}",
            ["Find its area.", "Find its perimeter."],
        ),
        Sample(f"What is {a}0% of {b}0?", "B", choices=[str(a * b + step) for step in (-2, 0, 3, 10)]),
        Sample(
            "The table shows the pies that a shop sold. How many did it sell in all?",
            str(sum(int(n) for _, n in sales)),
            table=[["Day", "Pies sold"], *sales],
        ),
        Sample(
            f"In the figure, angle A is {a + 40}° and angle B is {b + 60}°. Find angle C.",
            str(80 - a - b),
            has_figure=True,
        ),
    ]
    chosen = [*rng.sample(maths, 5), *(Sample(*next(stories)) for _ in range(4))]
    return rng.sample(chosen, len(chosen))


def _figure() -> BytesIO:
    pen = ImageDraw.Draw(image := Image.new("RGB", (420, 260), "white"))
    pen.polygon([(40, 220), (380, 220), (250, 45)], outline="black", width=3)
    for name, place in zip("ABC", [(10, 215), (388, 215), (240, 8)], strict=True):
        pen.text(place, name, "black", ImageFont.load_default(30))
    image.save(file := BytesIO(), "PNG")
    return file


def _write(paragraph: Any, text: str) -> None:
    for piece in MARKUP.split(text):
        if piece.startswith("{"):
            top, *bottom = (f"<m:r><m:t>{part}</m:t></m:r>" for part in piece.strip("{√}").split("/"))
            stacked = bottom and f"<m:f><m:num>{top}</m:num><m:den>{bottom[0]}</m:den></m:f>"
            rooted = f'<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{top}</m:e></m:rad>'
            paragraph._p.append(parse_xml(f"<m:oMath {nsdecls('m')}>{stacked or rooted}</m:oMath>"))
        else:
            paragraph.add_run(piece.removeprefix("^")).font.superscript = piece.startswith("^") or None


class Worksheet:
    def __init__(self, seed: int, stories: Iterator[tuple[str, str]]) -> None:
        self.rng = rng = random.Random(seed)
        self.label, self.marks, self.is_automatic = rng.choice(LABELS), rng.choice(MARKS), rng.random() < 0.65
        self.layout = ("plain", "columns", "plain", "grid", "plain")[seed % 5]
        self.key = rng.choice(["list", "line", "table", "inline", "none"])
        self.answer_line = rng.choice(["", "", "Answer: ______________", "_" * 25])
        self.document, self.stories, self.lists = docx.Document(), stories, 100
        self.expected: list[dict[str, Any]] = []
        style = self.document.styles["Normal"]
        style.font.name, style.font.size = rng.choice(FONTS), Pt(rng.choice([10, 11, 12, 13]))
        style.paragraph_format.space_after = Pt(rng.choice([2, 6, 12]))
        style.paragraph_format.line_spacing = rng.choice([1, 1.15, 1.5])
        style.paragraph_format.alignment = (
            rng.choice([None, None, WD_ALIGN_PARAGRAPH.JUSTIFY]) if self.layout == "plain" else None
        )
        section = self.document.sections[0]
        section.left_margin = section.right_margin = Inches(0.9)
        section.header.paragraphs[0].text = rng.choice(["", "Hillside School, Year 7", "Maths homework 12"])
        section.footer.paragraphs[0].text = rng.choice(
            ["", "Mr Okafor · Room 14", "© 2025 Hillside School", "Spring term, week 3"]
        )

    def _new_list(self) -> None:
        self.lists += 1
        hanging = 280 + 100 * len(self.label)
        levels = "".join(
            f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>'
            f'<w:pPr><w:ind w:left="{hanging + 400 * depth}" w:hanging="{400 if depth else hanging}"/></w:pPr></w:lvl>'
            for depth, (form, text) in enumerate([("decimal", self.label), ("lowerLetter", "%2)")])
        )
        numbering, names = self.document.part.numbering_part.element, nsdecls("w")
        numbering.insert(
            0, parse_xml(f'<w:abstractNum {names} w:abstractNumId="{self.lists}">{levels}</w:abstractNum>')
        )
        numbering.append(
            parse_xml(f'<w:num {names} w:numId="{self.lists}"><w:abstractNumId w:val="{self.lists}"/></w:num>')
        )

    def _numbered(self, place: Any, depth: int, typed: str, text: str) -> None:
        paragraph = place.add_paragraph()
        paragraph.paragraph_format.tab_stops.add_tab_stop(
            Inches(6.6 if self.layout == "plain" else 3), WD_TAB_ALIGNMENT.RIGHT
        )
        if self.is_automatic:
            numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = depth, self.lists
        else:
            paragraph.add_run(f"{'    ' * depth}{typed} ").bold = self.lists % 2 == 0
        _write(paragraph, text)

    def _table(self, place: Any, rows: list[list[str]]) -> None:
        table = place.add_table(len(rows), len(rows[0]))
        table.style = self.rng.choice(["Table Grid", "Table Grid", "Light Grid Accent 1", "Normal Table"])
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text, cell.width = text, Inches(1.3)
        for column in table.columns:
            column.width = Inches(1.3)
        place.add_paragraph()

    def _item(self, place: Any, number: int, sample: Sample) -> None:
        self._numbered(place, 0, self.label.replace("%1", str(number)), sample.text + self.marks)
        for letter, part in zip("abc", sample.parts, strict=False):
            self._numbered(place, 1, f"{letter})", part)
        choices = [f"{letter}. {text}" for letter, text in zip("ABCD", sample.choices, strict=False)]
        for line in self.rng.choice([choices, ["      ".join(choices)]]) if choices else ():
            place.add_paragraph(line).paragraph_format.left_indent = Inches(0.3)
        if sample.table:
            self._table(place, sample.table)
        if sample.has_figure:
            place.add_paragraph().add_run().add_picture(_figure(), Inches(1.8))
        if below := f"Answer: {sample.answer}" if self.key == "inline" else self.answer_line:
            place.add_paragraph(below)
        self.expected.append(
            sample.expected() | {"id": number, "answer": None if self.key == "none" else sample.answer}
        )

    def _columns(self, count: int) -> None:
        if self.layout == "columns":
            self.document.add_section(WD_SECTION.CONTINUOUS)._sectPr.find(qn("w:cols")).set(qn("w:num"), str(count))

    def _section(self, heading: str, lead: str, samples: list[Sample], first: int) -> None:
        self.document.add_heading(heading, 2)
        if lead:
            self.document.add_paragraph(lead)
        self._columns(2)
        places = [self.document] * len(samples)
        if self.layout == "grid":
            grid = self.document.add_table((len(samples) + 1) // 2, 2, self.rng.choice(["Table Grid", "Normal Table"]))
            places = [cell for row in grid.rows for cell in row.cells]
        for number, (place, sample) in enumerate(zip(places, samples, strict=False), first):
            self._item(place, number, sample)
        self._columns(1)

    def _key(self) -> None:
        if self.rng.random() < 0.5:
            self.document.add_page_break()
        self.document.add_heading(self.rng.choice(["Answer Key", "Answers", "Solutions", "Mark scheme"]), 1)
        entries = [f"{item['id']}. {item['answer']}" for item in self.expected]
        if self.key == "table":
            self._table(
                self.document, [["Question", "Answer"], *([str(item["id"]), item["answer"]] for item in self.expected)]
            )
        for line in {
            "list": entries,
            "line": ["      ".join(entries[n : n + 3]) for n in range(0, len(entries), 3)],
        }.get(self.key, ()):
            self.document.add_paragraph(line)

    def save(self, path: Path) -> list[dict[str, Any]]:
        rng, restarts = self.rng, self.rng.random() < 0.3
        self.document.add_heading(
            rng.choice(["Unit 5 Review", "Mixed practice", "End of Term Test 2"]), rng.choice([0, 1])
        )
        self.document.add_paragraph(
            rng.choice(["Name: ______________      Date: ________", "Name ____________  Class ____"])
        )
        self.document.add_paragraph(
            rng.choice(["Answer all questions. Show your working.", "You have 40 minutes. No calculators."])
        )
        price, numbers = rng.randrange(3, 9), [rng.randrange(111, 989) for _ in range(2)]
        passage = f"At the fair, a ride costs ${price} and a drink costs $2.50."
        asked = {"How much do 4 rides cost?": price * 4, "How much do 2 rides and 6 drinks cost?": price * 2 + 15}
        sections = [
            ("Mixed questions", "", _samples(rng, self.stories)),
            (
                "Rounding",
                "Round each number to the nearest ten.",
                [Sample(str(n), str((n + 5) // 10 * 10), clean=f"Round {n} to the nearest ten.") for n in numbers],
            ),
            (
                "The fair",
                f"Use this information for the next two questions. {passage}",
                [Sample(text, f"${cost}", clean=f"{passage} {text}") for text, cost in asked.items()],
            ),
        ]
        named = rng.choice(["Part {}: {}", "Section {} – {}", "{1}"])
        for letter, (heading, lead, samples) in zip("ABC", rng.sample(sections, 3), strict=True):
            if restarts or not self.expected:
                self._new_list()
            self._section(named.format(letter, heading), lead, samples, 1 if restarts else len(self.expected) + 1)
        if self.key not in ("inline", "none"):
            self._key()
        self.document.save(str(path))
        return self.expected
