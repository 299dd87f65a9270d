"""`solve` and `check`."""

from __future__ import annotations

import logging
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from .commands import command, flag, option
from .options import (
    FILE_OPTIONS,
    JSON,
    MODEL,
    OVERWRITE,
    SOLVER,
    file_options,
    make_solver,
    print_json,
)
from .outputs import claiming

if TYPE_CHECKING:
    from unimath.files.result_files import Record
    from unimath.files.scores import Scores

logger = logging.getLogger("unimath")

SOME_ROWS_FAILED = 1
_OUTPUT = option("--output", "JSONL, JSON, CSV, TSV, XLSX or Parquet; resumes after a kill", type=Path, metavar="FILE")
_SOLVING = (_OUTPUT, flag("--explain", "also explain in words"), MODEL, JSON, OVERWRITE, FILE_OPTIONS, SOLVER)


@contextmanager
def _claiming_output(arguments: Namespace) -> Iterator[list[Path]]:
    """Keeps other runs off the output, and the output off the inputs. Yields the tables and images among those."""
    from unimath.files.journal import journal_path
    from unimath.files.problem_files import named_files
    from unimath.files.result_files import check_format
    from unimath.places import refuse_to_replace_inputs

    output, source = arguments.output, arguments.input
    if output is None:
        yield []
        return
    check_format(output)

    def find_inputs() -> Iterator[Path]:  # lazily, so that a busy output is refused before a long file is searched
        yield from map(Path, filter(None, (vars(arguments).get(name) for name in ("input", "key", "table", "image"))))
        yield from named_files(source, file_options(arguments)) if source else ()

    searched, found = tee(find_inputs())
    with claiming(output, searched, arguments.overwrite):
        refuse_to_replace_inputs(journal_path(output), inputs := list(found))
        yield inputs[1:] if source else inputs


def _solve_one(arguments: Namespace) -> int:
    from unimath.files.result_files import write_results
    from unimath.files.result_text import describe, printable
    from unimath.files.worksheets import DOCUMENTS, with_printed_question
    from unimath.processing.input_images import load_image
    from unimath.processing.records import Problem
    from unimath.processing.table_numbers import text_with_decimal_points
    from unimath.processing.tables import as_table, flatten, named_file

    question = arguments.text or ""
    question = text_with_decimal_points(question) if arguments.decimal == "," else question
    fields = {name: vars(arguments)[name] for name in ("context", "choices", "task")}
    table = arguments.table
    if table and "\n" not in table and not named_file(table, Path()):
        table = table.replace("\\n", "\n")  # as a shell leaves it
    fields["table"] = table and as_table(table, "", file_options(arguments), Path())
    fields["image"] = arguments.image and load_image(arguments.image)
    problem = Problem.from_record(with_printed_question({"question": question, **fields}))
    problem.check()  # before the slow load of the model
    (attempt,) = make_solver(arguments, arguments.model).attempts([problem], arguments.explain)
    if attempt.fault:
        raise attempt.fault
    read = {} if question.strip() else {"question": problem.question}
    if problem.table and (not table or table.lower().endswith(DOCUMENTS)):
        read["table"] = flatten(problem.table)
    record = attempt.solution.to_record() | read
    if arguments.output:
        write_results(arguments.output, [record | {"question": problem.question}])
    if arguments.json:
        print_json(record)
    else:
        for name, text in read.items():
            print(f"The {name}, as read:\n{indent(printable(text), '  ')}")
        print(describe(record), file=sys.stderr if record["error"] else sys.stdout)
    if arguments.figure:
        from unimath.figures import save_figure

        save_figure(arguments.figure, problem, attempt.solution)
    return SOME_ROWS_FAILED if record["error"] else 0


def _show(records: Iterable[Record], arguments: Namespace, counts: Counter[str], scores: Scores) -> None:
    from tqdm import tqdm

    from unimath.files.result_text import describe, printable
    from unimath.files.worksheets import DOCUMENTS

    for record in records:
        scores.add(record)
        counts["rows"] += 1
        counts["errors"] += record["error"] is not None
        counts[
            record.get("verdict", "unsure" if record["unsure"] and not record["error"] else "solved") or "unchecked"
        ] += 1
        if arguments.json:
            print_json(record)
        elif not arguments.output:
            page = f" (page {record['page']})" if record.get("page") else ""
            table = printable(record.get("table", "")) if arguments.input.suffix.lower() in DOCUMENTS else ""
            heading = printable(f"{record['id']}. {record['question']}{page}")
            tqdm.write(f"{heading}\n{indent(table + describe(record), '   ')}\n")


def _solve_file(arguments: Namespace, named: list[Path], checking: bool) -> int:
    from tqdm import tqdm

    from unimath.files.batch_runs import solve_rows
    from unimath.files.journal import Journal, describe_run
    from unimath.files.problem_files import read_rows
    from unimath.files.result_text import printable
    from unimath.files.scores import Scores
    from unimath.processing.errors import InputError

    rows = read_rows(arguments.input, file_options(arguments), for_labels=checking, key=vars(arguments).get("key"))
    first = list(islice(rows, 1))  # a bad file is refused before the slow load of the model
    if not first:
        raise InputError(f"{arguments.input} holds no problems.")
    solver = make_solver(arguments, arguments.model)
    solve_many = partial(solver.solve_all, explain=arguments.explain)
    journal = None
    if arguments.output:
        settings = asdict(file_options(arguments)) | {"explain": arguments.explain, "check": checking}
        journal = Journal(arguments.output, describe_run(arguments.input, named, solver, settings), arguments.overwrite)
    slow = bool(journal and solver.reasoner)
    counts: Counter[str] = Counter()
    scores = Scores()
    _show(journal or (), arguments, counts, scores)
    if counts["rows"]:
        logger.info("Resuming after %d rows.", counts["rows"])
    with tqdm(initial=counts["rows"], unit=" problems", disable=None, leave=False) as bar:
        for records in solve_rows(solve_many, islice(chain(first, rows), counts["rows"], None), checking, slow):
            if journal:
                journal.add(records)
            _show(records, arguments, counts, scores)
            bar.update(len(records))
    if journal:
        journal.finish()
    verdicts = (
        f"{counts['agrees']} agree, {counts['disagrees']} disagree, {counts['unchecked']} unchecked, "
        if checking
        else ""
    )
    summary = f"{counts['rows']} problems: {verdicts}{counts['unsure']} unsure, {counts['errors']} with an error."
    print(
        printable("\n".join([summary, *(scores.lines() if checking else ())])),
        file=sys.stdout if checking and not arguments.json else sys.stderr,
    )
    return SOME_ROWS_FAILED if counts["errors"] else 0


@command(
    option("text", "the question; a headline has a blank (____) and --context", nargs="?"),
    option("--table", "a CSV, TSV, XLSX, Parquet, Markdown or PDF file, a picture, or the table's text", metavar="F"),
    option("--image", "a diagram, or a picture of the question", type=Path, metavar="F"),
    option(
        "--figure", "draw the diagram, what was read from it and the constructed figure", type=Path, metavar="OUT.png"
    ),
    option("--context", "the article or passage", metavar="TEXT"),
    option("--choices", nargs="+", metavar="CHOICE"),
    option("--task", "`proof` asks for a geometry proof", metavar="T"),
    option(
        "--input",
        "a worksheet (DOCX, PDF, picture, text) or a sheet (CSV, TSV, XLSX, JSONL, JSON, Parquet)",
        type=Path,
        metavar="FILE",
    ),
    *_SOLVING,
)
def solve(arguments: Namespace) -> int:
    """Solve a problem, or a file of them."""
    from unimath.places import refuse_to_overwrite, refuse_to_replace_inputs
    from unimath.processing.errors import InputError

    if arguments.figure:
        if arguments.input or arguments.figure.suffix.lower() != ".png" or arguments.figure.is_dir():
            raise InputError("--figure draws one problem, into a file whose name ends in .png.")
        refuse_to_replace_inputs(arguments.figure, filter(None, [arguments.image]))
        refuse_to_overwrite(arguments.figure, arguments.overwrite)
    fields = ("text", "table", "image", "context", "choices", "task")
    if arguments.input and any(vars(arguments)[name] for name in fields):
        raise InputError("With --input, each problem's question, table, image, context and choices come from the file.")
    with _claiming_output(arguments) as named:
        return _solve_file(arguments, named, checking=False) if arguments.input else _solve_one(arguments)


@command(
    option("input", type=Path, metavar="FILE"),
    option("--key", "a file of the answers to mark, by number", type=Path, metavar="FILE"),
    *_SOLVING,
)
def check(arguments: Namespace) -> int:
    """Mark a file's answers as agrees, disagrees or unsure."""
    with _claiming_output(arguments) as named:
        return _solve_file(arguments, named, checking=True)
