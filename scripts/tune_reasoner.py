"""Tunes the reasoner's adapter. At the released reasoner's size, that needs a GPU.

python scripts/tune_reasoner.py adapter.safetensors --data-dir data
"""

import logging
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, fields
from pathlib import Path

from unimath import Solver
from unimath.checkpoints.packing import write_packed
from unimath.engines.machine import default_device
from unimath.files.json_lines import read_records, write_lines
from unimath.reasoner.loading import fetched
from unimath.reasoner.replay import Turn
from unimath.training.reasoner_lessons import TASKS, Lesson, lessons_of
from unimath.training.reasoner_tuning import Tuning, tune
from unimath.training.recipe import load_recipe


def main(arguments: Namespace) -> None:
    kept = arguments.output.with_suffix(".lessons.jsonl")
    if not kept.exists():
        prompter = Solver().prompter
        write_lines(kept, [asdict(one) for task in TASKS for one in lessons_of(task, prompter, arguments.data_dir)])
    lessons = [Lesson(row["task"], row["text"], [Turn(*turn) for turn in row["turns"]]) for row in read_records(kept)]
    released = load_recipe("release").model_dump()["reasoner"]
    model, revision = (arguments.model, None) if arguments.model else (released["model"], released["revision"])
    settings = Tuning(**{field.name: getattr(arguments, field.name) for field in fields(Tuning)})
    write_packed(tune(fetched(model, revision, default_device()), lessons, settings), arguments.output)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("unimath").setLevel(logging.INFO)
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the lessons are kept beside it, and read from there the next time")
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--model", help="a Hub id or a folder (default: the released model's reasoner)")
    for name, default in asdict(Tuning()).items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default), default=default)
    main(parser.parse_args())
