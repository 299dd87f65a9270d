"""Opens a PDF's pages with PDFium: from their own text where they have it, and otherwise from their pixels."""

import math
import re
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from ctypes import c_double, c_float, c_int, create_string_buffer
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from ...processing.errors import InputError
from ...processing.limits import check_size
from ..limits import MAX_PAGE_CHARACTERS, MAX_PAGE_SHAPES, MAX_PAGES
from ..progress import ON_PAGE
from .blocks import LOST, Unreadable
from .notation import from_symbol_font
from .page import Box, Page, Span

_LOCK = threading.RLock()  # PDFium must not be entered by two threads at once
_THIN = 2.5  # points
_SCAN_PIXELS, _FIGURE_PIXELS = 2400, 800
_PAGES_AT_ONCE = 10  # PDFium keeps all that it has parsed until the file is closed

Turn = Callable[[float, float], tuple[float, float]]


class _Glyph(NamedTuple):
    text: str
    corners: tuple[float, float, float, float]
    origin: tuple[float, float]
    size: float
    degrees: int
    bold: bool


def _glyphs(text_page: Any) -> Iterator[_Glyph]:
    x, y, matrix, name = c_double(), c_double(), raw.FS_MATRIX(), create_string_buffer(128)
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(text_page, index)
        if 0xDC00 <= code < 0xE000 or raw.FPDFText_IsGenerated(text_page, index) or chr(code).isspace():
            continue
        if 0xD800 <= code < 0xDC00:  # the first half of a letter in mathematical italics
            code = 0x10000 + ((code & 0x3FF) << 10) + (raw.FPDFText_GetUnicode(text_page, index + 1) & 0x3FF)
        if (
            raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text_page, index))
            == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        ):
            continue  # a scanner's own guess, which comes without its doubts
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        raw.FPDFText_GetMatrix(text_page, index, matrix)
        raw.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
        text = "-" if raw.FPDFText_IsHyphen(text_page, index) else chr(code)
        if 0xF020 <= code <= 0xF0FF:
            text = "•" if code == 0xF0B7 else "□" if b"dings" in name.value else from_symbol_font(text)
        size = raw.FPDFText_GetFontSize(text_page, index) * math.hypot(matrix.c, matrix.d)
        degrees = round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360
        text = LOST if unicodedata.category(text) in ("Co", "Cc", "Cn") else text
        if size > 1:
            is_bold = bool(re.search(rb"(?i)bold|black|cmbx", name.value))
            yield _Glyph(text, text_page.get_charbox(index, loose=True), (x.value, y.value), size, degrees, is_bold)


def _box(turn: Turn, left: float, bottom: float, right: float, top: float) -> Box:
    (x0, y0), (x1, y1) = turn(left, bottom), turn(right, top)
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _words(glyphs: list[_Glyph], turn: Turn) -> list[Span]:
    words: list[Span] = []
    for glyph in glyphs:
        box, base, size = _box(turn, *glyph.corners), turn(*glyph.origin)[1], glyph.size
        last = words[-1] if words else None
        if (
            last
            and abs(last.base - base) < 0.05 * size > abs(last.size - size)
            and -0.3 < (box.left - last.right) / size < 0.13
            and not last.text.endswith("√")
        ):
            last.text, last.right, last.bold = last.text + glyph.text, box.right, last.bold and glyph.bold
        else:
            words.append(Span(box.left, base - 0.72 * size, box.right, base, glyph.text, base, size, glyph.bold))
    return [word for word in words if word.text != "•"]


def _on_page(shape: Any, turn: Turn) -> Turn:
    """From the space of the form that holds a shape."""
    if shape.container is None:
        return turn
    matrix, outer = shape.container.get_matrix(), _on_page(shape.container, turn)
    return lambda x, y: outer(*matrix.on_point(x, y))


def _sides(path: Any, turn: Turn) -> list[Box] | None:
    """A path's lines, if all are level or upright."""
    x, y, points, matrix = c_float(), c_float(), [], path.get_matrix()
    for index in range(min(raw.FPDFPath_CountSegments(path), MAX_PAGE_SHAPES)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((matrix.on_point(x.value, y.value), raw.FPDFPathSegment_GetType(segment)))
    lengths: dict[int, float] = defaultdict(float)
    for (start, _), (end, kind) in pairwise(points):
        lengths[kind] += math.dist(start, end)
    if lengths[raw.FPDF_SEGMENT_BEZIERTO] > lengths[raw.FPDF_SEGMENT_LINETO]:  # a circle's handles may form a square
        return None
    sides = [
        _box(turn, *start, *end) for (start, _), (end, kind) in pairwise(points) if kind != raw.FPDF_SEGMENT_MOVETO
    ]
    return sides if all(min(side.width, side.height) < 0.5 for side in sides) else None


def _add_shapes(page: Page, shapes: list[Any], turn: Turn) -> None:
    fill, stroke = c_int(), c_int()
    for shape in shapes:
        box = _box(place := _on_page(shape, turn), *shape.get_bounds())
        if min(box.width, box.height) < _THIN:
            page.rules += [box] * (max(box.width, box.height) > _THIN)
        elif shape.type == raw.FPDF_PAGEOBJ_IMAGE or (sides := _sides(shape, place)) is None:
            page.drawings.append(box)
        elif raw.FPDFPath_GetDrawMode(shape, fill, stroke) and stroke.value:  # a fill alone is only shading
            page.rules += sides


def _render(source: Any, box: Box, pixels: int) -> Image.Image:
    width, height = source.get_size()
    crop = [max(0, edge) for edge in (box.left, height - box.bottom, width - box.right, box.top)]
    with _LOCK, closing(source.render(min(pixels / max(box.width, box.height), 5), crop=crop)) as bitmap:
        image: Image.Image = bitmap.to_pil().convert("RGB")
        return image.copy()


def _read(source: Any, number: int) -> Page | Image.Image:
    """The page, or a picture of it if its text cannot be used."""
    with closing(source.get_textpage()) as text_page:
        check_size(f"Page {number}", text_page.count_chars(), MAX_PAGE_CHARACTERS, "characters")
        glyphs = list(_glyphs(text_page))
    shapes = list(source.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE]))
    degrees = max(
        counts := Counter(g.degrees for g in glyphs if g.degrees % 90 == 0),
        key=counts.__getitem__,
        default=source.get_rotation(),
    )
    source.set_rotation(degrees)
    (left, bottom, right, top), (width, height) = source.get_bbox(), source.get_size()
    turn: Turn = {
        0: lambda x, y: (x - left, top - y),
        90: lambda x, y: (y - bottom, x - left),
        180: lambda x, y: (right - x, y - bottom),
        270: lambda x, y: (top - y, right - x),
    }[degrees]

    def crop(box: Box) -> bytes:
        _render(source, box, _FIGURE_PIXELS).save(file := BytesIO(), "PNG")
        return file.getvalue()

    page, whole = Page(number, width, height, crop), Box(0, 0, width, height)
    page.spans = [
        word for word in _words([glyph for glyph in glyphs if glyph.degrees == degrees], turn) if whole.holds(word)
    ]
    _add_shapes(page, shapes[:MAX_PAGE_SHAPES], turn)
    page.drawings = [box for box in page.drawings if whole.holds(box)]
    is_covered = sum(box.width * box.height for box in page.drawings) > 0.3 * width * height
    is_scan = (not glyphs and page.drawings) or (is_covered and len(glyphs) < 60) or len(page.rules) > MAX_PAGE_SHAPES
    if is_scan or sum(glyph.text == LOST for glyph in glyphs) > 0.2 * len(glyphs):
        return _render(source, whole, _SCAN_PIXELS)
    return page


def _opened(path: Path) -> Any:
    try:
        with _LOCK:
            return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path.name} is encrypted. Save a copy without a password.") from error
        raise InputError(f"{path.name} is damaged, or is not a PDF. Save or download it again.") from error


def pdf_pages(path: Path) -> Iterator[Page | Unreadable | tuple[int, Image.Image]]:
    """A page's `crop` works until the next is asked for."""
    document = _opened(path)
    try:
        with _LOCK:
            check_size(path.name, count := len(document), MAX_PAGES, "pages")
        for number in range(1, count + 1):
            ON_PAGE.get()(number, count)
            try:
                with _LOCK:
                    found = _read(source := document[number - 1], number)
            except (pdfium.PdfiumError, InputError, ValueError) as error:
                yield Unreadable(f"Page {number} could not be read. {error}", number)
                continue
            yield found if isinstance(found, Page) else (number, found)
            with _LOCK:
                source.close()
                if number % _PAGES_AT_ONCE == 0:
                    document.close()
                    document = _opened(path)
    finally:
        with _LOCK:
            document.close()
