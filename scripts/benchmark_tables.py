"""Times a question on a large CSV against pandas, and the reading of files that are mostly waste.

A question is all that a table adds to one: reading, the model's view, the program and its checks. The network is left
out, since its prompt is as long for any table. Times are CPU seconds, the least of a few runs in fresh processes.
"""

import argparse
import json
import math
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
from benchmarking import Figures, peak_gigabytes, print_table, run_alone
from openpyxl import Workbook

from unimath import InputError, Problem, execute
from unimath.files.problem_files import BadRow, read_problems
from unimath.processing.input_prompts import tidied, write_prompt
from unimath.processing.program_functions import as_number
from unimath.processing.solving_tables import table_doubt
from unimath.processing.tables import as_table
from unimath.tokenization.text_cleaning import clean_text

REGIONS = ("North", "South", "East", "West", "Central")


def write_orders(path: Path, rows: int) -> Path:
    rng = np.random.default_rng(0)
    units, prices = rng.integers(1, 200, rows), rng.integers(100, 50_000, rows) / 100
    columns = {
        "Order": [f"A{number}" for number in range(100_000, 100_000 + rows)],
        "Date": np.datetime64("2023-01-01") + rng.integers(0, 1000, rows),
        "Region": rng.choice(REGIONS, rows),
        "Customer": [f"Customer {number}" for number in rng.integers(0, 5000, rows)],
        "Product": rng.choice(("pen", "ruler", "folder", "desk lamp", "stapler", "glue"), rows),
        "Units": units,
        "Price": prices,
        "Discount": [f"{share}%" for share in rng.integers(0, 30, rows)],
        "Paid": rng.choice(("yes", "no"), rows),
        "Sales": (units * prices).round(2),
    }
    pd.DataFrame(columns).to_csv(path, index=False)
    return path


def with_pandas(path: Path, region: str) -> float:
    frame = pd.read_csv(path)
    return frame.loc[frame["Region"] == region, "Sales"].sum()


def with_unimath(path: Path, region: str) -> float:
    problem = Problem.from_record({"question": f"What are the total sales in the {region}?", "table": path})
    problem = tidied(problem, clean_text)
    program = f'select(column("Sales"), column("Region") = "{region}"); sum(#1)'
    write_prompt(problem, "program", whole_table=False)
    value = execute(program, problem.table).value
    if doubts := list(filter(None, [table_doubt(problem, program), *as_table(problem.table).notes])):
        raise SystemExit(f"A plain table was doubted: {doubts}")
    return float(as_number(value))


def questions(ask: Callable[[Path, str], float], path: Path) -> Figures:
    memory, started = peak_gigabytes(), time.process_time()
    answer = ask(path, REGIONS[0])
    first = time.process_time() - started
    for region in REGIONS[1:]:
        ask(path, region)
    later = (time.process_time() - started - first) / len(REGIONS[1:])
    added = peak_gigabytes() - memory
    if not math.isclose(answer, with_pandas(path, REGIONS[0])):
        raise SystemExit("The answer differs from that of pandas.")
    return {"first, s": first, "each later, s": later, "added GB": added}


def reading(path: Path) -> Figures:
    memory, started = peak_gigabytes(), time.process_time()
    try:
        if path.suffix == ".jsonl":
            refused = any(isinstance(row, BadRow) for row in read_problems(path))
        else:
            write_prompt(
                tidied(Problem.from_record({"question": "Sum?", "table": path}), clean_text),
                "program",
                whole_table=False,
            )
            refused = False
    except InputError:
        refused = True
    return {"s": time.process_time() - started, "added GB": peak_gigabytes() - memory, "refused": refused}


def write_inflated(path: Path, filler: bytes, megabytes: int) -> Path:
    book = Workbook()
    book.active.append(["Item", "Cost"])
    book.save(plain := path.with_name("plain.xlsx"))
    with ZipFile(plain) as source, ZipFile(path, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            head, end, tail = source.read(name).partition(b"</sheetData>")
            with target.open(name, "w") as part:
                part.write(head)
                for _ in range(megabytes * bool(end)):
                    part.write(filler * (10**6 // len(filler)))
                part.write(end + tail)
    return path


def write_wasteful(folder: Path) -> list[Path]:
    table = "Item,Cost\npen,2\n"
    texts = {
        "a million empty rows.csv": table + ",\n" * 10**6,
        "very wide rows.csv": ("1," * 200_000 + "\n") * 20,
        "ragged rows.txt": "a | 1\n" * 200_000 + "b |" * 900,
        "7 million cells.csv": "1,2,3,4,5,6,7,8,9,10\n" * 700_000,
        "a million empty lists.jsonl": json.dumps({"question": "Sum?", "table": [[]] * 10**6}),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [
        *(folder / name for name in texts),
        write_inflated(folder / "a million empty rows.xlsx", b'<row ht="15" customHeight="1"/>', 31),
        write_inflated(folder / "400 MB unpacked.xlsx", b"<row><c><v>1</v></c></row>", 400),
    ]


def best_of(runs: int, measure: Callable[[], Figures]) -> Figures:
    return min((run_alone(measure) for _ in range(runs)), key=lambda figures: figures["first, s"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = {rows: write_orders(folder / f"{rows}.csv", rows) for rows in (10_000, 100_000, 500_000)}
        results = {"pandas, 100,000 rows": best_of(runs, partial(questions, with_pandas, files[100_000]))}
        for rows, path in files.items():
            results[f"UniMath, {rows:,} rows"] = best_of(runs, partial(questions, with_unimath, path))
        print_table(results)
        peer, small, large, _ = (figures["first, s"] for figures in results.values())
        print(f"\n{large / peer:.1f} times as long as pandas.")
        print(f"Ten times the rows take {large / small:.1f} times as long.\n")
        print_table({path.name: run_alone(reading, path) for path in write_wasteful(folder)})


if __name__ == "__main__":
    main()
