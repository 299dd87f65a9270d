"""Whether an unfinished run is of the same recipe, whichever release began it."""

from typing import Any

from pydantic import ValidationError

from ..places import RELEASED
from .recipe import Recipe

# Releases before 'inherited' was stored took this limit, which decides the rows that are trained on, from no model.
_EARLIER_MAX_TOKENS = {"max_tokens": 160}
_EARLIER_BATCHES = {"batch_size": 32, "batch_tokens": 1536}


def identity(recipe: Recipe) -> dict[str, Any]:
    """What must not change across a restart. The budget, the logging and the reasoner may."""
    free = {
        "training": {"minutes", "save_steps", "logging_steps", "report_to"},
        "validation_rows": True,
        "reasoner": True,
    }
    settings = recipe.model_dump(mode="json", exclude=free)  # type: ignore[arg-type]
    return settings | {"inherited": sorted(recipe.inherited)}


def _as_earlier_releases_read(recipe: Recipe, stored: dict[str, Any]) -> Recipe:
    """The recipe, with what it leaves open fixed as the release that wrote `stored` fixed it."""
    changes = {name: stored.get(name) for name in recipe.inherited} | {"language_version": 1}
    if recipe.prompt_version is None:
        second = 2 if recipe.start_from in (None, RELEASED) else None
        changes["prompt_version"] = (stored["prompt_version"] or second) if "prompt_version" in stored else 1
    if recipe.start_from:
        changes["decoding"] = _EARLIER_MAX_TOKENS | recipe.decoding
    return recipe.model_copy(update=changes)


def as_started(recipe: Recipe, stored: dict[str, Any]) -> Recipe | None:
    """The recipe with which to resume the run of the `stored` identity. None if that is another recipe's."""
    try:
        # Parsing fills in the settings that were added since it was written.
        begun = Recipe(**{name: value for name, value in stored.items() if name != "inherited"})
    except ValidationError:  # from a newer release
        return None
    if "inherited" not in stored:
        begun, recipe = (_as_earlier_releases_read(each, stored) for each in (begun, recipe))
    left_open = {name: size for name, size in _EARLIER_BATCHES.items() if name not in recipe.training.model_fields_set}
    kept = {name: size for name, size in left_open.items() if getattr(begun.training, name) == size}
    if kept:
        recipe = recipe.model_copy(update={"training": recipe.training.model_copy(update=kept)})
    return recipe if identity(begun) | {"inherited": stored.get("inherited", [])} == identity(recipe) else None
