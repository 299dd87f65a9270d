"""The paper's symbol-to-name step, in its four settings."""

import re

ARITHMETIC_NAMES = {"+": "cal_add", "-": "cal_minus", "*": "cal_multiply", "/": "cal_divide"}
GEOMETRIC_NAMES = {
    "≠": "not_equal",
    "≈": "approximate",
    "△": "triangle",
    "∠": "angle",
    "∥": "parallel",
    "⊙": "circle",
    "⊥": "perpendicular",
    "≅": "congruent",
    "▱": "parallelogram",
    "∼": "similar",
    "⌒": "arc",
}
_NAMES = ARITHMETIC_NAMES | {"×": "cal_multiply", "÷": "cal_divide"} | GEOMETRIC_NAMES

# A hyphen or a slash that touches a word, as in `12-year-old` or `$2/pound`, is not arithmetic.
_ARITHMETIC = r"[+*×÷]|(?<![a-z]{2})[-/](?![A-Za-z][a-z])"
_GEOMETRIC = f"[{''.join(GEOMETRIC_NAMES)}]"
SYMBOL_SETTINGS = {
    "none": None,
    "arithmetic": _ARITHMETIC,
    "geometric": _GEOMETRIC,
    "both": f"{_ARITHMETIC}|{_GEOMETRIC}",
}


def name_symbols(text: str, setting: str = "geometric") -> str:
    """Names the symbols in one line of cleaned text.

    >>> name_symbols("∠A + ∠B", "both")
    'angle A cal_add angle B'
    """
    pattern = SYMBOL_SETTINGS[setting]
    return " ".join(re.sub(pattern, lambda m: f" {_NAMES[m[0]]} ", text).split()) if pattern else text


def restore_arithmetic(text: str) -> str:
    for symbol, name in ARITHMETIC_NAMES.items():
        text = text.replace(name, symbol)
    return text
