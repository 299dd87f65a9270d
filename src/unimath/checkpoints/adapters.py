"""Adapters: a folder with only what LoRA training changed. The backbone is named, and fetched when it is loaded."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from safetensors.torch import save

from ..modeling_unimath.configuration_unimath import UniMathConfig
from ..modeling_unimath.modeling_unimath import UniMathForConditionalGeneration
from ..modeling_unimath.terms import RUN_FILE, Terms, terms_of_run
from ..places import read_json, replacing, write_json
from ..processing.errors import InputError
from ..processing.processing_unimath import UniMathProcessor, processor_settings
from .building import Checkpoint, build, loaded_commit
from .identity import SETTINGS_FILE
from .packing import Weights, read_weights, write_packed
from .run_file import Run, read_run_file

# In format 2 a matrix may be in 8 bits, with its scales beside it. Others are still written as format 1.
ADAPTER_FORMAT = 2
WEIGHTS_FILE = "unimath_adapter.safetensors"
LORA_TARGETS = r"backbone\..*\.(q|k|v|o|wi|wi_0|wi_1|wo|(q|k|v|o|gate|up|down)_proj)"


@dataclass(frozen=True)
class AdapterBase:
    """What an adapter is applied to."""

    backbone: str
    revision: str | None
    rank: int
    alpha: float


def add_lora(model: UniMathForConditionalGeneration, rank: int, alpha: float, weights: Weights | None = None) -> Any:
    """Wraps the model for LoRA on the backbone, with the added rows and the image encoder trained whole."""
    from peft import LoraConfig, get_peft_model, set_peft_model_state_dict  # slow to import, and not always needed

    config = LoraConfig(r=rank, lora_alpha=alpha, target_modules=LORA_TARGETS, modules_to_save=list(model.new_modules))
    wrapped = get_peft_model(model, config)
    if weights is not None:
        set_peft_model_state_dict(wrapped, weights)
    return wrapped


def lora_weights(wrapped: Any, state: Weights | None = None) -> Weights:
    """What was trained, in bf16."""
    from peft import get_peft_model_state_dict

    trained = get_peft_model_state_dict(wrapped, state, save_embedding_layers=False)
    return {name: (t.bfloat16() if t.is_floating_point() else t).cpu().contiguous() for name, t in trained.items()}


def merge_lora(
    model: UniMathForConditionalGeneration, rank: int, alpha: float, weights: Weights
) -> UniMathForConditionalGeneration:
    # The flag ties T5's input embeddings to each other. PEFT would take it for a tied head, warn, and clear it.
    model.config.tie_word_embeddings = False
    merged = add_lora(model, rank, alpha, weights).merge_and_unload()
    merged.config.tie_word_embeddings = True
    return merged.requires_grad_().eval()


def save_adapter(
    folder: Path,
    base: AdapterBase,
    weights: Weights,
    config: UniMathConfig,
    processor: UniMathProcessor,
    run: Run | None = None,
) -> None:
    """`run` is the record of the run that trained it, which gives its terms."""
    with replacing(folder / WEIGHTS_FILE) as draft:
        draft.write_bytes(save(weights))  # `save_file` would let only the owner read it
    settings = {
        "format": 1,
        "base": asdict(replace(base, revision=loaded_commit(base.backbone, base.revision))),
        "terms": None if run is None else asdict(terms_of_run(run)),
        "symbol_names": processor.tokenizer.symbol_names,
        "model": {name: getattr(config, name) for name in UniMathConfig.own_fields},
        "processor": processor_settings(processor),
    }
    write_json(folder / SETTINGS_FILE, settings)
    if run is not None:
        write_json(folder / RUN_FILE, run)


def read_settings(folder: Path) -> dict[str, Any]:
    settings = read_json(folder / SETTINGS_FILE)
    if settings["format"] > ADAPTER_FORMAT:
        raise InputError(f"{folder} was made by a newer UniMath. Upgrade the package.")
    return settings


def adapter_terms(folder: Path) -> Terms:
    if stored := read_settings(folder).get("terms"):
        return Terms(**stored)
    return terms_of_run(read_run_file(folder / RUN_FILE)) if (folder / RUN_FILE).is_file() else Terms()


def pack_adapter(source: Path, folder: Path) -> None:
    """Copies an adapter with its LoRA matrices in 8 bits."""
    settings = read_settings(source)
    write_packed(read_weights(source / WEIGHTS_FILE), folder / WEIGHTS_FILE)
    write_json(folder / SETTINGS_FILE, settings | {"format": 2})


def open_adapter(folder: Path) -> tuple[Checkpoint, AdapterBase, Weights]:
    """The untrained model that the adapter fits, and the adapter itself."""
    settings = read_settings(folder)
    base = AdapterBase(**settings["base"])
    model, processor = build(base.backbone, base.revision, settings["symbol_names"], None, **settings["model"])
    model.own_processor = processor = UniMathProcessor(processor.tokenizer, **settings["processor"])
    model.set_terms(adapter_terms(folder))
    return (model, processor), base, read_weights(folder / WEIGHTS_FILE)
