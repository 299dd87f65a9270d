"""Trains on the same real problems with the stock Seq2SeqTrainer and with ours, and prints the ratios."""

import argparse
import os
import tempfile
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import torch
from benchmarking import Figures, matmul_peak, now, print_table, run_alone
from plain_t5 import as_plain_t5
from transformers import DataCollatorForSeq2Seq, Seq2SeqTrainer, Seq2SeqTrainingArguments

from unimath.checkpoints.building import Checkpoint
from unimath.engines.hardware import best_device, describe
from unimath.training.batches import PlannedBatches, plan_batches
from unimath.training.mixture import build_mixture
from unimath.training.recipe import Recipe, load_recipe
from unimath.training.run import trained_model, validate
from unimath.training.starting_point import prepare_for_training, starting_point
from unimath.training.trainer import UniMathTrainer, training_arguments, uses_bf16

STOCK_BATCH, STOCK_RATE, STOCK_DROPOUT = 16, 4e-4, 0.1
# What the stock recipe computes: fp32, every weight, dropout, and 16 rows a step.
SAME_MATHEMATICS = {
    "lora": None,
    "training.precision": "fp32",
    "training.dropout": STOCK_DROPOUT,
    "training.learning_rate": STOCK_RATE,
    "training.batch_size": STOCK_BATCH,
    "training.batch_tokens": 10**6,
    "training.hard_em_after": 1,
    "validation_rows": 0,
}


def joint_recipe(arguments: argparse.Namespace, rows: int, changes: dict[str, Any]) -> Recipe:
    tasks = {name: {"rows": rows // 3} for name in ("svamp", "tabmwp", "geoqa")}
    settings = {"backbone": arguments.backbone, "tasks": tasks, "training.epochs": 1, "training.save_steps": 10**9}
    settings |= {"training.precision": "fp32"} if arguments.avx2 else {}
    return load_recipe("tabmwp", settings | {"validation_rows": arguments.validation_rows} | changes)


def accuracy(checkpoint: Checkpoint, recipe: Recipe, data_dir: Path | None) -> Figures:
    rows = [row for report in validate(checkpoint, recipe, data_dir) for row in report.rows]
    return {"validation %": 100 * sum(row.correct for row in rows) / len(rows)} if rows else {}


def stock(recipe: Recipe, data_dir: Path | None) -> Figures:
    """A plain T5 that is handed each diagram's codes, and so does not even pay for the VQ-VAE."""
    start = starting_point(recipe)
    model, processor, plain = start.model, start.processor, as_plain_t5(start.model).requires_grad_()
    with tempfile.TemporaryDirectory() as scratch:
        rows = build_mixture(recipe, processor, data_dir, Path(scratch))[0].to_list()
        for row in (row for row in rows if row["image_path"]):
            codes = processor.codes_to_ids(processor.tokenize_image(row["image_path"], model)).tolist()
            row["input_ids"][: len(codes)] = codes
        settings = Seq2SeqTrainingArguments(
            scratch, STOCK_BATCH, 1, learning_rate=STOCK_RATE, warmup_steps=0.05, save_strategy="no", disable_tqdm=True
        )
        examples = [{name: row[name] for name in ("input_ids", "labels")} for row in rows]
        trainer = Seq2SeqTrainer(plain, settings, DataCollatorForSeq2Seq(processor.tokenizer, plain), examples)
        started = now()
        with redirect_stdout(StringIO()):
            trainer.train()
        seconds = now() - started
    text, added = model.config.backbone_vocab_size, model.config.image_token_id
    weights = {name: tensor.cpu() for name, tensor in plain.state_dict().items()}
    head, embeddings = weights.pop("lm_head.weight"), weights["shared.weight"]
    model.backbone.load_state_dict({name: t[:text] if len(t) == len(head) else t for name, t in weights.items()})
    model.lm_head.weight.data, model.added_head.weight.data = head[:text], head[text:added]
    model.added_embeddings.weight.data = embeddings[text:added] / model.config.embedding_scale
    return {"rows/s": len(rows) / seconds} | accuracy((model, processor), recipe, data_dir)


def useful_operations(model: Any, inputs: int, labels: int, trains_all: bool) -> float:
    """The backbone's matrix products for tokens that are not padding: forwards, backwards, and for weight gradients."""
    sizes = {
        name: p.numel()
        for name, p in model.named_parameters()
        if p.ndim == 2 and ("block" in name or "lm_head" in name)
    }
    on_input = sum(
        size
        for name, size in sizes.items()
        if "encoder" in name or name.endswith(("cAttention.k.weight", "cAttention.v.weight"))
    )
    return (6 if trains_all else 4) * (on_input * inputs + (sum(sizes.values()) - on_input) * labels)


def ours(recipe: Recipe, data_dir: Path | None) -> Figures:
    start, bf16 = starting_point(recipe), uses_bf16(recipe.training)
    with tempfile.TemporaryDirectory() as scratch:
        dataset = build_mixture(recipe, start.processor, data_dir, Path(scratch))[0]
        operations = useful_operations(
            start.model, sum(dataset["input_length"]), sum(dataset["label_length"]), recipe.lora is None
        )
        batches = PlannedBatches(dataset, plan_batches(dataset, recipe), start.processor)
        model = prepare_for_training(start, recipe.training)
        trainer = UniMathTrainer(model, training_arguments(recipe.training, 0, Path(scratch)), batches, recipe.training)
        trainer.run()
    seconds = trainer.clock.seconds
    share = operations * recipe.training.epochs / seconds / matmul_peak(torch.bfloat16 if bf16 else torch.float32)
    figures = {"rows/s": len(dataset) / seconds, "% of matmul peak": 100 * share}
    if not recipe.validation_rows:
        return figures
    result = trained_model(recipe, trainer, start.lora is not None)[0]
    return figures | accuracy((result.model, result.processor), recipe, data_dir)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--backbone", default="google/flan-t5-small")
    parser.add_argument("--rows", type=int, default=1200)
    parser.add_argument("--validation-rows", type=int, default=100, help="of each task")
    parser.add_argument("--scaling", action="store_true", help="time ours alone, on a tenth of the rows and on all")
    parser.add_argument("--avx2", action="store_true", help="run as on a processor without AVX-512 or bf16")
    arguments = parser.parse_args()
    if arguments.avx2:
        os.environ.update(ATEN_CPU_CAPABILITY="avx2", ONEDNN_MAX_CPU_ISA="AVX2", MKL_ENABLE_INSTRUCTIONS="AVX2")
    rows, unscored = arguments.rows, {"validation_rows": 0}
    contenders: dict[str, tuple[Callable[..., Figures], int, dict[str, Any]]] = {
        "stock Seq2SeqTrainer": (stock, rows, {}),
        "ours, the same mathematics": (ours, rows // 3, SAME_MATHEMATICS),
        "ours, default": (ours, rows, {}),
    }
    if arguments.scaling:
        contenders = {f"ours, {count} rows": (ours, count, unscored) for count in (rows // 10, rows)}
    results = {
        name: run_alone(contender, joint_recipe(arguments, count, changes), arguments.data_dir)
        for name, (contender, count, changes) in contenders.items()
    }
    first = next(iter(results.values()))["rows/s"]
    print(f"{arguments.backbone}, {rows} rows of SVAMP, TabMWP and GeoQA, on {describe(best_device())}")
    print_table({name: {"ratio": figures["rows/s"] / first} | figures for name, figures in results.items()})


if __name__ == "__main__":
    main()
