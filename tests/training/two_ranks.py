"""Run by a test under `accelerate launch`, as each of two ranks."""

import json
import os
import sys
import time
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import torch
from accelerate import PartialState
from accelerate.state import AcceleratorState
from accelerate.utils import DistributedType
from torch.distributed.distributed_c10d import _set_pg_timeout
from torch.distributed.fsdp import fully_shard

from unimath.checkpoints.storage import load
from unimath.training import run, trainer
from unimath_cli.main import main

folder, untrained, image, commands = sys.argv[1:]
state = PartialState(cpu=True)
seen = {"world_size": state.num_processes, "statuses": {}, "steps": {}}
compute_loss = trainer.UniMathTrainer.compute_loss
set_up = AcceleratorState.__init__


def watched(self, model, inputs, *arguments, **keywords):
    step = {"images": "pixel_values" in inputs, "rivals": "rival_labels" in inputs, "sharded": self.is_fsdp_enabled}
    seen["steps"].setdefault(name, []).append(step | {"precision": self.accelerator.mixed_precision})
    loss = compute_loss(self, model, inputs, *arguments, **keywords)
    if name == "two":
        seen["codebook"] = self.model.vision.codebook.vectors().tolist()
    return loss


def set_up_fsdp(self, *arguments, fsdp_plugin=None, **keywords):
    """Accelerate offers FSDP only on GPUs, though torch shards as well over gloo."""
    set_up(self, *arguments, fsdp_plugin=fsdp_plugin, **keywords)
    if fsdp_plugin is not None:
        self.distributed_type, self.fsdp_plugin = DistributedType.FSDP, fsdp_plugin
        PartialState().distributed_type = DistributedType.FSDP
        if self.mixed_precision != "no":
            fsdp_plugin.set_mixed_precision(self.mixed_precision)


@contextmanager
def sharding():
    with patch.dict(os.environ, ACCELERATE_USE_FSDP="true"), patch.object(AcceleratorState, "__init__", set_up_fsdp):
        yield


@contextmanager
def slow_first_rank():
    """It prepares the data and saves more slowly than the default group will wait, which training alone may use."""
    train = trainer.BudgetedTrainer.run

    def slowly(work):
        def slow(*arguments):
            time.sleep(0 if state.process_index else 2)
            return work(*arguments)

        return slow

    def patiently(self):
        _set_pg_timeout(timedelta(seconds=120))
        complete = train(self)
        _set_pg_timeout(timedelta(seconds=1))
        return complete

    _set_pg_timeout(timedelta(seconds=1))
    with (
        patch.multiple(run, build_mixture=slowly(run.build_mixture), save=slowly(run.save)),
        patch.object(trainer.BudgetedTrainer, "run", patiently),
    ):
        yield
    _set_pg_timeout(timedelta(seconds=120))


trainer.UniMathTrainer.compute_loss = watched
for name, command in json.loads(commands).items():
    with {"sharded": sharding, "slow": slow_first_rank}.get(name.split("-")[0], nullcontext)():
        seen["statuses"][name] = main(command)

model, processor = load(untrained)
for block in (*model.backbone.encoder.block, *model.backbone.decoder.block):
    fully_shard(block)
fully_shard(model)
batch = processor("Find 7.", image if state.process_index else None, text_target="7 + 1")
model.train()(**batch).loss.backward()
seen["is_sharded"] = model.lm_head.weight.to_local().numel() < model.lm_head.weight.numel()
torch.save(
    {name: p.grad.full_tensor() for name, p in model.named_parameters()},
    Path(folder) / f"gradients-{state.process_index}.pt",
)
(Path(folder) / f"rank-{state.process_index}.json").write_text(json.dumps(seen))
state.destroy_process_group()
