"""The default engine on a CPU: our beam search over the model in 8 bits, with neither torch nor transformers."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from ..places import read_json
from ..processing.decoding_search import Decoder
from ..processing.input_images import to_pixel_values
from ..processing.input_prompts import Prompt
from ..processing.processing_prompts import Prompter
from ..processing.solving_engine import Batch, Outputs, search_batch
from ..tokenization.math_text import T5Text
from .machine import cores
from .onnx_session import Session

# A decoding step is too small to share well among cores, so batches run side by side. Each more costs memory.
_MAX_WORKERS = 2
# So many tokens are encoded at once that their activations stay in the processor's cache.
_TOKENS_AT_ONCE = 512
_KEEP_UNTIL_SHARE_LIVE = 0.7


class StoredTokenizer(T5Text):
    def __init__(self, file: Path, symbol_names: str, end_token: int) -> None:
        backend: Any = Tokenizer.from_file(str(file))
        backend.no_truncation()
        backend.no_padding()
        self.symbol_names, self.eos_token_id, vocabulary = symbol_names, end_token, backend.get_vocab()
        self.get_vocab, self.convert_tokens_to_ids, self.decode = (
            lambda: vocabulary,
            backend.token_to_id,
            backend.decode,
        )
        self._encode_verbatim = lambda text: backend.encode(text, add_special_tokens=False).ids


class StoredPrompter(Prompter):
    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        vars(self).update(settings["processor"])
        self.tokenizer = StoredTokenizer(folder / "tokenizer.json", settings["symbol_names"], settings["end_token"])


def _seating(counts: np.ndarray) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Seats tokens that come problem by problem. Gives the seats that are taken, and the graphs' inputs."""
    taken = np.arange(counts.max()) < counts[:, None]
    return taken, {"grid": (np.maximum(taken.cumsum(), 1) - 1).reshape(taken.shape), "seats": np.flatnonzero(taken)}


def _padding_bias(taken: np.ndarray) -> np.ndarray:
    return np.where(taken, np.float32(0), np.float32(-1e30))[:, None, None]


def _position_bias(table: np.ndarray, queries: np.ndarray, keys: int) -> np.ndarray:
    reach = table.shape[1] // 2
    return table[None][:, :, (np.arange(keys) - queries[:, None]).clip(-reach, reach) + reach]


class _Steps:
    """One batch's decoding. A problem's beams share its memory of the input."""

    def __init__(self, engine: "Int8Engine", prompts: Sequence[Prompt], vocabulary: Sequence[int] | None) -> None:
        self.engine, self.problems = engine, np.arange(len(prompts))
        self.head = engine.head[slice(None) if vocabulary is None else vocabulary].astype(np.float32)
        taken, _ = _seating(np.array([len(prompt.ids) for prompt in prompts]))
        self.memory = engine.encode(prompts) | {"input_bias": _padding_bias(taken)}
        shapes = {name: shape for name, shape in engine.stepping.shapes.items() if name.startswith("past")}
        self.past = {name: np.zeros((1, heads, 0, width), np.float32) for name, (_, heads, _, width) in shapes.items()}

    def __call__(self, tokens: Sequence[int], parents: Sequence[int], problems: Sequence[int]) -> np.ndarray:
        counts = np.bincount(self.problems.searchsorted(problems), minlength=len(self.problems))
        if (live := counts > 0).mean() <= _KEEP_UNTIL_SHARE_LIVE:
            for name, states in self.memory.items():
                self.memory[name] = states[live]
            self.problems, counts = self.problems[live], counts[live]
        engine, length = self.engine, self.past["past0"].shape[2]
        inputs = {
            "hidden": engine.embeddings[list(tokens)].astype(np.float32),
            "parents": np.array(parents, np.int64),
            "history_bias": _position_bias(engine.decoder_bias, np.array([length]), length + 1),
            "head": self.head,
        }
        logits, *history = engine.stepping(inputs | _seating(counts)[1] | self.memory | self.past)
        self.past = dict(zip(self.past, history, strict=True))
        return logits.T


class Int8Engine:
    """Runs the files that `onnx_t5` wrote. `see` embeds one image's pixels, for an encoder that was not converted."""

    def __init__(self, folder: Path, see: Callable[[np.ndarray], np.ndarray]) -> None:
        self.settings = read_json(folder / "settings.json")
        self.embeddings, self.head, self.encoder_bias, self.decoder_bias = (
            np.load(folder / f"{name}.npy", mmap_mode="r")
            for name in ("embeddings", "head", "encoder_bias", "decoder_bias")
        )
        self.encoding, self.stepping = Session(folder / "encoder.onnx"), Session(folder / "decoder.onnx")
        self.prompter, self.see = StoredPrompter(folder, self.settings), see
        if (folder / "vision.onnx").exists():
            vision = Session(folder / "vision.onnx")
            self.see = lambda pixels: vision({"pixels": pixels})[0]

    def _embed(self, prompt: Prompt) -> np.ndarray:
        embedded = self.embeddings[prompt.ids].astype(np.float32)
        if prompt.image is not None:
            patches = self.see(to_pixel_values(prompt.image[None].astype(np.float32)))
            embedded[: len(patches)] = patches
        return embedded

    def encode(self, prompts: Sequence[Prompt]) -> dict[str, np.ndarray]:
        """Each layer's keys and values, padded to the longest prompt."""
        longest, memory = max(len(prompt.ids) for prompt in prompts), dict[str, np.ndarray]()
        together = max(1, _TOKENS_AT_ONCE // longest)
        for first in range(0, len(prompts), together):
            group = prompts[first : first + together]
            taken, inputs = _seating(np.array([len(prompt.ids) for prompt in group]))
            length = taken.shape[1]
            inputs["input_bias"] = _position_bias(self.encoder_bias, np.arange(length), length) + _padding_bias(taken)
            inputs["hidden"] = np.concatenate([self._embed(prompt) for prompt in group])
            for n, states in enumerate(self.encoding(inputs)):
                if not first:
                    shape = [len(prompts), *states.shape[1:]]
                    shape[3 if n % 2 else 2] = longest
                    memory[f"memory{n}"] = np.zeros(shape, np.float32)
                memory[f"memory{n}"][first : first + together, :, : states.shape[2], : states.shape[3]] = states
        return memory

    def decoder(self, prompts: Sequence[Prompt]) -> Decoder:
        ends = self.settings["start_token"], self.settings["end_token"]
        return Decoder(partial(_Steps, self, prompts), len(prompts), *ends)

    def _search(self, batch: Batch) -> Outputs:
        return search_batch(self.decoder(batch[0]), self.prompter, *batch)

    def search(self, batches: Sequence[Batch]) -> list[Outputs]:
        with ThreadPoolExecutor(min(cores(), _MAX_WORKERS)) as workers:
            return list(workers.map(self._search, batches))
