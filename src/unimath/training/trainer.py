"""transformers' Trainer, with a time budget, atomic checkpoints, losses by task, and a stop on a non-finite loss."""

import logging
import os
import re
import shutil
import sys
import time
from collections import defaultdict
from operator import itemgetter
from pathlib import Path
from typing import Any

import torch
from torch.optim.lr_scheduler import LambdaLR
from tqdm import tqdm
from transformers import PrinterCallback, ProgressCallback, Trainer, TrainerCallback, TrainingArguments

from ..engines.hardware import best_device, has_fast_bf16, reuse_freed_memory
from ..engines.waiting import on_first_rank, wait_for_all
from ..modeling_unimath.ranks import sum_over_ranks, world_size
from ..places import read_json, write_json
from ..processing.errors import UniMathError
from .recipe import Optimization

logger = logging.getLogger(__name__)

_CLOCK_FILE = "clock.json"
_SLOW_WEIGHTS = re.compile(r"vision\.(?:.*\.)?(?:features|to_code|reconstructor)\.")


class NonFiniteLoss(UniMathError):
    pass


def uses_bf16(settings: Optimization) -> bool:
    return settings.precision == "bf16" or (settings.precision == "auto" and has_fast_bf16(best_device()))


def latest_checkpoint(folder: Path) -> Path | None:
    return max(folder.glob("step-*"), key=lambda path: int(path.name.removeprefix("step-")), default=None)


class _Arguments(TrainingArguments):
    def __post_init__(self) -> None:
        super().__post_init__()
        # The recipe sets the precision. Trainer would fall back on the launcher's.
        self.mixed_precision = "bf16" if self.bf16 else "no"

    @property
    def n_gpu(self) -> int:
        """One for each process. With more, Trainer uses DataParallel, which parts rows from their images."""
        return min(1, super().n_gpu)


def training_arguments(settings: Optimization, seed: int, checkpoints: Path) -> TrainingArguments:
    if world_size() == 1 and torch.cuda.device_count() > 1:
        logger.info("Training on one GPU. To use them all, start with `accelerate launch`.")
    return _Arguments(
        output_dir=str(checkpoints / "unfinished"),
        seed=seed,
        use_cpu=best_device().type == "cpu",
        bf16=uses_bf16(settings),
        # The data set is already the run's sequence of batches.
        num_train_epochs=1,
        per_device_train_batch_size=1,
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        learning_rate=settings.learning_rate,
        weight_decay=settings.weight_decay,
        max_grad_norm=settings.max_grad_norm,
        gradient_accumulation_steps=settings.gradient_accumulation,
        activation_checkpointing=settings.gradient_checkpointing,
        save_steps=settings.save_steps,
        logging_steps=settings.logging_steps,
        logging_nan_inf_filter=False,
        report_to=settings.report_to,
        ddp_find_unused_parameters=True,
        # Buffers stay equal across ranks by themselves, and a broadcast would hide it if they did not.
        ddp_broadcast_buffers=False,
    )


class Clock(TrainerCallback):
    """Keeps the training time, equal on all ranks, and stops the run at its budget."""

    def __init__(self, settings: Optimization, resumed: Path | None) -> None:
        self.settings = settings
        self.earlier = self.seconds = read_json(resumed / _CLOCK_FILE)["seconds"] if resumed else 0.0
        self.started = time.monotonic()

    @property
    def budget_used(self) -> float:
        """A schedule fitted to the budget spans restarts. Otherwise each start gets the whole budget."""
        if self.settings.minutes is None:
            return 0.0
        return (self.seconds - (0 if self.settings.fit_schedule_to_minutes else self.earlier)) / (
            60 * self.settings.minutes
        )

    def progress(self, step: int, steps: int) -> float:
        return min(1.0, max(step / steps, self.budget_used if self.settings.fit_schedule_to_minutes else 0.0))

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.started = time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        elapsed = (
            sum_over_ranks(torch.tensor(time.monotonic() - self.started, device=args.device)).item() / world_size()
        )
        self.seconds = self.earlier + elapsed
        if self.budget_used >= 1:
            control.should_training_stop = control.should_save = control.should_log = True


class AtomicCheckpoints(TrainerCallback):
    """A checkpoint is written aside and renamed when whole. Only then is the one before it removed."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        wait_for_all()
        on_first_rank(lambda: self._keep(Path(args.output_dir), state.global_step))

    def _keep(self, unfinished: Path, step: int) -> None:
        written, previous = unfinished / f"checkpoint-{step}", latest_checkpoint(unfinished.parent)
        write_json(written / _CLOCK_FILE, {"seconds": self.clock.seconds})
        for file in filter(Path.is_file, written.rglob("*")):
            with file.open("rb+") as opened:
                os.fsync(opened)
        target = unfinished.parent / f"step-{step}"
        if previous != target:
            written.rename(target)
            if previous is not None:
                previous.rename(unfinished / previous.name)
        shutil.rmtree(unfinished)


class Progress(TrainerCallback):
    """A progress bar and log lines, on standard error."""

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        hidden = None if state.is_world_process_zero else True
        self.bar = tqdm(total=state.max_steps, initial=state.global_step, unit="step", disable=hidden)

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.update()

    def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **kwargs: Any) -> None:
        losses = ", ".join(f"{name} {value:.3f}" for name, value in logs.items() if name.startswith("loss"))
        if state.is_world_process_zero and losses and logger.isEnabledFor(logging.INFO):
            tqdm.write(
                f"step {state.global_step} of {state.max_steps}, {logs['minutes']:.1f} min: {losses}", sys.stderr
            )

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.close()


class BudgetedTrainer(Trainer):
    """Trains on a data set whose items are whole batches. The model's output has `loss`."""

    def __init__(self, model: torch.nn.Module, args: TrainingArguments, batches: Any, settings: Optimization) -> None:
        self.settings = settings
        self.resumed = latest_checkpoint(Path(args.output_dir).parent)
        self.clock = Clock(settings, self.resumed)
        self.recent_losses: dict[str, list[float]] = defaultdict(list)
        callbacks = [self.clock, AtomicCheckpoints(self.clock), Progress()]
        super().__init__(model, args, itemgetter(0), batches, callbacks=callbacks)
        self.remove_callback(ProgressCallback)
        self.remove_callback(PrinterCallback)

    def run(self) -> bool:
        """Trains, from the last checkpoint if there is one. Returns whether the run is complete."""
        if self.resumed:
            logger.info("Resuming from %s.", self.resumed)
        reuse_freed_memory()
        self.train(resume_from_checkpoint=self.resumed and str(self.resumed))
        return self.clock.progress(self.state.global_step, self.state.max_steps) >= 1

    def create_optimizer(self, model: torch.nn.Module | None = None) -> Any:
        """The image encoder's convolutions learn more slowly than the rest, or the codebook cannot follow them."""
        optimizer = super().create_optimizer(model)
        named = (self.model if model is None else model).named_parameters()
        slow = {id(parameter) for name, parameter in named if _SLOW_WEIGHTS.search(name)}
        for group in list(optimizer.param_groups):
            if moved := [parameter for parameter in group["params"] if id(parameter) in slow]:
                group["params"] = [parameter for parameter in group["params"] if id(parameter) not in slow]
                rate = group["lr"] * self.settings.image_learning_rate_share
                optimizer.add_param_group({**group, "params": moved, "lr": rate})
        return optimizer

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        def factor(step: int) -> float:
            """Up in a straight line, then down in one."""
            warmup, done = self.settings.warmup_share, self.clock.progress(step, num_training_steps)
            return min(1.0, (done + 1 / num_training_steps) / warmup) if done < warmup else (1 - done) / (1 - warmup)

        self.lr_scheduler = LambdaLR(optimizer or self.optimizer, factor)
        return self.lr_scheduler

    def compute_loss_context_manager(self) -> Any:
        """FSDP casts the weights to bf16 and sets no autocast, which the codebook's fp32 vectors need."""
        if self.is_fsdp_enabled and self.args.bf16:
            return torch.autocast(self.args.device.type, torch.bfloat16)
        return super().compute_loss_context_manager()

    def floating_point_ops(self, inputs: Any) -> int:
        return 0  # The estimate walks every parameter on each step, and nothing reads it.

    def check_finite(self, loss: torch.Tensor, describe: Any) -> None:
        """All ranks stop together, before the step can spoil the weights."""
        if not sum_over_ranks((~loss.detach().isfinite()).long()):
            return
        broken = next((name for name, p in self.model.named_parameters() if not p.isfinite().all()), None)
        cause = f"The weight {broken} is not finite" if broken else describe()
        raise NonFiniteLoss(
            f"The loss is not finite at step {self.state.global_step + 1}. {cause}. "
            "Lower training.learning_rate, or set training.precision to fp32."
        )

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        means = {f"loss/{name}": sum(losses) / len(losses) for name, losses in sorted(self.recent_losses.items())}
        self.recent_losses.clear()
        super().log({**logs, **means, "minutes": self.clock.seconds / 60}, start_time)


class UniMathTrainer(BudgetedTrainer):
    def run(self) -> bool:
        if self.is_fsdp_enabled and not self.model.config.decoder_only:
            # FSDP can neither shard nor restore a weight with three names. The stacks are given embeddings, not ids.
            self.model.backbone.encoder.embed_tokens = self.model.backbone.decoder.embed_tokens = None
        return super().run()

    def compute_loss(
        self,
        model: torch.nn.Module,
        inputs: dict[str, Any],
        return_outputs: bool = False,
        num_items_in_batch: Any = None,
    ) -> Any:
        tasks, ids = inputs.pop("tasks"), inputs.pop("ids")
        # An untrained model's likelihood only favours short programs, so the search's first choice stands for a while.
        if self.clock.progress(self.state.global_step, self.state.max_steps) < self.settings.hard_em_after:
            inputs.pop("rival_labels", None)
        loss, output = super().compute_loss(model, {**inputs, "loss_only": True}, True, num_items_in_batch)

        def describe() -> str:
            rows = [
                f"{task} {name}"
                for task, name, fine in zip(tasks, ids, output["row_losses"].isfinite(), strict=True)
                if not fine
            ]
            return (
                f"It overflowed on the rows {', '.join(rows[:5])}"
                if rows
                else "It overflowed in the VQ-VAE or on another rank"
            )

        self.check_finite(loss, describe)
        for task, row_loss in zip(tasks, output["row_losses"].tolist(), strict=True):
            self.recent_losses[Path(task).name].append(row_loss)
        if output.get("image_loss") is not None:
            self.recent_losses["images"].append(output["image_loss"].item())
        return (loss, output) if return_outputs else loss
