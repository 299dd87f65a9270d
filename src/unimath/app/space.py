"""Writes a folder that runs as a Hugging Face Space. The package is on no index, so the folder carries a copy."""

import shutil
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

from ..checkpoints.adapters import WEIGHTS_FILE, read_settings
from ..checkpoints.identity import SETTINGS_FILE, ModelName, is_adapter, locate
from ..checkpoints.run_file import for_publishing
from ..checkpoints.storage import RUN_FILE, export, read_run
from ..places import PACKAGE, RELEASED_WEIGHTS, refuse_to_overwrite, write_json
from ..processing.processing_unimath import is_local_reasoner

_HUB_CODE = ("modeling_unimath", "tokenization", "processing")

_APP = """import os

from unimath import Solver
from unimath.app.server import build_app, serve

host, port = os.environ.get("GRADIO_SERVER_NAME", "0.0.0.0"), int(os.environ.get("GRADIO_SERVER_PORT", 7860))
serve(build_app(Solver({arguments})), host, port)
"""
# This SDK installs requirements.txt, runs app.py and shows whatever that serves on port 7860.
_CARD = """---
title: UniMath
sdk: gradio
sdk_version: 6.34.0
python_version: "3.11"
app_file: app.py
---

Solves word, table, geometry and headline-number problems, and shows its steps.
"""


def _names_local_files(adapter: Path) -> bool:
    settings = read_settings(adapter)
    return Path(settings["base"]["backbone"]).exists() or is_local_reasoner(settings["processor"].get("reasoner"))


def _write_model(place: Path, folder: Path) -> None:
    """Only what solving needs: a run's logs and checkpoints hold the user's data."""
    if not is_adapter(place) or _names_local_files(place):
        export(folder, place, overwrite=True)
        return
    run = read_run(place)
    folder.mkdir(parents=True, exist_ok=True)
    for name in (SETTINGS_FILE, WEIGHTS_FILE):
        shutil.copyfile(place / name, folder / name)
    if run is not None:
        write_json(folder / RUN_FILE, for_publishing(run))


def write_space(folder: Path, model: ModelName = None, overwrite: bool = False, quick: bool = False) -> None:
    refuse_to_overwrite(folder, overwrite)
    place, installed = locate(model), distribution("unimath-reasoner")
    copies = {"unimath": PACKAGE} | {
        f"unimath/{name}": Path(import_module(f"unimath.{name}").__path__[0]) for name in _HUB_CODE
    }
    is_own_folder = place.is_dir() and place != RELEASED_WEIGHTS
    if is_own_folder:
        _write_model(place.resolve(), folder / "model")
    for name, source in copies.items():
        shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    needed = (line.removesuffix('; extra == "app"') for line in installed.requires or ())
    files = {
        "app.py": _APP.format(
            arguments=repr("./model" if is_own_folder else model and str(model)) + ", quick=True" * quick
        ),
        "README.md": _CARD,
        "requirements.txt": "".join(f"{line}\n" for line in needed if "extra ==" not in line),
        f"unimath_reasoner-{installed.version}.dist-info/METADATA": installed.read_text("METADATA") or "",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
