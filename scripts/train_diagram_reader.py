"""Trains the scorer that attaches a diagram's labels, on Geometry3K's training pictures. A few minutes on one core.

python scripts/train_diagram_reader.py DATA/geometry3k processing/input_diagram_weights.py
"""

import argparse
import base64
import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations
from pathlib import Path
from random import Random

import numpy as np
import torch

from unimath.processing.errors import InputError
from unimath.processing.input_diagram_attaching import HIDDEN
from unimath.processing.input_diagram_labels import Label
from unimath.processing.input_diagram_pieces import Piece
from unimath.processing.input_diagram_places import KINDS, Place, Places
from unimath.processing.input_diagram_pointers import Pointer
from unimath.processing.input_diagram_scene import Scene, see
from unimath.processing.input_diagram_shapes import Stroke, across, bearing, heading, length
from unimath.processing.input_images import load_image

Example = tuple[list[Place], list[bool]]
_LABEL = re.compile(r"Equals\(\w+Of\((Line|Angle|Arc)\(([^()]*)\)\),(MeasureOf\(angle)?(.*)\)")


def aligned(annotated: dict[str, list[float]], found: np.ndarray) -> dict[str, np.ndarray]:
    """The annotated points moved onto those found: they were measured in a cropped and resized picture."""
    places = np.array(list(annotated.values()), float).reshape(-1, 2)
    best, moved = 0.0, places
    for a, b in sorted(combinations(places, 2), key=lambda pair: -length(pair[0] - pair[1]))[:12]:
        for c, d in permutations(found, 2):
            scale = length(d - c) / (length(b - a) + 1e-6)
            if length((b - a) * scale - (d - c)) < 0.05 * length(d - c):
                trial = (places - (a + b) / 2) * scale + (c + d) / 2
                gaps = length(trial[:, None] - found).min(1) / length(d - c)
                if (fit := np.exp(-gaps / 0.03).sum() + 1e-4 * length(d - c)) > best:
                    best, moved = fit, trial
    return dict(zip(annotated, moved, strict=True)) if best > 0.4 * len(places) else {}


def _signs(text: str) -> str:
    """Enough of a label to recognise it in LaTeX and in plain notation alike."""
    return re.sub(r"\\[a-z]+|[^0-9a-z]", "", text)


def _fits(scene: Scene, label: Label, place: Place, kind: str, points: list[np.ndarray]) -> bool:
    """Whether `place` is the annotated point, side, angle or arc."""
    figure, near = scene.figure, 0.7 * scene.ink.letter
    if place.kind == "stroke":
        stroke = figure.strokes[place.target[0]]
        free = min(length(spot.place - points[0]) for spot in figure.spots) > near
        return bool(kind == "point" and free and length(stroke.at(stroke.along(label.middle)) - points[0]) < 2 * near)
    own = np.array([figure.spots[index].place for index in place.target[place.kind == "arc" :]])
    if place.kind == "arc" and kind == "angle":  # many arcs are annotated as their central angles
        ring = figure.rings[place.target[0]]
        if length(ring.centre - points[1]) < near and ring.offset(label.middle) > -0.3 * ring.radius:
            kind, points = "arc", points[::2]
    if kind != place.kind:
        return False
    if kind in ("angle", "number"):
        arms, others = own[::2] - own[1], np.array(points[::2]) - points[1]
        cosines = (arms / length(arms)[:, None]) @ (others / (length(others)[:, None] + 1e-6)).T
        return bool(length(own[1] - points[1]) < near and min(cosines.max(0).min(), cosines.max(1).min()) > 0.99)
    ends = np.array([points[0], points[-1]])
    return bool(min(length(own - ends).max(), length(own - ends[::-1]).max()) < near)


def _moved(scene: Scene, label: Label, place: Place, random: np.random.Generator) -> Label | None:
    """Now and then, the label further off or tied to its place by arrows, as too few real ones are."""
    letter, draw = scene.ink.letter, random.random()
    at = np.array(
        [scene.figure.spots[index].place for index in place.target[place.kind == "arc" :] if place.kind != "stroke"]
    )
    if place.kind in ("angle", "number") and draw < 0.4:
        arms = heading(bearing(at[::2] - at[1]))
        share = random.uniform(0.2, 0.8)
        way = heading(bearing(share * arms[0] + (1 - share) * arms[1]))
        tips = [at[1] + way * min(letter * random.uniform(0.4, 3.5), 0.6 * length(at[::2] - at[1]).min())]
        aims = [heading(bearing(-way) + random.normal(0, 1))]
        middle = tips[0] - 2 * letter * aims[0]
    elif place.kind == "side" and draw < 0.25:
        out = across(heading(bearing(at[1] - at[0]))) * random.choice([-1, 1])
        if draw < 0.12:
            tips = [at[0] + random.uniform(0.3, 0.7) * (at[1] - at[0]) + out * letter * random.uniform(0.05, 0.35)]
            aims = [heading(bearing(-out) + random.normal(0, 0.5))]
            middle = tips[0] - 2 * letter * aims[0]
        else:
            tips = list(at + out * letter * (0.7 + random.exponential(2)) + random.normal(0, 0.12 * letter, (2, 2)))
            aims, middle = list(heading(bearing(at - at[::-1]))), np.mean(tips, 0)
    elif place.kind == "side" and draw < 0.6:  # other books do not centre a side's label
        slid = replace(label, box=label.box + np.tile((at[1] - at[0]) * random.normal(0, 0.15), 2))
        nearest = min(scene.figure.strokes, key=lambda stroke: float(stroke.distance(slid.middle)))
        between = (slid.middle - at[0]) @ (at[1] - at[0]) / length(at[1] - at[0]) ** 2
        return slid if 0.2 < between < 0.8 and nearest.distance(at).max() < 2 * scene.ink.slack else None
    elif place.kind == "point" and draw < 0.25:  # and they set names further off
        away = (label.middle - at[0]) * random.uniform(0, 0.6) + random.normal(0, 0.15 * letter, 2)
        return replace(label, box=label.box + np.tile(away, 2))
    else:
        return None
    pointer = Pointer(Piece(np.array(tips), 0, False), tips, aims, middle[None])
    return replace(label, box=label.box + np.tile(middle - label.middle, 2), pointers=[pointer])


def _invented(scene: Scene, random: np.random.Generator) -> Iterator[tuple[Label, str, tuple[int, ...]]]:
    """Labels of the kinds that are seldom annotated: on arcs, on unmarked points, and far from the figure."""
    figure, letter = scene.figure, scene.ink.letter
    spots = np.array([spot.place for spot in figure.spots])

    def printed(text: str, stroke: Stroke, along: float, gap: float, degrees: bool = False) -> Label:
        """`gap` is in letters, from the stroke to the label's edge."""
        half = letter * np.array([0.3 * (len(text) + degrees), 0.5])
        out = stroke.normal(stroke.at(along))
        middle = stroke.at(along) + out * (gap * letter + np.sign(gap) * np.abs(out) @ half)
        names, measures = ({text: 0.99}, []) if text.isupper() else ({}, [(text, 0.99)])
        return Label(np.concatenate([middle - half, middle + half]), text, names, measures, degrees)

    for index, ring in enumerate(figure.rings):
        on = [point for point in figure.on(ring) if not figure.spots[point].loose]
        for first, last in random.permutation(list(zip(on, np.roll(on, -1), strict=True)))[:2] if len(on) > 1 else []:
            start, span = ring.along(spots[first]), (ring.along(spots[last]) - ring.along(spots[first])) % (2 * np.pi)
            size = str(max(round(np.degrees(span) + random.normal(0, 10)), 5))
            text = random.choice([size, "x", "4x+6", "7π"], p=[0.65, 0.17, 0.13, 0.05])
            gap = random.uniform(0.15, 0.8) if random.random() < 0.9 else -0.2
            label = printed(
                str(text), ring, start + span * random.normal(0.5, 0.06), gap, text != "7π" and random.random() < 0.9
            )
            yield label, "arc", (index, int(first), int(last))
    index = int(random.integers(len(figure.strokes)))
    stroke, side = figure.strokes[index], random.choice([-1, 1])
    along = float(
        stroke.along(stroke.path()[0] + random.random() * (stroke.path()[len(stroke.path()) // 2] - stroke.path()[0]))
    )
    if random.random() < 0.4:
        label = printed("N", stroke, along, side * random.uniform(0.15, 0.7))
        if label.distance(spots).min() > 2 * letter:
            yield label, "stroke", (index,)
    else:
        label = printed(str(random.choice(["N", "a", "3", "12"])), stroke, along, side * random.uniform(3, 9))
        if min(other.distance(label.middle) for other in figure.strokes) > 3.5 * letter:
            yield label, "nothing", ()


def examples(scene: Scene, annotations: dict, random: np.random.Generator) -> list[Example]:
    """Each label's places, and which of them the annotations accept."""
    points = aligned(annotations["point_positions"], np.array([spot.place for spot in scene.figure.spots]))
    truths = [(name, "point", [place]) for name, place in points.items()]
    forms = [form.replace(" ", "") for form in annotations["diagram_logic_form"]]
    for found in filter(None, map(_LABEL.fullmatch, forms)):
        kind = "number" if found[3] else {"Line": "side", "Angle": "angle", "Arc": "arc"}[found[1]]
        names = found[2].split(",")
        if set(names) <= points.keys() and (found[1] != "Angle" or len(names) == 3):
            truths.append((_signs(found[4]), kind, [points[name] for name in names]))
    places = Places(scene)
    made, known, invented = [], [], []
    for label in scene.labels if points else []:
        name = max(label.names, key=label.names.__getitem__, default=None)
        measure = _signs(label.measures[0][0]) if label.measures else None
        # Unnamed points are annotated with made-up names, so a name counts only beside its point.
        meant = [
            t for t in truths if t[0] == measure or (t[0] == name and label.distance(t[2][0]) < 2 * scene.ink.letter)
        ]
        meant = [truth for truth in meant if truth[0] == measure and not places.is_name(label)] or meant
        options = places.of(label)
        right = [any(_fits(scene, label, place, *truth[1:]) for truth in meant) for place in options]
        unsure = label.chance < 0.5
        by_an_end = any(
            spot.loose and label.distance(spot.place) < 1.5 * scene.ink.letter for spot in scene.figure.spots
        )
        far = min(stroke.distance(label.middle) for stroke in scene.figure.strokes) > 2.5 * scene.ink.letter
        right[0] = not meant and bool(unsure or far or (by_an_end and len(label.text) == 1))
        if any(right) and len(options) > 1:
            made.append((options, right))
            place = options[right.index(True)]
            if place.kind != "point" or random.random() < 0.4:
                known.append((label, place.kind, place.target))
            if not label.pointers and (moved := _moved(scene, label, place, random)):
                invented.append((moved, place.kind, place.target))
    invented += _invented(scene, random)
    # Geometry3K's print is large and its figures are near to scale. Other people's are often neither.
    smaller = random.uniform(0.4, 0.8)
    for label, kind, target in [*invented, *(known if random.random() < 0.6 else [])]:
        shrink = smaller if label in scene.labels or random.random() < 0.3 else 1
        labels = [*(other for other in scene.labels if other.text != label.text), label]
        labels = [replace(each, box=shrink * each.box + (1 - shrink) * np.tile(each.middle, 2)) for each in labels]
        places = Places(replace(scene, ink=replace(scene.ink, letter=shrink * scene.ink.letter), labels=labels))
        places.scales = {other: scale + random.normal(0, 0.4) for other, scale in places.scales.items()}
        options = places.of(labels[-1])
        right = [(option.kind, option.target) == (kind, target) for option in options]
        made += [(options, right)] * any(right)
    return made


def train(data: list[Example], steps: int = 300) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    cells = [(row, place, right) for row, example in enumerate(data) for place, right in zip(*example, strict=True)]
    cells.sort(key=lambda cell: KINDS.index(cell[1].kind))
    rows, right = torch.tensor([cell[0] for cell in cells]), torch.tensor([bool(cell[2]) for cell in cells])
    features = [torch.tensor(np.array([p.features for _, p, _ in cells if p.kind == k], np.float32)) for k in KINDS]
    weights = [(0.15 * torch.randn(each.shape[1] + 2, HIDDEN)).requires_grad_() for each in features]
    optimizer = torch.optim.Adam(weights, 0.03, weight_decay=3e-4)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
    for _ in range(steps):
        scores = torch.cat(
            [torch.addmm(w[-2], x, w[:-2]).relu_() @ w[-1] for x, w in zip(features, weights, strict=True)]
        )
        odds, zeros = scores.double().exp(), torch.zeros(len(data), dtype=torch.double)
        chances = zeros.index_add(0, rows, odds * right) / zeros.index_add(0, rows, odds)
        loss = -(chances + 0.003).log().mean()  # the floor keeps a faulty annotation from pulling hard
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    print(f"{len(data)} labels, {(chances > 0.5).float().mean():.1%} fitted")
    return {kind: layers.detach().numpy() for kind, layers in zip(KINDS, weights, strict=True)}


def write(weights: dict[str, np.ndarray], file: Path) -> None:
    lines = [
        '"""The scorer of labels\' places, as half floats in base 85. Written by scripts/train_diagram_reader.py."""'
    ]
    lines += ["", "WEIGHTS = {"]
    for kind, layers in weights.items():
        packed = textwrap.wrap(base64.b85encode(layers.astype("<f2").tobytes()).decode(), 108, break_on_hyphens=False)
        lines += [f'    "{kind}": (', *(f'        "{line}"' for line in packed), "    ),"]
    file.write_text("\n".join([*lines, "}", ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("geometry3k", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--pictures", type=int, help="how many to use, drawn at random (default: all)")
    arguments = parser.parse_args()
    folders = sorted((arguments.geometry3k / "train").iterdir(), key=lambda folder: int(folder.name))
    held_out = {file.read_bytes() for file in arguments.geometry3k.glob("val/*/img_diagram.png")}
    pictures = {(folder / "img_diagram.png").read_bytes(): folder for folder in folders}
    data, random = [], np.random.default_rng(0)
    chosen = [picture for picture in pictures if picture not in held_out]
    Random(0).shuffle(chosen)
    for picture in chosen[: arguments.pictures]:
        annotations = json.loads((pictures[picture] / "logic_form.json").read_bytes())
        with suppress(InputError):
            data += examples(see(load_image(picture)), annotations, random)
    write(train(data), arguments.output)


if __name__ == "__main__":
    main()
