"""What the page is told about tables, problems and solutions. Its scripts show all of it as text."""

import base64
import json
import threading
from contextlib import suppress
from io import BytesIO
from itertools import pairwise
from typing import Any

from PIL import Image, ImageOps

from ..files.problem_files import Row
from ..files.result_files import Record
from ..files.scores import Scores
from ..processing.errors import UniMathError
from ..processing.figure_syntax import is_facts
from ..processing.input_images import load_image
from ..processing.records import Problem, Solution
from ..processing.tables import Table
from ..tokenization.text_cleaning import clean_text
from .shared_solver import Result
from .wording import for_the_page

View = dict[str, Any]

_FIRST_ROWS, _LAST_ROWS, _COLUMNS, _CELL_CHARACTERS, _PASSAGE_CHARACTERS = 7, 3, 30, 80, 2000
# The page shows a figure at half size.
_LARGE_PRINT: Any = {"font.size": 20, "axes.titlesize": 20, "axes.titlepad": 24}
_DRAWING = threading.Lock()  # matplotlib is not safe in threads


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def picture_address(picture: Image.Image) -> str:
    picture.thumbnail((900, 700))
    picture.save(file := BytesIO(), "WEBP", quality=85)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"


def table_view(table: Table) -> View:
    """Its first and last rows, where totals stand. A row that is None stands for those between."""
    height, width = len(table.body), len(table.header)
    places = [*range(height)]
    if height > _FIRST_ROWS + _LAST_ROWS + 1:
        places = [*range(_FIRST_ROWS), -1, *range(height - _LAST_ROWS, height)]
    columns = [table.column(place) for place in range(min(width, _COLUMNS))]

    def cells(row: tuple[str, ...]) -> list[str]:
        return [_cut(cell, _CELL_CHARACTERS) for cell in row[:_COLUMNS]]

    return {
        "title": table.title,
        "header": cells(table.header) if table.has_header else None,
        "kinds": ["money" if column.currency else column.kind for column in columns],
        "rows": [{"cells": cells(table.body[n]), "counts": n in table.data_rows} if n >= 0 else None for n in places],
        "height": height,
        "width": width,
        "notes": [for_the_page(note) for note in (table.reading_doubt, *table.notes) if note],
    }


def question_view(problem: Problem) -> View:
    return {
        "question": "\n".join(map(clean_text, problem.question.splitlines())),
        "choices": list(map(clean_text, problem.choices)),
        "passage": _cut(problem.context or "", _PASSAGE_CHARACTERS),
        "table": problem.table and table_view(problem.table),
    }


def solution_view(record: Record) -> View:
    shown = ("answer", "value", "program", "steps", "confidence", "unsure", "alternatives", "explanation", "solved_by")
    return {name: record[name] for name in shown} | {
        "parts": [solution_view(part) | {"id": part["id"]} for part in record["parts"]],
        "error": record["error"] and for_the_page(record["error"]),
        "notes": list(map(for_the_page, record["notes"])),
    }


def _panels(strip: Image.Image) -> list[Image.Image]:
    """Square panels that stand side by side, each without its margin. A cut goes only where there is no ink."""
    ink = ImageOps.invert(strip)
    blank = [x for x, has_ink in enumerate(ink.getprojection()[0]) if not has_ink] or [0]
    cuts = [min(blank, key=lambda x: abs(x - edge)) for edge in range(strip.height, strip.width, strip.height)]
    panels = (ink.crop((left, 0, right, ink.height)) for left, right in pairwise([0, *cuts, ink.width]))
    return [ImageOps.invert(panel.crop(box)) for panel in panels if (box := panel.getbbox())]


def figure_view(problem: Problem, solution: Solution) -> list[str]:
    """What was read from the diagram, over a faint copy of it, and the figure that was constructed."""
    built = next((part for part in solution.parts or [solution] if is_facts(part.program or "")), None)
    if built is None and problem.image is None:
        return []
    from matplotlib import rc_context  # slow to import

    from ..figures import figure_picture

    with suppress(UniMathError), _DRAWING, rc_context(_LARGE_PRINT):
        return list(map(picture_address, _panels(figure_picture(problem, built or solution))[-2:]))
    with suppress(UniMathError):
        return [] if problem.image is None else [picture_address(load_image(problem.image))]
    return []


def _outcome(record: Record) -> str:
    if record["error"]:
        return "error"
    return record.get("verdict") or ("unsure" if record["unsure"] else "solved")


def row_view(row: Row, result: Result) -> View:
    """`record` is for the download. As text, it keeps digits that the browser would round."""
    record, problem, scores = result.record, row.content, Scores()
    scores.add(record)
    view = {
        "place": result.place,
        "pending": result.pending,
        "id": " ".join(str(record[name]) for name in ("section", "id") if record.get(name) not in (None, "")),
        "page": record.get("page"),
        "name": next((name for name, _ in scores.by_name), None),
        "given": record.get("given"),
        "outcome": _outcome(record),
        "question": record["question"],
        "solution": solution_view(record),
        "record": json.dumps(record),
    }
    if isinstance(problem, Problem) and result.solution:
        view |= question_view(problem) | {"figure": figure_view(problem, result.solution)}
    return view
