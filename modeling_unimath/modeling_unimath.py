"""UniMath: T5, or a decoder-only model, with image tokens."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import GenerationMixin, T5Model
from transformers import initialization as init
from transformers.modeling_outputs import BaseModelOutput, Seq2SeqLMOutput

from .configuration_unimath import UniMathConfig
from .decoder_only import DecoderOnlyBackbone, PromptedStepDecoder
from .image_encoders import ImageEncoder
from .pretrained import UniMathPreTrainedModel
from .quantizer import Codebook
from .ranks import sum_over_ranks, world_size
from .step_decoder import StepDecoder

IGNORED = -100
_LOSS_ROWS_IN_CACHE = 16  # of logits in fp32


@dataclass
class UniMathEncoderOutput(BaseModelOutput):
    image_losses: Tensor | None = None


@dataclass
class UniMathOutput(Seq2SeqLMOutput):
    """`loss` is the cross-entropy plus the VQ-VAE's weighted loss. `loss_only` also gives its parts."""

    image_loss: Tensor | None = None
    row_losses: Tensor | None = None


class UniMathEncoder(nn.Module):
    """The model's encoding half, images included, which `generate` calls on its own. It owns no weights."""

    main_input_name = "input_ids"

    def __init__(self, model: "UniMathForConditionalGeneration") -> None:
        super().__init__()
        self.embed, self.stack = model.embed_inputs, model.backbone.encoder

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        pixel_values: Tensor | None = None,
        inputs_embeds: Tensor | None = None,
        with_loss: bool = False,
        output_attentions: bool | None = None,
        output_hidden_states: bool | None = None,
        return_dict: bool | None = None,
    ) -> UniMathEncoderOutput:
        losses = None
        if input_ids is not None:
            inputs_embeds, losses = self.embed(input_ids, pixel_values, with_loss)
        encoded = self.stack(
            inputs_embeds=inputs_embeds,
            attention_mask=attention_mask,
            output_attentions=output_attentions,
            output_hidden_states=output_hidden_states,
        )
        return UniMathEncoderOutput(encoded.last_hidden_state, encoded.hidden_states, encoded.attentions, losses)


class UniMathForConditionalGeneration(UniMathPreTrainedModel, GenerationMixin):
    """Reads text, tables and diagrams, and writes a program, an answer or an explanation.

    ```python
    inputs = processor("Ann has 5 pens and buys 3 more. How many has she now?")
    processor.batch_decode(model.generate(**inputs), skip_special_tokens=True)  # ['5 + 3']
    ```
    """

    config_class = UniMathConfig
    base_model_prefix = "unimath"
    supports_gradient_checkpointing = True
    accepts_loss_kwargs = True
    _supports_sdpa = True
    _no_split_modules: ClassVar = ["T5Block", "ImageEncoder"]
    _keys_to_ignore_on_load_unexpected: ClassVar = [r"vision\.reconstructor\."]

    # What a LoRA run must train whole: `LoraConfig(..., modules_to_save=model.new_modules)`.
    new_modules: ClassVar = ["added_embeddings", "added_head", "vision"]

    def __init__(self, config: UniMathConfig) -> None:
        super().__init__(config)
        backbone_config = copy.deepcopy(config)
        backbone_config.vocab_size = config.backbone_vocab_size
        # The head stays apart from T5Model, whose weight tying would overwrite Flan-T5's trained head.
        self.backbone: Any = DecoderOnlyBackbone(config) if config.decoder_only else T5Model(backbone_config)
        self.lm_head = nn.Linear(config.d_model, config.backbone_vocab_size, bias=False)
        self.reset_new_modules()
        self.post_init()

    def reset_new_modules(self) -> None:
        """Makes, untrained, the parts that the backbone lacks."""
        self.added_embeddings = nn.Embedding(self.config.added_tokens, self.config.d_model)
        self.added_head = nn.Linear(self.config.d_model, self.config.added_tokens, bias=False)
        self.vision = ImageEncoder(self.config)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, Codebook):
            init.normal_(module.weight, std=0.01)
            init.zeros_(module.shift)
            init.constant_(module.idle, module.patience)
        elif isinstance(module, ImageEncoder):
            module.start_as_cosine_transform()
        elif isinstance(module, nn.Embedding):
            init.normal_(module.weight)
        elif isinstance(module, nn.Linear | nn.Conv2d | nn.ConvTranspose2d):
            init.kaiming_uniform_(module.weight, a=5**0.5)
            if module.bias is not None:
                init.zeros_(module.bias)

    def get_input_embeddings(self) -> nn.Module:
        return self.backbone.shared

    def get_output_embeddings(self) -> nn.Module:
        return self.lm_head

    def resize_token_embeddings(self, new_num_tokens: int | None = None, *args: Any, **kwargs: Any) -> nn.Module:
        if new_num_tokens not in (None, self.config.vocab_size):
            raise ValueError("UniMath's vocabulary is fixed when the model is built: image codes end it.")
        return self.get_input_embeddings()

    def get_encoder(self, modality: str | None = None) -> nn.Module:
        return self.vision if modality == "image" else UniMathEncoder(self)

    def get_decoder(self) -> nn.Module:
        return self.backbone.decoder

    @torch.no_grad()
    def tokenize_image(self, pixel_values: Tensor) -> Tensor:
        """The VQ-VAE's codes, (images, patches). A code's token id is `config.first_code_id` more."""
        return self.vision.tokenize(pixel_values.to(self.device))

    def get_image_features(self, pixel_values: Tensor) -> Tensor:
        return self.vision(pixel_values).embeddings * self.config.embedding_scale

    def embed_tokens(self, ids: Tensor) -> Tensor:
        """Embeds backbone tokens, added symbols and image codes. The image placeholder is left to `embed_inputs`."""
        config = self.config
        is_new = ids >= config.backbone_vocab_size
        embeddings = self.backbone.shared(ids.masked_fill(is_new, config.pad_token_id))
        # Added rows always take part in training, so that every rank has a gradient for them.
        if not self.training and not is_new.any():
            return embeddings
        new = self.added_embeddings((ids - config.backbone_vocab_size).clamp(0, config.added_tokens - 1))
        is_code = ids >= config.first_code_id
        if is_code.any():
            coded = self.vision.embed_codes(ids[is_code] - config.first_code_id)
            new = new.masked_scatter(is_code[..., None].to(new.device), coded.to(new))
        return torch.where(is_new[..., None], (new * config.embedding_scale).to(embeddings), embeddings)

    def embed_inputs(self, ids: Tensor, pixel_values: Tensor | None, with_loss: bool) -> tuple[Tensor, Tensor | None]:
        """The encoder's input and each image's loss. `pixel_values` holds only the images present, in row order."""
        config, embeddings = self.config, self.embed_tokens(ids)
        is_placeholder = ids == config.image_token_id
        if pixel_values is None:
            pixel_values = torch.zeros(0, 3, config.image_size, config.image_size, device=ids.device)
        if is_placeholder.sum() != len(pixel_values) * config.tokens_per_image:
            raise ValueError(
                f"{len(pixel_values)} images need {len(pixel_values) * config.tokens_per_image} image tokens, "
                f"but the input has {int(is_placeholder.sum())}. Make both with one call of the processor."
            )
        # A rank without images must still join the others in reviving codes.
        if not len(pixel_values) and not (with_loss and self.training and world_size() > 1):
            return embeddings, None
        encoding = self.vision(pixel_values, with_loss)
        if not len(pixel_values):
            return embeddings, encoding.losses
        features = (encoding.embeddings * config.embedding_scale).to(embeddings)
        return embeddings.masked_scatter(is_placeholder[..., None], features), encoding.losses

    def _scaled(self, hidden: Tensor) -> Tensor:
        return hidden * self.config.d_model**-0.5 if self.config.scale_decoder_outputs else hidden

    def _text_logits(self, hidden: Tensor) -> Tensor:
        hidden = self._scaled(hidden)
        logits = self.lm_head(hidden)
        return torch.cat([logits, self.added_head(hidden.to(self.added_head.weight.dtype)).to(logits)], dim=-1)

    def _all_logits(self, hidden: Tensor) -> Tensor:
        """Image tokens are never written, so they score as the least likely text token does."""
        logits = self._text_logits(hidden)
        lowest = logits.detach().amin(-1, keepdim=True)
        return torch.cat([logits, lowest.expand(*logits.shape[:-1], self.config.codebook_size + 1)], dim=-1)

    def prepare_decoder_input_ids_from_labels(self, labels: Tensor) -> Tensor:
        shifted = functional.pad(labels[:, :-1], (1, 0), value=self.config.decoder_start_token_id)
        return shifted.masked_fill(shifted == IGNORED, self.config.pad_token_id)

    def _row_losses(self, hidden: Tensor, labels: Tensor, logits: Tensor | None = None) -> Tensor:
        """Each row's summed cross-entropy. Unless the logits are at hand, padding never meets the output head."""
        labelled = labels != IGNORED
        if logits is None:
            logits = self._text_logits(hidden[labelled.to(hidden.device)])
        else:
            logits = logits[labelled.to(logits.device)][:, : self.config.image_token_id]
        targets = labels[labelled].to(logits.device)
        size = _LOSS_ROWS_IN_CACHE if logits.device.type == "cpu" else max(1, len(logits))
        parts = zip(logits.split(size), targets.split(size), strict=True)
        losses = torch.cat([functional.cross_entropy(part.float(), ids, reduction="none") for part, ids in parts])
        return losses.new_zeros(labels.shape).masked_scatter(labelled.to(losses.device), losses).sum(1)

    @torch.no_grad()
    def _likeliest_labels(self, encoded: Tensor, mask: Tensor | None, labels: Tensor, rivals: Tensor | None) -> Tensor:
        """Hard EM: for each row, whichever of its label and its rivals the model finds likeliest."""
        options = labels[:, None] if rivals is None else torch.cat([labels[:, None], rivals], dim=1)
        present = options[:, :, 0] != IGNORED  # (rows, options)
        scored = present & present[:, 1:].any(1, keepdim=True)
        if not (sum_over_ranks(scored.sum()) if self.training else scored.any()):
            return labels
        # Sharded layers are gathered by all ranks together, so a rank without rivals must run the decoder too.
        scored[0, 0] = True
        rows, places = scored.nonzero(as_tuple=True)
        contested = options[rows, places]
        hidden = self.backbone.decoder(
            inputs_embeds=self.embed_tokens(self.prepare_decoder_input_ids_from_labels(contested)),
            encoder_hidden_states=encoded[rows],
            encoder_attention_mask=None if mask is None else mask[rows],
            use_cache=False,
        ).last_hidden_state
        costs = torch.full(present.shape, torch.inf, device=labels.device)
        costs[rows, places] = self._row_losses(hidden, contested).to(costs)
        return options[torch.arange(len(options)), costs.argmin(1)]

    def _image_loss(self, losses: Tensor | None, input_ids: Tensor | None, tokens: Tensor) -> Tensor | None:
        """Each image's loss, once for each target token of its row, so that it sums as the cross-entropy does."""
        if losses is None or input_ids is None:
            return None
        images = (input_ids == self.config.image_token_id).sum(1) // self.config.tokens_per_image
        total = (losses * tokens.repeat_interleave(images).to(losses)).sum()
        if self.training and world_size() > 1:
            if not sum_over_ranks(images.sum()):
                return None
            # Sharded gradients are reduced together, so a rank without images needs its zeros.
            total = total + 0 * sum(p.sum() for p in self.vision.parameters() if p.requires_grad)
        return self.config.image_loss_weight * total

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        pixel_values: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        decoder_attention_mask: Tensor | None = None,
        encoder_outputs: Any = None,
        cache: Any = None,
        inputs_embeds: Tensor | None = None,
        decoder_inputs_embeds: Tensor | None = None,
        labels: Tensor | None = None,
        rival_labels: Tensor | None = None,
        loss_only: bool = False,
        use_cache: bool | None = None,
        output_attentions: bool | None = None,
        output_hidden_states: bool | None = None,
        return_dict: bool | None = None,
        num_items_in_batch: Tensor | int | None = None,
        **kwargs: Any,
    ) -> UniMathOutput | tuple[Any, ...]:
        """As T5's, with three more arguments.

        Args:
            pixel_values: (images, 3, size, size), for the rows that have an image.
            rival_labels: (rows, rivals, length), other targets that would do as well. The likeliest is trained on.
            loss_only: Skips the logits, which training does not need.
        """
        self.has_trained |= self.training
        recorded = {"output_attentions": output_attentions, "output_hidden_states": output_hidden_states}
        if encoder_outputs is None:
            encoder_outputs = self.get_encoder()(
                input_ids, attention_mask, pixel_values, inputs_embeds, with_loss=labels is not None, **recorded
            )
        encoded = encoder_outputs[0]
        if labels is not None and (rival_labels is not None or (self.training and world_size() > 1)):
            labels = self._likeliest_labels(encoded, attention_mask, labels, rival_labels)
        if decoder_input_ids is None and labels is not None:
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        if decoder_inputs_embeds is None and decoder_input_ids is not None:
            decoder_inputs_embeds = self.embed_tokens(decoder_input_ids)
        decoded = self.backbone.decoder(
            inputs_embeds=decoder_inputs_embeds,
            attention_mask=decoder_attention_mask,
            encoder_hidden_states=encoded,
            encoder_attention_mask=attention_mask,
            cache=kwargs.get("past_key_values") if cache is None else cache,
            use_cache=labels is None and self.config.use_cache if use_cache is None else use_cache,
            **recorded,
        )
        logits = None if loss_only else self._all_logits(decoded.last_hidden_state)
        loss = image_loss = row_losses = None
        if labels is not None:
            tokens = (labels != IGNORED).sum(1)
            all_tokens = tokens.sum() if num_items_in_batch is None else num_items_in_batch
            sums = self._row_losses(decoded.last_hidden_state, labels, logits)
            loss, row_losses = sums.sum() / all_tokens, sums.detach() / tokens.to(sums)
            image_sum = self._image_loss(getattr(encoder_outputs, "image_losses", None), input_ids, tokens)
            if image_sum is not None:
                image_loss = image_sum.to(loss.device) / all_tokens
                loss = loss + image_loss
        output = UniMathOutput(
            loss=loss,
            logits=logits,
            cache=decoded.cache,
            decoder_hidden_states=decoded.hidden_states,
            decoder_attentions=decoded.attentions,
            cross_attentions=decoded.cross_attentions,
            encoder_last_hidden_state=encoded,
            encoder_hidden_states=getattr(encoder_outputs, "hidden_states", None),
            encoder_attentions=getattr(encoder_outputs, "attentions", None),
            image_loss=image_loss.detach() if loss_only and image_loss is not None else None,
            row_losses=row_losses if loss_only else None,
        )
        return output.to_tuple() if return_dict is False else output

    def start_decoding(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        pixel_values: Tensor | None = None,
        vocabulary: Sequence[int] | None = None,
    ) -> StepDecoder | PromptedStepDecoder:
        """Encodes a batch for stepwise search. Logits cover the text tokens, or those of `vocabulary` in order."""
        encoded = self.get_encoder()(input_ids, attention_mask, pixel_values).last_hidden_state
        stepper = PromptedStepDecoder if self.config.decoder_only else StepDecoder
        return stepper(self.backbone.decoder, self.embed_tokens, self._head_over(vocabulary), encoded, attention_mask)

    def _head_over(self, vocabulary: Sequence[int] | None) -> Callable[[Tensor], Tensor]:
        if vocabulary is None:
            return self._text_logits
        if self.lm_head.weight.is_meta or self.added_head.weight.is_meta:  # offloaded: only a call fetches the rows
            return lambda hidden: self._text_logits(hidden)[:, list(vocabulary)]
        ids = torch.tensor(vocabulary, device=self.lm_head.weight.device)
        added = ids - self.config.backbone_vocab_size
        rows = self.lm_head.weight[ids.clamp(max=self.config.backbone_vocab_size - 1)]
        rows[added >= 0] = self.added_head.weight.to(rows)[added[added >= 0]]
        return lambda hidden: functional.linear(self._scaled(hidden).to(rows), rows)


UniMathForConditionalGeneration.register_for_auto_class("AutoModel")
