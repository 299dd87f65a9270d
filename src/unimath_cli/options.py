"""Options that several commands share, and the objects that they stand for."""

from __future__ import annotations

import json
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .commands import Option, flag, group, option, positive

if TYPE_CHECKING:
    import torch

    from unimath.data.teacher.chat import ChatModel
    from unimath.files.options import FileOptions
    from unimath.solver import Solver

MODEL = option("--model", "a checkpoint's folder or a Hub id (default: the released model)", metavar="M")
JSON = flag("--json", "print JSON")
OVERWRITE = flag("--overwrite", "replace existing output")
DATA_DIR = option("--data-dir", "holds a folder for each data set (default: the cache)", type=Path, metavar="D")
LIMIT = option("--limit", "use a fixed sample of N problems", type=positive, metavar="N")
FILE_OPTIONS = group(
    "what a file cannot say about itself",
    option("--encoding", "of a text file, such as cp1252 or utf-16 (default: utf-8)", default="utf-8"),
    option("--decimal", "the decimal mark, where a file leaves it in doubt", choices=(".", ",")),
    option("--dates", "the order in a table's dates such as 03/04/2025", choices=("day-first", "month-first")),
    option("--sheet", "a workbook's sheet, by name or number (default: the one that it opens on)", metavar="NAME"),
)
SOLVER = group(
    "decoding (defaults come with the checkpoint)",
    flag("--quick", "never ask the reasoner, which is slower and is downloaded when it is first needed"),
    option("--beams", "how many programs to search for", type=positive, metavar="N"),
    option("--threshold", "the confidence below which an answer is unsure", type=float, metavar="P"),
    flag("--no-constraints", "let the model write anything"),
    flag("--no-vote", "take the best program alone"),
    option("--precision", choices=("auto", "fp32", "bf16", "int8"), default="auto"),
    option("--batch-size", type=positive, default=32, metavar="N"),
)


def task_options(split: str, required: bool = True) -> tuple[Option, ...]:
    task = option("--task", "a task's name, a file of problems, or hf:NAME", required=required, metavar="T")
    return task, DATA_DIR, option("--split", choices=("train", "validation", "test"), default=split), LIMIT


def endpoint_options(required: bool = False) -> Option:
    return group(
        "a chat model (its key is read from OPENAI_API_KEY)",
        option("--endpoint", "an OpenAI-compatible base URL", metavar="URL", required=required),
        option("--endpoint-model", "the model's name there", metavar="NAME", required=required),
    )


def make_solver(arguments: Namespace, model: str | None, device: torch.device | None = None) -> Solver:
    from unimath.solver import Solver

    decoding: dict[str, Any] = {
        "unsure_below": arguments.threshold,
        "beams": arguments.beams,
        "choice_beams": arguments.beams,
    }
    decoding |= {"constrained": False} if arguments.no_constraints else {}
    decoding |= {"vote": False} if arguments.no_vote else {}
    chosen = {name: value for name, value in decoding.items() if value is not None}
    return Solver(model, arguments.precision, device, arguments.batch_size, arguments.quick, **chosen)


def print_json(content: Any) -> None:
    print(json.dumps(content), flush=True)


def make_chat_model(arguments: Namespace) -> ChatModel:
    from unimath.data.teacher.chat import ChatModel
    from unimath.processing.errors import InputError

    if not arguments.endpoint_model:
        raise InputError("--endpoint needs --endpoint-model, the model's name on that server.")
    return ChatModel(arguments.endpoint, arguments.endpoint_model)


def file_options(arguments: Namespace) -> FileOptions:
    from unimath.files.options import FileOptions

    return FileOptions(arguments.encoding, arguments.decimal, arguments.dates, arguments.sheet)
