"""Geometry problems in school wording, with their facts, put together from the phrases in `phrases.txt`."""

import random
import re
from functools import cache
from pathlib import Path

from ...processing.figure_syntax import parse_facts, unparse_facts
from ...processing.records import Problem
from .copies import renamed, some_number

_UNITS = ("", "", "", " cm", " cm", " m", " in.", " ft", " mm", " inches", " feet", " meters", " units", " yd", "cm")
_OPENINGS = ("",) * 8 + ("In the figure, ", "In the diagram below, ", "Given that ", "As shown, ", "Suppose ")
_ENDINGS = ("",) * 14 + (
    " Round to the nearest tenth.",
    " Give your answer to 2 decimal places.",
    " Give your answer correct to 3 significant figures.",
    " Leave your answer in simplest radical form.",
    " Round your answer to the nearest whole number.",
    " The diagram is not drawn to scale.",
    " Show your working.",
    " Give an exact answer.",
    " Give reasons for your answer.",
)
_ASKING = (
    *("Find {}.", "Find {}.", "Find {}.", "What is {}?", "What is {}?", "Calculate {}.", "Work out {}."),
    *("Determine {}.", "find {}", "what is {}", "Compute {}.", "What's {}?", "Can you find {}?"),
)


@cache
def _phrases() -> dict[str, list[str]]:
    sections = re.split(r"(?m)^== (\w+)\n", Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8"))
    return {name: lines.strip().splitlines() for name, lines in zip(sections[1::2], sections[2::2], strict=True)}


def _amount(rng: random.Random, unknown: str) -> str:
    if rng.random() < 0.72:
        return some_number(rng, 120 if rng.random() < 0.3 else 30)
    a, b, c = rng.randint(2, 9), rng.randint(1, 40), rng.choice((2, 3, 5, 6, 7))
    forms = f"x|x|{a}x|{a}x + {b}|{a}x - {b}|x + {b}|x-{b}|{b} - {a}x|{c}(x + {b})|({a}x + {b})|x/{c}|x^2 - {b}"
    return rng.choice((*forms.replace("x", unknown).split("|"), f"{a}√{c}", f"√{b}", f"{b}/{a}"))


def _filled(phrase: str, rng: random.Random, unit: str, unknown: str) -> tuple[str, str]:
    """Alternatives with the same tag, as in `[1:a|b]`, are chosen alike in the text and in the facts."""
    chosen: dict[str, float] = {}

    def alternative(group: re.Match[str]) -> str:
        options = group[2].split("|")
        return options[int((chosen.setdefault(group[1], rng.random()) if group[1] else rng.random()) * len(options))]

    while (expanded := re.sub(r"\[(?:(\d):)?([^\[\]]*)\]", alternative, phrase)) != phrase:
        phrase = expanded
    makers = {
        "#": lambda: some_number(rng),
        "%": lambda: some_number(rng, 16) if rng.random() < 0.1 else str(rng.randint(10, 160)),
        "@": lambda: _amount(rng, unknown),
        "&": lambda: str(rng.randint(1, 12 if rng.random() < 0.3 else 6)),
    }
    values = {slot: makers[slot[0]]() for slot in dict.fromkeys(re.findall(r"[#%@&]\d", phrase))}
    square = rng.choice((f"{unit}^2", f" square {unit.strip()}", f" sq {unit.strip()}")) if unit else ""
    values |= {"{u}": unit, "{uu}": square, "{x}": unknown, "{d}": rng.choice(("°", "°", "°", " degrees", ""))}
    values |= {"{a}": rng.choice(("∠", "∠", "m∠", "angle ")), "{t}": rng.choice(("△", "triangle "))}
    text, facts = re.sub(r"[#%@&]\d|\{\w+\}", lambda slot: values[slot[0]], phrase).split(" => ")
    return text, facts


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] if re.match(r"[a-z]{2}|a ", text) else text


def _asked(goal: str, rng: random.Random) -> str:
    return goal if goal[-1] in ".?" else rng.choice(_ASKING).format(goal)


def _from_clauses(rng: random.Random, unit: str, unknown: str) -> tuple[str, str]:
    def draw(section: str, shuffled: bool) -> tuple[str, str]:
        phrase = rng.choice(_phrases()[section])
        letters = dict(zip("ABCDEF", rng.sample("ABCDEF", 6) if shuffled else "ABCDEF", strict=True))
        phrase = re.sub(r"[A-F](?![a-z])", lambda letter: letters[letter[0]], phrase)
        return _filled(phrase, rng, unit, unknown)

    clauses = [draw("shapes", False) for _ in range(rng.random() < 0.55)]
    clauses += [draw("relations", rng.random() < 0.7) for _ in range(rng.choice((0, 1, 1, 1, 2, 2, 3)))]
    clauses += [draw("amounts", True) for _ in range(rng.choice((0, 1, 1, 2, 2, 3, 4)))]
    if rng.random() < 0.2:
        rng.shuffle(clauses)
    goal, wanted = draw("goals", True)
    text = rng.choice(_OPENINGS) if clauses else ""
    for place, (clause, _) in enumerate(clauses):
        text += _sentence(clause) if text[-2:] in ("", ". ") else clause
        is_last, runs_on = place == len(clauses) - 1, re.match(r"in |let ", clause)
        text += ". " if is_last else ", " if runs_on else rng.choice((", ", ", ", " and ", ". ", ". "))
    question = _asked(goal, rng)
    if 0 < len(clauses) < 3 and goal[-1] not in ".?" and rng.random() < 0.25 and not text.startswith(("In", "Let")):
        stated = " and ".join(clause for clause, _ in clauses)
        text = rng.choice((f"Find {goal} if {stated}.", f"If {stated}, what is {goal}?", f"If {stated}, find {goal}."))
        question = ""
    facts = "; ".join([*dict.fromkeys(fact for _, fact in clauses), f"find {wanted}"])
    return renamed(text + question, facts, rng) if rng.random() < 0.6 else (text + question, facts)


def generated(rng: random.Random, number: int) -> Problem:
    unit, unknown = rng.choice(_UNITS), rng.choice("xxxxxxxxyyyzabcdhknpqrtw")
    section = rng.choices(("clauses", "problems", "pictured", "others"), (32, 50, 10, 8))[0]
    if section == "clauses":
        text, facts = _from_clauses(rng, unit, unknown)
    else:
        text, facts = _filled(rng.choice(_phrases()[section]), rng, unit, unknown)
        text = re.sub(r"<(.*)>", lambda goal: _asked(goal[1], rng), text)
    text = re.sub(
        r"\.\.|\b([Aa])(?= [aeio][a-z]{3})", lambda m: f"{m[1]}n" if m[1] else ".", text + rng.choice(_ENDINGS)
    )
    facts = facts if section == "others" else unparse_facts(parse_facts(facts))
    return Problem(text, f"generated-{number}", task="facts", program=facts, labelled_by="generated")
