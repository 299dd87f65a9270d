"""Reads what is printed in a PDF or a picture: as a worksheet's blocks, as one question, or as a table."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...processing.errors import InputError
from ...processing.input_images import load_image
from ...processing.table_text import Grid
from .blocks import Block, Line, Unreadable
from .items import Item, read_items
from .page import Page
from .page_order import page_blocks, read_phrases
from .page_tables import main_table
from .pdf import pdf_pages
from .scans import scanned_page
from .wording import asks, is_furniture, read_label


def _pages(path: Path) -> Iterator[Page | Unreadable]:
    if path.suffix.lower() != ".pdf":
        yield scanned_page(load_image(path))
        return
    for page in pdf_pages(path):
        yield scanned_page(page[1], page[0]) if isinstance(page, tuple) else page


def printed_blocks(path: Path) -> Iterator[Block]:
    return page_blocks(_pages(path))


def read_question(image: Any) -> Item:
    """The one question that a picture shows, with its table or figure."""
    found = page_blocks([scanned_page(load_image(image))])
    blocks = [block for block in found if not (isinstance(block, Line) and is_furniture(block.text))]
    items = [item for item in read_items(blocks) if isinstance(item, Item) and item.fields["question"]]
    if len(items) > 1:
        raise InputError(f"The picture holds {len(items)} numbered problems. Pass it as --input, or crop it to one.")
    if not items:
        lines = [replace(block, apart=False, heading=False) if isinstance(block, Line) else block for block in blocks]
        lines = [line for line in lines if not (isinstance(line, Line) and read_label(line.text) and not line.text[3:])]
        items = [item for item in read_items([Line("1."), *lines]) if isinstance(item, Item)]
    question = items[0].fields["question"] if items else ""
    if not (asks(question) or any(sign in question for sign in "+-−×÷=/√") or len(question.split()) > 7):
        raise InputError("No question could be read in the picture. Type the question.")
    if items[0].error:
        raise InputError(items[0].error)
    return items[0]


def printed_grid(path: Path) -> tuple[Grid, str]:
    """The largest table, with any doubt about its print. One with the same columns on the next page goes on."""
    rows: list[list[str]] = []
    doubt, others = "", 0
    for page in _pages(path):
        if isinstance(page, Unreadable):
            raise InputError(f"{path.name}: {page.reason}")
        found, unclear, more = main_table(*read_phrases(page))
        if found and (not rows or len(found[0]) == len(rows[0])):
            rows, doubt = rows + found[bool(rows) and sum(map(bool, found[0])) == 1 :], doubt or unclear
        else:
            others += bool(found)
        others += more
    if not rows:
        raise InputError(
            f"No table with two or more columns was found in {path.name}. Crop it to the table, or type it."
        )
    left_out = [f"{path.name} holds {others + 1} tables, and one was read. Crop it to the one you mean."] * bool(others)
    return Grid(iter(rows), path.name, left_out=left_out), doubt
