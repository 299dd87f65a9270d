"""The web page. Users' text is shown only in text boxes and plain table cells, never as Markdown or HTML."""

import random
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import gradio as gr
from PIL import Image

from ..data.synthetic.geometry_stories import Figure, draw
from ..files.batch_runs import solve_rows
from ..files.problem_files import read_rows
from ..files.result_files import write_results
from ..files.result_text import describe_confidence
from ..processing.errors import UniMathError
from ..processing.input_images import load_image
from ..processing.limits import check_size
from ..processing.records import Problem, Solution
from .batcher import Batcher

MAX_UPLOADED_PROBLEMS = 5000
_SHOWN_ROWS = 200
_FILE_COLUMNS = ["id", "question", "answer", "confidence", "verdict", "error"]
_NO_TABLE = [["", "", ""]] * 3


def _examples() -> dict[str, tuple[str, list[list[str]], Image.Image | None, str]]:
    triangle = draw(
        Figure({"A": (0, 0), "B": (1, 0), "C": (0.6, 0.7)}, "ABCA"), {name: name for name in "ABC"}, random.Random(0)
    )
    return {
        "Word problem": (
            "Mia had 34 stickers. She gave 9 to Leo and bought 12 more. How many does she have now?",
            _NO_TABLE,
            None,
            "",
        ),
        "Table": (
            "How much do 3 pens and a ruler cost?",
            [["Item", "Price"], ["pen", "$1.20"], ["ruler", "$2.50"], ["folder", "$3.00"]],
            None,
            "",
        ),
        "Diagram": ("In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C.", _NO_TABLE, load_image(triangle), ""),
        "Headline": (
            "City Plants ____K Trees",
            _NO_TABLE,
            None,
            "Volunteers planted 12,000 trees in 14 parks on Saturday, the mayor said.",
        ),
    }


def _solve(
    batcher: Batcher, question: str, rows: list[list[Any]], image: str | None, article: str, explain: bool
) -> tuple[Any, ...]:
    table = rows if any(str(cell or "").strip() for row in rows for cell in row) else None
    try:
        picture = image and Path(image).read_bytes()  # so that a message names no path on the server
        problem = Problem.from_record({"question": question, "table": table, "image": picture, "context": article})
        (solution,) = batcher.solve([problem], explain)
    except UniMathError as error:
        solution = Solution(error=str(error))
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(solution.steps, 1))
    if solution.program and not steps:
        steps = "The model gave this answer without a calculation."
    notes = "\n".join(filter(None, [solution.error, solution.explanation, *solution.notes]))
    others = "\n".join(
        f"{other.answer} ({other.share:.0%} of the vote): {other.program or ''}" for other in solution.alternatives
    )
    confidence = "" if solution.error else describe_confidence(solution.to_record())
    return (
        solution.answer or "",
        confidence,
        steps,
        solution.program or "",
        others,
        gr.Textbox(notes, visible=bool(notes)),
    )


def _solve_file(
    batcher: Batcher, scratch: tempfile.TemporaryDirectory[str], upload: str | None
) -> tuple[str, list[list[str]], str | None]:
    if not upload:
        return "Choose a file first.", [], None
    try:
        rows = list(islice(read_rows(Path(upload), trusted=False), MAX_UPLOADED_PROBLEMS + 1))
        check_size("The file", len(rows), MAX_UPLOADED_PROBLEMS, "problems or more")
    except UniMathError as error:
        return str(error).replace(upload, Path(upload).name), [], None
    records = [record for window in solve_rows(batcher.solve, rows, check=True) for record in window]
    shown = [
        ["" if record[name] is None else str(record[name]) for name in _FILE_COLUMNS]
        for record in records[:_SHOWN_ROWS]
    ]
    summary = f"{len(records)} problems, {sum(bool(record['error']) for record in records)} with an error."
    try:
        output = Path(tempfile.mkdtemp(dir=scratch.name)) / "solutions.xlsx"
        write_results(output, records)
    except OSError as error:
        return f"{summary} The server could not save them: {error.strerror}.", shown, None
    return summary, shown, str(output)


def _diagram_input() -> gr.Image:
    image = gr.Image(
        label="Diagram", type="filepath", image_mode=None, format="png", sources=["upload", "clipboard"], height=190
    )
    # Gradio would open the picture first, and meet a damaged one with a traceback.
    image.preprocess = lambda upload: upload and upload.path
    return image


def _one_problem_tab(batcher: Batcher) -> None:
    examples = _examples()
    with gr.Row():
        gr.Markdown("Examples:")
        buttons = {name: gr.Button(name, size="sm") for name in examples}
    with gr.Row():
        with gr.Column():
            question = gr.Textbox(label="Question", lines=2, placeholder="A question, or a headline with a blank: ____")
            table = gr.Dataframe(
                _NO_TABLE,
                label="Table (type its header in the first row)",
                type="array",
                datatype="str",
                interactive=True,
            )
            with gr.Row():
                image = _diagram_input()
                article = gr.Textbox(label="Article", lines=6, max_lines=6)
        with gr.Column():
            with gr.Row():
                button = gr.Button("Solve", variant="primary")
                explain = gr.Checkbox(label="Explain in words", container=False)
            notes = gr.Textbox(label="Notes", interactive=False, visible=False)
            shown = [
                gr.Textbox(label=name, interactive=False)
                for name in ("Answer", "Confidence", "Steps", "Program", "Runners-up")
            ]
    outputs = [*shown, notes]
    for name, example in buttons.items():
        example.click(partial(examples.get, name), None, [question, table, image, article], api_visibility="private")
        # The last answer would seem to belong to the new problem.
        example.click(
            lambda: [*[""] * len(shown), gr.Textbox("", visible=False)], None, outputs, api_visibility="private"
        )
    inputs = [question, table, image, article, explain]
    button.click(partial(_solve, batcher), inputs, outputs, concurrency_limit=16, api_visibility="private")


def _file_tab(batcher: Batcher) -> None:
    upload = gr.File(label="A worksheet (DOCX, PDF, picture, text) or a sheet (CSV, TSV, XLSX, JSONL, JSON, Parquet)")
    button = gr.Button("Solve the file", variant="primary")
    summary = gr.Textbox(label="Summary", interactive=False)
    results = gr.Dataframe(
        headers=_FILE_COLUMNS,
        label=f"The first {_SHOWN_ROWS} solutions",
        datatype="str",
        interactive=False,
        wrap=True,
        latex_delimiters=[],
    )
    download = gr.File(label="All solutions", interactive=False)
    button.click(
        partial(_solve_file, batcher, tempfile.TemporaryDirectory()),
        upload,
        [summary, results, download],
        api_visibility="private",
    )


def build_page(batcher: Batcher) -> gr.Blocks:
    with gr.Blocks(title="UniMath", analytics_enabled=False, delete_cache=(3600, 3600)) as page:
        gr.Markdown("# UniMath\nWord, table, geometry and headline-number problems, with steps that you can check.")
        with gr.Tab("One problem"):
            _one_problem_tab(batcher)
        with gr.Tab("A file of problems"):
            _file_tab(batcher)
    return page
