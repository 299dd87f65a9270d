"""On what terms weights may be shared. They are stored in the configuration, and so travel with the weights."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

RUN_FILE = "run.json"
OWN_DATA_LICENCE = "the user's own"
# The Hub's tags, the strictest first.
_LICENCES = ("cc-by-nc-sa-4.0", "cc-by-nc-4.0", "unknown", "other", "apache-2.0")
_STOCK_MODEL = re.compile(
    r"(google/flan-t5-|google/t5-|google-t5/t5-|t5-|HuggingFaceTB/SmolLM2-|microsoft/resnet-)[\w-]+"
)


@dataclass(frozen=True)
class Terms:
    """`private` weights may have learned a user's own data. The defaults are for weights of unknown origin."""

    licence: str = "unknown"
    non_commercial: bool = False
    private: bool = True

    def __and__(self, other: "Terms") -> "Terms":
        """The terms of weights that come from both. A licence that someone set by hand is kept."""
        licence = min(self.licence, other.licence, key=lambda tag: _LICENCES.index(tag) if tag in _LICENCES else 1.5)
        return Terms(licence, self.non_commercial or other.non_commercial, self.private or other.private)


OWN_DATA = Terms("other", private=True)


def is_stock(name: str) -> bool:
    return _STOCK_MODEL.fullmatch(name) is not None


def terms_of_backbone(name: str) -> Terms:
    return Terms("apache-2.0" if is_stock(name) else "unknown", private=False)


def names_own_data(task: str) -> bool:
    """A file or a Hub data set, and not a task that the package knows by name."""
    return re.search(r"[.:/\\]", task) is not None


def is_own_data(use: Mapping[str, Any], recipe: Mapping[str, Any]) -> bool:
    if recipe["trains"] == "vqvae":
        return re.fullmatch(r"task:\w+", recipe["images"]) is None
    return use["licence"] == OWN_DATA_LICENCE


def terms_of_data(use: Mapping[str, Any], recipe: Mapping[str, Any]) -> Terms:
    stated = use["licence"].lower().replace(" ", "-")
    otherwise = "apache-2.0" if re.match(r"(mit|apache)\b", stated) and not use["non_commercial"] else "other"
    licence = next((tag for tag in _LICENCES[:2] if tag in stated), otherwise)
    return Terms(licence, use["non_commercial"], is_own_data(use, recipe))


def terms_of_run(run: Mapping[str, Any]) -> Terms:
    if "private" in run:
        return Terms(run["licence"], run["non_commercial"], run["private"])
    # The first records took any starting model for Apache-2.0, and did not say whose the data was.
    private = any(is_own_data(use, run["recipe"]) for use in run["data"])
    private |= any(map(names_own_data, run["inherited_data"]))
    return Terms(run["licence"], run["non_commercial"], private) & terms_of_backbone(run["backbone"])
