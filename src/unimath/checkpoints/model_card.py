"""Writes a checkpoint's model card from the record of its run."""

from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCard, ModelCardData

from ..modeling_unimath.terms import Terms, is_stock

TEMPLATE = Path(__file__).with_name("model_card.md.jinja")


def _eval_result(score: dict[str, Any]) -> EvalResult:
    return EvalResult(
        task_type="text-generation",
        task_name="Mathematical reasoning",
        dataset_type=score["task"],
        dataset_name=score["task"],
        dataset_split=score["split"],
        metric_type="accuracy",
        metric_name=score["protocol"],
        metric_value=round(100 * score["accuracy"], 1),
    )


def write_model_card(
    path: Path, run: dict[str, Any] | None, terms: Terms, calibrated: bool, decoder_only: bool
) -> None:
    """`run` is the record as it may be published."""
    scores = run["scores"] if run else []
    backbone = run["backbone"] if run else None
    metadata = ModelCardData(
        language="en",
        license=terms.licence,
        library_name="transformers",
        tags=["unimath", "math-reasoning", "custom_code"],
        base_model=backbone if backbone and ("/" in backbone or is_stock(backbone)) else None,
        model_name="UniMath",
        eval_results=list(map(_eval_result, scores)) or None,
    )
    recipe = yaml.safe_dump(run["recipe"], sort_keys=False) if run else ""
    card = ModelCard.from_template(
        metadata, str(TEMPLATE), run=run, recipe=recipe, terms=terms, calibrated=calibrated, decoder_only=decoder_only
    )
    card.save(path)
