"""Turns options that several commands share into the objects that they stand for."""

import json
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from ..files.options import FileOptions
from ..processing.errors import InputError
from ..solver import Solver

if TYPE_CHECKING:
    from ..data.teacher.chat import ChatModel


def make_solver(arguments: Namespace, model: str | None, device: Any = None) -> Solver:
    decoding: dict[str, Any] = {
        "unsure_below": arguments.threshold,
        "beams": arguments.beams,
        "choice_beams": arguments.beams,
    }
    decoding |= {"constrained": False} if arguments.no_constraints else {}
    decoding |= {"vote": False} if arguments.no_vote else {}
    chosen = {name: value for name, value in decoding.items() if value is not None}
    return Solver(model, arguments.precision, device, arguments.batch_size, **chosen)


def print_json(content: Any) -> None:
    print(json.dumps(content), flush=True)


def make_chat_model(arguments: Namespace) -> "ChatModel":
    from ..data.teacher.chat import ChatModel  # needs the `teacher` extra

    if not arguments.endpoint_model:
        raise InputError("--endpoint needs --endpoint-model, the model's name on that server.")
    return ChatModel(arguments.endpoint, arguments.endpoint_model)


def file_options(arguments: Namespace) -> FileOptions:
    return FileOptions(arguments.encoding, arguments.decimal)
