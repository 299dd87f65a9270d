"""Tunes a small LoRA adapter for the reasoner. It learns only what it writes, and not the executor's results."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, get_linear_schedule_with_warmup, set_seed

from ..checkpoints.packing import Weights
from ..engines.hardware import best_device, has_fast_bf16
from ..processing.processing_unimath import IGNORED_LABEL, pad_rows
from ..reasoner.prompts import TUNED_PROMPT
from ..reasoner.search import Vocabulary
from .reasoner_lessons import Lesson

logger = logging.getLogger(__name__)

_ALPHA = 32
_LOGGING_STEPS = 50

Row = tuple[list[int], list[int]]


@dataclass(frozen=True)
class Tuning:
    rank: int = 3
    epochs: int = 2
    learning_rate: float = 1e-3
    batch_tokens: int = 4096


def _row(lesson: Lesson, vocabulary: Vocabulary) -> Row:
    """Each piece is cut into tokens by itself, as the search feeds it."""
    tokens = vocabulary.encode(TUNED_PROMPT) + vocabulary.encode(lesson.text)
    labels = [IGNORED_LABEL] * len(tokens)
    for turn in lesson.turns:
        written, forced = map(vocabulary.encode, turn)
        tokens += written + forced
        labels += written + [IGNORED_LABEL] * len(forced)
    return tokens[:-1], labels[1:]


def _batches(rows: Sequence[Row], most_tokens: int, rng: random.Random) -> list[list[Row]]:
    batches: list[list[Row]] = [[]]
    for row in sorted(rows, key=lambda row: len(row[0]) + 8 * rng.random()):
        if batches[-1] and (len(batches[-1]) + 1) * len(row[0]) > most_tokens:
            batches.append([])
        batches[-1].append(row)
    return rng.sample(batches, len(batches))


def _loss(model: Any, batch: Sequence[Row]) -> torch.Tensor:
    """Padding comes last, where a causal model needs no mask for it."""
    tokens = pad_rows([row[0] for row in batch], 0, 8).to(model.device)
    labels = pad_rows([row[1] for row in batch], IGNORED_LABEL, 8).to(model.device)
    written = labels != IGNORED_LABEL
    with torch.autocast(model.device.type, torch.bfloat16, enabled=model.dtype == torch.bfloat16):
        logits = model.lm_head(model.model(input_ids=tokens).last_hidden_state[written])
    return torch.nn.functional.cross_entropy(logits.float(), labels[written])


def tune(source: Path, lessons: Sequence[Lesson], settings: Tuning) -> Weights:
    """`source` is the reasoner's folder."""
    set_seed(0)
    device, vocabulary, rng = best_device(), Vocabulary(source), random.Random(0)
    dtype = torch.bfloat16 if has_fast_bf16(device) else torch.float32
    model = AutoModelForCausalLM.from_pretrained(source, dtype=dtype).to(device)
    get_peft_model(model, LoraConfig(r=settings.rank, lora_alpha=_ALPHA, target_modules="all-linear"))
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    rows = [_row(lesson, vocabulary) for lesson in lessons]
    plan = [batch for _ in range(settings.epochs) for batch in _batches(rows, settings.batch_tokens, rng)]
    optimizer = torch.optim.AdamW(trained.values(), settings.learning_rate, weight_decay=0, fused=True)
    schedule, losses = get_linear_schedule_with_warmup(optimizer, len(plan) // 30, len(plan)), []
    for step, batch in enumerate(plan, 1):
        (loss := _loss(model, batch)).backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0, error_if_nonfinite=True)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % _LOGGING_STEPS == 0:
            logger.info("step %d of %d: loss %.3f", step, len(plan), sum(losses[-_LOGGING_STEPS:]) / _LOGGING_STEPS)
    return {
        name.removesuffix(".default.weight"): weight.detach().cpu()
        * (_ALPHA / settings.rank if "lora_B" in name else 1)
        for name, weight in trained.items()
    }
