"""Fits a checkpoint's confidence on validation rows of many tasks, and reports on each with that task left out.

python scripts/calibrate.py --data-dir data --also worksheet.jsonl --write
"""

import json
import random
from argparse import ArgumentParser, Namespace
from pathlib import Path

from unimath import Solver
from unimath.checkpoints.identity import SETTINGS_FILE, is_adapter, locate
from unimath.evaluation.confidence_fit import Fit, Part
from unimath.evaluation.remembering import RememberingEngine, RememberingReasoner
from unimath.modeling_unimath.terms import RUN_FILE
from unimath.places import cache_folder, fingerprint, read_json, write_json
from unimath.processing.solving_path import Attempt
from unimath.reasoner.identity import ReasonerName
from unimath.tasks import get_task
from unimath.training.recipe import load_recipe

SURE = 0.9
# For each task: rows for the model, the first so many of them for the cascade too, and the same with a fact removed.
MIX = {
    "gsm8k": (200, 120, 100, 40),
    "algebra": (200, 120, 0, 0),
    "written": (200, 60, 60, 20),
    "written_sheets": (200, 50, 0, 0),
    "svamp": (150, 40, 80, 25),
    "mathqa": (80, 20, 0, 0),
    "tabmwp": (100, 25, 0, 0),
    "tatqa": (80, 20, 0, 0),
    "wikitablequestions": (100, 25, 0, 0),
}


def parts_of(name: str, solver: Solver, data_dir: Path | None, counts: tuple[int, ...]) -> list[Part]:
    task = get_task(name)
    problems = task.load("test" if Path(name).is_file() else "validation", data_dir).problems
    problems = [problem for problem in problems if problem.answer is not None]
    whole = Part(solver, task, random.Random(0).sample(problems, len(problems))[: counts[0]], counts[1])
    return [whole, whole.incomplete(*counts[2:])] if counts[2] else [whole]


def line(name: str, rows: list[tuple[Attempt, bool]], alone: str = "") -> str:
    sure = [right for attempt, right in rows if attempt.solution.confidence >= SURE]
    right, asked = sum(right for _, right in rows), sum(attempt.is_reviewed for attempt, _ in rows)
    return (
        f"| {name} | {len(rows)} | {alone} | {right} | {asked} | {len(sure)} ({len(sure) / max(1, len(rows)):.1%}) "
        f"| {sum(sure)} ({sum(sure) / max(1, len(sure)):.1%}) |"
    )


def report(fit: Fit, others: list[Part]) -> None:
    print("| Left out of the fit | Rows | Model alone | Default | Reasoner asked | At 0.9 or more | Of those, right |")
    print("| --- " * 7 + "|")
    totals: dict[bool, list[tuple[Attempt, bool]]] = {False: [], True: []}
    for part in (*fit.parts, *others):
        rows = part.solved(fit.weights(without=part.task))
        totals[part.lack_a_fact] += rows
        alone = [part.is_right(one.chosen, p) for one, p in zip(part.alone, part.problems[: len(rows)], strict=False)]
        print(line(part.task.name + ", a fact removed" * part.lack_a_fact, rows, str(sum(alone))), flush=True)
        kinds = [problem.category for problem in part.problems]
        for kind in sorted(set(filter(None, kinds))) if part.task.name == "algebra" else ():
            print(line(f"of which {kind}", [row for n, row in enumerate(rows) if kinds[n] == kind]))
    print(line("All that are whole", totals[False]))
    print(line("All with a fact removed", totals[True]))


def store(place: Path, changes: dict[str, object]) -> None:
    file = place / (SETTINGS_FILE if is_adapter(place) else "processor_config.json")
    settings = read_json(file)
    (settings["processor"] if is_adapter(place) else settings).update(changes)
    write_json(file, settings)
    if (record := place / RUN_FILE).exists():
        write_json(record, read_json(record) | {"calibration": "fitted"})


def main(arguments: Namespace) -> None:
    place = locate(arguments.model)
    solver = Solver(place)
    named = solver.prompter.reasoner or load_recipe("release").model_dump()["reasoner"]
    named = named | ({"adapter": str(arguments.adapter.resolve())} if arguments.adapter else {})
    # The solver's own fingerprint covers the calibration, so --write would lose the kept outputs.
    weights_id = fingerprint(*sorted(place.glob("*.safetensors")))[:16]
    solver.engine = RememberingEngine(solver.engine, arguments.cache / weights_id)
    solver.reasoner = RememberingReasoner(ReasonerName(**named), solver.device, arguments.cache / "reasoner")
    mix = {name: tuple(round(count * arguments.scale) for count in MIX[name]) for name in arguments.tasks}
    parts = [part for name, counts in mix.items() for part in parts_of(name, solver, arguments.data_dir, counts)]
    others = [part for name in arguments.also for part in parts_of(name, solver, None, (10**6, 10**6, 0))]
    fit = Fit(parts, solver.prompter.calibration)
    report(fit, others)
    if arguments.write:
        store(place, {"calibration": fit.weights(), "reasoner": named})
    else:
        print(json.dumps(fit.weights()))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a checkpoint's or an adapter's folder (default: the released model)")
    parser.add_argument("--adapter", type=Path, help="for the reasoner, from tune_reasoner.py")
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--tasks", nargs="+", choices=MIX, default=list(MIX))
    parser.add_argument("--also", nargs="+", default=[], metavar="FILE", help="problems to report on, never to fit")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of rows")
    parser.add_argument("--cache", type=Path, default=cache_folder("outputs"), help="keeps the writers' outputs")
    parser.add_argument("--write", action="store_true", help="store the weights, and the reasoner's name, in the model")
    main(parser.parse_args())
