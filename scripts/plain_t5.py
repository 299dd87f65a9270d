"""UniMath as a stock T5, for peers that know only T5. Image codes are then ordinary input tokens."""

import torch
from transformers import T5Config, T5ForConditionalGeneration

from unimath.modeling_unimath.modeling_unimath import UniMathForConditionalGeneration

_SHAPE = (
    *("vocab_size", "d_model", "d_kv", "d_ff", "num_layers", "num_decoder_layers", "num_heads", "feed_forward_proj"),
    *(
        "relative_attention_num_buckets",
        "relative_attention_max_distance",
        "layer_norm_epsilon",
        "decoder_start_token_id",
    ),
)


@torch.no_grad()
def as_plain_t5(model: UniMathForConditionalGeneration) -> T5ForConditionalGeneration:
    """It shares the model's layers. Image tokens get the mean row of the output head, so they are never likely."""
    config = model.config
    with torch.device("meta"):
        plain = T5ForConditionalGeneration(T5Config(**{name: getattr(config, name) for name in _SHAPE}))
    plain.config.scale_decoder_outputs = config.scale_decoder_outputs
    ids = torch.arange(config.vocab_size, device=model.device)
    embeddings = model.embed_tokens(ids if config.quantizes_images else ids.clamp(max=config.image_token_id))
    unwritten = model.lm_head.weight.mean(0).expand(config.codebook_size + 1, -1)
    state = model.backbone.state_dict() | {
        "lm_head.weight": torch.cat([model.lm_head.weight, model.added_head.weight, unwritten])
    }
    state |= dict.fromkeys(("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight"), embeddings)
    plain.load_state_dict(state, assign=True)
    plain.set_input_embeddings(plain.shared)
    return plain.eval()
