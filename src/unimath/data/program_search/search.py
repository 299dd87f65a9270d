"""Finds programs that reach each row's answer."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tqdm import tqdm

from ...processing.answer_comparing import gives_answer
from ...processing.answer_reading import read_answer
from ...processing.errors import ProgramError
from ...processing.input_articles import date_as_sentence, shorten, split_sentences
from ...processing.input_parts import split_inline_choices
from ...processing.program_executor import execute
from ...processing.program_syntax import Binary, Call, Neg, Num, Text, Time, parse, walk
from ...processing.records import Problem
from ...processing.tables import Table
from ...processing.values import Duration, Number
from ...tokenization.text_cleaning import clean_text
from ..canonical_form import canonical
from .arithmetic_search import search_arithmetic
from .found import Found, Leaf
from .measure_search import propose_beyond_arithmetic
from .mentions import names_angle, quantity_leaves, question_quantities
from .moves import GEOMETRY_MOVES, TABLE_MOVES, WORD_MOVES
from .ranking import rank
from .sheet_search import search_sheet
from .table_search import TableSearch, is_small, purchases, with_column_names

LABELLED_BY = "model-labelled: programs found by search from the answers"

_MAX_PROGRAMS, _MAX_RIVALS = 10, 3
_COST_WINDOW = 3.0
# A rival this much less likely than the first choice is not worth the model's time.
_RIVAL_ODDS = 0.03
_SURE_QUERY, _SURE_ARITHMETIC = 1.5, 3.0
_PASSAGE_WORDS = 120
_GEOMETRY_SIGNS = re.compile(r"[∠△⊙∥⊥▱]|\b(?:angle|triangle|circle|radius|hypotenuse)\b")


def _passage_proposals(problem: Problem) -> tuple[list[Leaf], list[Found]]:
    """A passage has many numbers and few matter. One may be copied, scaled or rounded."""
    passage = shorten(
        date_as_sentence(problem.context or ""), problem.question, _PASSAGE_WORDS, lambda text: len(text.split())
    )
    leaves = [replace(leaf, weight=0) for leaf in quantity_leaves(question_quantities(passage), passage)]
    scalings = {"{}": 0, "thousands({})": 1, "millions({})": 1, "billions({})": 1}
    roundings = {"{}": 0, "round({})": 1, "round({}, 1)": 1.5, "floor({})": 2}
    return leaves, [
        Found(rounding.format(scaling.format(leaf.source)), a + b - 0.5, rounding.format(scaling))
        for leaf in leaves
        for scaling, a in scalings.items()
        for rounding, b in roundings.items()
    ]


def _proposals(problem: Problem, answer: str) -> Iterator[Found]:
    leaves = quantity_leaves(question_quantities(problem.question), problem.question)
    moves = GEOMETRY_MOVES if problem.kind == "geometry" or _GEOMETRY_SIGNS.search(problem.question) else WORD_MOVES
    if problem.table is not None:
        search = TableSearch(problem, problem.table)
        yield from search.proposals()
        leaves, moves = search.leaves(), TABLE_MOVES
    elif problem.context:
        more, proposals = _passage_proposals(problem)
        yield from proposals
        leaves += more
    else:
        yield from propose_beyond_arithmetic(problem.question) if problem.kind == "word" else ()
        times = [found.source for found in question_quantities(problem.question) if found.kind == "time"][:2]
        yield from (Found(f"{b} - {a}", 1, "elapsed") for a, b in pairwise(times))
        for start, leaf, sign, unit in (
            (t, n, s, u) for t in times for n in leaves for s in "+-" for u in ("hours", "minutes")
        ):
            yield Found(f"{start} {sign} {unit}({leaf.source})", 1, f"{sign} {unit}")
    target = read_answer(answer)
    if isinstance(target, Duration):  # `3 hours` may be the number 3 with its unit
        target = read_answer(answer.split()[0]) if len(answer.split()) == 2 else target.minutes
    if isinstance(target, Number) and leaves:
        decimals = re.search(r"\.(\d{2,})", answer)
        slack = 0.5 * 10 ** -len(decimals[1]) if decimals else 0.0
        wants_angle = any(leaf.is_angle for leaf in leaves) and names_angle(problem.question)
        found = search_arithmetic(leaves, float(target), slack, moves, problem.table is not None, wants_angle)
        yield from (replace(one, cost=one.cost + 0.5) if problem.table else one for one in found)


def _reaches(program: str, problem: Problem, answer: str) -> bool:
    try:
        return gives_answer(execute(program, problem.table).value, answer, problem.choices)
    except ProgramError:
        return False


def _fakes_rounding(program: str) -> bool:
    """`floor(a / b) + 1` rounds up only until the division is exact, and `ceil(a / b) - 1` rounds down no better."""
    for node in walk(*parse(program)):
        match node:
            case (
                Binary("+", Call("floor"), Num("1"))
                | Binary("+", Num("1"), Call("floor"))
                | Binary("-", Call("ceil"), Num("1"))
            ):
                return True
    return False


def _confirmed(proposals: Iterable[Found], cleaned: Problem, answer: str) -> list[Found]:
    found: dict[str, Found] = {}
    for proposal in sorted(proposals, key=lambda proposal: proposal.cost):
        if len(found) == _MAX_PROGRAMS or (found and proposal.cost > next(iter(found.values())).cost + _COST_WINDOW):
            break
        if _reaches(proposal.program, cleaned, answer) and not _fakes_rounding(proposal.program):
            program = canonical(with_column_names(proposal.program, cleaned.table))
            found.setdefault(program, replace(proposal, program=program))
    return list(found.values())


def _on_small_table(cleaned: Problem, table: Table, answer: str) -> list[Found]:
    """A story may need any arithmetic on the cells. A bare question under headers is more likely a query."""
    is_story = len(split_sentences(cleaned.question)) > 1 or not table.has_header or table.is_plot
    queries = [] if is_story else search_sheet(cleaned, table, answer)
    if queries and queries[0].cost <= _SURE_QUERY:
        return queries
    found = _confirmed(_proposals(cleaned, answer), cleaned, answer)
    if is_story:
        return found or search_sheet(cleaned, table, answer)
    return [one for one in found if one.cost <= _SURE_ARITHMETIC] or queries


def find_programs(problem: Problem) -> list[Found]:
    """The cheapest programs that the executor confirms to reach the answer."""
    if problem.answer is None or problem.kind == "proof":
        return []
    cleaned, answer = split_inline_choices(problem.map_text(clean_text)), clean_text(problem.answer)
    table = cleaned.table
    if table is None:
        return _confirmed(_proposals(cleaned, answer), cleaned, answer)
    if is_small(table):
        return _on_small_table(cleaned, table, answer)
    # Free arithmetic on so many cells would reach any answer.
    return search_sheet(cleaned, table, answer) or _confirmed(purchases(cleaned, table), cleaned, answer)


def label(problems: Sequence[Problem]) -> list[Problem]:
    """Gives each problem without a program the likeliest one found, and close rivals for hard EM."""
    places = [place for place, problem in enumerate(problems) if problem.program is None]
    found = [
        find_programs(problems[place]) for place in tqdm(places, "searching", unit="row", disable=None, leave=False)
    ]
    labelled = list(problems)
    for place, ranked in zip(places, rank([problems[place].question for place in places], found), strict=True):
        if ranked:
            best, *rivals = [one.program for belief, one in ranked if belief >= _RIVAL_ODDS * ranked[0][0]]
            labelled[place] = replace(
                problems[place], program=best, other_programs=tuple(rivals[:_MAX_RIVALS]), labelled_by=LABELLED_BY
            )
    return labelled


def merely_states_answer(program: str) -> bool:
    return all(isinstance(node, Num | Text | Time | Neg) for node in walk(*parse(program)))


@dataclass(frozen=True)
class Coverage:
    """`copies` are rows whose program is a number copied from the question. They train, but do not count as covered."""

    rows: int
    covered: int
    copies: int

    @classmethod
    def of(cls, labelled: Sequence[Problem]) -> "Coverage":
        copies = [merely_states_answer(problem.program) for problem in labelled if problem.program is not None]
        return cls(len(labelled), copies.count(False), copies.count(True))


def with_shuffled_answers(problems: Sequence[Problem]) -> list[Problem]:
    """Each problem with another's answer. What the search finds for these, it finds by chance."""
    order = random.Random(0).sample(list(problems), len(problems))
    return [replace(problem, answer=order[place - 1].answer, program=None) for place, problem in enumerate(order)]
