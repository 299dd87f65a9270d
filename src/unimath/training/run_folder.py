"""A run's output folder: who may use it, which run in it resumes, and how a result takes the place of the last."""

import logging
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

from accelerate import PartialState

from ..checkpoints.identity import locate
from ..checkpoints.storage import RUN_FILE
from ..engines.hardware import best_device
from ..engines.waiting import on_first_rank
from ..places import exclusive, read_json, refuse_to_overwrite, write_json
from ..processing.errors import InputError
from .inputs import Inputs
from .recipe import Recipe
from .run_identity import as_started, identity

logger = logging.getLogger(__name__)

CHECKPOINTS, ADAPTER, LOGS = "checkpoints", "adapter", "logs"
_RECIPE, _INPUTS, _REPLACEMENT = "recipe.json", "inputs.json", "replacement-"


@contextmanager
def locked(*folders: Path) -> Iterator[None]:
    """Keeps other runs off the folders. The first rank holds the locks for all."""
    PartialState(cpu=best_device().type == "cpu")
    with ExitStack() as locks:
        for folder in dict.fromkeys(folders):
            on_first_rank(partial(locks.enter_context, exclusive(folder)))
        yield


def is_finished(folder: Path) -> bool:
    return (folder / RUN_FILE).is_file() and not (folder / CHECKPOINTS).exists()


def _read_inputs(folder: Path) -> Inputs | None:
    """Earlier releases kept none."""
    return Inputs(**read_json(folder / _INPUTS)) if (folder / _INPUTS).is_file() else None


def finished_inputs(folder: Path) -> Inputs | None:
    return _read_inputs(folder / LOGS)


class RunFolder:
    """A locked folder, for one recipe. Making one changes nothing, and refuses a folder that holds other work.

    Training states lie in `checkpoints/`, or in a folder of their own inside it while another run's are there.
    """

    def __init__(self, path: Path, recipe: Recipe, overwrite: bool) -> None:
        self.path, self.recipe, self.overwrite = path, recipe, overwrite
        self.states = path / CHECKPOINTS
        if recipe.start_from and locate(recipe.start_from).resolve().is_relative_to(path.resolve()):
            raise InputError("A run cannot write over the model that it starts from. Choose another --output-dir.")
        recipes: dict[Path, Recipe] = {}
        for place in self._unfinished():
            started = as_started(recipe, read_json(place / _RECIPE)) if (place / _RECIPE).is_file() else None
            # With --overwrite, a run whose inputs are unknown is not taken for the same.
            if started and not (overwrite and (started is not recipe or _read_inputs(place) is None)):
                self.recipe = recipes[place] = started
        self.of_this_recipe = {place: _read_inputs(place) for place in recipes if recipes[place] is self.recipe}
        if self.of_this_recipe or overwrite:
            return
        if self._unfinished():
            raise InputError(
                f"{path} holds an unfinished run of another recipe. Choose another place, or pass --overwrite."
            )
        if not ((self.states / _RECIPE).is_file() and list(path.iterdir()) == [self.states]):
            refuse_to_overwrite(path, overwrite)

    def _unfinished(self) -> list[Path]:
        top = self.path / CHECKPOINTS
        return [place for place in (top, *sorted(top.glob(f"{_REPLACEMENT}*"))) if any(place.glob("step-*"))]

    def _choose_states(self, inputs: Inputs) -> Path:
        for place, earlier in self.of_this_recipe.items():
            if earlier is None:
                logger.warning("An earlier release began this run, so its data and model are taken to be unchanged.")
                write_json(place / _INPUTS, asdict(inputs))
            if earlier in (None, inputs):
                return place
        for earlier in filter(None, [] if self.overwrite else self.of_this_recipe.values()):
            raise InputError(
                f"{self.path} holds an unfinished run, and the {inputs.changes_from(earlier)} changed since. "
                "Undo that to resume it, choose another place, or pass --overwrite."
            )
        place = self.path / CHECKPOINTS
        if place in self._unfinished():
            place /= _REPLACEMENT + uuid.uuid4().hex[:8]
        write_json(place / _RECIPE, identity(self.recipe))
        write_json(place / _INPUTS, asdict(inputs))
        return place

    def begin(self, inputs: Callable[[], Inputs]) -> Path:
        """The folder for this run's states: the one that it left, if its inputs are the same, or else a new one."""
        self.states = on_first_rank(lambda: self._choose_states(inputs()))
        return self.states

    def finish(self, write: Callable[[Path], None], complete: bool) -> None:
        """`write` fills a folder with the result. Only then does earlier work go, and the states last."""
        on_first_rank(lambda: self._replace(write, complete))

    def _replace(self, write: Callable[[Path], None], complete: bool) -> None:
        result, discarded = self.states / "result", self.path / ".discarded"
        for folder in (result, discarded):
            shutil.rmtree(folder, ignore_errors=True)
        write(result)
        shutil.copyfile(self.states / _INPUTS, result / LOGS / _INPUTS)

        # Renaming is atomic and removing is not, so a kill never leaves half of a state to resume from.
        def discard(folders: list[Path]) -> None:
            for folder in filter(Path.exists, folders):
                folder.rename(discarded / uuid.uuid4().hex)

        discarded.mkdir()
        discard([self.path / ADAPTER, self.path / LOGS])
        for file in sorted(result.iterdir(), key=lambda file: (file.name == RUN_FILE, file.name == "config.json")):
            file.replace(self.path / file.name)
        others = [step for place in self._unfinished() if place != self.states for step in place.glob("step-*")]
        discard([self.path / CHECKPOINTS] if complete else [result, *others])
        shutil.rmtree(discarded)


def open_folder(path: Path, recipe: Recipe, overwrite: bool) -> RunFolder:
    """The same on every rank, though only the first may see the folder."""
    return on_first_rank(lambda: RunFolder(path, recipe, overwrite))
