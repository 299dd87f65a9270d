"""Makes a photo of a page flat, level and evenly lit, with letters of one size, and finds its ruled lines."""

import numpy as np

from ...processing.input_vision import cv2
from .page import Box

LETTER = 20  # the height of a capital, in pixels, once a page is scaled
_LONGEST_SIDE = 3400
_GRAIN = 20  # a camera's noise stays under this many levels of grey


def _resized(image: np.ndarray, scale: float) -> np.ndarray:
    size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
    resized: np.ndarray = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 0.7 else cv2.INTER_CUBIC)
    return resized


def paper(image: np.ndarray) -> np.ndarray:
    """The sheet alone and seen from above, if all four of its corners show against something darker."""
    image = _resized(image, min(1, _LONGEST_SIDE / max(image.shape)))
    scale = 500 / max(image.shape)
    grey = cv2.medianBlur(_resized(image, scale).min(2), 9)
    edges = cv2.dilate(cv2.Canny(grey, 30, 80), np.ones((3, 3), np.uint8))
    for outline in sorted(cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)[
        -1:
    ]:
        corners = cv2.approxPolyDP(outline, 0.01 * cv2.arcLength(outline, True), True)[:, 0].astype(np.float32)
        inside = cv2.fillPoly(np.zeros_like(grey), [outline], 1) > 0
        is_whole = len(corners) == 4 and corners.min() > 3 and (corners < np.array(grey.shape[::-1]) - 4).all()
        if is_whole and inside.mean() > 0.3 and np.median(grey[inside]) > np.median(grey[~inside]) + 25:
            offsets = corners - corners.mean(0)
            corners = (corners - offsets * 0.015)[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))] / scale
            sides = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
            width, height = int(sides[::2].max()), int(sides[1::2].max())
            flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
            image = cv2.warpPerspective(
                image, cv2.getPerspectiveTransform(corners, flat), (width, height), flags=cv2.INTER_CUBIC
            )
    return image


def _letters(grey: np.ndarray) -> np.ndarray:
    """(letters, 5): left, top, width, height and area of the dark marks that are shaped like letters."""
    window = max(15, max(grey.shape) // 40) | 1
    ground = cv2.blur(grey, (window, window))
    dark = (grey < 0.78 * ground) & (cv2.subtract(ground, grey) > _GRAIN)
    marks: np.ndarray = cv2.connectedComponentsWithStats(dark.view(np.uint8))[2][1:]
    width, height, area = marks[:, 2:].T
    marks = marks[
        (height >= 5) & (width < 4 * height) & (height < 8 * width) & (area > 0.2 * width * height) & (area > 9)
    ]
    return marks[marks[:, 3] < 1.8 * np.median(marks[:, 3])] if len(marks) else marks


def _is_ruled_level(grey: np.ndarray) -> bool:
    """Several lines run right across it on one row of pixels each, as in a screenshot of a table."""
    return bool(((cv2.absdiff(grey[1:], grey[:-1]) > _GRAIN).mean(1) > 0.8).sum() > 5)


def _slopes(letters: np.ndarray, height: float, shape: tuple[int, ...]) -> tuple[float, float]:
    """The tilt in degrees, and how the lines fan out, that bring the letters' feet onto the fewest levels."""
    x, y = letters[:, 0] + letters[:, 2] / 2 - shape[1] / 2, letters[:, 1] + letters[:, 3] - shape[0] / 2

    def sharpness(degrees: float, fan: float) -> float:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        levels = (y * cos - x * sin) / (1 + fan * (x * cos + y * sin) / shape[1]) / (height / 8)
        counts = np.convolve(np.bincount((levels - levels.min()).astype(int)), [1, 2, 3, 2, 1])
        return float((counts**2).sum()) * (1 - 0.002 * abs(degrees) - 0.3 * abs(fan))

    tilt = max(np.arange(-20, 20.1, 0.25), key=lambda degrees: sharpness(degrees, 0))
    fans = np.arange(-0.15, 0.151, 0.01) if len(letters) > 200 else [0]
    best = max(
        ((degrees, fan) for degrees in tilt + np.arange(-1.5, 1.51, 0.1) for fan in fans), key=lambda p: sharpness(*p)
    )
    return best if sharpness(*best) > 1.08 * sharpness(0, 0) else (0, 0)


def levelled(image: np.ndarray) -> np.ndarray | None:
    """None if there is no print."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    dark, light = _letters(grey), _letters(255 - grey)
    # Most of the print may be light on a colour. Specks between dark letters are light too, and count for less.
    usual = np.median(dark[:, 3]) if len(dark) else 1
    letters = light if np.minimum(light[:, 3] / usual, 1).sum() > 1.5 * len(dark) else dark
    if not len(letters):
        return None
    is_dark = np.array([image[y : y + h, x : x + w].max(2).min() < 200 for x, y, w, h, _ in letters])
    letters = letters[is_dark] if is_dark.mean() > 0.5 else letters  # bright icons say nothing of the print's size
    height = float(np.quantile(letters[:, 3], 0.8, weights=letters[:, 3], method="inverted_cdf"))
    degrees, fan = (0, 0) if _is_ruled_level(grey) else _slopes(letters, height, image.shape)
    scale = min(LETTER / height, _LONGEST_SIDE / max(image.shape))
    image = _resized(image, scale)
    if not degrees and not fan:
        return image
    rows, columns = image.shape[:2]
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])
    matrix = (
        np.array([(1, 0, 0), (0, 1, 0), (fan / columns, 0, 1)])
        @ turn
        @ np.array([(1, 0, -columns / 2), (0, 1, -rows / 2), (0, 0, 1)])
    )
    corners = cv2.perspectiveTransform(np.array([[(0, 0), (columns, 0), (columns, rows), (0, rows)]], float), matrix)[0]
    matrix = np.array([(1, 0, -corners[:, 0].min()), (0, 1, -corners[:, 1].min()), (0, 0, 1)]) @ matrix
    warped: np.ndarray = cv2.warpPerspective(
        image, matrix, np.ptp(corners, axis=0).astype(int).tolist(), borderMode=cv2.BORDER_REPLICATE
    )
    return warped


def ink_of(image: np.ndarray) -> np.ndarray:
    """From 0 for paper to 255, whether print is dark on light or light on dark, and whatever the shade."""
    padded = cv2.copyMakeBorder(_resized(image, 0.5), *[LETTER] * 4, cv2.BORDER_REFLECT)
    window, darkest = (
        np.ones((LETTER // 2 + 1,) * 2, np.uint8),
        cv2.min(cv2.min(*cv2.split(padded)[:2]), padded[..., 2]),
    )
    usual = cv2.medianBlur(darkest, LETTER + 3).astype(np.int16)
    is_light = cv2.dilate(darkest, window) - usual > 1.5 * (usual - cv2.erode(darkest, window)) + 20
    grounds = (cv2.morphologyEx(padded, way, window) for way in (cv2.MORPH_OPEN, cv2.MORPH_CLOSE))
    ground = np.where(is_light[..., None], *grounds)[LETTER:-LETTER, LETTER:-LETTER]
    # Where two grounds meet, whatever lies between their colours is no ink.
    near = np.ones((7, 7), np.uint8)
    light, dark, reach = (
        cv2.resize(part, image.shape[1::-1])
        for part in (cv2.dilate(ground, near), cv2.erode(ground, near), cv2.max(ground, 255 - ground))
    )
    contrast = cv2.max(cv2.subtract(image, light), cv2.subtract(dark, image))
    red, green, blue = cv2.split(cv2.divide(contrast, reach, scale=255))
    ink: np.ndarray = cv2.max(cv2.max(red, green), blue)
    return ink


def smudges(ink: np.ndarray, threshold: float) -> list[Box]:
    """Patches of a letter's size that are too faint to be read as print."""
    near_print = cv2.dilate((ink > threshold).view(np.uint8), np.ones((5, 5), np.uint8))
    faint = ((ink > max(0.3 * threshold, 3 * float(np.median(ink[::8, ::8])) + 15)) & (near_print == 0)).view(np.uint8)
    faint = cv2.morphologyEx(faint, cv2.MORPH_OPEN, np.ones((LETTER // 3,) * 2, np.uint8))
    found = map(cv2.boundingRect, cv2.findContours(faint, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    return [Box(x, y, x + width, y + height) for x, y, width, height in found if LETTER / 2 < height < 2 * LETTER]


def take_rules(ink: np.ndarray) -> list[Box]:
    """Rubs the long level and upright lines out of `ink`. Unlike a line of print, a rule is unbroken and thin."""
    rules, rubbed, step = [], np.zeros(ink.shape, np.uint8), LETTER // 3 + 1
    for along, across, axis in (((3 * LETTER + 1, 1), (1, 3), 0), ((1, 2 * LETTER + 5), (3, 1), 1)):
        thick = cv2.dilate(ink, np.ones(across[::-1], np.uint8))
        least = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(along[::-1], np.uint8), borderValue=0)
        usual = cv2.blur(ink, along)
        beside = cv2.max(np.roll(usual, step, axis), np.roll(usual, -step, axis))
        mask = ((least > 24) & (least > cv2.convertScaleAbs(beside, alpha=1.6))).view(np.uint8)
        marks = map(cv2.boundingRect, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
        rules += [
            Box(x, y, x + width, y + height) for x, y, width, height in marks if max(width, height) > 1.5 * LETTER
        ]
        rubbed |= mask
    ink[rubbed > 0] = 0
    return rules
