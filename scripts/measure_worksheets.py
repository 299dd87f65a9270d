"""Measures how well worksheets and pictures of tables are read. Needs LibreOffice's `soffice` and python-docx.

    python scripts/measure_worksheets.py make FOLDER --stories gsm8k/train.jsonl
    python scripts/measure_worksheets.py docx FOLDER    # or pdf, photo, scale
    python scripts/measure_worksheets.py tabmwp DATA

A problem that is read exactly as its clean text has the same answer, so of a worksheet only the others are solved.
"""

import argparse
import json
import random
import re
import resource
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image
from worksheet_samples import Worksheet

from unimath.files.problem_files import BadRow, read_problems
from unimath.files.table_files import read_table
from unimath.processing.errors import InputError
from unimath.processing.records import Problem
from unimath.processing.tables import flatten
from unimath.solver import Solver
from unimath.tasks.tabmwp import TabMWP
from unimath.tasks.task import SplitName
from unimath.tokenization.text_cleaning import clean_text

Pair = tuple[str, Problem, Problem | None]  # a name, the clean problem, and the problem as read


def make(folder: Path, stories: Path, seeds: range) -> None:
    rows = [json.loads(line) for line in stories.read_text(encoding="utf-8").splitlines()]
    short = [
        (" ".join(row["question"].split()), row["answer"].split()[-1]) for row in rows if len(row["question"]) < 220
    ]
    (drafts := folder / "drafts").mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        expected = Worksheet(seed, iter(short[4 * seed :])).save(drafts / f"{seed}.docx")
        (folder / f"{seed}.json").write_text(json.dumps(expected))
    for kind in ("docx:MS Word 2007 XML", "pdf"):
        names = [str(drafts / f"{seed}.docx") for seed in seeds]
        subprocess.run(["soffice", "--headless", "--convert-to", kind, "--outdir", str(folder), *names], check=True)


def photograph(page: Image.Image, rng: np.random.Generator) -> Image.Image:
    """On a desk, tilted by up to 5°, in perspective, shaded, tinted, blurred and noisy, as a JPEG of quality 60."""
    width, height = page.size
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-5, 5), rng.uniform(0.82, 1))
    moved = (cv2.transform(corners[None], turn)[0] + rng.uniform(-0.02, 0.02, (4, 2)) * width).astype(np.float32)
    pixels = cv2.warpPerspective(
        np.asarray(page), cv2.getPerspectiveTransform(corners, moved), page.size, borderValue=(110, 85, 60)
    )
    light = cv2.resize(rng.uniform(0.55, 1, (3, 3)).astype(np.float32), page.size, interpolation=cv2.INTER_CUBIC)
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.6, 1.1)) * np.float32(0.85) + 25
    pixels = pixels * light[..., None] * np.array([1, 0.97, 0.9], np.float32) + 5 * rng.standard_normal(
        (height, width, 1), np.float32
    )
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file := BytesIO(), "JPEG", quality=60)
    return Image.open(file)


def _source(folder: Path, seed: int, kind: str) -> Path:
    """A sheet's photos, at 180 dots an inch, are bound into a PDF, so that its key stays with it."""
    path = folder / (f"{seed}.photos.pdf" if kind == "photo" else f"{seed}.{kind}")
    if not path.exists():
        rng = np.random.default_rng(seed)
        first, *others = (
            photograph(page.render(2.5).to_pil().convert("RGB"), rng)
            for page in pdfium.PdfDocument(folder / f"{seed}.pdf")
        )
        first.save(path, save_all=True, append_images=others, resolution=180, quality=90)
    return path


def _plain(text: str | None) -> str:
    return re.sub(r" ?([-+×÷=,.?|]) ?", r"\1", re.sub("_+", "_", clean_text(text or ""))).rstrip(".")


def _as_compared(problem: Problem) -> tuple[Any, ...]:
    table = flatten(problem.table) if problem.table else ""
    is_plot = problem.table and problem.table.is_plot
    return (
        _plain(problem.question),
        _plain(table and (table.replace(",", "") if is_plot else table)),
        problem.image is None,
    )


def worksheet_pairs(folder: Path, seeds: range, kind: str) -> list[Pair]:
    pairs: list[Pair] = []
    for seed in seeds:
        try:
            found = list(read_problems(_source(folder, seed, kind)))
        except InputError:
            found = []
        for item in json.loads((folder / f"{seed}.json").read_text()):
            place = next((n for n, problem in enumerate(found[:4]) if problem.id == item["id"]), None)
            read = None if place is None else found.pop(place)
            read = None if isinstance(read, BadRow) else read
            image = ((read and read.image) or b"lost") if item["has_figure"] else None
            pairs.append((f"{seed}/{item['id']}", Problem.from_record(item | {"image": image}), read))
        if found:
            print(f"{seed}: {len(found)} items too many: {found[0]}"[:300])
    return pairs


def table_pairs(data: Path, split: SplitName) -> list[Pair]:
    """At most 80 of the split's rows that have a picture."""
    pictures = {path.stem: path for path in (data / "tabmwp" / "tables").glob("*.png")}
    rows = [problem for problem in TabMWP().load(split, data).problems if problem.id in pictures]
    pairs: list[Pair] = []
    for clean in random.Random(0).sample(rows, min(len(rows), 80)):
        try:
            pairs.append((str(clean.id), clean, replace(clean, table=read_table(pictures[str(clean.id)]))))
        except InputError:
            pairs.append((str(clean.id), clean, None))
    return pairs


def score_tables(pairs: list[Pair]) -> None:
    task, solver = TabMWP(), Solver(quick=True)
    for source, side in (("text", 1), ("pictures", 2)):
        problems = [problem for pair in pairs if isinstance(problem := pair[side], Problem)]
        chosen = (attempt.chosen for attempt in solver.attempts(problems))
        right = sum(task.is_correct(found, row) for found, row in zip(chosen, problems, strict=True) if found)
        print(f"From {source}: {right} of {len(pairs)} right")


def report(pairs: list[Pair], solves: bool) -> None:
    counts, solver = Counter(items=len(pairs)), Solver(quick=True) if solves else None
    for name, clean, read in pairs:
        is_doubted = bool(read and (read.reading_doubt or (read.table and read.table.reading_doubt)))
        counts["doubted"] += is_doubted
        if read and _plain(read.answer) != _plain(clean.answer):
            counts["given answer differs"] += 1
            counts["given answer differs, not doubted"] += not is_doubted
            print(f"{name}: given {clean.answer!r}, read {read.answer!r}, doubted: {is_doubted}")
        if read and _as_compared(read) == _as_compared(clean):
            counts["read exactly"] += 1
            continue
        print(
            f"{name}, doubted: {is_doubted}\n  clean {_as_compared(clean)}\n  read  {read and _as_compared(read)}",
            flush=True,
        )
        counts["read otherwise, not doubted"] += bool(read) and not is_doubted
        if read and solver:
            wanted, found = solver.solve_all([clean, read])
            counts["read otherwise, same answer"] += wanted.answer == found.answer
            counts["another answer, marked sure"] += wanted.answer != found.answer and not found.unsure
    print(dict(counts))


def _cost(path: Path) -> str:
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    items = sum(1 for _ in read_problems(path))
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{items} items, {seconds:.2f} s, {(peak - before) / 1024:.0f} MB more at the peak"


def scale(folder: Path) -> None:
    """Processor time and resident memory (on Linux) for 10 pages and for the same ten times over, in a process each."""
    ten = pdfium.PdfDocument.new()
    for path in sorted(folder.glob("?.pdf")):
        ten.import_pages(pdfium.PdfDocument(path))
    list(read_problems(folder / "0.pdf"))  # loads the libraries
    for copies in (1, 10) * 3:
        document = pdfium.PdfDocument.new()
        for _ in range(copies):
            document.import_pages(ten, list(range(10)))
        document.save(path := folder / "long.pdf")
        with get_context("fork").Pool(1) as pool:
            print(f"{10 * copies} pages: {pool.apply(_cost, [path])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("make", "docx", "pdf", "photo", "scale", "tabmwp"))
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--stories", type=Path, required="make" in sys.argv, help="JSON Lines of `question` and `answer`"
    )
    parser.add_argument("--range", type=int, nargs=2, default=(0, 30), help="of the worksheets' seeds")
    parser.add_argument("--split", choices=("train", "validation"), default="validation", help="of TabMWP")
    parser.add_argument("--no-solving", action="store_true")
    arguments = parser.parse_args()
    what, folder, chosen = arguments.what, arguments.folder, range(*arguments.range)
    if what == "make":
        make(folder, arguments.stories, chosen)
    elif what == "scale":
        scale(folder)
    elif what == "tabmwp":
        report(pairs := table_pairs(folder, arguments.split), not arguments.no_solving)
        if not arguments.no_solving:
            score_tables(pairs)
    else:
        report(worksheet_pairs(folder, chosen, what), not arguments.no_solving)


if __name__ == "__main__":
    main()
