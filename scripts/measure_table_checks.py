"""Counts how often the checks on table answers doubt a right program, and how often they doubt a spoiled one."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from unimath.data.program_search.search import label, merely_states_answer
from unimath.data.synthetic.generator import generate_problems
from unimath.processing.input_prompts import tidied
from unimath.processing.program_labels import column_names, short_label
from unimath.processing.program_syntax import Binary, Call, Node, Program, Text, parse, rewrite, unparse, walk
from unimath.processing.records import Problem
from unimath.processing.solving_tables import table_doubt
from unimath.processing.solving_vote import read_output
from unimath.processing.tables import Table
from unimath.tasks import get_task
from unimath.tokenization.text_cleaning import clean_text

AGGREGATES = ("sum", "mean", "median", "min", "max")
OPPOSITES = {"greatest": "least", "largest": "smallest", "top": "bottom", ">": "<", ">=": "<=", "=": "!="}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def faults(node: Node, table: Table, rng: random.Random) -> Iterator[tuple[str, Node]]:
    names = column_names(table)
    match node:
        case Call("select", (values, *_)):
            yield "filter left out", values
        case Call(name, (_,)) if name in AGGREGATES:
            yield "other aggregate", replace(node, name=rng.choice(AGGREGATES))
        case Call(name) if name in OPPOSITES:
            yield "opposite", replace(node, name=OPPOSITES[name])
        case Call("column", (Text(name),)) if name in names:
            alike = [one for n, one in enumerate(names) if table.column(n).kind == table.column(names.index(name)).kind]
            yield "other column", Call("column", (Text(rng.choice(alike)),))
        case Call("cell" | "row" as name, (_, *rest)):
            yield "other row or value", Call(name, (Text(short_label(rng.choice(table.texts(0)))), *rest))
        case Binary(symbol, left, right) if symbol in OPPOSITES:
            yield "opposite", replace(node, operator=OPPOSITES[symbol])
            if isinstance(right, Text) and (read := next((n for n in walk(left) if isinstance(n, Text)), None)):
                cells = table.texts(names.index(read.text)) if read.text in names else (right.text,)
                yield "other row or value", replace(node, right=Text(short_label(rng.choice(cells))))


def with_node(program: Program, old: Node, new: Node) -> str:
    return unparse(tuple(rewrite(step, lambda node: new if node == old else node) for step in program))


def measure(name: str, problems: Sequence[Problem], show: bool) -> None:
    rng, tried, doubted = random.Random(0), Counter[str](), Counter[str]()
    for problem in (tidied(problem, clean_text) for problem in problems):
        if not (problem.program and problem.table) or merely_states_answer(problem.program):
            continue
        program, right = parse(problem.program), read_output(problem.program, 1, "program", problem).answer
        spoiled = [
            (kind, with_node(program, node, fault))
            for node in walk(*program)
            for kind, fault in faults(node, problem.table, rng)
        ]
        for kind, source in [("right", problem.program), *rng.sample(spoiled, min(2, len(spoiled)))]:
            if kind == "right" or read_output(source, 1, "program", problem).answer not in (None, right):
                doubt = table_doubt(problem, source)
                tried[kind] += 1
                doubted[kind] += doubt is not None
                if show and (kind == "right") == bool(doubt):
                    print(f"{kind}: {problem.question} | {source} | {doubt}")
    for kind, count in sorted(tried.items()):
        print(f"{name:20}{kind:20}{doubted[kind]:6,} of {count:6,} doubted ({doubted[kind] / count:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--tasks", nargs="*", default=["tabmwp"], help="whose training rows are used")
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each program that the checks misjudge")
    options = parser.parse_args()
    measure("generated sheets", generate_problems(options.rows, options.seed, ["sheet"]), options.show)
    for name in options.tasks:
        rows = get_task(name).load("train", options.data_dir).problems
        measure(name, label(random.Random(options.seed).sample(rows, min(options.rows, len(rows)))), options.show)


if __name__ == "__main__":
    main()
