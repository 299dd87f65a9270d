"""Writes maths that was set in two dimensions on one line, keeping its grouping."""

import re
import unicodedata

_RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A fraction stays between these until its neighbours are known.
_OPEN, _CLOSE = "\x02", "\x03"
_SYMBOL_FONT = dict(zip("-´¸±£³¹»°pÖÐ×^@Dqab¥¢", "−×÷±≤≥≠≈°π√∠·⊥≅Δθαβ∞′", strict=True))


def _grouped(text: str) -> str:
    text = on_one_line(text).strip()
    return text if re.fullmatch(r"\d[\d.,]*|[^\W\d]|_+|[?□]|\([^()]*\)", text) else f"({text})"


def fraction(top: str, bottom: str) -> str:
    return f"{_OPEN}{_grouped(top)}/{_grouped(bottom)}{_CLOSE}"


def root(inside: str, degree: str = "") -> str:
    sign = {"": "√", "2": "√", "3": "∛", "4": "∜"}.get(degree.strip())
    return f"{sign}{_grouped(inside)}" if sign else f"({_grouped(inside)}^(1/{_grouped(degree)}))"


def raised(text: str) -> str:
    core = text.strip()
    if re.fullmatch(r"st|nd|rd|th|[°′'*®™]*", core):
        return text
    if re.fullmatch(r"[-−+]? ?[\dn]+", core):
        return text.replace(core, core.replace(" ", "").translate(_RAISED))
    return text.replace(core, "°" if core in ("o", "∘", "º") else f"^{_grouped(core)}")


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def from_symbol_font(character: str) -> str:
    """The Symbol font keeps its signs where other fonts have letters, or 0xF000 above them."""
    plain = chr(ord(character) & 0xFF)
    return _SYMBOL_FONT.get(plain, plain if plain in "0123456789 !%()+,./:;<=>?[]_{|}" else character)


def _plain_digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def on_one_line(text: str) -> str:
    """`2` before a half is `2 1/2`, and a half before `x` is `(1/2)x`."""
    text = re.sub("[\U0001d400-\U0001d7ffℎﬀ-ﬆ]", lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    text = re.sub("([⁰¹²³⁴-⁹]+)[/⁄]([₀-₉]+)", lambda m: fraction(*map(_plain_digits, m.groups())), text)
    text = re.sub(rf"{_OPEN}([^{_OPEN}]*){_CLOSE}(?: ?(?=[b-z]\b|[π√])|(?=[^\W_]|[(^]))", r"(\1)", text)
    text = re.sub(rf"(?<=[^\s(\[$−-]){_OPEN}", " ", text)
    return text.replace(_OPEN, "").replace(_CLOSE, "")
