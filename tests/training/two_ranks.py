"""Run by a test under `accelerate launch`, as each of two ranks."""

import json
import sys
from pathlib import Path

import torch
from accelerate import PartialState
from torch.distributed.fsdp import fully_shard

from unimath.checkpoints.storage import load
from unimath.training import trainer
from unimath_cli.main import main

folder, untrained, image, *commands = sys.argv[1:]
state = PartialState(cpu=True)
seen = {"world_size": state.num_processes, "batches_with_images": []}
compute_loss = trainer.UniMathTrainer.compute_loss


def watched(self, model, inputs, *arguments, **keywords):
    seen["batches_with_images"].append("pixel_values" in inputs)
    loss = compute_loss(self, model, inputs, *arguments, **keywords)
    seen["codebook"] = self.model.vision.codebook.vectors().tolist()
    return loss


trainer.UniMathTrainer.compute_loss = watched
seen["statuses"] = [main(json.loads(command)) for command in commands]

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
