"""Solves diagram problems and word problems one at a time, in turn, and prints the ratio of their median times."""

import argparse
import statistics
from pathlib import Path

from benchmarking import now

from unimath import Solver
from unimath.engines.machine import cores
from unimath.evaluation.scoring import load_split
from unimath.tasks import get_task

WORDS, DIAGRAMS = "svamp", ("geometry3k_open", "geoqa")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--model", help="default: the released model")
    parser.add_argument("--problems", type=int, default=40, help="of each task")
    arguments = parser.parse_args()
    solver, seconds = Solver(arguments.model, quick=True), {task: list[float]() for task in (WORDS, *DIAGRAMS)}
    splits = [load_split(get_task(task), "validation", arguments.data_dir, arguments.problems + 1) for task in seconds]
    for problems in zip(*(split.problems for split in splits), strict=False):
        for task, problem in zip(seconds, problems, strict=True):
            started = now()
            solver.attempts([problem])
            seconds[task].append(now() - started)
    medians = {task: statistics.median(times[1:]) for task, times in seconds.items()}  # The first loads the models.
    medians["all diagrams"] = statistics.median(time for task in DIAGRAMS for time in seconds[task][1:])
    print(f"{solver.device}, {cores()} cores, {solver.precision}")
    for task, median in medians.items():
        print(f"{task:16} {median:6.2f} s  {median / medians[WORDS]:4.1f} times a word problem")


if __name__ == "__main__":
    main()
