"""Tells the columns whose digits name things, and so are no amounts: postcodes, flats, versions, addresses."""

import re

from .table_cells import SCALES, is_address
from .table_shapes import Texts
from .units import read_unit

IDENTIFIER = re.compile(
    r"(?i)(?:.*[ _])?(?:id|ref|code|sku|zip|postcode|phone|room|flat|apt|seat|class|form|bus|bay|gate)"
    r"(?:[ _](?:no\.?|number|#))?"
)
_CODE = re.compile(r"\d{1,4}[A-Za-z]?")
_PADDED = re.compile(r"0\d\d+")
_READ_AS_WRITTEN = re.compile(r"(?i)version|release|bp|blood pressure.*")


def _are_codes(header: str, texts: Texts) -> bool:
    """Beside flat 2A, 2B is no two billion."""
    if not all(map(_CODE.fullmatch, texts.shapes)):
        return False
    letters = {shape[-1] for shape in texts.shapes if shape[-1].isalpha()}
    if letters and IDENTIFIER.fullmatch(header):
        return True
    return len(letters) > 1 and any(letter not in SCALES and not read_unit(letter) for letter in letters)


def are_names(header: str, texts: Texts) -> bool:
    shapes = texts.shapes
    if shapes and all(map(str.isdecimal, shapes)) and any(map(_PADDED.fullmatch, shapes)):
        return True
    is_written = _READ_AS_WRITTEN.fullmatch(header) and any(re.search(r"\d[./]\d", shape) for shape in shapes)
    return bool(is_written) or _are_codes(header, texts) or 2 * sum(map(is_address, shapes)) > len(shapes)
