import pytest
from support.visits import VISITS, program

from unimath import execute
from unimath.data.canonical_form import canonical
from unimath.processing.decoding_constraint import Lexicon, ProgramGuide
from unimath.processing.errors import ProgramError
from unimath.processing.program_syntax import parse
from unimath.processing.program_view import TABLE_TOKENS, table_view
from unimath.processing.records import Problem
from unimath.processing.solving_tables import table_doubt
from unimath.processing.solving_vote import read_output
from unimath.processing.tables import as_table

# Question, program, answer.
QUERIES = """
Total fees at Uptown? | sum(select([Fee], [Clinic] = "Uptown")) | $390
Fees at Uptown or Old Mill? | sum(select([Fee], or([Clinic] = "Uptown", [Clinic] = "Old Mill"))) | $750
How many visits were not at Uptown? | count([Clinic] != "Uptown") | 5
How many visits took between 20 and 40 minutes? | count([Minutes] >= 20, [Minutes] <= 40) | 5
How many visits are unpaid? | count([Paid] = "No") | 3
Unpaid fees at Old Mill? | sum(select([Fee], [Paid] = "No", [Clinic] = "Old Mill")) | $360
How many notes mention late? | count(has([Notes], "late")) | 2
How many visits have no notes? | count(blank([Notes])) | 5
Fees in March? | sum(select([Fee], [Date] = "March")) | $320
Fees in Q1 2024? | sum(select([Fee], [Date] = "Q1 2024")) | $800
Fees in 2023? | sum(select([Fee], [Date] = 2023)) | $100
Fees after 9 March 2024? | sum(select([Fee], [Date] > "9 March 2024")) | $310
Fees on weekends? | sum(select([Fee], [Date] = "weekends")) | $230
When was the latest visit to Uptown? | max(select([Date], [Clinic] = "Uptown")) | 2024-03-09
How many days lie between the first and last visit? | max([Date]) - min([Date]) | 123
Which clinic has the highest total fee? | greatest(sum(group([Clinic], [Fee]))) | Harbour View
Which month has the highest total fee? | greatest(sum(group(month([Date]), [Fee]))) | March 2024
Average fee by clinic | mean(group([Clinic], [Fee])) | Uptown: $130, Old Mill: $180, Harbour View: $133.33
Median minutes by clinic | median(group([Clinic], [Minutes])) | Uptown: 30, Old Mill: 45, Harbour View: 20
Distinct doctors by clinic | count(unique(group([Clinic], [Doctor]))) | Uptown: 2, Old Mill: 1, Harbour View: 3
Unpaid visits per clinic | count(group([Clinic], [Paid] = "No")) | Uptown: 0, Old Mill: 2, Harbour View: 1
Which visit has the highest fee in each clinic? | select([Visit], largest(group([Clinic], [Fee]))) | V-5, V-2, V-7
Which doctor appears most often? | mode([Doctor]) | Ana Ruiz
How many different clinics are there? | count(unique([Clinic])) | 3
Which visit has the second highest fee? | select([Visit], largest([Fee], 2)) | V-2
Top 3 visits by fee | select([Visit], top([Fee], 3)) | V-7, V-2, V-5
Sum of the 2 lowest fees | sum(bottom([Fee], 2)) | $150
Rank the clinics by total fee, highest first | labels(top(sum(group([Clinic], [Fee])))) | Harbour View, Uptown, Old Mill
Which clinics have total fees over 380? | labels(sum(group([Clinic], [Fee])) > 380) | Uptown, Harbour View
How many visits have a fee above the average? | count([Fee] > mean([Fee])) | 4
Which visit has the highest fee per minute? | greatest([Fee] / [Minutes]) | V-4
Total fees after discount | sum([Fee] * (1 - [Discount] / 100)) | $1100.50
What percent of fees came from Uptown? | sum(select([Fee], [Clinic] = "Uptown")) / sum([Fee]) * 100 | 33.913
Percent change in the fee from V-1 to V-2? | growth(cell("V-1", "Fee"), cell("V-2", "Fee")) | 100
Percent change in the fee from V-6 to V-7? | growth(cell("V-6", "Fee"), cell("V-7", "Fee")) | 56.25
Percent change in the fee from V-5 to V-6? | growth(cell("V-5", "Fee"), cell("V-6", "Fee")) | -5.8824
Average fee, weighted by minutes | weighted([Fee], [Minutes]) | $166.80
Fee by paid, weighted by minutes | weighted(group([Paid], [Fee]), [Minutes]) | Yes: $160.32, No: $177.37
Who was the doctor of the visit after V-3? | select([Doctor], next([Visit] = "V-3")) | Mei Tan
How many visits did Ruiz have? | count([Doctor] = "Ruiz") | 4
"""
ROWS = [line.split(" | ") for line in QUERIES.strip().splitlines()]


def answer(source, table=VISITS, question="What is it?"):
    found = read_output(program(source), 1.0, "program", Problem(question, table=table))
    return found.answer or found.error


@pytest.mark.parametrize(("question", "source", "expected"), ROWS)
def test_an_analysts_question(question, source, expected):
    assert answer(source, question=question) == expected


@pytest.mark.parametrize("copies", [1, 200])
def test_the_constraint_admits_each_program_and_no_check_doubts_it(checkpoint, copies):
    more = [(f"W-{n}", *row[1:]) for n, row in enumerate(VISITS.body * (copies - 1))]
    table, lexicon = as_table([*VISITS.rows, *more]), Lexicon(checkpoint[1].tokenizer, 2)
    for question, source, _ in ROWS:
        problem, parsed = Problem(question, table=table), parse(canonical(program(source)))
        guide = ProgramGuide(problem, lexicon, max_tokens=400)
        state = guide.start()
        for length, token in enumerate(lexicon.encode(parsed), 1):
            assert token in guide.allowed(state), question
            state = guide.follow(state, token, length)
        assert table_doubt(problem, parsed) is None, question


def test_steps_say_what_was_used():
    source = program('sum(select([Fee], [Clinic] = "harbour", [Minutes] >= 20))')
    assert (
        execute(source, VISITS).steps[-1]
        == "Fee where Clinic is Harbour View and Minutes is at least 20: 2 rows, sum 310"
    )


@pytest.mark.parametrize(
    ("missed", "meant"),
    [
        ("sum([FEES])", "sum([Fee])"),
        ("sum([minute])", "sum([Minutes])"),
        ('count([Clinic] = "old mills")', 'count([Clinic] = "Old Mill")'),
        ('count([Doctor] != "Tan")', 'count([Doctor] != "Mei Tan")'),
        ('sum([Paid] = "No")', 'count([Paid] = "No")'),
        ("sum(group([Fee], [Clinic]))", "sum(group([Clinic], [Fee]))"),
        ("sum(group([Clinic], [Fee]) * [Minutes])", "sum(group([Clinic], [Minutes] * [Fee] * 1 + 0))"),
        ("select([Clinic], top(sum(group([Clinic], [Fee])), 2))", "labels(top(sum(group([Clinic], [Fee])), 2))"),
    ],
)
def test_a_near_miss_with_one_reading_is_forgiven(missed, meant):
    assert execute(program(missed), VISITS).value == execute(program(meant), VISITS).value


def test_part_of_a_header_or_a_row_label_is_enough():
    table = as_table([["Month", "Unit price ($)", "Units"], ["Feb", "4", "7"], ["Mar", "5", "9"]])
    assert execute('cell("March", "price") * cell("February", "unit")', table).value == 35


@pytest.mark.parametrize(
    "source", ["sum([cost])", 'count([Area] = "East")', 'count([Grade] = "A")', 'count([State] = "paid")']
)
def test_a_name_with_two_readings_or_none_is_refused(source):
    rows = [["Area", "Grade", "State", "Unit cost", "Freight cost"]]
    rows += [["North East", "A+", "not paid", "3", "5"], ["South East", "B", "open", "4", "1"]]
    with pytest.raises(ProgramError, match=r"no column called|No cell of"):
        execute(program(source), as_table(rows))


def test_two_keys_group_together():
    source = 'sum(group([Paid], group([Clinic], select([Fee], [Clinic] != "Uptown"))))'
    assert answer(source) == "Yes / Harbour View: $310, No / Old Mill: $360, No / Harbour View: $90"


def test_a_table_of_fractions_keeps_them():
    table = as_table([["Item", "Cups"], ["Flour", "1/3"], ["Milk", "1/4"]])
    assert answer("sum([Cups])", table) == "7/12"


def test_a_small_table_is_shown_whole():
    table = as_table("Shop,Sales\nQuay,1\nArcade,2\nQuay,4")
    assert table_view(Problem("Total sales?", table=table)).text == "Shop | Sales\nQuay | 1\nArcade | 2\nQuay | 4"


@pytest.mark.parametrize("size", [35, 5000])
def test_a_log_is_shown_by_its_columns_a_few_rows_and_what_the_question_names(size):
    rows = [[f"A-{n}", ("North", "South")[n % 2], f"Firm {chr(97 + n % 26) * 3}", str(7 * n)] for n in range(size)]
    table = as_table([["Order", "Region", "Customer", "Sales"], *rows])
    lines = table_view(Problem("Did firm QQQ place order A-20?", table=table)).text.splitlines()
    assert lines[:2] == ["Order | Region | Customer | Sales", "text | text | text | number"]
    assert {"A-20 | North | Firm uuu | 140", "Region: North | South"} <= set(lines)
    assert any(line.startswith("Customer: Firm qqq") for line in lines)
    assert len(lines) <= 14


def test_a_wide_table_shows_the_columns_that_the_question_names():
    header = ["Site", *(f"Sensor {n}" for n in range(300)), "Humidity"]
    table = as_table([header, *([f"Site {row}", *(str(row * n % 97) for n in range(301))] for row in range(50))])
    text = table_view(Problem("What is the average humidity?", table=table)).text
    assert text.splitlines()[0].endswith("| Humidity")
    assert len(text.split()) <= TABLE_TOKENS


def test_means_by_group_are_decimals():
    table = as_table("Shop,Sales\nA,1\nA,2\nA,2\nB,4\nB,1")
    assert str(execute('mean(group(column("Shop"), column("Sales")))', table).value) == "A: 1.6667, B: 2.5"
