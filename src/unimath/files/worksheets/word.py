"""Reads a Word file as blocks."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile, ZipFile

from ...processing.errors import InputError
from ...processing.limits import MAX_COLUMNS
from .blocks import LOST, Block, Cells, Line, Picture
from .grids import lays_out, listed_items
from .notation import fraction, from_symbol_font, lowered, on_one_line, raised
from .word_equations import equation
from .word_numbering import Numbering
from .word_parts import Package, is_on, value
from .wording import read_label

_TWIPS_PER_LETTER = 110
_SIGNS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {"superscript": raised, "subscript": lowered}
_LOCKED = b"\xd0\xcf\x11\xe0"


@dataclass
class _Paragraph:
    page: int | None = None  # of its first text
    runs: list[tuple[str, str | None]] = field(default_factory=list)  # text, and whether it is raised or lowered
    is_bold: bool = True
    objects: list[Block] = field(default_factory=list)

    @property
    def text(self) -> str:
        groups = groupby(self.runs, lambda run: run[1])
        return on_one_line(
            "".join(_SCRIPTS.get(way or "", str)("".join(text for text, _ in runs)) for way, runs in groups)
        )


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package, self.body, self.page = package, package.xml(package.main), 1
        self.numbering = Numbering(package.part("numbering"))
        self.styles = {style.get("styleId"): style for style in package.part("styles").findall("style")}
        # Word records where it last broke the pages. Other programs leave only the breaks that were typed.
        self.is_paged = self.body.find(".//lastRenderedPageBreak") is not None

    def _with_styles(self, element: Element, path: str) -> list[Element]:
        """The element, then the styles that it inherits from."""
        chain, name = [element], value(element, path)
        while name and name in self.styles and self.styles[name] not in chain:
            chain.append(self.styles[name])
            name = value(chain[-1], "basedOn")
        return chain

    def _drawing(self, element: Element, paragraph: _Paragraph) -> None:
        links = [
            found.get("embed") or found.get("id") for found in element.iter() if found.tag in ("blip", "imagedata")
        ]
        names = [self.package.links[link][1] for link in links if link in self.package.links]
        boxes = [block for box in element.iter("txbxContent") for block in self.blocks(box)]
        if element.tag == "object":
            paragraph.runs.append((LOST, None))
        elif any(not isinstance(block, Line) or read_label(block.text) or block.text.count(" ") > 2 for block in boxes):
            paragraph.objects += boxes
        elif names and not boxes and not names[0].lower().endswith((".emf", ".wmf", ".svg")):
            paragraph.objects.append(Picture(self.package.archive.read(names[0]), self.page))
        else:
            paragraph.objects.append(Picture(b"", self.page))

    def _run(self, run: Element, paragraph: _Paragraph) -> None:
        chain = self._with_styles(run, "rPr/rStyle")
        if is_on(run, "rPr/vanish") or is_on(run, "rPr/strike"):
            return
        way = next(filter(None, (value(style, "rPr/vertAlign") for style in chain)), None)
        for child in run:
            text = _SIGNS.get(child.tag, "")
            if child.tag == "t":
                text = child.text or ""
                is_symbol = value(run, "rPr/rFonts", "ascii") == "Symbol"
                text = re.sub(
                    "[\uf020-\uf0ff]|[\x7f-\xff]" if is_symbol else "[\uf020-\uf0ff]",
                    lambda m: from_symbol_font(m[0]),
                    text,
                )
            elif child.tag == "sym":
                text = from_symbol_font(chr(int(child.get("char", "20"), 16))) if child.get("font") == "Symbol" else "□"
            elif child.tag == "instrText" and re.match(r"(?i)\s*eq\b", child.text or ""):
                stacked = re.fullmatch(r"(?i)\s*eq\s+\\f\(([^\\,;]+)[,;]([^\\,;]+)\)\s*", child.text or "")
                text = fraction(stacked[1], stacked[2]) if stacked else LOST
            elif child.tag == "br":
                text = "\n"
                self.page += child.get("type") == "page" and not self.is_paged
            elif child.tag == "lastRenderedPageBreak":
                self.page += 1
            elif child.tag in ("drawing", "pict", "object", "AlternateContent"):
                self._drawing(child[0] if child.tag == "AlternateContent" else child, paragraph)
            if text.strip():
                paragraph.page = paragraph.page or self.page
                paragraph.is_bold &= any(is_on(style, "rPr/b") for style in chain)
            if text.isspace() and "\n" not in text and value(run, "rPr/u") not in (None, "none") and text != " ":
                text = " ____ "
            paragraph.runs += [(re.sub("[\ue000-\uf8ff]", LOST, text), way)] * bool(text)

    def _inline(self, parent: Element, paragraph: _Paragraph) -> None:
        for child in parent[:1] if parent.tag == "AlternateContent" else parent:
            if child.tag == "r":
                self._run(child, paragraph)
            elif child.tag == "oMath":
                paragraph.runs.append((equation(child) + " " * (parent.tag == "oMathPara"), None))
                paragraph.is_bold = False
            elif child.tag not in ("pPr", "del", "moveFrom"):
                self._inline(child, paragraph)

    def _paragraph(self, element: Element) -> Iterator[Block]:
        chain, paragraph = self._with_styles(element, "pPr/pStyle"), _Paragraph()

        def setting(path: str) -> str:
            return next(filter(None, (value(style, path) for style in chain)), "")

        self.page += not self.is_paged and any(is_on(style, "pPr/pageBreakBefore") for style in chain)
        self._inline(element, paragraph)
        name, depth = setting("pPr/numPr/numId"), int(setting("pPr/numPr/ilvl") or 0)
        label = "" if element.find("pPr/rPr/del") is not None else self.numbering.next_label(name, depth)
        sources = (element, self.numbering.level(name, depth), *chain[1:])
        indent = next(
            (found.attrib for source in sources if source is not None for found in source.findall("pPr/ind")), {}
        )
        left, hanging = (
            int(text) / _TWIPS_PER_LETTER if text.isdecimal() else 0
            for text in (indent.get("left") or indent.get("start", ""), indent.get("hanging", ""))
        )
        heading = paragraph.is_bold or bool(
            re.match(r"(?i)heading|(?:sub)?title", value(chain[1], "name") or "") if chain[1:] else None
        )
        is_first = True
        for text in f"{label} {paragraph.text}".replace("\xa0", " ").split("\n"):
            if text.strip():
                typed = len(text.expandtabs(6)) - len(text.expandtabs(6).lstrip()) - is_first * (not label)
                text = re.sub(r"\s{3,}|\s*\t\s*", "\t", text.strip())
                yield Line(text, paragraph.page or self.page, is_first, heading, left - hanging * is_first + typed)
                is_first = False
        yield from paragraph.objects

    def _cells(self, table: Element) -> list[list[tuple[str, list[Block]]]]:
        """Each cell's text and blocks, in the rows that hold any."""
        rows: list[list[tuple[str, list[Block]]]] = []
        for row in (*table.findall("tr"), *table.findall("sdt/sdtContent/tr")):
            rows.append([])
            for cell in (*row.findall("tc"), *row.findall("sdt/sdtContent/tc")):
                blocks, place = list(self.blocks(cell)), len(rows[-1])
                text = " ".join(word for block in blocks if isinstance(block, Line) for word in block.text.split())
                if value(cell, "tcPr/vMerge") in ("", "continue") and len(rows) > 1 and place < len(rows[-2]):
                    text = rows[-2][place][0]
                rows[-1].append((text, blocks))
                rows[-1] += [("", [])] * (min(int(value(cell, "tcPr/gridSpan") or 1), MAX_COLUMNS) - 1)
        return [row for row in rows if any(map(any, row))]

    def _table(self, table: Element) -> Iterator[Block]:
        cells = self._cells(table)
        rows = [[text for text, _ in row] for row in cells]
        inside = [block for row in cells for _, blocks in row for block in blocks]
        if listed := listed_items(rows):
            for row, column, number, answers in listed:
                first, *others = cells[row][column][1] or [Line("", self.page)]
                yield Line(f"{number}. {getattr(first, 'text', '')}", first.page)
                yield from others if isinstance(first, Line) else [first, *others]
                yield from (Line(f"Answer: {rows[row][n]}", first.page) for n in answers if rows[row][n:])
        elif lays_out(rows):
            for block in inside:
                yield replace(block, indent=0) if isinstance(block, Line) and read_label(block.text) else block
        else:
            yield Cells([row for row in rows if any(row)], inside[0].page)
            yield from (block for block in inside if isinstance(block, Picture))

    def blocks(self, parent: Element) -> Iterator[Block]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child)
            elif child.tag == "tbl":
                yield from self._table(child)
            elif child.tag not in ("del", "moveFrom"):
                yield from self.blocks(child)


def word_blocks(path: Path) -> Iterator[Block]:
    with path.open("rb") as file:
        if file.read(4) == _LOCKED:
            raise InputError(
                f"{path.name} is encrypted, or is in Word's old format. Save it as DOCX without a password."
            )
        try:
            with ZipFile(file) as archive:
                reader = _Reader(Package(archive, path))
                yield from reader.blocks(reader.body)
        except InputError:
            raise
        except (BadZipFile, ParseError, zlib.error, LookupError, ValueError, RuntimeError, EOFError) as error:
            raise InputError(f"{path.name} is damaged, or is not a Word file. Open it and save it again.") from error
