"""`solve` and `check`."""

import logging
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import chain, islice
from textwrap import indent

from tqdm import tqdm

from ..files.decimal_marks import text_with_decimal_points
from ..files.problem_files import read_problems
from ..files.result_files import Record, check_format, write_results
from ..files.table_files import table_from_argument
from ..places import refuse_to_overwrite
from ..processing.errors import InputError
from ..processing.images import load_image
from ..processing.records import Problem
from ..runtime.batch import Journal, solve_rows
from ..runtime.display import describe, printable
from .options import file_options, make_solver, print_json

logger = logging.getLogger(__name__)

SOME_ROWS_FAILED = 1
_JOURNALLED = (
    "model",
    "explain",
    "beams",
    "threshold",
    "no_constraints",
    "no_vote",
    "precision",
    "encoding",
    "decimal",
)


def _check_output(arguments: Namespace) -> None:
    if arguments.output:
        check_format(arguments.output)
        if arguments.input and arguments.output.resolve() == arguments.input.resolve():
            raise InputError("The output would replace the input. Choose another --output.")
        refuse_to_overwrite(arguments.output, arguments.overwrite)


def _solve_one(arguments: Namespace) -> int:
    question = arguments.text or ""
    question = text_with_decimal_points(question) if arguments.decimal == "," else question
    fields = {name: vars(arguments)[name] for name in ("context", "choices", "task")}
    fields["table"] = arguments.table and table_from_argument(arguments.table, file_options(arguments))
    fields["image"] = arguments.image and load_image(arguments.image)
    Problem.from_record({"question": question, **fields}).check()  # before the slow load of the model
    record = make_solver(arguments, arguments.model).solve(question, arguments.explain, **fields).to_record()
    if arguments.output:
        write_results(arguments.output, [record | {"question": question}])
    if arguments.json:
        print_json(record)
    else:
        print(describe(record), file=sys.stderr if record["error"] else sys.stdout)
    return SOME_ROWS_FAILED if record["error"] else 0


def _show(records: Iterable[Record], arguments: Namespace, counts: Counter[str]) -> None:
    for record in records:
        counts["rows"] += 1
        counts["errors"] += record["error"] is not None
        counts[
            record.get("verdict", "unsure" if record["unsure"] and not record["error"] else "solved") or "unchecked"
        ] += 1
        if arguments.json:
            print_json(record)
        elif not arguments.output:
            tqdm.write(
                f"{printable(record['id'])}. {printable(record['question'])}\n{indent(describe(record), '   ')}\n"
            )


def _solve_file(arguments: Namespace, checking: bool) -> int:
    rows = read_problems(arguments.input, file_options(arguments), for_labels=checking)
    first = list(islice(rows, 1))  # a bad file is refused before the slow load of the model
    if not first:
        raise InputError(f"{arguments.input} holds no problems.")
    solve_many = partial(make_solver(arguments, arguments.model).solve_all, explain=arguments.explain)
    settings = {name: vars(arguments)[name] for name in _JOURNALLED} | {"check": checking}
    journal = arguments.output and Journal(arguments.output, arguments.input, settings, arguments.overwrite)
    counts: Counter[str] = Counter()
    _show(journal.records() if journal else (), arguments, counts)
    if counts["rows"]:
        logger.info("Resuming after %d rows.", counts["rows"])
    with tqdm(initial=counts["rows"], unit=" problems", disable=None, leave=False) as bar:
        for records in solve_rows(solve_many, islice(chain(first, rows), counts["rows"], None), checking):
            if journal:
                journal.add(records)
            _show(records, arguments, counts)
            bar.update(len(records))
    if journal:
        journal.finish()
    verdicts = (
        f"{counts['agrees']} agree, {counts['disagrees']} disagree, {counts['unchecked']} unchecked, "
        if checking
        else ""
    )
    summary = f"{counts['rows']} problems: {verdicts}{counts['unsure']} unsure, {counts['errors']} with an error."
    print(summary, file=sys.stdout if checking and not arguments.json else sys.stderr)
    return SOME_ROWS_FAILED if counts["errors"] else 0


def solve(arguments: Namespace) -> int:
    _check_output(arguments)
    if arguments.input is None:
        return _solve_one(arguments)
    if any(vars(arguments)[name] for name in ("text", "table", "image", "context", "choices", "task")):
        raise InputError("With --input, each problem's question, table, image, context and choices come from the file.")
    return _solve_file(arguments, checking=False)


def check(arguments: Namespace) -> int:
    _check_output(arguments)
    return _solve_file(arguments, checking=True)
