"""What every format is read into: lines, tables and pictures, in reading order."""

from dataclasses import dataclass

Unclear = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Line:
    """A tab in `text` stands for a wide gap. `apart` says that it opens a paragraph, and `indent` is in letters.

    `doubt` tells of print that may be misread, and `scanned` says that the line was read from pixels.
    """

    text: str
    page: int = 1
    apart: bool = True
    heading: bool = False
    indent: float = 0
    doubt: str = ""
    scanned: bool = False


@dataclass(frozen=True)
class Cells:
    """`unclear` holds each text whose print is in doubt, with the doubt."""

    rows: list[list[str]]
    page: int = 1
    unclear: Unclear = ()

    @property
    def doubt(self) -> str:
        return self.unclear[0][1] if self.unclear else ""


@dataclass(frozen=True)
class Picture:
    """`image` is the picture itself or the name of its file, and empty for a drawing that cannot be opened."""

    image: bytes | str
    page: int = 1


@dataclass(frozen=True)
class Unreadable:
    """A page that gave nothing to read."""

    reason: str
    page: int


Block = Line | Cells | Picture | Unreadable

# Stands in a line for a symbol or an object that could not be read.
LOST = "\ufffd"


def doubt_about(text: str) -> str:
    return f"The print is unclear near “{text.strip()}”. Compare the question as it was read with the page."
