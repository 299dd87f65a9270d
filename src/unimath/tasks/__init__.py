"""The data sets, by name. Adding one takes a file here and a line below, or a call of `register_task`."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from ..processing.errors import InputError
from .algebra import Algebra
from .drop import Drop
from .figure_facts import FigureFacts
from .finqa import FinQA
from .generated import Generated
from .geometry3k import Geometry3K
from .geoqa import GeoQA
from .gsm8k import Gsm8k
from .mathqa import MathQA, MathQAOriginal
from .numeval import NumEval
from .own_data import HUB_PREFIX, OwnData
from .paramawps import ParaMawps
from .svamp import Svamp
from .tabmwp import TabMWP
from .task import SkippedRow, Split, Task
from .tatqa import TatQA
from .unigeo_proving import UniGeoProving
from .wikitablequestions import WikiTableQuestions
from .written import Written, WrittenSheets

__all__ = ["SkippedRow", "Split", "Task", "get_task", "register_task", "task_names"]

_BUILT_IN: tuple[Task, ...] = (
    Svamp(),
    TabMWP(),
    GeoQA(),
    Geometry3K(),
    Geometry3K(with_choices=False),
    FigureFacts(),
    MathQA(),
    MathQAOriginal(),
    UniGeoProving(),
    Gsm8k(),
    Algebra(),
    ParaMawps(),
    NumEval(),
    Drop(),
    TatQA(),
    FinQA(),
    WikiTableQuestions(),
    Written(),
    WrittenSheets(),
    Generated(),
    Generated("generated_words", ["word"]),
    Generated("generated_everyday", ["everyday"]),
    Generated("generated_headlines", ["headline"]),
    Generated("generated_sheets", ["sheet"]),
)
_registered: dict[str, Task] = {}


def register_task(task: Task) -> None:
    """Makes a task known to recipes and commands. A package can also name one in the `unimath.tasks` entry points."""
    _registered[task.name] = task


@cache
def _installed() -> tuple[Task, ...]:
    return tuple(point.load()() for point in entry_points(group="unimath.tasks"))


def _all_tasks() -> dict[str, Task]:
    return {task.name: task for task in (*_BUILT_IN, *_installed())} | _registered


def task_names() -> list[str]:
    return list(_all_tasks())


def get_task(name: str) -> Task:
    """A task by its name, a file of problem records by its path, or a Hub data set as `hf:NAME`."""
    if name in _all_tasks():
        return _all_tasks()[name]
    if name.startswith(HUB_PREFIX) or Path(name).is_file():
        return OwnData(name)
    raise InputError(f"There is no task or file called {name}. The tasks are {', '.join(task_names())}.")
