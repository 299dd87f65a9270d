"""`label`, `generate`, `annotate` and `export-chat`."""

import logging
import time
from argparse import Namespace
from dataclasses import asdict, replace

from ..checkpoints.storage import load
from ..evaluation.scoring import load_split
from ..files.json_lines import write_lines
from ..generation.generator import KINDS, write_problems
from ..labelling.audit import count_agreements
from ..labelling.cache import with_found_programs
from ..labelling.choosing import choose_by_likelihood
from ..labelling.search import LABELLED_BY, Coverage, with_shuffled_answers
from ..labelling.search import label as search
from ..places import refuse_to_overwrite
from ..processing.errors import InputError
from ..processing.records import Problem
from ..tasks import get_task
from ..tasks.own_data import OwnData
from .options import file_options, make_chat_model, print_json

logger = logging.getLogger(__name__)

_CHANCE_SAMPLE = 1000


def _task_rows(arguments: Namespace) -> list[Problem]:
    if arguments.split == "test":
        raise InputError("A final test is only ever scored. Use --split train or validation.")
    split = load_split(get_task(arguments.task), arguments.split, arguments.data_dir, arguments.limit)
    for reason, count in split.skip_counts.items():
        logger.info("Skipped %d: %s", count, reason)
    return split.problems


def _rows_to_label(arguments: Namespace) -> list[Problem]:
    if bool(arguments.file) == bool(arguments.task):
        raise InputError("Give either a file of problems or --task.")
    if arguments.task:
        return _task_rows(arguments)
    split = OwnData(str(arguments.file), file_options(arguments)).read_all()
    for reason, rows in split.skipped.items():
        logger.warning("Skipped %s: %s", ", ".join(rows[:20]), reason)
    return split.problems[: arguments.limit]


def label(arguments: Namespace) -> None:
    if arguments.output:
        refuse_to_overwrite(arguments.output, arguments.overwrite)
    problems = _rows_to_label(arguments)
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


def generate(arguments: Namespace) -> None:
    refuse_to_overwrite(arguments.output, arguments.overwrite)
    asked = [kind for kind, wanted in (("everyday", arguments.everyday), ("headline", arguments.headlines)) if wanted]
    write_problems(arguments.output, arguments.count, arguments.seed, asked or [*KINDS])
    logger.info("Wrote %d problems to %s.", arguments.count, arguments.output)


def annotate(arguments: Namespace) -> int:
    from ..annotation.teacher import draft_explanations

    problems = [problem for problem in _task_rows(arguments) if arguments.all or not problem.explanation]
    counts = draft_explanations(make_chat_model(arguments), problems, arguments.output)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()) or "There is nothing to draft.")
    return int(counts["failed"] > 0)


def export_chat(arguments: Namespace) -> None:
    from ..annotation.chat_format import as_conversation

    refuse_to_overwrite(arguments.output, arguments.overwrite)
    problems = _task_rows(arguments)
    write_lines(arguments.output, map(as_conversation, problems))
    logger.info("Wrote %d conversations to %s.", len(problems), arguments.output)
