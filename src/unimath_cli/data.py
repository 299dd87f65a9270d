"""`label`, `generate`, `annotate` and `export-chat`."""

from __future__ import annotations

import logging
import random
import time
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from .commands import command, flag, option, positive
from .options import (
    FILE_OPTIONS,
    JSON,
    OVERWRITE,
    endpoint_options,
    file_options,
    make_chat_model,
    print_json,
    task_options,
)
from .outputs import claiming, model_files, task_files

if TYPE_CHECKING:
    from unimath.processing.records import Problem

logger = logging.getLogger("unimath")

_CHANCE_SAMPLE = 1000


def _task_rows(
    arguments: Namespace, wanted: Callable[[Problem], bool] = lambda problem: True
) -> tuple[list[Problem], list[Path]]:
    """A fixed sample of the wanted rows, and the files that they were read from."""
    from unimath.evaluation.scoring import load_split
    from unimath.processing.errors import InputError
    from unimath.tasks import get_task

    if arguments.split == "test":
        raise InputError("A final test is only ever scored. Use --split train or validation.")
    task = get_task(arguments.task)
    split = load_split(task, arguments.split, arguments.data_dir)
    for reason, count in split.skip_counts.items():
        logger.info("Skipped %d: %s", count, reason)
    if split.held_out:
        logger.info("%d rows are held out for validation. --split validation gives those.", split.held_out)
    rows = split.problems
    order = [place for place in random.Random(0).sample(range(len(rows)), len(rows)) if wanted(rows[place])]
    return [rows[place] for place in sorted(order[: arguments.limit])], task_files(task, split, arguments.data_dir)


def _rows_to_label(arguments: Namespace) -> tuple[list[Problem], list[Path]]:
    from unimath.processing.errors import InputError
    from unimath.tasks.own_data import OwnData

    if bool(arguments.file) == bool(arguments.task):
        raise InputError("Give either a file of problems or --task.")
    if arguments.task:
        return _task_rows(arguments)
    task = OwnData(str(arguments.file), file_options(arguments))
    split = task.read_all()
    for reason, rows in split.skipped.items():
        logger.warning("Skipped %s: %s", ", ".join(rows[:20]), reason)
    return split.problems[: arguments.limit], task_files(task, split, None)


@command(
    option("file", "a file of problems, in place of --task", nargs="?", type=Path, metavar="FILE"),
    *task_options("train", required=False),
    option("--model", "let this model choose among the programs found", metavar="M"),
    option("--output", "JSON Lines of the problems with their programs", type=Path, metavar="FILE"),
    *(JSON, OVERWRITE, FILE_OPTIONS),
)
def label(arguments: Namespace) -> None:
    """Search for programs that reach each training answer."""
    problems, inputs = _rows_to_label(arguments)
    with claiming(arguments.output, [*inputs, *model_files(arguments.model)], arguments.overwrite):
        _label(problems, arguments)


def _label(problems: list[Problem], arguments: Namespace) -> None:
    from unimath.checkpoints.storage import load
    from unimath.data.program_search.audit import count_agreements
    from unimath.data.program_search.cache import with_found_programs
    from unimath.data.program_search.choosing import choose_by_likelihood
    from unimath.data.program_search.search import LABELLED_BY, Coverage, with_shuffled_answers
    from unimath.data.program_search.search import label as search
    from unimath.files.json_lines import write_lines

    hidden = [replace(problem, program=None, other_programs=()) for problem in problems]
    started = time.monotonic()
    found = with_found_programs(hidden)
    seconds = time.monotonic() - started
    found = choose_by_likelihood(found, load(arguments.model)) if arguments.model else found
    coverage, chance = Coverage.of(found), Coverage.of(search(with_shuffled_answers(hidden)[:_CHANCE_SAMPLE]))
    known = [place for place, problem in enumerate(problems) if problem.program is not None]
    agreeing = count_agreements([problems[place] for place in known], [found[place] for place in known])
    if arguments.output:
        kept = (old if old.program is not None else new for old, new in zip(problems, found, strict=True))
        write_lines(arguments.output, (problem.to_record(arguments.output.parent) for problem in kept))
    if arguments.json:
        summary = {"shuffled": asdict(chance), "known": len(known), "agreeing": agreeing, "seconds": round(seconds, 1)}
        print_json({**asdict(coverage), **summary, "labelled_by": LABELLED_BY})
        return
    for name, counted in (("True answers", coverage), ("Shuffled answers", chance)):
        share = counted.covered / max(1, counted.rows)
        print(f"{name}: {counted.covered} of {counted.rows} covered ({share:.1%}); {counted.copies} more copy a number")
    if known:
        print(f"Agree with the true program on other numbers: {agreeing} of {len(known)} ({agreeing / len(known):.1%})")
    print(f"The search took {seconds:.0f} s. Its programs are model-labelled.")


@command(
    option("output", type=Path, metavar="FILE"),
    option("--count", type=positive, default=1000, metavar="N"),
    option("--seed", type=int, default=0),
    flag("--everyday", "percentages, ratios, money, measures and the like"),
    flag("--headlines", "news items whose headline lacks a number"),
    flag("--sheets", "analysts' questions on ordinary spreadsheets"),
    OVERWRITE,
)
def generate(arguments: Namespace) -> None:
    """Write generated problems with their programs."""
    from unimath.data.synthetic.generator import KINDS, write_problems

    flags = {"everyday": arguments.everyday, "headline": arguments.headlines, "sheet": arguments.sheets}
    asked = [kind for kind, wanted in flags.items() if wanted]
    with claiming(arguments.output, [], arguments.overwrite):
        write_problems(arguments.output, arguments.count, arguments.seed, asked or [*KINDS])
    logger.info("Wrote %d problems to %s.", arguments.count, arguments.output)


@command(
    *task_options("train"),
    option("--output", "JSON Lines of drafts; an existing file resumes", type=Path, required=True, metavar="FILE"),
    flag("--all", "also rows that already have an explanation"),
    endpoint_options(required=True),
)
def annotate(arguments: Namespace) -> int:
    """Have a chat model draft explanations."""
    from unimath.data.teacher.drafting import draft_explanations

    model = make_chat_model(arguments)
    problems, inputs = _task_rows(arguments, lambda problem: arguments.all or not problem.explanation)
    with claiming(arguments.output, inputs, overwrite=True):  # drafts are only ever added to it
        counts = draft_explanations(model, problems, arguments.output)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()) or "There is nothing to draft.")
    return int(counts["failed"] > 0)


@command(*task_options("train"), option("--output", type=Path, required=True, metavar="FILE"), OVERWRITE)
def export_chat(arguments: Namespace) -> None:
    """Write a task as chat fine-tuning JSON Lines."""
    from unimath.data.teacher.chat_format import as_conversation
    from unimath.files.json_lines import write_lines

    problems, inputs = _task_rows(arguments)
    with claiming(arguments.output, inputs, arguments.overwrite):
        write_lines(arguments.output, map(as_conversation, problems))
    logger.info("Wrote %d conversations to %s.", len(problems), arguments.output)
