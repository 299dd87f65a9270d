import json
import random
import re
from dataclasses import replace

import pytest

from unimath import Problem, execute
from unimath.processing.decoding_grammar import LANGUAGES
from unimath.processing.program_syntax import parse
from unimath.processing.tables import as_table
from unimath.processing.values import format_value
from unimath.tasks import get_task
from unimath.tasks.financial_copies import varied
from unimath.tasks.financial_programs import on_cells

STATEMENT = [
    ["", "Year ended May 31,", ""],
    ["(in millions)", "2019", "2018"],
    ["Rent", "$  92", "$  80"],
    ["Freight", "(30)", "(24)"],
    ["Wages", "1,210", "1,100"],
    ["Tax rate", "21%", "35%"],
]
RENT = 'cell("Rent", "2019")', 'cell("Rent", "2018")'
# A question, its type, derivation, answer and scale, and our program.
TATQA = [
    ("What was the change in Rent from 2018 to 2019?", "arithmetic", "$92 - $80", 12, "million", " - ".join(RENT)),
    ("By what percentage did Rent grow?", "arithmetic", "(92-80)/80", 15, "percent", f"growth({RENT[1]}, {RENT[0]})"),
    ("What was the average of Wages?", "arithmetic", "(1,210+1,100)/2", 1155, "million", 'mean(row("Wages"))'),
    ("What was the Tax rate in 2018?", "span", "", ["35%"], "", 'cell("Tax rate", "2018")'),
    ("What was Rent in 2019 and 2018?", "multi-span", "", ["$92", "$80"], "million", f"list({', '.join(RENT)})"),
    ("In which year was Rent higher?", "span", "92>80", ["2019"], "", 'greatest(row("Rent"))'),
    ("Why did it rise?", "span", "", ["a new lease"], "", None),
]
FINQA = [
    ("what was the percent change in rent ?", "subtract(92, 80), divide(#0, 80)", 0.15),
    ("what is the ratio of rent in 2007 to 2006 ?", "divide(92, 80)", 1.15),
    ("was the firm 2019s rent higher in 2007 ?", "greater(92, 80)", "yes"),
]


@pytest.fixture
def folder(tmp_path):
    for name in ("tatqa", "finqa", "wikitablequestions/data", "wikitablequestions/csv"):
        (tmp_path / name).mkdir(parents=True)
    keys = ("question", "answer_type", "derivation", "answer", "scale")
    page = {
        "table": {"table": STATEMENT},
        "paragraphs": [{"text": "Costs"}, {"text": "Rent rose with a new lease."}],
        "questions": [{"uid": f"q{n}", **dict(zip(keys, row, strict=False))} for n, row in enumerate(TATQA)],
    }
    (tmp_path / "tatqa/tatqa_dataset_dev.json").write_text(json.dumps([page]))
    shared = {
        "table": [["", "2007", "2006"], ["rent", "$ 92", "$ 80"], ["other", "-3 ( 3 )", "2014"]],
        "context": ["the rent of 2007 is $ 92 ; the rent of 2006 is $ 80 ;", "we call it 201crent 201d ."],
    }
    rows = [shared | dict(zip(("question", "program", "answer"), row, strict=True)) for row in FINQA]
    (tmp_path / "finqa/dev.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "wikitablequestions/csv/1.csv").write_text(
        '"Song","Weeks\nlisted"\n"\\"Río\\"","3"\n"Sol, Luna","17"\n'
    )
    (tmp_path / "wikitablequestions/data/training.tsv").write_text(
        'id\tutterance\tcontext\ttargetValue\nnt-0\t"which songs?\tcsv/1.csv\tRio|Sol, Luna\n'
        "nt-1\thow long at most?\tcsv/1.csv\t17 weeks\n"
    )
    return tmp_path


def rows_of(name, folder):
    """All are on one table, and so in one split."""
    training, validation = (get_task(name).load(split, folder).problems for split in ("train", "validation"))
    assert not (training and validation)
    return training or validation


def verdicts(name, output, problem):
    task = get_task(name)
    return task.verdicts(task.read_prediction(output, problem), [], problem)


def test_tatqa_derivations_become_look_ups_that_score_as_right(folder):
    problems = rows_of("tatqa", folder)
    assert problems[0].table.rows[:3] == (
        ("(in millions)", "2019", "2018"),
        ("Rent", "$92", "$80"),
        ("Freight", "-30", "-24"),
    )
    assert [problem.program for problem in problems] == [row[-1] for row in TATQA]
    assert [problem.category for problem in problems] == [row[1] for row in TATQA]
    assert all(verdicts("tatqa", problem.program or "A new lease.", problem)["accuracy"] for problem in problems)


def test_tatqa_never_borrows_the_labels_scale(folder):
    change = rows_of("tatqa", folder)[0]
    in_thousands = replace(change, answer="12 thousand")
    assert verdicts("tatqa", "92 - 80", in_thousands) == {"accuracy": False, "ignoring_scale": True}
    assert verdicts("tatqa", "80 - 92", change) == {"accuracy": False, "ignoring_scale": False}


def test_finqa_is_repaired_and_trained_in_percent(folder):
    growth, ratio, comparison = rows_of("finqa", folder)
    assert growth.table.body == (("rent", "$92", "$80"), ("other", "-3", "-"))
    assert (growth.context, comparison.question) == ('We call it "rent".', "Was the firm's rent higher in 2007?")
    assert growth.program == 'growth(cell("rent", "2006"), cell("rent", "2007"))'
    assert ratio.program == 'cell("rent", "2007") / cell("rent", "2006")'
    assert all(verdicts("finqa", problem.program, problem)["accuracy"] for problem in (growth, ratio, comparison))


@pytest.mark.parametrize(
    ("output", "is_right"),
    [("12 / 80 * 100", True), ("12 / 80", True), (FINQA[0][1], True), ("15%", True), ("15", False), ("0.1501", False)],
)
def test_finqa_converts_a_percentage_by_the_prediction_alone(folder, output, is_right):
    assert verdicts("finqa", output, rows_of("finqa", folder)[0]) == {"accuracy": is_right}


def test_copies_ask_about_other_rows_and_years_and_stay_true(folder, monkeypatch):
    task = get_task("tatqa")
    monkeypatch.setattr(task, "validation_share", 0)
    problems = task.training_rows(folder, 300, seed=0).problems
    assert len(problems) == 300
    assert all(LANGUAGES[2].can_write(parse(problem.program), problem) for problem in problems)
    changes = [problem for problem in problems if problem.id.startswith("q0-copy")]
    assert len({problem.question for problem in changes}) > 8
    for problem in changes:
        expected = next(
            text
            for row, text in (("Freight", "-6"), ("Wages", "110"), ("Tax", "-14"), ("Rent", "12"))
            if row in problem.question
        )
        assert format_value(execute(problem.program, problem.table).value) == problem.answer == expected


def test_new_questions_on_a_statement_have_the_answers_that_they_ask_for(folder, monkeypatch):
    task = get_task("tatqa")
    monkeypatch.setattr(task, "validation_share", 0)
    problems = [problem for problem in task.training_rows(folder, 600, seed=1).problems if "-new-" in problem.id]
    on_rent = [problem for problem in problems if problem.program.count('"Rent"') == 2]
    answers = {"percent|%|growth": "15", "average": "86", "combined|sum": "172", "much|difference|the change": "12"}
    checked = [(p.answer, answer) for p in on_rent for word, answer in answers.items() if re.search(word, p.question)]
    assert len(set(checked)) >= 3
    assert all(answer == expected for answer, expected in checked)


def test_a_copy_changes_an_amount_in_its_passage_and_its_program_alike():
    problem = Problem("How much more?", table=as_table("Item | 2019\nRent | 7"), program="1234 - 567")
    copy = varied(replace(problem, context="It rose to $1,234 from $567."), [], random.Random(0))
    new, old = (int(amount.replace(",", "")) for amount in re.findall(r"\$([\d,]+\d)", copy.context))
    assert (new, old) != (1234, 567)
    assert (copy.program, copy.answer) == (f"{new} - {old}", str(new - old))


def test_an_amount_in_several_cells_is_taken_from_the_line_of_the_others():
    table = as_table("Item | 2019 | 2018 | 2017\nFees | 9 | 40 | 8\nFines | 31 | 40 | 52\nTolls | 7 | 6 | 11")
    assert on_cells(parse("(52 + 40 + 31) / 3")[0], table, "What is the average?") == 'mean(row("Fines"))'


def test_wikitablequestions_matches_sets_of_normalised_items(folder):
    songs, weeks = rows_of("wikitablequestions", folder)
    assert songs.table.rows == (("Song", "Weeks listed"), ('"Río"', "3"), ("Sol, Luna", "17"))
    outputs = [(songs, 'column("Song")'), (songs, 'last(column("Song"))'), (weeks, "max(column(2))"), (weeks, "3")]
    marks = [verdicts("wikitablequestions", output, problem)["accuracy"] for problem, output in outputs]
    assert marks == [True, False, True, False]
