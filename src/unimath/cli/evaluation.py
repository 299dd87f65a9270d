"""`evaluate` and `vote`."""

from argparse import Namespace
from pathlib import Path

from accelerate import PartialState

from ..evaluation.error_analysis import write_error_analysis
from ..evaluation.report import Report, format_summary
from ..evaluation.scoring import load_split, score_model, score_predictions, shuffle_images
from ..evaluation.voting import vote_reports
from ..files.json_lines import read_predictions, write_lines
from ..places import refuse_to_overwrite
from ..processing.errors import InputError
from ..runtime.hardware import best_device
from ..tasks import Split, Task, get_task
from .options import make_chat_model, make_solver, print_json


def _prepare(arguments: Namespace) -> tuple[Task, Split]:
    for path in filter(None, (arguments.output, arguments.errors)):
        refuse_to_overwrite(path, arguments.overwrite)
    task = get_task(arguments.task)
    return task, load_split(task, arguments.split, arguments.data_dir, arguments.limit)


def _score_file(path: Path, arguments: Namespace, task: Task, split: Split) -> Report:
    report = score_predictions(read_predictions(path), task, arguments.split, split)
    report.settings["predictions"] = str(path)
    return report


def _score_checkpoint(model: str | None, arguments: Namespace, task: Task, split: Split) -> Report:
    device = PartialState(cpu=best_device().type == "cpu").device
    report = score_model(make_solver(arguments, model, device), task, arguments.split, split)
    report.settings["model"] = model or "released"
    return report


def _score_endpoint(arguments: Namespace, task: Task, split: Split) -> Report:
    from ..annotation.chat import solve_by_chat

    report = score_predictions(solve_by_chat(make_chat_model(arguments), split.problems), task, arguments.split, split)
    report.settings["endpoint_model"] = arguments.endpoint_model
    return report


def _show(report: Report, arguments: Namespace) -> None:
    if not PartialState(cpu=best_device().type == "cpu").is_main_process:
        return
    if arguments.output:
        write_lines(arguments.output, (row.to_record() for row in report.rows))
    if arguments.errors:
        write_error_analysis(report, arguments.errors)
    if arguments.json:
        print_json(report.summary())
    else:
        print(format_summary(report.summary()))


def evaluate(arguments: Namespace) -> None:
    if sum(map(bool, (arguments.model, arguments.predictions, arguments.endpoint))) > 1:
        raise InputError("Give only one of --model, --predictions and --endpoint.")
    task, split = _prepare(arguments)
    if arguments.shuffle_images:
        split.problems = shuffle_images(split.problems)
    if arguments.predictions:
        report = _score_file(arguments.predictions, arguments, task, split)
    elif arguments.endpoint:
        report = _score_endpoint(arguments, task, split)
    else:
        report = _score_checkpoint(arguments.model, arguments, task, split)
    report.settings |= {"shuffled_images": True} if arguments.shuffle_images else {}
    _show(report, arguments)


def vote(arguments: Namespace) -> None:
    if len(arguments.members) + bool(arguments.endpoint) < 2:
        raise InputError("A vote needs at least two members.")
    task, split = _prepare(arguments)
    reports = [
        _score_file(Path(member), arguments, task, split)
        if Path(member).is_file() or member.endswith(".jsonl")
        else _score_checkpoint(member, arguments, task, split)
        for member in arguments.members
    ]
    reports += [_score_endpoint(arguments, task, split)] if arguments.endpoint else []
    _show(vote_reports(reports), arguments)
