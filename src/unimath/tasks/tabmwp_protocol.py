"""TabMWP's official way to extract and compare answers. It is too lenient for anything but scoring."""

import re
from collections.abc import Sequence
from fractions import Fraction

_LETTERS = "ABCDEF"
_UNSIGNED, _NUMBER = r"[\d$,./:]{1,100}", r"[-\d$,./:]{0,100}\d"
# Both lists are in the order in which they are tried.
_LETTER_PLACES = (
    r"^\(([A-Za-z])\)$",
    r"^([A-Za-z])$",
    r"^([A-Za-z]). ",
    r"The answer is ([A-Z])",
    r"^\(([A-Za-z])\) ",
    r"The answer is \(([A-Za-z])\) ",
)
_ANSWER_PLACES = (
    r"(?s)The answer is (.+)",
    rf"The table shows that ({_UNSIGNED}) ",
    rf" = ({_UNSIGNED})",
    rf" (?:be|is) ({_NUMBER})",
    rf" (?:are|was) ({_NUMBER})",
    rf" were ({_NUMBER})",
    rf"({_UNSIGNED} [AP]\.M\.)",
    rf"({_NUMBER})",
)


def _tidy(output: str) -> str:
    output = re.sub(r"\$?\\frac\{([-\d.,]+)\}\{([\d.,]+)\}\$?", r"\1/\2", output.strip().replace("−", "-"))
    output = re.sub(r"(?<=\d)=(?=[-$\d])", " = ", output)
    return output if output.endswith(("A.M.", "P.M.")) else output.removesuffix(".")


def _choice(output: str, choices: Sequence[str]) -> str:
    def overlap(choice: str) -> float:
        ours, theirs = output.split(" "), choice.split(" ")
        return 2.0 if output == choice else len(set(ours) & set(theirs)) / max(len(ours), len(theirs))

    letters = (found[1].upper() for place in _LETTER_PLACES if (found := re.search(place, output)))
    place = next((_LETTERS.index(letter) for letter in letters if letter in _LETTERS), len(choices))
    # For a letter past the last choice the official code guesses at random. A score should not.
    return choices[place] if place < len(choices) else max(choices, key=overlap)


def extract(output: str, choices: Sequence[str]) -> str:
    output = _tidy(output)
    if choices:
        return _choice(output, choices)
    answer = next((found[-1].strip() for place in _ANSWER_PLACES if (found := re.findall(place, output))), output)
    return answer if ".M." in answer else answer.removesuffix(".")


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
