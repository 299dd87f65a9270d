"""`export`, `push` and `reconstruct`."""

import logging
from argparse import Namespace

import torch

from ..checkpoints import storage
from ..checkpoints.publishing import push_to_hub
from ..places import refuse_to_overwrite
from ..processing.errors import InputError
from ..processing.input_images import fit_square

logger = logging.getLogger(__name__)


def export(arguments: Namespace) -> None:
    storage.export(arguments.folder, arguments.model, arguments.overwrite)
    logger.info("Wrote a stand-alone checkpoint to %s.", arguments.folder)


def push(arguments: Namespace) -> None:
    print(push_to_hub(arguments.repository, arguments.model, private=arguments.private, overwrite=arguments.overwrite))
    if arguments.private is None and storage.read_terms(arguments.model).private:
        logger.info("The repository is private, since the model may have learned your own data. See --public.")


def reconstruct(arguments: Namespace) -> None:
    from ..training.image_tokenizer import SHOWN_IMAGES, draw_reconstructions, find_images

    if arguments.output.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp"):
        raise InputError("--output must end in .png, .jpg or .webp.")
    refuse_to_overwrite(arguments.output, arguments.overwrite)
    images = find_images(arguments.images, None)[:SHOWN_IMAGES]
    model, processor = storage.load(arguments.model)
    if model.vision.reconstructor is None:
        raise InputError("This model has no VQ-VAE decoder, so it cannot reconstruct images.")
    draw_reconstructions(
        model.vision, torch.stack([fit_square(image, processor.image_size) for image in images]), arguments.output
    )
    logger.info("Wrote %s.", arguments.output)
