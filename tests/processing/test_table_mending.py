import pytest
from support.visits import VISITS, program

from unimath.processing.records import Problem
from unimath.processing.solving_checks import checked
from unimath.processing.solving_vote import read_output
from unimath.processing.tables import as_table

YEARS = as_table("Year,Visits\n2021,40\n2022,50\n2023,70")
MONTHS = as_table("Ward,Nov,Dec,Jan\nAsh,10,14,25\nElm,20,21,22")


def best(question, source, table=VISITS):
    problem = Problem(question, table=table)
    return checked(problem, [read_output(program(source), 0.99, "program", problem)])[0]


@pytest.mark.parametrize(
    ("question", "source", "table", "answer"),
    [
        ("Total fees at Uptown?", "sum([Fee])", VISITS, "$390"),
        ("Total fees at Uptown for Ben Cole?", 'sum(select([Fee], [Clinic] = "Uptown"))', VISITS, "$290"),
        ("Total fees at Uptown or Old Mill?", 'sum(select([Fee], [Clinic] = "Uptown"))', VISITS, "$750"),
        ("Total fees at Uptown?", 'sum(select([Fee], [Doctor] = "Uptown"))', VISITS, "$390"),
        ("Total minutes at Uptown?", 'sum(select([Fee], [Clinic] = "Uptown"))', VISITS, "90"),
        ("What is the average fee?", "min([Fee])", VISITS, "$143.75"),
        ("How many fees are at least $160?", "count([Fee] > 160)", VISITS, "4"),
        ("By how much did visits grow from 2021 to 2023?", 'cell("2021") - cell("2023")', YEARS, "30"),
        ("What was the growth in visits from 2021 to 2022?", 'growth(cell("2022"), cell("2021"))', YEARS, "25"),
        ("Which ward grew most from Nov to Dec?", "greatest([Nov] - [Dec])", MONTHS, "Ash"),
    ],
)
def test_one_change_mends_a_program_but_leaves_it_unlikely(question, source, table, answer):
    mended = best(question, source, table)
    assert (mended.answer, mended.doubt) == (answer, None)
    assert mended.probability < 0.5


@pytest.mark.parametrize(
    ("question", "source", "table", "answer"),
    [
        ("By how much did Ash rise from Dec to Jan?", 'cell("Ash", "Jan") - cell("Ash", "Dec")', MONTHS, "11"),
        ("By how much did visits fall from 2023 to 2021?", 'cell("2023") - cell("2021")', YEARS, "30"),
    ],
)
def test_a_program_that_fits_is_left_alone(question, source, table, answer):
    kept = best(question, source, table)
    assert (kept.answer, kept.probability) == (answer, 0.99)


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("Total fees at Downtown?", 'sum(select([Fee], [Clinic] = "Uptown"))'),
        ("Total fees at Downtown?", "sum([Fee])"),
        ("What was the fee for V-99?", 'cell("V-1", "Fee")'),
        ("Total tax at Uptown?", "sum([Fee])"),
    ],
)
def test_a_name_that_matches_nothing_is_not_mended_away(question, source):
    assert best(question, source).doubt
