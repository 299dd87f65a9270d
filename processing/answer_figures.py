"""Turns constructions into answers, each with the chance that it is right."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from .answer_forms import asked_form
from .answer_writing import Answer, present
from .diagrams import Diagram
from .figure_construction import Construction, Outcome
from .figure_exact import exact
from .figure_steps import working, written
from .figure_syntax import Fact, Operation
from .figure_units import mixes_units
from .records import Problem
from .surds import Surd
from .values import Number, Ratio

# Logistic weights, as scripts/fit_figure_confidence.py fits them.
WEIGHTS = {
    "bias": 2.81,
    "weight": 0.88,
    "share": 0.81,
    "doubt": -0.36,
    "unused_labels": -0.51,
    "round_value": 1.14,
    "stray_labels": -1.41,
    "naming": -0.23,
}
MOST_WITH_A_NOTE = 0.45
PI_GIVEN = re.compile(r"(?<![\d.])(?:3\.14\d*|22/7)(?=\D{0,20}(?:π|\bpi\b))|(?:π|\bpi\b)\D{0,20}(?:3\.14\d*|22/7)")


@dataclass(frozen=True)
class FigureAnswer:
    """`notes` say what was assumed or left out. `legibility` is the chance that its labels were read right."""

    value: float
    answer: Answer
    steps: list[str]
    notes: list[str]
    evidence: dict[str, float]
    construction: Construction
    legibility: float

    @property
    def chance(self) -> float:
        chance = 1 / (1 + math.exp(-max(-50, sum(WEIGHTS[name] * value for name, value in self.evidence.items()))))
        most = MOST_WITH_A_NOTE if self.notes else 1.0
        return float(min(chance, self.legibility, math.exp(self.evidence["share"]), most))


def _with_given_pi(value: Number, question: str) -> tuple[Number, list[str]]:
    given = PI_GIVEN.search(question)
    if not given or not isinstance(value, Surd) or not any(power for _, power in value.terms):
        return value, []
    pi = re.sub(r"^\D*", "", given[0])
    terms = (
        count * Fraction(pi) ** power * (math.sqrt(n) if n > 1 else 1) for (n, power), count in value.terms.items()
    )
    rounded = sum(terms, Fraction(0))
    return rounded, [f"with π as {pi}, {value.exact_form()} {written(rounded)}"]


def _as_asked(value: Number, goal: Fact, problem: Problem) -> Answer:
    (wanted,) = goal.sides
    if isinstance(wanted, Operation) and wanted.name == ":" and isinstance(value, Fraction):
        ratio = Ratio((Fraction(value.numerator), Fraction(value.denominator)))
        return Answer(str(ratio), value)
    answer, form = present(value, (), problem), asked_form(problem.question)
    if isinstance(value, Surd) and form.step_for(value) is None and form.notation != "decimal":
        return replace(answer, text=value.exact_form())
    return answer


def _answer(
    pool: Sequence[Construction], total: float, facts: Sequence[Fact], problem: Problem, diagram: Diagram | None
) -> FigureAnswer:
    best, building = pool[0], pool[0].building
    (goal,) = (fact for fact in facts if fact.relation == "find")
    value = exact(best.value, best.precision)
    needed, borne_out = building.reliance()
    needed, building = building.sufficient(needed)
    seen = [clue for clue in building.conditions if clue.source == "picture" and not clue.is_incidence]
    assumed = [clue.text for clue in needed if clue.source == "assumed" and "tangent" not in clue.text]
    notes = [f"The facts given leave the answer open. It holds only if, as drawn, {' and '.join(assumed)}."] * bool(
        assumed
    )
    for clue in best.left_out:
        if clue.has_number or clue.source == "text":
            reason = building.skipped.get(clue, "It contradicts the other facts.")
            notes += [f"`{clue.text}` from the {clue.source} was left out. {reason}"] * (
                clue.has_number or clue not in building.skipped
            )
    if best.reading.without_picture:
        notes.append("The picture could not be matched with the text, so the text alone was used.")
    if diagram and diagram.chosen_unit and not building.goal.is_angle:
        notes.append(f"The picture's lengths are in different units. They were all taken in {diagram.chosen_unit}.")
    evidence = {
        "bias": 1.0,
        "weight": math.log(best.weight),
        "share": math.log(sum(one.weight for one in pool) / total),
        "doubt": min(3.0, -sum(math.log(1 - 0.999 * clue.doubt) for clue in needed if clue not in borne_out)),
        "unused_labels": math.log1p(sum(c.has_number and c not in needed and c not in borne_out for c in seen)),
        "round_value": float(isinstance(value, Fraction) and value > 0 and (10 * value).denominator == 1),
        "stray_labels": math.log1p(sum(bool(re.search(r"\d", note)) for note in (diagram.notes if diagram else ()))),
        "naming": min(best.naming_cost, 6.0),
    }
    asked, with_pi = _with_given_pi(value, problem.question)
    answer = _as_asked(asked, goal, problem)
    steps = working(building, needed, goal.text.removeprefix("find "), value)
    steps[:0] = diagram.conversions if diagram else ()
    steps[-1:-1] = [f"{clue.text} holds only after rounding, and was not used" for clue in best.rounded]
    legibility = math.prod(1 - clue.doubt for clue in seen if clue in needed and clue not in borne_out)
    return FigureAnswer(float(asked), answer, [*steps, *with_pi, *answer.steps], notes, evidence, best, legibility)


def figure_answers(
    outcome: Outcome, facts: Sequence[Fact], problem: Problem, diagram: Diagram | None
) -> list[FigureAnswer]:
    """One for each value that was constructed, up to three, likeliest first."""
    pools: list[list[Construction]] = []
    for one in sorted(outcome.constructions, key=lambda one: -one.weight):
        pool = next(
            (pool for pool in pools if math.isclose(pool[0].value, one.value, rel_tol=2e-3, abs_tol=1e-6)), None
        )
        pools.append([one]) if pool is None else pool.append(one)
    pools.sort(key=lambda pool: -sum(one.weight for one in pool))
    total = sum(one.weight for one in outcome.constructions)
    answers = [_answer(pool, total, facts, problem, diagram) for pool in pools[:3]]
    if len(answers) > 1 and not pools[0][0].building.scene.sketch.drawn:
        values = " or ".join(one.answer.text for one in answers)
        answers = [
            replace(one, notes=[*one.notes, f"Different figures meet the facts, and give {values}."]) for one in answers
        ]
    if mixes_units(problem.question, diagram):
        answers = [
            replace(one, notes=[*one.notes, "The lengths are in different units, and were not converted."])
            for one in answers
        ]
    return answers
