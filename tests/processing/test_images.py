import io
import zlib

import numpy as np
import pytest
import torch
from PIL import Image

from unimath import InputError
from unimath.processing.input_images import fit_square

GREY = np.full((32, 64), 255, np.uint8)
GREY[8:24, 8:24] = 0
GREY[8:16, 40:56] = 128


def saved(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def with_chunk(kind, content):
    chunk = len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)
    png = saved(Image.fromarray(GREY))
    return png[:-12] + chunk + png[-12:]


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(Image.fromarray(GREY).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=100)


@pytest.mark.parametrize(
    "image",
    [
        pytest.param(saved(Image.fromarray(GREY)), id="png"),
        pytest.param(saved(Image.fromarray(GREY), "WEBP", lossless=True), id="webp"),
        pytest.param(saved(Image.fromarray(GREY).convert("P")), id="palette"),
        pytest.param(saved(Image.fromarray(GREY.astype(np.uint16) * 257)), id="16-bit"),
        pytest.param(saved(Image.fromarray(GREY).convert("CMYK"), "JPEG", quality=100), id="cmyk"),
        pytest.param(saved(Image.fromarray(np.dstack([0 * GREY] * 3 + [255 - GREY]))), id="transparent"),
        pytest.param(turned(), id="exif"),
        pytest.param(GREY / 255, id="floats"),
        pytest.param(torch.tensor(GREY).expand(3, -1, -1), id="channels first"),
    ],
)
def test_every_form_gives_the_same_pixels(image):
    assert abs(fit_square(image, 64).astype(int) - fit_square(GREY, 64)).max() <= 4


def test_a_wide_image_is_padded_so_that_a_square_stays_square():
    black = fit_square(GREY, 128)[0] < 30
    assert black.any(0).sum() == black.any(1).sum() == 30


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (b"%PDF-1.4", "not a PNG"),
        ("absent.png", "no image at"),
        (saved(Image.fromarray(GREY))[:60], "cannot be read"),
        pytest.param(with_chunk(b"pHYs", b"1"), "cannot be read", id="short chunk"),
        pytest.param(with_chunk(b"gAMA", b""), "cannot be read", id="empty chunk"),
        (Image.new("1", (9000, 9000)), "limit"),
    ],
)
def test_unusable_images_are_refused(image, cause):
    with pytest.raises(InputError, match=cause):
        fit_square(image, 64)
