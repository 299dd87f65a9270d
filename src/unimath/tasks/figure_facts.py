"""Teaches the model to write down what a geometry problem's text states, for the executor to construct.

    In △ABC, DE ∥ BC and AD = 3. Find DE.   |   triangle ABC; DE parallel BC; AD = 3; find DE

It only trains: `geometry3k` and `geoqa` score the result. Their validation rows are left out here, in every wording.
"""

import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..data.figure_facts.annotations import Respeller, from_cdl, from_logic_form
from ..data.figure_facts.copies import retold
from ..data.figure_facts.generator import generated
from ..data.figure_facts.labels import NoGoal, compact, transcribed
from ..files.json_lines import read_records
from ..places import read_json
from ..processing.figure_syntax import NO_FACTS
from ..processing.records import Problem
from .downloads import DataFolder
from .geometry3k import Geometry3K
from .geoqa import GeoQA
from .task import Split, SplitName, Task

_ROWS = 40_000
# The rest is generated.
_SHARES = {"geoqa": 0.36, "geometry3k": 0.16, "formalgeo7k": 0.06}
_LABELLED_BY = "facts from the data sets' annotations and from the text's notation, and copies with other names"


def _problem(
    name: str, text: str, forms: Sequence[str], convert: Callable[[str, Respeller], str], lines: Sequence[str] = ()
) -> Problem:
    text = compact(text)
    try:
        facts = transcribed(text, forms, convert, lines)
    except NoGoal:
        if not name.startswith("geoqa"):
            raise
        facts = NO_FACTS
    return Problem(text, name, task="facts", program=facts, category=name.split("-")[0], labelled_by=_LABELLED_BY)


def _from_formalgeo(name: str, row: tuple[str, dict[str, Any]]) -> Problem:
    text, record = row
    lines = re.findall(r"Collinear\((\w+)\)", " ".join(record["construction_cdl"]))
    return _problem(name, text, [*record["text_cdl"], record["goal_cdl"]], from_cdl, lines)


def _from_geometry3k(name: str, problem: Problem) -> Problem:
    forms = read_json(problem.image.with_name("logic_form.json"))["text_logic_form"]
    return _problem(name, problem.question, forms, lambda form, _: from_logic_form(form))


class FigureFacts(Task):
    name = "figure_facts"
    licence = "MIT (FormalGeo7k, Geometry3K's repository); not stated for GeoQA"
    is_scored = False
    calibrates = False
    folder_name = "formalgeo7k"
    instructions = "Write the problems of formalgeo7k_v1 (https://github.com/FormalGeo/FormalGeo) one to a line."

    def read_training(self, folder: DataFolder) -> Split:
        file = folder.file("problems.jsonl")
        records = {record["source"]: record for record in read_records(file)}
        geoqa = {f"GeoQA-{p.id}": p for p in GeoQA().load("train", folder.root).problems}
        geometry3k = {f"Geometry3k-{p.id}": p for p in Geometry3K().load("train", folder.root).problems}
        split = Split()
        rows = [(f"geoqa-{p.id}", (p.question, records[source])) for source, p in geoqa.items() if source in records]
        rows += [
            (f"formalgeo7k-{source}", (record["problem_text_en"], record))
            for source, record in records.items()
            # Some texts hold raw formal notation.
            if (source in geoqa or source in geometry3k) and not re.search(r"[a-z]{2}\(", record["problem_text_en"])
        ]
        split.read(file, rows, _from_formalgeo)
        return split.read(
            Path("geometry3k/train"), ((f"geometry3k-{p.id}", p) for p in geometry3k.values()), _from_geometry3k
        )

    def is_validation(self, problem: Problem) -> bool:
        return False

    def load(self, split: SplitName, data_dir: Path | None = None) -> Split:
        return Split() if split == "validation" else super().load(split, data_dir)

    def training_rows(self, data_dir: Path | None, count: int | None, seed: int) -> Split:
        """Each source's rows as they are, then again with other names and numbers, and generated rows."""
        split, rng, count = self.load("train", data_dir), random.Random(seed), count or _ROWS
        rows: list[Problem] = []
        for source, share in _SHARES.items():
            own = list({p.question: p for p in split.problems if p.category == source}.values())
            rng.shuffle(own)
            for n in range(int(count * share) if own else 0):
                rows.append(own[n] if n < len(own) else retold(own[n % len(own)], rng))
        split.problems = rows + [generated(rng, number) for number in range(count - len(rows))]
        return split
