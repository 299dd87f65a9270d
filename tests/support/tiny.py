"""A T5 small enough to train in seconds, and problems for it to learn by heart."""

import json
import random
import string

import torch
from transformers import ResNetConfig, ResNetModel, T5Config, T5ForConditionalGeneration, T5Tokenizer

from unimath.data.synthetic.geometry_stories import Figure, draw

IMAGE_SETTINGS = {"image_size": 64, "image_channels": 8, "codebook_size": 16, "code_width": 8}

_WORDS = "solve table explain context working the has and many how How more What is of cell column answer So pens angle"

TABLE = "Item | Price\npen | $1.50\nruler | $2.25"
LEARNED = [
    *(
        {"question": f"Bo has {a} and wins {a + 11}?", "program": f"{a} + {a + 11}", "answer": str(2 * a + 11)}
        for a in range(21, 29)
    ),
    {
        "question": "Ann has 9 pens and loses 4. How many are left?",
        "program": "9 - 4",
        "answer": "5",
        "explanation": "Take 4 from 9.",
    },
    {"question": "Bo cuts 1 pie for 2?", "program": "1 / 2", "answer": "0.5"},
    {"question": "What do 2 pens cost?", "table": TABLE, "program": '2 * cell("pen")', "answer": "3"},
    {"question": "Find the angle next to 70°.", "image": "diagram.png", "program": "180 - 70", "answer": "110"},
    {
        "question": "Town Plants ____K Trees",
        "context": "It planted 12,000 trees.",
        "program": "thousands(12000)",
        "answer": "12",
    },
    {"question": "Who won in 1966?", "program": "none"},
]


def diagram(apex=0.6):
    return draw(
        Figure({"A": (0, 0), "B": (1, 0), "C": (apex, 0.7)}, "ABCA"), {name: name for name in "ABC"}, random.Random(0)
    )


def save_backbone(folder):
    """Like T5's, its tokenizer lacks some symbols, and its model has spare rows and a head of its own."""
    characters = [c for c in string.ascii_letters + string.digits + string.punctuation + "°" if c not in "<{}^~\\"]
    pieces = [
        "▁",
        *characters,
        *(f"▁{c}" for c in string.ascii_letters + string.digits),
        *(f"▁{w}" for w in _WORDS.split()),
    ]
    vocab = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *((piece, -5.0) for piece in dict.fromkeys(pieces))]
    tokenizer = T5Tokenizer(vocab=vocab, extra_ids=0)
    shape = {"d_model": 48, "d_kv": 12, "d_ff": 64, "num_layers": 2, "num_heads": 4, "feed_forward_proj": "gated-gelu"}
    torch.manual_seed(0)
    model = T5ForConditionalGeneration(
        T5Config(vocab_size=len(tokenizer) + 5, decoder_start_token_id=0, tie_word_embeddings=False, **shape)
    )
    model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.shared.weight) * 0.2)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def save_resnet(folder):
    ResNetModel(
        ResNetConfig(embedding_size=4, hidden_sizes=[4, 4, 8, 8], depths=[1, 1, 1, 1], layer_type="basic")
    ).save_pretrained(folder)
    return folder


def tiny_settings(backbone, **changes):
    """Overrides that make any recipe run in a moment."""
    settings = {"backbone": str(backbone), "backbone_revision": None, "validation_rows": 2, "decoding.max_tokens": 96}
    settings |= {f"model.{name}": value for name, value in IMAGE_SETTINGS.items()}
    settings |= {
        "training.max_steps": 2,
        "training.batch_size": 4,
        "training.precision": "fp32",
        "training.logging_steps": 1,
    }
    return settings | {name.replace("__", "."): value for name, value in changes.items()}


def as_flags(settings):
    return [part for name, value in settings.items() for part in ("--set", f"{name}={json.dumps(value)}")]
