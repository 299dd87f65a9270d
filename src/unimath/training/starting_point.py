"""The model that a run starts from, and the model that its trained weights make."""

from dataclasses import dataclass, replace
from typing import Any

from torch import nn
from transformers import set_seed

from ..checkpoints.adapters import AdapterBase, add_lora, open_adapter
from ..checkpoints.building import build, loading
from ..checkpoints.identity import is_adapter, locate
from ..checkpoints.packing import Weights
from ..checkpoints.storage import load, read_run
from ..engines.hardware import backbone_to_bf16, best_device, fuse_activations
from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..processing.decoding_settings import Decoding
from ..processing.errors import InputError
from ..processing.processing_unimath import UniMathProcessor, processor_settings
from ..tasks.figure_facts import FigureFacts
from .fast_lora import use_fast_lora
from .recipe import Lora, Optimization, Recipe, TaskMix
from .trainer import uses_bf16


@dataclass
class StartingPoint:
    """`base` is set when the result can be stored as an adapter, and `weights` when an adapter is continued."""

    model: UniMathForConditionalGeneration
    processor: UniMathProcessor
    lora: Lora | None
    base: AdapterBase | None = None
    weights: Weights | None = None


def _from_backbone(recipe: Recipe) -> StartingPoint:
    settings = recipe.model.model_dump()
    model, processor = build(recipe.backbone, recipe.backbone_revision, settings.pop("symbols"), **settings)
    lora = recipe.lora
    base = AdapterBase(recipe.backbone, recipe.backbone_revision, lora.rank, lora.alpha) if lora else None
    return StartingPoint(model, processor, lora, base)


def _from_checkpoint(recipe: Recipe) -> StartingPoint:
    place = locate(recipe.start_from)
    if recipe.lora is not None and is_adapter(place):
        with loading(str(place)):
            (model, processor), base, weights = open_adapter(place)
        return StartingPoint(model, processor, Lora(rank=base.rank, alpha=base.alpha), base, weights)
    start = StartingPoint(*load(recipe.start_from), recipe.lora)
    run = read_run(recipe.start_from)
    # After the VQ-VAE alone was trained, the backbone is still the stock one.
    if recipe.lora is not None and run and run["stock_backbone"]:
        start.base = AdapterBase(run["backbone"], run["backbone_revision"], recipe.lora.rank, recipe.lora.alpha)
    return start


def _processor_for(recipe: Recipe, earlier: UniMathProcessor) -> UniMathProcessor:
    """The starting model's settings, but for those that the recipe names."""
    if unknown := recipe.decoding.keys() - vars(Decoding()).keys():
        raise InputError(f"`decoding` has no setting called {', '.join(sorted(unknown))}.")
    names = {"target", "explanations", "max_context_tokens", "prompt_version", "language_version"} - recipe.inherited
    settings = processor_settings(earlier) | recipe.model_dump(include=names, exclude_none=True)
    if "reasoner" in recipe.model_fields_set:
        settings |= recipe.model_dump(include={"reasoner"})
    settings["writes_facts"] = earlier.writes_facts or bool(
        recipe.tasks.get(FigureFacts.name, TaskMix(weight=0)).weight
    )
    settings["decoding"] = earlier.decoding | recipe.decoding
    if (settings["target"], settings["explanations"]) == ("program", "joint"):
        if "explanations" not in recipe.inherited:
            raise InputError("Explanations cannot share a target with programs. Use `separate`, or another target.")
        settings["explanations"] = "none"
    return UniMathProcessor(earlier.tokenizer, **settings)


def starting_point(recipe: Recipe) -> StartingPoint:
    """The same on every call and every rank, in fp32."""
    set_seed(recipe.seed)
    start = _from_backbone(recipe) if recipe.start_from is None else _from_checkpoint(recipe)
    start = replace(start, processor=_processor_for(recipe, start.processor))
    start.model.config.image_loss_weight = recipe.training.image_loss_weight
    start.model.generation_config.max_new_tokens = start.processor.decoding_settings.max_tokens
    return start


def _set_dropout(model: nn.Module, rate: float) -> None:
    module: Any
    for module in model.modules():
        if isinstance(getattr(module, "dropout", None), float):  # T5's attention keeps a rate, not a module
            module.dropout = rate
        elif hasattr(module, "attention_dropout"):  # the only dropout in a Llama
            module.attention_dropout = rate
        elif hasattr(module, "p") and hasattr(module, "inplace"):
            module.p = rate


def prepare_for_training(start: StartingPoint, settings: Optimization) -> Any:
    """Changes the model in place for speed. Its parameters keep their names."""
    model, bf16 = start.model, uses_bf16(settings)
    _set_dropout(model, settings.dropout)
    fuse_activations(model)
    model.set_attn_implementation("eager" if best_device().type == "cpu" else "sdpa")
    if start.lora is None:
        return model
    if bf16:
        backbone_to_bf16(model)
    wrapped = add_lora(model, start.lora.rank, start.lora.alpha, start.weights)
    use_fast_lora(wrapped)
    return wrapped
