"""Mends a table program that the checks doubt, where one small change makes it fit its question."""

from collections.abc import Iterator
from dataclasses import replace

from .program_labels import label_key, short_label
from .program_syntax import Binary, Call, Node, Program, Text, parse, quotable, rewrite, unparse
from .records import Problem
from .solving_table_numbers import limits_in_other_units
from .solving_table_reading import Reading
from .solving_tables import table_doubt
from .solving_vote import Candidate, pool_by_value, read_output

# The model did not write it, so a mended program is never sure on its own.
_WEIGHT = 0.3
_ALTERNATIVES = (
    ("sum", "mean", "median", "min", "max"),
    ("greatest", "least"),
    ("largest", "smallest"),
    ("top", "bottom"),
    ("<", "<=", ">", ">="),
    ("=", "!="),
)


def _others(name: str) -> list[str]:
    return [other for group in _ALTERNATIVES if name in group for other in group if other != name]


def _changes(reading: Reading, node: Node) -> Iterator[Node]:
    match node:
        case Call("column") if (own := reading.column_of(node)) is not None and own not in reading.asked.columns:
            alike = (n for n in reading.asked.columns if reading.pool(n).is_text == reading.pool(own).is_text)
            yield from (reading.column_call(place) for place in alike if place not in reading.columns)
        case Call("growth", (start, end)):
            yield Call("growth", (end, start))
        case Call(name):
            yield from (replace(node, name=other) for other in _others(name))
        case Binary("-", left, right):
            yield Binary("-", right, left)
        case Binary(symbol, _, right):
            yield from (replace(node, operator=other) for other in _others(symbol))
            for value in reading.asked.values:
                if isinstance(right, Text) and label_key(value.text) == label_key(right.text):
                    yield replace(node, left=reading.column_call(value.column))


def _missing_filters(reading: Reading) -> Iterator[Binary]:
    for value in reading.asked.values:
        if value.whole and reading.pool(value.column).is_text and not reading.writes(value.text):
            yield Binary("=", reading.column_call(value.column), Text(quotable(short_label(value.text))))


def _swapped(program: Program, changes: dict[Node, Node]) -> Program:
    return tuple(rewrite(step, lambda node: changes.get(node, node)) for step in program)


def _neighbours(reading: Reading) -> Iterator[Program]:
    for node in dict.fromkeys(reading.nodes):
        yield from (_swapped(reading.program, {node: new}) for new in _changes(reading, node))
    for test, limit in limits_in_other_units(reading):
        yield _swapped(reading.program, {test: replace(test, right=limit)})
    tests = [
        node for node in reading.nodes if isinstance(node, Binary) and node.operator in ("=", "<", "<=", ">", ">=")
    ]
    columns = [call for call in reading.calls if call.name == "column"]
    for missing in _missing_filters(reading):
        if not tests:
            yield _swapped(reading.program, {column: Call("select", (column, missing)) for column in columns})
        else:
            joint = "or" if tests[0].operator == "=" and tests[0].left == missing.left else "and"
            yield _swapped(reading.program, {tests[0]: Call(joint, (tests[0], missing))})


def mended(problem: Problem, candidate: Candidate) -> list[Candidate]:
    """The mended candidate, or none unless all changes that pass the checks give one answer."""
    if problem.table is None or candidate.program is None:
        return []
    sources = map(unparse, _neighbours(Reading(problem, problem.table, parse(candidate.program))))
    tried = (read_output(source, candidate.probability * _WEIGHT, "program", problem) for source in sources)
    fitting = [one for one in tried if one.program and one.answer is not None and not table_doubt(problem, one.program)]
    return fitting[:1] if len(pool_by_value(fitting)) == 1 else []
