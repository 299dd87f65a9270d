"""The backbones' tokenizers, made safe for mathematics."""

from functools import cached_property
from typing import Any

from transformers import AddedToken, T5Tokenizer, TokenizersBackend

from .added_vocabulary import ADDED_SYMBOLS, IMAGE_TOKEN, OUTPUT_START, ROW_BREAK, code_token
from .math_text import MathText, T5Text
from .symbol_names import SYMBOL_SETTINGS


class _MathTokenizer(MathText, TokenizersBackend):
    """Normalises text before it tokenizes.

    Args:
        symbol_names: Which symbols become words: `none`, `arithmetic`, `geometric` or `both`.
    """

    def __init__(self, symbol_names: str = "geometric", **kwargs: Any) -> None:
        if symbol_names not in SYMBOL_SETTINGS:
            raise ValueError(f"symbol_names must be one of {', '.join(SYMBOL_SETTINGS)}, not {symbol_names!r}.")
        super().__init__(symbol_names=symbol_names, **kwargs)
        self.symbol_names = symbol_names

    def _add_missing_tokens(self) -> dict[str, str]:
        raise NotImplementedError

    def extend_vocabulary(self, backbone_vocab_size: int, codebook_size: int) -> dict[str, str]:
        """Adds the missing tokens and the image's after the backbone's rows. Returns the first, with words for each."""
        # A model may have more rows than tokens. Leaving the spare rows alone keeps all of the backbone's logits.
        spare = [f"<unused_{n}>" for n in range(backbone_vocab_size - len(self))]
        self.add_tokens(spare, special_tokens=True)
        added = self._add_missing_tokens()
        self.add_tokens([IMAGE_TOKEN, *map(code_token, range(codebook_size))], special_tokens=True)
        return added

    def _normalize_all(self, text: Any) -> Any:
        if isinstance(text, list | tuple):
            return type(text)(map(self._normalize_all, text))
        return self.normalize(text) if isinstance(text, str) else text

    def __call__(
        self, text: Any = None, text_pair: Any = None, text_target: Any = None, *args: Any, **kwargs: Any
    ) -> Any:
        return super().__call__(*self._normalize_all((text, text_pair, text_target)), *args, **kwargs)

    def encode(self, text: Any, text_pair: Any = None, *args: Any, **kwargs: Any) -> list[int]:
        return super().encode(*self._normalize_all((text, text_pair)), *args, **kwargs)

    def tokenize(self, text: str, *args: Any, **kwargs: Any) -> list[str]:
        return super().tokenize(self.normalize(text), *args, **kwargs)

    def _encode_verbatim(self, text: str, **options: Any) -> list[int]:
        return super().encode(text, add_special_tokens=False, verbose=False, **options)


class UniMathTokenizer(T5Text, _MathTokenizer, T5Tokenizer):
    """T5's tokenizer, with the symbols that it lacks."""

    def __init__(self, vocab: Any = None, symbol_names: str = "geometric", **kwargs: Any) -> None:
        super().__init__(symbol_names, vocab=vocab, **kwargs)

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        tokenizer = super().from_pretrained(pretrained_model_name_or_path, *args, **kwargs)
        # Without its file, transformers makes a tokenizer that has only the special tokens.
        if tokenizer.convert_tokens_to_ids("e") == tokenizer.unk_token_id:
            raise OSError(f"{pretrained_model_name_or_path} has no tokenizer.json; save its processor there too.")
        return tokenizer

    def _add_missing_tokens(self) -> dict[str, str]:
        symbols = {symbol: words for symbol, words in ADDED_SYMBOLS.items() if symbol not in self._characters}
        self.add_tokens([AddedToken(symbol, normalized=False) for symbol in symbols])
        del self._characters
        return symbols


class UniMathDecoderOnlyTokenizer(_MathTokenizer):
    """A decoder-only backbone's own tokenizer, which spells any symbol in bytes."""

    # It has no `__init__`: for a class that has one, transformers takes only the vocabulary from tokenizer.json.

    def _add_missing_tokens(self) -> dict[str, str]:
        self.add_tokens(list(OUTPUT_START), special_tokens=True)
        return OUTPUT_START

    @cached_property
    def _opening_space(self) -> str:
        """Text opens with a space, as in T5, so that a word has the same tokens in a prompt and in a program."""
        return " " if self.tokenize("a") == ["a"] else ""

    @cached_property
    def prompt_frame(self) -> tuple[list[int], int]:
        """The ids that open a prompt, and the one that ends it."""
        return [] if self.bos_token_id is None else [self.bos_token_id], self._encode_verbatim(ROW_BREAK)[-1]

    def encode_as_text(self, text: str, normalize: bool = True) -> list[int]:
        """Ids of users' text, with no end token. A typed special token stays text."""
        text = self.normalize(text) if normalize else text
        return self._encode_verbatim(text and self._opening_space + text, split_special_tokens=True)

    def decode(self, token_ids: Any, *args: Any, **kwargs: Any) -> Any:
        decoded = super().decode(token_ids, *args, **kwargs)
        return decoded.removeprefix(" ") if isinstance(decoded, str) else [text.removeprefix(" ") for text in decoded]


UniMathTokenizer.register_for_auto_class()
UniMathDecoderOnlyTokenizer.register_for_auto_class()
