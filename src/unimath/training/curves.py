"""A run's loss curves, as a table and a picture."""

import csv
from pathlib import Path

from ..places import replacing


def write_curves(folder: Path, history: list[dict[str, float]]) -> None:
    from matplotlib.figure import Figure  # slow to import

    points = [point for point in history if "loss" in point]
    # The Trainer is given the whole run as one pass, so its "epoch" is not the recipe's.
    names = list(dict.fromkeys(name for point in points for name in point if name != "epoch"))
    with replacing(folder / "curves.csv") as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, names, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(points)
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name in (name for name in names if name.startswith("loss")):
        axes.plot(
            *zip(*((point["step"], point[name]) for point in points if name in point), strict=True),
            label=name.replace("$", r"\$"),
        )
    axes.set(xlabel="step", ylabel="loss", yscale="log")
    if points:
        axes.legend()
    figure.savefig(folder / "curves.png")
