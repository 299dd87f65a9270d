"""Plans every batch of a run from the seed, so that a resumed run sees exactly what an unbroken one would."""

import math
from typing import Any

import numpy as np
import torch
from datasets import Dataset

from ..processing.input_images import fit_square
from ..processing.processing_unimath import IGNORED_LABEL, UniMathProcessor, pad_rows, stacked_pixels
from .recipe import Recipe

# On a CPU, memory grows with the number of distinct shapes, so lengths are rounded up.
INPUT_MULTIPLE, LABEL_MULTIPLE = 4, 2
_SORTING_WINDOW = 4096


def _epoch_rows(tasks: np.ndarray, weights: dict[str, float], rng: np.random.Generator) -> np.ndarray:
    rows = []
    for name, weight in weights.items():
        own = rng.permutation(np.flatnonzero(tasks == name))
        rows.append(np.resize(own, math.ceil(weight * len(own))))
    return rng.permutation(np.concatenate(rows))


def _of_like_length(
    rows: np.ndarray, inputs: np.ndarray, labels: np.ndarray, most_rows: int, most_tokens: int
) -> list[list[int]]:
    batches: list[list[int]] = [[]]
    longest_input = longest_label = 0
    label_class = np.log2(np.maximum(labels[rows], 4) - 0.5).astype(int)
    for row in rows[np.lexsort((inputs[rows], label_class))].tolist():
        longest_input, longest_label = max(longest_input, inputs[row]), max(longest_label, labels[row])
        size = len(batches[-1]) + 1
        if size > 1 and (size > most_rows or size * (longest_input + longest_label) > most_tokens):
            batches.append([])
            longest_input, longest_label = inputs[row], labels[row]
        batches[-1].append(row)
    return batches


def plan_batches(dataset: Dataset, recipe: Recipe, ranks: int = 1) -> list[list[int]]:
    """Row numbers for each batch. With `batch_tokens`, a batch holds rows of like length and little padding."""
    settings, rng = recipe.training, np.random.default_rng(recipe.seed)
    tasks, inputs, labels = (dataset.data.column(name).to_numpy() for name in ("task", "input_length", "label_length"))
    weights = {name: mix.weight for name, mix in recipe.tasks.items()}
    wanted = settings.max_steps and settings.max_steps * settings.gradient_accumulation * ranks
    plan: list[list[int]] = []
    epoch = 0
    while len(plan) < wanted if wanted else epoch < settings.epochs:
        rows = _epoch_rows(tasks, weights, rng)
        rows = rows if wanted else rows[: math.ceil(len(rows) * min(1, settings.epochs - epoch))]
        if settings.batch_tokens is None:
            plan += [rows[n : n + settings.batch_size].tolist() for n in range(0, len(rows), settings.batch_size)]
        else:
            windows = np.array_split(rows, math.ceil(len(rows) / _SORTING_WINDOW))
            bounds = settings.batch_size, settings.batch_tokens
            batches = [batch for window in windows for batch in _of_like_length(window, inputs, labels, *bounds)]
            plan += [batches[place] for place in rng.permutation(len(batches))]
        epoch += 1
    return plan[:wanted]


class PlannedBatches(torch.utils.data.Dataset[dict[str, Any]]):
    """Each item is a whole batch."""

    def __init__(self, dataset: Dataset, plan: list[list[int]], processor: UniMathProcessor) -> None:
        self.dataset, self.plan = dataset, plan
        self.pad_id, self.image_size = processor.tokenizer.pad_token_id, processor.image_size

    def close(self) -> None:
        """Unmaps the data set's files, which Windows cannot remove until then."""
        del self.dataset

    def __len__(self) -> int:
        return len(self.plan)

    def __getitem__(self, place: int) -> dict[str, Any]:
        rows = self.dataset[self.plan[place]]
        batch: dict[str, Any] = {
            "input_ids": pad_rows(rows["input_ids"], self.pad_id, INPUT_MULTIPLE),
            "attention_mask": pad_rows([[1] * length for length in rows["input_length"]], 0, INPUT_MULTIPLE),
            "tasks": rows["task"],
            "ids": rows["id"],
        }
        most = max(map(len, rows["rivals"]))
        options: list[list[list[int]]] = [
            [label, *rivals, *[[]] * (most - len(rivals))]
            for label, rivals in zip(rows["labels"], rows["rivals"], strict=True)
        ]
        padded = pad_rows([option for row in options for option in row], IGNORED_LABEL, LABEL_MULTIPLE).unflatten(
            0, (-1, most + 1)
        )
        batch["labels"] = padded[:, 0]
        if most:
            batch["rival_labels"] = padded[:, 1:]
        if images := [
            path or data for path, data in zip(rows["image_path"], rows["image_bytes"], strict=True) if path or data
        ]:
            batch["pixel_values"] = stacked_pixels([fit_square(image, self.image_size) for image in images])
        return batch
