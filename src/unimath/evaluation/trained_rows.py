"""Tells the rows of a user's file that a model was trained on from those that it has not seen."""

import hashlib
import json
import logging
from dataclasses import replace
from pathlib import Path

from ..checkpoints.identity import ModelName, is_adapter, locate
from ..checkpoints.storage import read_run, read_terms
from ..places import read_json
from ..processing.records import Problem
from ..processing.tables import flatten
from ..tasks.own_data import OwnData
from .report import Report

logger = logging.getLogger(__name__)

# Among a run's logs, which are never published: even a digest would let a reader confirm a guessed question.
TRAINED_ROWS = Path("logs", "trained_rows.json")


def row_key(problem: Problem) -> str:
    """A digest of the problem's text, which does not depend on its file, its place or its id."""
    parts = [problem.question, problem.context or "", flatten(problem.table) if problem.table else "", *problem.choices]
    return hashlib.sha256(json.dumps([part.split() for part in parts]).encode()).hexdigest()[:16]


def trained_keys(model: ModelName) -> set[str]:
    """The keys of the user's rows that trained a model, or the models that it was trained from."""
    place = locate(model)
    folders = [place, place.resolve().parent] if is_adapter(place) else [place]
    files = [folder / TRAINED_ROWS for folder in folders]
    return {key for file in files if file.is_file() for key in read_json(file)}


def with_trained_rows_apart(report: Report, model: ModelName) -> Report:
    """Marks the rows that `model` was trained on, which the report then scores apart."""
    task = report.task
    if not isinstance(task, OwnData):
        return report
    if keys := trained_keys(model):
        trained = [row_key(row.problem) in keys for row in report.rows]
    else:  # A model without its logs may still name its files, and the rule that holds rows out is fixed.
        run = read_run(model) or {}
        names = {*run.get("inherited_data", []), *(use["task"] for use in run.get("data", []))}
        trained = [
            task.name in names and not task.on_hub and not task.is_validation(row.problem) for row in report.rows
        ]
        if task.name not in names and run and read_terms(model).private:
            logger.warning("%s was trained on rows that only its run's folder lists. They may be among these.", model)
    return replace(report, rows=[replace(row, trained_on=was) for row, was in zip(report.rows, trained, strict=True)])
