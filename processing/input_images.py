"""Opens a diagram in any usual form and turns it into the model's pixels."""

import io
import os
import struct
from typing import Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from .errors import InputError
from .limits import MAX_IMAGE_PIXELS, check_size

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


def _from_array(array: np.ndarray) -> Image.Image:
    if array.ndim == 3 and array.shape[0] in (1, 3, 4) and array.shape[2] > 4:
        array = array.transpose(1, 2, 0)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if (
        not array.size
        or array.dtype.kind not in "buif"
        or array.shape[2:] not in ((), (2,), (3,), (4,))
        or array.ndim < 2
    ):
        raise InputError(f"An image array must be height x width, with up to 4 channels, not {array.shape}.")
    white = 65535 if array.dtype == np.uint16 or array.max() > 255 else 255
    if array.dtype.kind in "bf" and array.max() <= 1:
        white = 1
    return Image.fromarray(
        (np.nan_to_num(array.astype(np.float32)) * (255 / white)).round().clip(0, 255).astype(np.uint8)
    )


def _open(image: Any) -> Image.Image:
    if isinstance(image, dict) and {"bytes", "path"} & image.keys():  # how `datasets` stores an image
        image = image.get("bytes") or image.get("path")
    if isinstance(image, Image.Image):
        return image
    if hasattr(image, "__array__"):
        return _from_array(np.asarray(image))
    if isinstance(image, bytes | bytearray):
        return Image.open(io.BytesIO(image), formats=_FORMATS)
    if isinstance(image, str | os.PathLike):
        return Image.open(image, formats=_FORMATS)
    raise InputError(f"An image must be a path, bytes, a PIL image or an array, not {type(image).__name__}.")


def load_image(image: Any) -> Image.Image:
    """The image upright, in RGB, with any transparency laid on white."""
    name = os.fspath(image) if isinstance(image, str | os.PathLike) else "The image"
    try:
        opened = _open(image)
        check_size("The image", opened.width * opened.height, MAX_IMAGE_PIXELS, "pixels")
        opened = ImageOps.exif_transpose(opened)
        if opened.mode.startswith(("I", "F")):
            opened = _from_array(np.asarray(opened))
        return Image.alpha_composite(Image.new("RGBA", opened.size, "white"), opened.convert("RGBA")).convert("RGB")
    except UnidentifiedImageError as error:
        raise InputError(f"{name} is not a PNG, JPEG or WebP picture. Save it as one, or take a screenshot.") from error
    except Image.DecompressionBombError as error:
        raise InputError(f"{name} is too large; the limit is {MAX_IMAGE_PIXELS:,} pixels. Make it smaller.") from error
    except FileNotFoundError as error:
        raise InputError(f"There is no image at {name}. Check the path.") from error
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, TypeError, LookupError, EOFError, struct.error) as error:
        raise InputError(f"{name} cannot be read ({error}). Save it again.") from error


def fit_square(image: Any, size: int) -> np.ndarray:
    """(3, size, size) bytes. The image is padded with white, never stretched, so its angles stay true."""
    loaded = load_image(image)
    scale = size / max(loaded.size)
    width, height = (max(1, round(side * scale)) for side in loaded.size)
    square = Image.new("RGB", (size, size), "white")
    square.paste(loaded.resize((width, height), Image.Resampling.BILINEAR), ((size - width) // 2, (size - height) // 2))
    return np.array(square).transpose(2, 0, 1)


def to_pixel_values(squares: Any) -> Any:
    """The amount of ink, from 0 for white to 1 for black, in an array or a tensor as the bytes are."""
    return 1 - squares / 255
