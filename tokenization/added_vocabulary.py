"""Tokens that a backbone lacks. Each new row of the model starts from the embedding of the words beside it."""

from .symbol_names import GEOMETRIC_NAMES

ROW_BREAK = "\n"
IMAGE_TOKEN = "<image>"
# A decoder-only backbone lacks only a token to start its output with. Its own would mean that a new text begins.
OUTPUT_START = {"<output>": "="}

ADDED_SYMBOLS = {
    ROW_BREAK: ";",
    "<": "less",
    "≤": "at most",
    "≥": "at least",
    "^": "power",
    "{": "(",
    "}": ")",
    "~": "about",
    "\\": "/",
    "√": "root",
    "π": "pi",
    "×": "times",
    "÷": "divided",
    "·": "times",
    "±": "plus minus",
    "∞": "infinity",
    "α": "alpha",
    "β": "beta",
    "γ": "gamma",
    "θ": "angle",
    "Δ": "delta",
    "□": "box",
    "¢": "cents",
    **{symbol: name.replace("_", " ") for symbol, name in GEOMETRIC_NAMES.items()},
}


def code_token(code: int) -> str:
    return f"<image_{code}>"
