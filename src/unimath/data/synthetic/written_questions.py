"""Freely worded questions on spreadsheets, written one by one by a language model, with the sheets.

A file in `written_sheets/` holds blocks, parted by empty lines. A block is a table, with `|` between its cells, and
then lines of `question => program => answer`. In a program, `[Fee]` stands for `column("Fee")`.
"""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ...processing.records import Problem
from ...processing.tables import as_table
from ..canonical_form import canonical
from .written import HELD_OUT_ONE_IN, LABELLED_BY

FOLDER = Path(__file__).with_name("written_sheets")
_COLUMN = re.compile(r"\[([^\[\]]+)\]")


def read_block(block: str, name: str) -> Iterator[Problem]:
    """With the writer's answers."""
    lines = block.splitlines()
    table = as_table("\n".join(line for line in lines if " => " not in line))
    for number, line in enumerate((line for line in lines if " => " in line), 1):
        question, program, answer = line.split(" => ")
        yield Problem(
            question,
            f"{name}.{number}",
            table=table,
            program=canonical(_COLUMN.sub(r'column("\1")', program)),
            answer=answer.strip(),
            category=name.partition(":")[0],
            labelled_by=LABELLED_BY,
        )


def blocks_of(file: Path) -> Iterator[tuple[str, str]]:
    """Each block, and its name."""
    for number, block in enumerate(re.split(r"\n\n+", file.read_text(encoding="utf-8").strip()), 1):
        yield block, f"{file.stem}:{number}"


@cache
def written_questions(held_out: bool) -> tuple[Problem, ...]:
    """Those kept for validation, or the others. A sheet's questions are never parted."""
    return tuple(
        problem
        for file in sorted(FOLDER.glob("*.txt"))
        for block, name in blocks_of(file)
        if (zlib.crc32(block.partition("\n")[0].encode()) % HELD_OUT_ONE_IN == 0) == held_out
        for problem in read_block(block, name)
    )
