"""Fits `answer_figures.WEIGHTS` on training rows of Geometry3K and GeoQA, from labelled facts and read pictures."""

import argparse
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from unimath import InputError
from unimath.processing.answer_figures import figure_answers
from unimath.processing.figure_construction import construct
from unimath.processing.figure_syntax import NO_FACTS, parse_facts
from unimath.processing.input_figures import diagram_for
from unimath.tasks import get_task
from unimath.tokenization.text_cleaning import clean_text

RIDGE = 0.5


def judged(name: str, data_dir: Path, rows: int, labelled: dict[str, str]) -> Iterator[tuple[dict[str, float], bool]]:
    problems = [p for p in get_task(name).load("train", data_dir).problems if f"{name}-{p.id}" in labelled]
    for problem in random.Random(0).sample(problems, min(rows, len(problems))):
        facts, cleaned = (
            parse_facts(labelled[f"{name}-{problem.id}"]),
            replace(problem, choices=()).map_text(clean_text),
        )
        with suppress(InputError, ValueError):  # A picture that is not read, or an answer that is no number.
            diagram, wanted = diagram_for(cleaned), float(problem.answer or "")
            for found in figure_answers(construct(facts, diagram), facts, cleaned, diagram):
                yield found.evidence, abs(found.construction.value - wanted) <= max(0.05, 0.01 * abs(wanted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--rows", type=int, default=400, help="of each data set")
    arguments = parser.parse_args()
    rows = get_task("figure_facts").load("train", arguments.data_dir).problems
    labelled = {str(row.id): row.program for row in rows if row.program and row.program != NO_FACTS}
    found = [
        row for name in ("geometry3k", "geoqa") for row in judged(name, arguments.data_dir, arguments.rows, labelled)
    ]
    features, right = np.array([list(evidence.values()) for evidence, _ in found]), np.array([row[1] for row in found])
    weights = np.zeros(features.shape[1])
    for _ in range(30):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, features.T @ (chance - right) + RIDGE * weights)
    print(f"{len(found)} answers, {right.sum()} right")
    print({name: round(float(weight), 2) for name, weight in zip(found[0][0], weights, strict=True)})


if __name__ == "__main__":
    main()
