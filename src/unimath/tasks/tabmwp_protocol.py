"""TabMWP's official way to extract and compare answers. It is too lenient for anything but scoring."""

import re
from collections.abc import Sequence
from fractions import Fraction

_LEAD = "The answer is "


def _closest_choice(output: str, choices: Sequence[str]) -> str:
    def overlap(choice: str) -> float:
        ours, theirs = output.lower().split(" "), choice.lower().split(" ")
        return 2.0 if output == choice else len(set(ours) & set(theirs)) / max(len(ours), len(theirs))

    return max(choices, key=overlap)


def extract(output: str, choices: Sequence[str]) -> str:
    output = output.replace("−", "-").strip()
    if not output.endswith(("A.M.", "P.M.")):
        output = output.removesuffix(".")
    if choices:
        letter = re.match(r"\(([A-Za-z])\)", output) or re.search(rf"{_LEAD}\(?([A-F])", output)
        place = ord(letter[1].upper()) - ord("A") if letter else len(choices)
        return choices[place] if place < len(choices) else _closest_choice(output, choices)
    if _LEAD in output:
        return output.split(_LEAD, 1)[1].strip()
    numbers = re.findall(r" = (\$?\d[\d$.,/:]*)", output) or re.findall(r"[-$.]*\d[\d$.,/:]*", output)
    return numbers[-1] if numbers else output


def normalize(text: str, unit: str | None) -> str:
    text = re.sub(r"[,./]$", "", text.removeprefix("$"))
    if re.fullmatch(r"[-+]?[\d,./]{1,100}", text):
        try:
            return str(round(float(Fraction(text.replace(",", ""))), 3) + 0.0)
        except (ValueError, ZeroDivisionError):
            pass
    return (text.replace(unit, "") if unit else text).strip().lower()


def is_right(prediction: str, answer: str, unit: str | None) -> bool:
    return normalize(prediction, unit) == normalize(answer, unit)
