"""Lets a trained model choose among the programs found for each row, as hard EM does in training."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from ...checkpoints.building import Checkpoint
from ...processing.errors import UniMathError
from ...processing.processing_unimath import IGNORED_LABEL, pad_rows
from ...processing.records import Problem


@torch.inference_mode()
def _choose(problem: Problem, checkpoint: Checkpoint) -> Problem:
    model, processor = checkpoint
    programs = [problem.program or "", *problem.other_programs]
    try:
        prompt = processor.prompt(problem)
    except UniMathError:
        return problem
    labels = pad_rows([processor.target_ids(prompt, program) for program in programs], IGNORED_LABEL).to(model.device)
    inputs = processor.collate([prompt] * len(programs)).to(model.device)
    costs = model(**inputs, labels=labels, loss_only=True).row_losses * (labels != IGNORED_LABEL).sum(1)
    best, *rest = (programs[place] for place in costs.argsort().tolist())
    return replace(problem, program=best, other_programs=tuple(rest))


def choose_by_likelihood(problems: Sequence[Problem], checkpoint: Checkpoint) -> list[Problem]:
    return [_choose(problem, checkpoint) if problem.other_programs else problem for problem in problems]
