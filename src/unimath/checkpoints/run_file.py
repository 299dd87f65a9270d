"""`run.json`: reading it, and keeping what is the user's out of it."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..modeling_unimath.terms import OWN_DATA_LICENCE, is_own_data, is_stock, names_own_data, terms_of_run
from ..places import RELEASED, read_json
from ..processing.errors import InputError
from ..processing.processing_unimath import HUB_ID

RUN_FORMAT = 1

Run = dict[str, Any]

_REQUIRED = (
    *("format", "unimath_version", "backbone", "backbone_revision", "stock_backbone", "licence", "non_commercial"),
    *("steps", "hours", "total_hours", "processes", "hardware", "recipe", "data", "inherited_data", "scores"),
)
_DATA_FIELDS = ("task", "licence", "non_commercial", "files", "partial", "rows", "tokens", "labels", "skipped")
_SCORE_FIELDS = (
    *("task", "count", "correct", "accuracy", "interval", "split", "protocol", "measures"),
    *("by_type", "by_confidence", "unanswered", "files", "skipped", "settings"),
)
_OUR_LABELS = re.compile("model-labelled|model-written|copies with other numbers")
_OWN, _UNNAMED = "own data", "unnamed"


def read_run_file(path: Path) -> Run:
    run = read_json(path)
    if isinstance(run, dict) and isinstance(run.get("format"), int) and run["format"] > RUN_FORMAT:
        raise InputError(f"{path} has format {run['format']}, from a newer UniMath. Upgrade the package.")
    if not isinstance(run, dict) or not run.keys() >= set(_REQUIRED) or run["format"] != RUN_FORMAT:
        raise InputError(f"{path} is not the record of a UniMath run. Restore it, or remove it.")
    return run


def _only(record: dict[str, Any], fields: tuple[str, ...]) -> dict[str, Any]:
    return {name: record[name] for name in fields if name in record}


def _own_tasks(run: Run) -> set[str]:
    named = [*run["recipe"]["tasks"], *run["inherited_data"], *(score["task"] for score in run["scores"])]
    files = (name for name in named if names_own_data(name) or name.startswith(_OWN))
    return {*files, *(use["task"] for use in run["data"] if use["licence"] == OWN_DATA_LICENCE)}


def without_cells(run: Run) -> Run:
    """The reason for skipping a row, its type and the source of its label can all quote the row."""
    own = _own_tasks(run)

    def counted(entry: dict[str, Any]) -> dict[str, Any]:
        skipped = sum(entry.get("skipped", {}).values())
        entry = entry | {"skipped": {"for any reason": skipped} if skipped else {}}
        if entry["task"] in own and "labels" in entry:
            entry["labels"] = sorted(
                {text if _OUR_LABELS.match(text) else OWN_DATA_LICENCE for text in entry["labels"]}
            )
        if entry["task"] in own and "by_type" in entry:
            entry["by_type"] = {}
        return entry

    return run | {part: list(map(counted, run[part])) for part in ("data", "scores")}


def for_publishing(run: Run) -> Run:
    """Known fields only, with no cell of the user's and not even the name of a file or folder."""
    terms, own, recipe = terms_of_run(run), _own_tasks(run), run["recipe"]
    run = _only(without_cells(run), (*_REQUIRED, "reconstruction", "calibration"))
    files = sorted({Path(name).name for name in own})

    def task(name: str) -> str:
        return f"{_OWN} {files.index(Path(name).name) + 1}" if name in own else name

    def unnamed(entry: dict[str, Any], is_own: bool) -> dict[str, Any]:
        if entry["task"] in own and "labels" in entry:  # a teacher's name may be a path
            entry["labels"] = sorted(
                {ours[0] if (ours := _OUR_LABELS.match(text)) else text for text in entry["labels"]}
            )
        return entry | {"task": task(entry["task"])} | ({"files": []} if is_own else {})

    def model(name: str | None) -> str | None:
        # A Hub id looks like a relative path, but only it has a commit.
        on_hub = name == run["backbone"] and run["backbone_revision"] and re.fullmatch(HUB_ID, name or "")
        return name if name is None or name == RELEASED or is_stock(name) or on_hub else _UNNAMED

    if reasoner := recipe.get("reasoner"):
        is_on_hub = reasoner["revision"] and re.fullmatch(HUB_ID, reasoner["model"])
        places = [part for part in ("adapter", *(() if is_on_hub else ("model",))) if reasoner.get(part)]
        recipe = recipe | {"reasoner": reasoner | dict.fromkeys(places, _UNNAMED)}
    return run | {
        **asdict(terms),
        "backbone": model(run["backbone"]),
        "stock_backbone": run["stock_backbone"] and model(run["backbone"]) != _UNNAMED,
        "recipe": recipe
        | {name: model(recipe[name]) for name in ("backbone", "start_from")}
        | {
            "model": recipe["model"] | {"resnet_weights": model(recipe["model"]["resnet_weights"])},
            "tasks": {task(name): mix for name, mix in recipe["tasks"].items()},
            "images": recipe["images"] if re.fullmatch(r"task:\w+", recipe["images"]) else _OWN,
        },
        "data": [unnamed(_only(use, _DATA_FIELDS), is_own_data(use, recipe)) for use in run["data"]],
        "inherited_data": sorted(map(task, run["inherited_data"])),
        "scores": [unnamed(_only(score, _SCORE_FIELDS), score["task"] in own) for score in run["scores"]],
    }
