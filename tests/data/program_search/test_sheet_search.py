import random
from dataclasses import replace

import pytest

from unimath import Problem, execute
from unimath.data.program_search.search import find_programs
from unimath.processing.tables import as_table
from unimath.processing.values import format_decimal, format_value


def orders(count):
    rng = random.Random(4)
    rows = [
        [
            f"2024-{1 + n * 6 // count:02d}-{1 + n % 28:02d}",
            f"K{n + 100}x",
            rng.choice(["North", "South", "East"]),
            rng.choice(["Lamp", "Chair", "Desk", "Shelf"]),
            rng.randint(1, 40),
            rng.randint(100, 90_000),
        ]
        for n in range(count)
    ]
    return as_table([["Date", "Order", "Region", "Product", "Units", "Sales"], *rows])


ORDERS = orders(240)
NORTH = 'select(C("Sales"), C("Region") = "North")'


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("What are the total sales in the North?", f"{NORTH}; sum(#1)"),
        (
            "Average units for chairs in the East?",
            'select(C("Units"), C("Product") = "Chair", C("Region") = "East"); mean(#1)',
        ),
        ("What were the sales in February?", 'select(C("Sales"), C("Date") = "February"); sum(#1)'),
        ("How many orders had more than 30 units?", 'count(C("Units") > 30)'),
        ("How many orders were not from the South?", 'count(C("Region") != "South")'),
        ("How many orders had between 10 and 20 units?", 'count(C("Units") >= 10, C("Units") <= 20)'),
        ("How many different products are there?", 'unique(C("Product")); count(#1)'),
        ("Which region has the lowest total sales?", 'group(C("Region"), C("Sales")); sum(#1); least(#2)'),
        ("Which month had the most units?", 'group(month(C("Date")), C("Units")); sum(#1); greatest(#2)'),
        ("Which order had the highest sales?", 'largest(C("Sales")); select(C("Order"), #1)'),
        ("Which order had the second highest sales?", 'largest(C("Sales"), 2); select(C("Order"), #1)'),
        ("What is the sum of the top 3 sales?", 'top(C("Sales"), 3); sum(#1)'),
        ("Which order came after K140x?", 'next(C("Order") = "K140x"); select(C("Order"), #1)'),
        ("What percentage of sales is from the North?", f'{NORTH}; sum(#1); sum(C("Sales")); #2 / #3 * 100'),
        (
            "How much more were sales in the North than in the South?",
            f'{NORTH}; sum(#1); select(C("Sales"), C("Region") = "South"); sum(#3); #2 - #4',
        ),
        (
            "By what percent did sales grow from January to March?",
            'select(C("Sales"), C("Date") = "January"); sum(#1); select(C("Sales"), C("Date") = "March"); sum(#3); '
            "growth(#2, #4)",
        ),
    ],
)
def test_an_analysts_question_gets_its_true_program(question, program):
    program = program.replace("C(", "column(")
    value = execute(program, ORDERS).value
    answer = format_decimal(value, 2) if getattr(value, "denominator", 1) > 1 else format_value(value)
    assert find_programs(Problem(question, table=ORDERS, answer=answer))[0].program == program


def test_a_program_that_ignores_what_the_question_names_is_no_label():
    total = Problem(
        "What are the total sales?", table=ORDERS, answer=str(execute('sum(column("Sales"))', ORDERS).value)
    )
    assert find_programs(total)
    assert not find_programs(replace(total, question="What are the average sales of desks in the North?"))
