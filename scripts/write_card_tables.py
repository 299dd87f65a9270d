"""Writes the model card's tables from a folder of `evaluate --json` reports, named SPLIT-TASK-MODE.json.

Those of `--quick` go into the released run record too, from which an export writes its own card.
"""

import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from unimath.modeling_unimath.terms import RUN_FILE
from unimath.places import RELEASED_WEIGHTS, read_json, write_json

SURE = 0.9
MODES = {"quick": "With `--quick`", "default": "By default"}
# Parts of a set that are shown under it: their kinds of problem.
PARTS = {
    "without a twin in training": ("without a twin in train",),
    "ALG514 and DRAW": ("alg514", "draw"),
    "arithmetic": ("arithmetic",),
}

Summary = dict[str, Any]


def share(correct: int, count: int) -> str:
    return f"{100 * correct / count:.1f}% ({correct:,} of {count:,})" if count else ""


def pooled(tallies: list[Summary]) -> str:
    return share(sum(tally["correct"] for tally in tallies), sum(tally["count"] for tally in tallies))


def lines_of(task: str, reports: list[Summary | None]) -> Iterator[list[str]]:
    yield [f"`{task}`", *(pooled([report] if report else []) for report in reports)]
    kinds: list[Summary] = [report["by_type"] if report else {} for report in reports]
    for part, names in PARTS.items():
        if any(name in own for own in kinds for name in names) and (part != "arithmetic" or task == "tatqa"):
            yield [f"… {part}", *(pooled([own[name] for name in names if name in own]) for own in kinds)]


def table(folder: Path, split: str) -> str | None:
    reports: dict[str, dict[str, Summary]] = {}
    for file in sorted(folder.glob(f"{split}-*.json")):
        _, task, mode = file.stem.split("-")
        reports.setdefault(mode, {})[task] = read_json(file)
    if not (modes := [mode for mode in MODES if mode in reports]):
        return None
    rows = [["`--task`", *(MODES[mode] for mode in modes)], ["---"] * (1 + len(modes))]
    for task in dict.fromkeys(task for mode in modes for task in reports[mode]):
        rows += lines_of(task, [reports[mode].get(task) for mode in modes])
    every = [list(reports[mode].values()) for mode in modes]
    sure = [[row for report in own for row in report["by_confidence"] if row["confidence"] == SURE] for own in every]
    counts = [[sum(one["count"] for one in own) for own in pair] for pair in zip(sure, every, strict=True)]
    rows.append([f"Given {SURE} or more, of all", *(share(*pair) for pair in counts)])
    rows.append(["Right, of those", *map(pooled, sure)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main(folder: Path, card: Path) -> None:
    text = card.read_text(encoding="utf-8")
    for split in ("validation", "test"):
        if written := table(folder, split):
            before, _, after = re.split(f"<!-- /?{split} -->", text)
            text = f"{before}<!-- {split} -->\n{written}\n<!-- /{split} -->{after}"
    card.write_text(text, encoding="utf-8")
    scores = list(map(read_json, sorted(folder.glob("*-quick.json"))))
    write_json(RELEASED_WEIGHTS / RUN_FILE, read_json(RELEASED_WEIGHTS / RUN_FILE) | {"scores": scores})


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scores", type=Path)
    parser.add_argument("--card", type=Path, default=Path("model_cards/README.md"))
    arguments = parser.parse_args()
    main(arguments.scores, arguments.card)
