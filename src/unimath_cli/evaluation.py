"""`evaluate` and `vote`."""

from __future__ import annotations

import logging
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from .commands import command, flag, option
from .options import (
    JSON,
    MODEL,
    OVERWRITE,
    SOLVER,
    endpoint_options,
    make_chat_model,
    make_solver,
    print_json,
    task_options,
)
from .outputs import claiming, model_files, task_files

if TYPE_CHECKING:
    from accelerate import PartialState

    from unimath.evaluation.report import Report
    from unimath.tasks import Split, Task

logger = logging.getLogger("unimath")
_SCORING = (
    *task_options("test"),
    option("--output", "write each problem's prediction as JSON Lines", type=Path, metavar="FILE"),
    option("--errors", "write error rates by operation, a chart and the worst cases", type=Path, metavar="DIR"),
    option("--keep", "keep the models' outputs here, so that a stopped run goes on", type=Path, metavar="DIR"),
    *(JSON, OVERWRITE, SOLVER, endpoint_options()),
)


def _state() -> PartialState:
    from accelerate import PartialState

    from unimath.engines.hardware import best_device

    return PartialState(cpu=best_device().type == "cpu")


def _prepare(arguments: Namespace, members: Sequence[str], held: ExitStack) -> tuple[Task, Split]:
    """Loads the rows, and claims the outputs until `held` closes. `members` are checkpoints and prediction files."""
    from unimath.evaluation.scoring import load_split
    from unimath.places import exclusive, refuse_to_overwrite, refuse_to_replace_inputs
    from unimath.tasks import get_task

    task = get_task(arguments.task)
    split = load_split(task, arguments.split, arguments.data_dir, arguments.limit)
    if _state().is_main_process:
        inputs = task_files(task, split, arguments.data_dir)
        inputs += [path for name in members for path in (Path(name), *model_files(name))]
        held.enter_context(claiming(arguments.output, inputs, arguments.overwrite))
        if folder := arguments.errors:
            held.enter_context(exclusive(folder))
            for written in (*folder.glob("error_rates.*"), folder / "worst_cases.jsonl"):
                refuse_to_replace_inputs(written, inputs)
            refuse_to_overwrite(folder, arguments.overwrite)
    return task, split


def _score_file(path: Path, arguments: Namespace, task: Task, split: Split) -> Report:
    from unimath.evaluation.scoring import score_predictions
    from unimath.files.json_lines import read_predictions

    report = score_predictions(read_predictions(path), task, arguments.split, split)
    report.settings["predictions"] = str(path)
    return report


def _score_checkpoint(model: str | None, arguments: Namespace, task: Task, split: Split) -> Report:
    from unimath.evaluation.remembering import remembering
    from unimath.evaluation.scoring import score_model
    from unimath.evaluation.trained_rows import with_trained_rows_apart

    solver = make_solver(arguments, model, _state().device)
    report = score_model(
        remembering(solver, arguments.keep) if arguments.keep else solver, task, arguments.split, split
    )
    report.settings["model"] = model or "released"
    return with_trained_rows_apart(report, model)


def _score_endpoint(arguments: Namespace, task: Task, split: Split, held: ExitStack) -> Report:
    from unimath.data.teacher.chat_solver import replies_to
    from unimath.evaluation.scoring import score_predictions

    model = make_chat_model(arguments)
    replies = held.enter_context(replies_to(split.problems, model))
    predictions = {name: {"output": reply.answer} for name, reply in replies.items()}
    report = score_predictions(predictions, task, arguments.split, split)
    report.settings["endpoint_model"] = model.name
    if cut := sum(reply.is_cut for reply in replies.values()):
        logger.warning(
            "%d replies were cut off, and count as unanswered. The limit is %d tokens.", cut, model.max_tokens
        )
        report.settings["cut_off"] = cut
    return report


def _show(report: Report, arguments: Namespace) -> None:
    from unimath.evaluation.error_analysis import write_error_analysis
    from unimath.evaluation.report import format_summary
    from unimath.files.json_lines import write_lines

    if not _state().is_main_process:
        return
    if arguments.output:
        write_lines(arguments.output, (row.to_record() for row in report.rows))
    if arguments.errors:
        write_error_analysis(report, arguments.errors)
    if arguments.json:
        print_json(report.summary())
    else:
        print(format_summary(report.summary()))


@command(
    MODEL,
    option("--predictions", "JSON Lines of `id` and `output`", type=Path, metavar="F"),
    flag("--shuffle-images", "give each problem another's diagram"),
    *_SCORING,
)
def evaluate(arguments: Namespace) -> None:
    """Score a model or a file of predictions."""
    from unimath.evaluation.scoring import shuffle_images
    from unimath.processing.errors import InputError

    members = [str(name) for name in (arguments.model, arguments.predictions) if name]
    if len(members) + bool(arguments.endpoint) > 1:
        raise InputError("Give only one of --model, --predictions and --endpoint.")
    with ExitStack() as held:
        task, split = _prepare(arguments, members, held)
        if arguments.shuffle_images:
            split.problems = shuffle_images(split.problems)
        if arguments.predictions:
            report = _score_file(arguments.predictions, arguments, task, split)
        elif arguments.endpoint:
            report = _score_endpoint(arguments, task, split, held)
        else:
            report = _score_checkpoint(arguments.model, arguments, task, split)
        report.settings |= {"shuffled_images": True} if arguments.shuffle_images else {}
        _show(report, arguments)


@command(option("members", "best first: a tie goes to the earliest", nargs="+", metavar="MEMBER"), *_SCORING)
def vote(arguments: Namespace) -> None:
    """Vote among checkpoints, prediction files or a chat model."""
    from unimath.evaluation.voting import vote_reports
    from unimath.processing.errors import InputError

    if len(arguments.members) + bool(arguments.endpoint) < 2:
        raise InputError("A vote needs at least two members.")
    with ExitStack() as held:
        task, split = _prepare(arguments, arguments.members, held)
        reports = [
            _score_file(Path(member), arguments, task, split)
            if Path(member).is_file() or member.endswith(".jsonl")
            else _score_checkpoint(member, arguments, task, split)
            for member in arguments.members
        ]
        reports += [_score_endpoint(arguments, task, split, held)] if arguments.endpoint else []
        _show(vote_reports(reports), arguments)
