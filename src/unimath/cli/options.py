"""Turns options that several commands share into the objects that they stand for."""

import json
from argparse import Namespace
from typing import Any

from ..runtime.solver import Solver


def make_solver(arguments: Namespace, model: str | None, device: Any = None) -> Solver:
    decoding: dict[str, Any] = {"unsure_below": arguments.threshold, "beams": arguments.beams, "choice_beams": arguments.beams}
    decoding |= {"constrained": False} if arguments.no_constraints else {}
    decoding |= {"vote": False} if arguments.no_vote else {}
    chosen = {name: value for name, value in decoding.items() if value is not None}
    return Solver(model, arguments.precision, device, arguments.batch_size, **chosen)


def print_json(content: Any) -> None:
    print(json.dumps(content), flush=True)
