"""The configuration of a UniMath model."""

from typing import Any, ClassVar

from transformers import T5Config

IMAGE_ENCODERS = ("resblocks_vqvae", "resnet_vqvae", "resblocks", "resnet", "resnet_frozen")
IMAGE_STRIDE = 32

_MODEL = "modeling_unimath.UniMathForConditionalGeneration"


class UniMathConfig(T5Config):
    """A T5 configuration with an image encoder and a larger vocabulary.

    Ids run in this order: the backbone's tokens, `added_tokens` symbols, the image placeholder, and
    `codebook_size` image codes. `vocab_size` is their total.

    Args:
        embedding_scale: The size of a typical backbone embedding. New rows are stored divided by it, so that
            they learn at the rate of the other weights.
        image_encoder: One of the paper's five settings, `IMAGE_ENCODERS`.
        image_decoder: Whether to build the VQ-VAE's decoder, which only training and reconstruction need.
        code_patience: How many images may pass without using a code before it is revived.
        commitment_weight: The paper's β.
        image_loss_weight: The weight of the VQ-VAE's loss beside the cross-entropy.
        terms: The licence of the weights and whether they are private, as the fields of `Terms`.
        decoder_only: The configuration of a Llama-style backbone, which then takes the place of T5.
    """

    model_type = "unimath"
    # What an adapter must store, since the backbone does not give it.
    own_fields: ClassVar = (
        *("embedding_scale", "image_encoder", "image_decoder", "image_size", "image_channels", "resnet"),
        *("codebook_size", "code_width", "code_patience", "commitment_weight", "image_loss_weight"),
    )

    backbone_vocab_size: int = 32128
    added_tokens: int = 1
    embedding_scale: float = 1.0
    image_encoder: str = "resblocks_vqvae"
    image_decoder: bool = True
    image_size: int = 224
    image_channels: int = 128
    resnet: dict[str, Any] | None = None
    codebook_size: int = 512
    code_width: int = 64
    code_patience: int = 500
    commitment_weight: float = 0.25
    image_loss_weight: float = 1.0
    terms: dict[str, Any] | None = None
    decoder_start_token_id: int = 0
    # Not a field, so that only a model that has one stores it.
    decoder_only: ClassVar[dict[str, Any] | None] = None

    def __post_init__(self, **kwargs: Any) -> None:
        if self.image_encoder not in IMAGE_ENCODERS:
            raise ValueError(f"image_encoder must be one of {', '.join(IMAGE_ENCODERS)}, not {self.image_encoder!r}.")
        if self.image_size % IMAGE_STRIDE:
            raise ValueError(f"image_size must be a multiple of {IMAGE_STRIDE}.")
        self.vocab_size = self.first_code_id + self.codebook_size
        # Saving writes only the entries of the classes that it saves. These make every checkpoint complete.
        kwargs["auto_map"] = {
            "AutoConfig": "configuration_unimath.UniMathConfig",
            "AutoModel": _MODEL,
            "AutoModelForSeq2SeqLM": _MODEL,
        }
        kwargs["custom_pipelines"] = {
            "math-reasoning": {"impl": "pipeline_unimath.MathReasoningPipeline", "pt": ["AutoModelForSeq2SeqLM"]}
        }
        super().__post_init__(**kwargs)

    @property
    def image_token_id(self) -> int:
        return self.backbone_vocab_size + self.added_tokens

    @property
    def first_code_id(self) -> int:
        return self.image_token_id + 1

    @property
    def tokens_per_image(self) -> int:
        return (self.image_size // IMAGE_STRIDE) ** 2

    @property
    def quantizes_images(self) -> bool:
        return self.image_encoder.endswith("vqvae")


UniMathConfig.register_for_auto_class()
