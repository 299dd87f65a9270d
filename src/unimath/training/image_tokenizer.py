"""Trains the VQ-VAE alone on a folder of images, and measures how well it reconstructs unseen ones."""

import hashlib
import logging
import math
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from torch import Tensor, nn

from ..checkpoints.storage import save
from ..engines.waiting import first_rank_first
from ..modeling_unimath.image_encoders import ImageEncoder
from ..places import cache_folder
from ..processing.errors import InputError
from ..processing.input_images import fit_square, to_pixel_values
from ..tasks import get_task
from ..tasks.task import is_held_out
from .curves import write_curves
from .inputs import inputs_of
from .recipe import Recipe
from .run_folder import LOGS, RunFolder
from .run_record import run_record
from .starting_point import starting_point
from .trainer import BudgetedTrainer, training_arguments

logger = logging.getLogger(__name__)

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_HELD_OUT_SHARE = 0.1
_CHUNK = 64
SHOWN_IMAGES = 16


def find_images(source: str, data_dir: Path | None) -> list[Any]:
    """The images in a folder, or the training diagrams of a task. A task's test diagrams are never among them."""
    folder = next(
        (place for place in (Path(source), (data_dir or cache_folder("data")) / source) if place.is_dir()), None
    )
    if source.startswith("task:"):
        problems = get_task(source.removeprefix("task:")).load("train", data_dir).problems
        images = [problem.image for problem in problems if problem.image is not None]
    else:
        images = sorted(file for file in folder.rglob("*") if file.suffix.lower() in _SUFFIXES) if folder else []
    if not images:
        raise InputError(f"There are no images in {source}. Give a folder of PNG, JPEG or WebP files with --images.")
    return images


def split_squares(images: list[Any], size: int) -> tuple[Tensor, Tensor]:
    """Training and held-out images. They are split by content, so that a repeated diagram is never on both sides."""
    squares = [torch.from_numpy(fit_square(image, size)) for image in images]
    held_out = torch.tensor(
        [is_held_out(hashlib.sha256(s.numpy().tobytes()).hexdigest(), _HELD_OUT_SHARE) for s in squares]
    )
    stacked = torch.stack(squares)
    return (stacked, stacked[:0]) if held_out.all() else (stacked[~held_out], stacked[held_out])


class _Batches(torch.utils.data.Dataset[dict[str, Tensor]]):
    """Random batches, flipped and transposed, each fixed by the seed and its place."""

    def __init__(self, squares: Tensor, recipe: Recipe, ranks: int) -> None:
        self.squares, self.seed, self.size = squares, recipe.seed, recipe.training.batch_size
        steps = recipe.training.max_steps
        self.count = (
            steps * ranks * recipe.training.gradient_accumulation
            if steps
            else math.ceil(recipe.training.epochs * len(squares) / self.size)
        )

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, place: int) -> dict[str, Tensor]:
        generator = torch.Generator().manual_seed(self.seed * 2**32 + place)
        batch = self.squares[torch.randint(len(self.squares), (self.size,), generator=generator)]
        mirror, turn, transpose = (torch.rand(3, generator=generator) < torch.tensor([0.5, 0.2, 0.2])).tolist()
        batch = batch.flip([axis for axis, wanted in ((3, mirror), (2, turn)) if wanted])
        return {"pixels": to_pixel_values(batch.transpose(2, 3) if transpose else batch)}


class _Reconstruction(nn.Module):
    def __init__(self, vision: ImageEncoder) -> None:
        super().__init__()
        self.vision = vision

    def forward(self, pixels: Tensor) -> dict[str, Tensor]:
        return {"loss": self.vision(pixels, with_loss=True).losses.mean()}


class _ImageTrainer(BudgetedTrainer):
    def compute_loss(
        self, model: torch.nn.Module, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        loss = model(**inputs)["loss"]
        self.check_finite(loss, lambda: "It overflowed in the VQ-VAE")
        return loss


@torch.no_grad()
def measure(vision: ImageEncoder, seen: Tensor, unseen: Tensor) -> dict[str, Any]:
    """The codes in use on unseen images, and their squared error beside that of the mean training image."""
    mean_image = sum(to_pixel_values(chunk).sum(0) for chunk in seen.split(_CHUNK)) / len(seen)
    error = baseline = 0.0
    used: set[int] = set()
    for pixels in map(to_pixel_values, unseen.split(_CHUNK)):
        codes = vision.tokenize(pixels)
        used.update(codes.flatten().tolist())
        error += (vision.reconstruct(codes) - pixels).square().sum().item()
        baseline += (mean_image - pixels).square().sum().item()
    return {
        "unseen_images": len(unseen),
        "codes_used": len(used),
        "error_over_mean_image": round(error / max(baseline, 1e-9), 4),
    }


@torch.no_grad()
def draw_reconstructions(vision: ImageEncoder, squares: Tensor, path: Path, pairs_per_row: int = 4) -> None:
    """Saves a picture of each original with its reconstruction to the right."""
    rebuilt = (1 - vision.reconstruct(vision.tokenize(to_pixel_values(squares)))) * 255
    pairs = torch.cat([squares, rebuilt.round().clamp(0, 255).byte()], dim=3).permute(0, 2, 3, 1)
    height, width = pairs.shape[1] + 8, pairs.shape[2] + 8
    sheet = Image.new(
        "RGB", (width * min(len(pairs), pairs_per_row), height * math.ceil(len(pairs) / pairs_per_row)), "grey"
    )
    for place, pair in enumerate(pairs):
        sheet.paste(
            Image.fromarray(pair.numpy()), (place % pairs_per_row * width + 4, place // pairs_per_row * height + 4)
        )
    sheet.save(path)


def train_image_tokenizer(
    folder: RunFolder, data_dir: Path | None, earlier: dict[str, Any] | None
) -> tuple[dict[str, Any], bool]:
    recipe = folder.recipe
    images, start = first_rank_first(lambda: (find_images(recipe.images, data_dir), starting_point(recipe)))
    vision = start.model.vision
    if vision.reconstructor is None:
        raise InputError("This model's image encoder has no VQ-VAE to train.")
    seen, unseen = split_squares(images, start.processor.image_size)
    args = training_arguments(recipe.training, recipe.seed, folder.begin(lambda: inputs_of(recipe, seen)))
    trainer = _ImageTrainer(_Reconstruction(vision), args, _Batches(seen, recipe, args.world_size), recipe.training)
    complete = trainer.run()
    vision.cpu().eval()
    data = {"task": "diagrams", "licence": "those of the images", "non_commercial": False, "partial": False}
    data |= {"files": [Path(recipe.images).name], "rows": len(seen), "labels": ["none"]}
    run = run_record(recipe, earlier, trainer, [data], [])
    if len(unseen):
        run["reconstruction"] = measure(vision, seen, unseen)
        logger.info("On unseen images: %s", run["reconstruction"])

    def write(place: Path) -> None:
        write_curves(place / LOGS, trainer.state.log_history)
        shown = (unseen if len(unseen) else seen)[:SHOWN_IMAGES]
        draw_reconstructions(vision, shown, place / LOGS / "reconstructions.png")
        save((start.model, start.processor), place, run)

    folder.finish(write, complete)
    return run, complete
