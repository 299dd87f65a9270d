"""Rewrites look-alikes and LaTeX to one plain spelling, keeping the mathematical meaning.

T5's own normalisation would turn `x²` into `x2` and `2½` into `21⁄2`, so this runs first.
"""

import re
import unicodedata

_LOOK_ALIKES = {
    "-": "−–‐‑‒",
    "'": "‘’′ʹ`´",
    '"': "“”„″",
    "/": "⁄∕",
    "*": "∗",
    "×": "✕✖⨯",
    "·": "⋅∙",
    "÷": "¸",  # The Symbol font's ÷, once the font is lost.
    " bar ": "¯‾",
    "°": "º˚",
    "≤": "⩽≦",
    "≥": "⩾≧",
    "△": "▵▲⊿",
    "∠": "∢∡",
    "∥": "‖",
    "⊙": "☉⨀",
    "⊥": "⟂",
    "≅": "≌",
    "∼": "∽",
    "⌒": "⁀⏜",
    "": "\u200b\u200c\u200d\u2060\ufeff\u00ad",
}
_TRANSLATION = str.maketrans({alike: plain for plain, alikes in _LOOK_ALIKES.items() for alike in alikes})

_LATEX = {
    "times": "×",
    "div": "÷",
    "cdot": "·",
    "pm": "±",
    "infty": "∞",
    "circ": "°",
    "degree": "°",
    "prime": "'",
    "le": "≤",
    "leq": "≤",
    "leqslant": "≤",
    "ge": "≥",
    "geq": "≥",
    "geqslant": "≥",
    "lt": "<",
    "gt": ">",
    "ne": "≠",
    "neq": "≠",
    "approx": "≈",
    "sim": "∼",
    "backsim": "∼",
    "cong": "≅",
    "perp": "⊥",
    "bot": "⊥",
    "triangle": "△",
    "bigtriangleup": "△",
    "angle": "∠",
    "measuredangle": "∠",
    "parallel": "∥",
    "odot": "⊙",
    "parallelogram": "▱",
    "square": "□",
    "frown": "⌒",
    "int": "∫",
    "sum": "∑",
    "partial": "∂",
    "to": "→",
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "theta": "θ",
    "pi": "π",
    "Delta": "Δ",
    "ldots": "...",
    "dots": "...",
    **{name: f" {name} " for name in ("sin", "cos", "tan", "log", "ln", "lim")},
    **dict.fromkeys(("left", "right", "displaystyle"), ""),
    **dict.fromkeys(("quad", "qquad"), " "),
}
# A command may run into the capital that follows it, as in \angleABC.
_LATEX_COMMAND = re.compile(rf"\\({'|'.join(_LATEX)})(?![a-z])")
_GROUP = r"\s*\{([^{}]*)\}"
_SUPERSCRIPTS, _SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "₀₁₂₃₄₅₆₇₈₉"
_MAX_NESTING = 8


def _bracket(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"\w+(?:\.\d+)?", text) else f"({text})"


def _expand_groups(text: str) -> str:
    text = re.sub(rf"\\(?:text|textbf|mathrm|mathbf|mbox|overline|operatorname){_GROUP}", r"\1", text)
    text = re.sub(rf"\\(?:overarc|widehat|wideparen|overset\{{⌒\}}){_GROUP}", r"⌒\1", text)
    text = re.sub(rf"(?:\\sqrt|√){_GROUP}", lambda m: f"√{_bracket(m[1])}", text)
    text = re.sub(rf"\\sqrt\[(\w+)\]{_GROUP}", lambda m: f"{_bracket(m[2])}^(1/{m[1]})", text)
    text = re.sub(rf"([\^_]){_GROUP}", lambda m: "°" if m[2] == "°" else m[1] + _bracket(m[2]), text)
    return re.sub(
        rf"(\d?)\\[dt]?frac(?:{_GROUP}{_GROUP}|(\d)(\d))",
        lambda m: f"{m[1] and m[1] + ' '}{_bracket(m[2] or m[4] or '')}/{_bracket(m[3] or m[5] or '')}",
        text,
    )


def _drop_math_dollars(match: re.Match[str]) -> str:
    """Between two prices stand words; between LaTeX's dollars, a formula."""
    is_formula = re.search(r"[\\^{]", match[1]) or not re.search(r"[a-z]{2}", match[1])
    return match[1] if is_formula else match[0]


def _from_latex(text: str) -> str:
    text = re.sub(r"(?<![\\\d])\$\$?(?!\s)([^$]{1,500})(?<![\s\\])\$\$?(?![\d.]?\d)", _drop_math_dollars, text)
    if not re.search(r"[\\{]", text):
        return text
    text = _LATEX_COMMAND.sub(lambda m: _LATEX[m[1]], text).replace("{,}", ",").replace("^°", "°")
    text = re.sub(r"(?<=\d)\\[,!](?=\d{3})", "", text)
    for _ in range(_MAX_NESTING):
        text, before = _expand_groups(text), text
        if text == before:
            break
    text = re.sub(r"\\[()\[\],;! ]", " ", text.replace("\\sqrt", "√"))
    return re.sub(r"\\([%$&#_])", r"\1", text)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_TRANSLATION)


def clean_text(text: str) -> str:
    r"""One line of plain text. Cleaning it again changes nothing that a reader would notice.

    >>> clean_text("x² − 2½ ≤ \\frac{3}{4}")
    'x^2 - 2 1/2 ≤ 3/4'
    """
    if not text.isascii():
        text = text.encode(errors="replace").decode().translate(_TRANSLATION)
        text = re.sub(f"[{_SUPERSCRIPTS}]+", lambda m: f"^{_bracket(_plain(m[0]))}", text)
        text = re.sub(f"[{_SUBSCRIPTS}]+", lambda m: f"_{_plain(m[0])}", text)
        text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
        text = re.sub(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))", ",", text)
        text = _plain(text)
    text = _from_latex(text)
    # These stand for a shape only before its vertices: Δx is a change, and a lone □ is a blank.
    text = re.sub(r"[Δ∆] ?(?=[A-Z]{3})", "△", text)
    text = re.sub(r"□ ?(?=[A-Z]{4})", "▱", text)
    text = re.sub(r"(?<=[A-Z]{3}) ?~ ?(?=△)", " ∼ ", text)
    text = re.sub(r"\b([A-Z]{2}|[A-Z] [A-Z]|[a-z]\d?) ?(?:/ ?/|\|\|) ?(?=[A-Z] ?[A-Z]\b|[a-z]\d?\b)", r"\1 ∥ ", text)
    return " ".join(text.split())
