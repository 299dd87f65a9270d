"""Numbers that do not simply add up: they are converted, or the answer is in doubt."""

from fractions import Fraction

import pytest
from support.visits import program

from unimath import execute
from unimath.processing.records import Problem
from unimath.processing.solving_table_mending import mended
from unimath.processing.solving_tables import table_doubt
from unimath.processing.solving_vote import read_output
from unimath.processing.tables import as_table
from unimath.processing.values import Duration

PRICES = "Item,Price,Qty\npen,$2,4\ncap,€3,9\nink,$7,1"
MASSES = "Box,Net (kg),Tare (g),Ice (kg)\nx,2,500,1\ny,1,1250,3"


def table(text):
    return as_table(text.replace(" / ", "\n"))


def run(source, text):
    return execute(program(source), table(text))


def doubt(source, text, question="What does it come to?"):
    return table_doubt(Problem(question, table=table(text)), program(source))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("sum([Price])", True),
        ("sum(cells())", True),
        ("cell(1, 2) + cell(2, 2)", True),
        ("2 + 3 + 7", True),
        ("cell(1, 2) + cell(3, 2)", False),
        ("sum([Qty])", False),
    ],
)
def test_an_answer_from_cells_that_do_not_convert_is_doubted(source, said):
    found = doubt(source, PRICES)
    assert found.endswith("and €3, which do not convert.") if said else found is None


@pytest.mark.parametrize(
    ("source", "text", "said"),
    [
        ("sum([Cost])", "Item,Cost / a,5 / b,#REF! / c,7", "#REF!"),
        ("sum([Cost])", "Item,Cost / a,5 CR / b,7", "plus and minus"),
        ("sum([Duration])", "Name,Duration / a,7:24 / b,3:41", "minutes or hours"),
        ("sum([Net] + [Tare])", "Item,Net,Tare / x,$2,€3 / y,$4,€9", "do not convert"),
        ("sum([Net]) + sum([Tare])", MASSES, "does not convert"),
        ("cell(1, 2) > cell(1, 3)", MASSES, "does not convert"),
        ("sum(cell(1, 2), cell(1, 3))", MASSES, "does not convert"),
        ("sum([Tare] / [Net])", MASSES, "does not convert"),
    ],
)
def test_numbers_that_may_not_belong_together_are_doubted(source, text, said):
    assert said in doubt(source, text)


@pytest.mark.parametrize(
    ("source", "text", "value"),
    [
        ("sum([Net] + [Tare])", MASSES, 4.75),
        ("sum([Tare] + [Net])", MASSES, 4750),
        ("sum([Net] + [Ice] - [Tare])", MASSES, 5.25),
        ("count([Tare] > [Net])", MASSES, 1),
        ("sum(row(1))", MASSES, 3.5),
        ("sum(cells())", MASSES, 8.75),
        ("sum([Net] + [Tare] / 1000)", MASSES, 4.75),
        ("sum([Net]) + sum([Tare]) / 1000", MASSES, 4.75),
        ("sum([Tare])", MASSES, 1750),
        ("sum([Sales] - [Cost])", "Shop,Sales ($M),Cost ($K) / a,2,500 / b,3,250", 4.25),
        ("sum([Amount])", "Item,Amount / a,5 CR / b,7 DR / c,$1.50 Cr / d,0", -0.5),
        ("sum([Amount])", "Item,Amount / a,5 DR / b,7 DR", 12),
        ("sum([Way])", "Stage,Way / a,20.5 km (12.7 mi) / b,500 m (0.3 mi) / c,3 km (1.9 mi)", 24),
        ("cell(1, 2) + 1", "Stage,Way / a,20.5 km (12.7 mi) / b,4 km / c,3 km", 21.5),
        ("sum([Length])", "Title,Length / a,7:24 / b,3:36", Duration(11)),
        ("sum([Duration])", "Song,Duration / a,7:30 / b,3:30", Duration(11)),
        ("sum([Duration])", "Lap,Duration / 1,7:24 / 2,3:36", Duration(11)),
        ("sum([Duration])", "Name,Duration / a,1:02:10 / b,7:50", Duration(70)),
        ("sum([Duration])", "Flight,Duration / a,7:24 / b,3:36", Duration(660)),
        ("sum([Length])", "Film,Length / a,2:24 / b,1:36", Duration(240)),
        ("sum([Duration])", "Name,Duration / a,1:30 / b,0:45", Duration(135)),
        ("sum([Duration])", "Song,Duration (h:mm) / a,1:24 / b,0:36", Duration(120)),
    ],
)
def test_numbers_are_brought_into_one_unit_and_sign(source, text, value):
    assert run(source, text).value == value
    assert doubt(source, text) is None


def test_a_conversion_and_a_sign_are_shown():
    assert run("sum([Net] + [Tare])", MASSES).steps[-1].startswith("sum of 2.5, 2.25")
    assert "Net (kg) + Tare (g) in kg: 2.5, 2.25" in run("sum([Net] + [Tare])", MASSES).steps
    assert table("Item,Sum / a,5 CR / b,7 DR").notes == ("Sum counts CR as positive and DR as negative.",)


def test_an_answer_in_another_unit_than_the_one_asked_for_is_doubted():
    question = "What do they weigh in grams?"
    assert doubt("sum([Net] + [Tare])", MASSES, question) == "The question asks for g, but the answer is in kg."
    assert doubt("sum([Net] + [Tare]) * 1000", MASSES, question) is None


@pytest.mark.parametrize(
    ("rows", "places"),
    [
        ("Shop,15 a,2 b,3 c,10", [0]),
        ("Shop,12 a,5 b,7", [0]),
        ("a,5 b,7 Shop,12", [2]),
        ("North,5 a,2 b,3 South,7 c,4 d,3", [0, 3]),
        ("Shop,16 a,2 b,3 c,10", []),
        ("Q1,15 Q2,2 Q3,3 Q4,10", []),
        ("a,3 b,2 c,1", []),
    ],
)
def test_a_row_that_may_be_a_total_puts_the_sum_in_doubt(rows, places):
    text = "Name,Value\n" + rows.replace(" ", "\n")
    assert list(table(text).possible_totals) == places
    assert ("sum of other rows" in (doubt("sum([Value])", text) or "")) == bool(places)
    assert doubt("cell(2, 2)", text) is None


@pytest.mark.parametrize(
    ("source", "cells", "step"),
    [
        ("mean([X])", "5.1 7 3.25", "mean of 5.1, 7, 3.25 ≈ 5.1167"),
        ("mean([X]) * (1 / 2)", "5.1 7 3.25", "5.1167 × 0.5 ≈ 2.5583"),
        ("mean(select([X], [X] > 1))", "5.1 7 3.25", "X where X is over 1: 3 rows, mean ≈ 5.1167"),
        ("cell(1, 2) / sum([X])", "2 9 3", "2 ÷ 14 = 1/7 ≈ 0.1429"),
        ("sum([X])", "1/3 1/4", "= 7/12"),
    ],
)
def test_steps_are_in_decimals_unless_the_table_has_fractions(source, cells, step):
    result = execute(program(source), as_table({"Name": list("abc")[: len(cells.split())], "X": cells.split()}))
    assert result.steps[-1].endswith(step)
    assert isinstance(result.value, Fraction)


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ('sum(column("Sales") - column("Cost (£)")) / sum(column("Sales")) * 100', "60"),
        ('sum(column("Sales") - column("Cost (£)")) / sum(column("Units"))', "£30"),
    ],
)
def test_a_column_without_a_sign_is_money_once_money_is_taken_from_it(source, answer):
    problem = Problem("What is the margin?", table=as_table("Item,Sales,Cost (£),Units\ndesk,400,150,4\nlamp,100,50,6"))
    assert read_output(source, 1, "program", problem).answer == answer


@pytest.mark.parametrize(
    ("question", "source", "text"),
    [
        ("How many worked over 8 hours?", "count([Out] - [In] > 8)", "Name,In,Out / a,08:00,17:00 / b,09:00,16:00"),
        ("How many weigh over 2 kg?", "count([Mass (g)] > 2)", "Parcel,Mass (g) / a,2500 / b,900"),
    ],
)
def test_a_limit_is_brought_into_the_unit_of_its_column(question, source, text):
    problem = Problem(question, table=table(text))
    assert "in a unit that the column is not in" in doubt(source, text, question)
    assert [one.answer for one in mended(problem, read_output(program(source), 1, "program", problem))] == ["1"]
