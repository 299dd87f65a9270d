"""`export`, `push` and `reconstruct`."""

import logging
from argparse import Namespace
from pathlib import Path

from .commands import command, group, option
from .options import MODEL, OVERWRITE

logger = logging.getLogger("unimath")
_SEEN_BY = group(
    None,
    option("--private", "the default for a model trained on your own data", action="store_const", const=True),
    option("--public", "let anyone download it", action="store_const", const=False, dest="private"),
)
_PICTURE = option("--output", type=Path, default=Path("reconstructions.png"), metavar="FILE")


@command(option("folder", type=Path, metavar="DIR"), MODEL, OVERWRITE)
def export(arguments: Namespace) -> None:
    """Write a stand-alone Hub checkpoint."""
    from unimath.checkpoints import storage

    storage.export(arguments.folder, arguments.model, arguments.overwrite)
    logger.info("Wrote a stand-alone checkpoint to %s.", arguments.folder)


@command(option("repository", metavar="REPO"), _SEEN_BY, MODEL, OVERWRITE)
def push(arguments: Namespace) -> None:
    """Upload a stand-alone checkpoint to the Hub."""
    from unimath.checkpoints import storage
    from unimath.checkpoints.publishing import push_to_hub

    print(push_to_hub(arguments.repository, arguments.model, private=arguments.private, overwrite=arguments.overwrite))
    if arguments.private is None and storage.read_terms(arguments.model).private:
        logger.info("The repository is private, since the model may have learned your own data. See --public.")


@command(option("images", "a folder of images", metavar="DIR"), _PICTURE, MODEL, OVERWRITE)
def reconstruct(arguments: Namespace) -> None:
    """Draw diagrams beside the VQ-VAE's reconstructions."""
    import torch

    from unimath.checkpoints import storage
    from unimath.places import refuse_to_overwrite
    from unimath.processing.errors import InputError
    from unimath.processing.input_images import fit_square
    from unimath.training.image_tokenizer import SHOWN_IMAGES, draw_reconstructions, find_images

    if arguments.output.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp"):
        raise InputError("--output must end in .png, .jpg or .webp.")
    refuse_to_overwrite(arguments.output, arguments.overwrite)
    images = find_images(arguments.images, None)[:SHOWN_IMAGES]
    model, processor = storage.load(arguments.model)
    if model.vision.reconstructor is None:
        raise InputError("This model has no VQ-VAE decoder, so it cannot reconstruct images.")
    draw_reconstructions(
        model.vision,
        torch.stack([torch.from_numpy(fit_square(image, processor.image_size)) for image in images]),
        arguments.output,
    )
    logger.info("Wrote %s.", arguments.output)
