"""What our tokenizers do to text around the library's work. It needs no transformers, which is slow to import."""

import unicodedata
from collections.abc import Callable
from functools import cached_property

from .added_vocabulary import IMAGE_TOKEN, ROW_BREAK
from .symbol_names import name_symbols, restore_arithmetic
from .text_cleaning import clean_text


class MathText:
    symbol_names: str
    image_token = IMAGE_TOKEN
    is_t5 = False
    clean = staticmethod(clean_text)
    restore_arithmetic = staticmethod(restore_arithmetic)

    def normalize(self, text: str) -> str:
        lines = (name_symbols(clean_text(line), self.symbol_names) for line in text.splitlines())
        return ROW_BREAK.join(line for line in lines if line)


class T5Text(MathText):
    """No symbol becomes `<unk>`, and no row break is lost."""

    is_t5 = True
    get_vocab: Callable[[], dict[str, int]]
    _encode_verbatim: Callable[..., list[int]]

    @cached_property
    def _characters(self) -> frozenset[str]:
        return frozenset(token for token in self.get_vocab() if len(token) == 1)

    def _spell(self, character: str) -> str:
        """A symbol that has no token goes by its Unicode name, and an accented letter by its plain one."""
        if character in self._characters or character.isspace():
            return character
        name = unicodedata.name(character, "").lower()
        if unicodedata.category(character)[0] in "SPN" or name.startswith("greek"):
            return f" {name} "
        plain = unicodedata.normalize("NFD", character)[0]
        return plain if plain in self._characters else character

    def normalize(self, text: str) -> str:
        return "".join(map(self._spell, super().normalize(text)))

    def encode_as_text(self, text: str, normalize: bool = True) -> list[int]:
        """Ids of users' text, with no end token. A typed `</s>` or `<image_3>` stays text."""
        # Every special token opens with `<`. The flag split_special_tokens would leave them to the Unigram model.
        text = (self.normalize(text) if normalize else text).replace("<", "< ").replace("< =", "<=")
        return self._encode_verbatim(text)
