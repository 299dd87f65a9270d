"""Constructs figures from the facts that the model wrote, and weighs their answers against its arithmetic."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from .answer_comparing import match_choice, same_answer
from .answer_figures import MOST_WITH_A_NOTE, PI_GIVEN, FigureAnswer, figure_answers
from .answer_reading import read_answer
from .diagrams import Diagram
from .errors import InputError, ProgramError
from .figure_construction import CONTRADICTED, MAX_PASSES, OPEN, construct
from .figure_fitting import Budget
from .figure_goals import SOLID, as_asked, is_about_a_solid, misses_a_measure, misses_the_goal
from .figure_syntax import CORNERS, NO_FACTS, Fact, parse_facts, unparse_facts
from .figure_units import mixes_units
from .input_figures import diagram_for
from .quantities import find_quantities
from .records import Problem
from .solving_engine import Output
from .solving_vote import Candidate
from .solving_writers import Draft
from .values import Number

_SHAPE = re.compile(
    rf"\b(?:{'|'.join(kind for kind in CORNERS if kind not in ('figure', 'square', 'kite'))}|trapezium|(?:semi)?circle"
    r"|hypotenuse|chord|(?:an?|the) (?:square|kite)(?= (?:has|is|with|of side|whose)|[.?,]))s?\b",
    re.IGNORECASE,
)
_NEEDS_PICTURE = re.compile(r"\b(?:figure|diagram|picture|shown|below)\b", re.IGNORECASE)
_NO_FACT_OF = re.compile(
    r"(?i)\b(?:nearest|figure|question) \S+|\S*\w ?(?:decimal|significant|sig|(?-i:d\.?p|s\.?f))\b|\^\d|^\d+[.)] "
)
_SCALING = re.compile(r"(?i)\b(?:half(?![- ]circle)|twice|doubled?|tripled?|quarter|(?:a|one)[- ]third of|\w+ times)\b")
SURE = 0.9
# Arithmetic cannot outvote a construction from a picture that is this likely.
_ENOUGH = 0.5
# Facts that the model finds this much less likely than its best are not built.
_LEAST_SHARE = 0.02
# Without a picture, facts that are this unlikely count only where arithmetic is unsure.
_LEAST_MASS = 0.1
# Choices are often worked out with π as 3.14, or with rounded steps.
_NEAR_CHOICE = 0.012


@dataclass
class Figuring:
    """What construction made of a problem. If there is no candidate, `fault` may say why."""

    problem: Problem
    candidates: list[Candidate] = field(default_factory=list)
    fault: str | None = None
    unreadable: InputError | None = None
    # How sure the model is of the facts that have the fault.
    sureness: float = 0.0
    is_last_resort: bool = False

    @property
    def wants_arithmetic(self) -> bool:
        """Arithmetic cannot see a picture's numbers, and adds little to a likely construction from a picture."""
        problem, best = self.problem, next(iter(self.candidates), None)
        if problem.image is not None:
            is_sure = (
                best is not None and best.probability >= _ENOUGH and (best.choice is not None or not problem.choices)
            )
            return not is_sure and (bool(_numbers(problem.question)) or not (best or self.fault))
        is_whole = not problem.choices and not _NEEDS_PICTURE.search(problem.question)
        return not (is_whole and self.fault in (OPEN, CONTRADICTED) and self.sureness >= SURE)


def is_about_a_figure(problem: Problem) -> bool:
    has_prices = any(found.kind in ("money", "percent") for found in find_quantities(problem.question))
    return not (problem.context or has_prices) and (
        problem.kind == "geometry" or (problem.kind == "word" and bool(_SHAPE.search(problem.question)))
    )


def _numbers(text: str) -> set[float]:
    """Those that may be facts: not an angle's own number, nor the places to round to."""
    text = _NO_FACT_OF.sub("", re.sub(r"(?:∠|\bangle) ?\d\d?\b(?! ?(?:°|deg|\.\d))|[a-z_]\d\b", "", text))
    return {
        float(n) for found in find_quantities(text) for n in re.findall(r"\d+(?:\.\d+)?", found.text.replace(",", ""))
    }


def _misses_a_number(facts: tuple[Fact, ...], question: str) -> bool:
    """A word that scales counts too: `half of the area` is not `find area`."""
    written = unparse_facts(facts)
    if _SCALING.search(question) and not re.search(
        r"(?<![\d.])(?:[234]|0\.2?5)(?![\d.])|mid|bisect|semi|sector", written
    ):
        return True
    return bool(_numbers(PI_GIVEN.sub("", question)) - _numbers(written.replace("angle", "∠ A")))


def _choice(found: FigureAnswer, problem: Problem) -> int | None:
    value = found.value
    if (exact := match_choice(found.answer.value, problem.choices, problem)) is not None:
        return exact
    values = [getattr(read := read_answer(choice), "amount", read) for choice in problem.choices]
    gaps = [(abs(float(other) - value), n) for n, other in enumerate(values) if isinstance(other, Number)]
    return min(gaps)[1] if gaps and min(gaps)[0] <= _NEAR_CHOICE * abs(value) else None


def _candidate(found: FigureAnswer, facts: Sequence[Fact], probability: float, problem: Problem) -> Candidate:
    program, choice = unparse_facts(tuple(facts)), _choice(found, problem)
    return Candidate(
        program,
        probability,
        found.answer.text if choice is None else problem.choices[choice],
        found.answer.value,
        program,
        found.steps,
        choice=choice,
        is_constructed=True,
        notes=found.notes,
    )


def _readable(outputs: Sequence[Output], question: str) -> dict[tuple[Fact, ...], float]:
    readings: dict[tuple[Fact, ...], float] = {}
    for text, score in outputs:
        if score >= outputs[0].log_probability + math.log(_LEAST_SHARE):
            try:
                facts = () if text == NO_FACTS else as_asked(parse_facts(text), question)
            except ProgramError:
                continue
            readings[facts] = readings.get(facts, 0.0) + math.exp(score)
    return readings


def _agree(one: Candidate, other: Candidate) -> bool:
    if (
        isinstance(one.value, Number)
        and isinstance(other.value, Number)
        and math.isclose(one.value, other.value, rel_tol=1e-3)
    ):
        return True
    return other.answer is not None and same_answer(one.result, other.result)


def figured(
    problem: Problem, outputs: Sequence[Output], read: Callable[[Problem], Diagram | None] = diagram_for
) -> Figuring:
    """`outputs` are the model's facts for the problem, best first."""
    result, readings = Figuring(problem), _readable(outputs, problem.question)
    if is_about_a_solid(problem.question):
        return Figuring(problem, fault=None if problem.image is None else SOLID)
    mass, declined = sum(readings.values()), readings.get((), 0.0)
    is_declined = declined > mass / 2
    # Ways to write the same facts are many, so the outputs at hand stand for most of the rest.
    total = max(mass, 1e-9) ** 0.7
    if problem.image is not None and is_declined:
        # A picture tests facts, so they are built even if the model would sooner write none, but are never sure.
        total = max(mass - declined, 1e-9) ** 0.8 / MOST_WITH_A_NOTE
    if not any(readings):
        return result
    result.is_last_resort = problem.image is None and (is_declined or mass < _LEAST_MASS)
    try:
        diagram = read(problem)
    except InputError as error:
        diagram, result.unreadable, result.fault = None, error, str(error)
    if mixes_units(problem.question, None):
        return result
    budget, is_first = Budget(MAX_PASSES), not result.unreadable
    for facts, probability in readings.items():
        unused = _misses_a_number(facts, problem.question) or misses_the_goal(facts, problem.question)
        if not facts or (diagram is None and (unused or misses_a_measure(facts, problem.question))):
            continue
        outcome = construct(facts, diagram, budget)
        # Each reading of the text gets some work, and the first gets most.
        budget.passes = max(budget.passes, MAX_PASSES // 8)
        result.fault, is_first = outcome.fault if is_first else result.fault, False
        result.sureness += probability / total * (outcome.fault == result.fault)
        for found in figure_answers(outcome, facts, problem, diagram):
            new = _candidate(
                found, facts, found.chance * probability / total * (MOST_WITH_A_NOTE if unused else 1.0), problem
            )
            place = next((n for n, old in enumerate(result.candidates) if _agree(old, new)), None)
            if place is None:
                result.candidates.append(new)
            else:
                old = result.candidates[place]
                result.candidates[place] = replace(old, probability=old.probability + new.probability)
    if result.fault in (OPEN, CONTRADICTED) and diagram is None and result.sureness > 0.5:
        result.candidates = []  # A less likely reading must not explain away what the text says.
    if (is_declined or result.is_last_resort) and not result.unreadable:
        result.fault = None
    result.candidates.sort(key=lambda candidate: -candidate.probability)
    return result


def _with_odds(candidate: Candidate, factor: float) -> Candidate:
    chance = candidate.probability * factor / (1 - candidate.probability + candidate.probability * factor)
    return replace(candidate, probability=min(chance, MOST_WITH_A_NOTE if candidate.notes else 0.995))


def with_figures(figuring: Figuring, arithmetic: Draft | None, is_sure: bool) -> Draft:
    """One draft of both kinds of candidate. A constructed one's probability is its chance of being right.

    `is_sure` says whether the arithmetic would be, alone.
    """
    problem, draft = figuring.problem, arithmetic or Draft(figuring.problem)
    sums = [candidate for candidate in draft.candidates if candidate.answer is not None]
    if not figuring.candidates or (figuring.is_last_resort and is_sure):
        if figuring.fault is None:
            return draft
        if not sums:
            return Draft(problem, error=figuring.fault, fault=figuring.unreadable)
        note = f"No figure was constructed, and the answer comes from the text's numbers alone. {figuring.fault}"
        is_told = problem.image is not None or figuring.fault in (OPEN, CONTRADICTED)
        return replace(draft, notes=[*draft.notes, note], most_confidence=0.8) if is_told else draft
    built = []
    for candidate in figuring.candidates:
        backing = sum(other.probability for other in sums if _agree(candidate, other))
        against = max((other.probability for other in sums if not _agree(candidate, other)), default=0.0)
        # Without a picture, arithmetic saw all that the construction did.
        factor = (1 + 8 * backing) * (1 - 0.8 * against * (problem.image is None))
        built.append(_with_odds(candidate, factor * (3 if candidate.choice is not None else 1)))
    rest = 0.4 * max(0.0, 1 - sum(candidate.probability for candidate in built))
    if problem.image is None and not is_sure:  # The model often writes a wrong formula with a high probability.
        rest = min(rest, max(candidate.probability for candidate in built))
    rivals = [replace(o, probability=o.probability * rest) for o in sums if not any(_agree(c, o) for c in built)]
    ranked = sorted([*built, *rivals], key=lambda candidate: -candidate.probability)
    most = 1.0 if ranked[0].is_constructed and not figuring.is_last_resort else MOST_WITH_A_NOTE
    without_them = draft if figuring.is_last_resort else None
    return replace(draft, candidates=ranked, error=None, most_confidence=most, without_them=without_them)
