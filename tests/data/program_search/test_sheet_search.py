import random
from dataclasses import replace

import pytest
from support.data_sets import write_jsonl

from unimath import Problem, execute
from unimath.data.program_search import cache
from unimath.data.program_search.cache import with_found_programs
from unimath.data.program_search.search import find_programs
from unimath.processing.tables import as_table
from unimath.processing.values import format_decimal, format_value
from unimath.tasks import get_task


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
        ("What percentage of sales is from the North?", f'{NORTH}; sum(#1) / sum(C("Sales")) * 100'),
        (
            "How much more were sales in the North than in the South?",
            f'{NORTH}; select(C("Sales"), C("Region") = "South"); sum(#1) - sum(#2)',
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
    assert find_programs(total)[0].program == 'sum(column("Sales"))'
    assert not find_programs(replace(total, question="What are the average sales of desks in the North?"))


COACHES = as_table(
    "Year | Coach | Wins | Notes\n2001 | Ada Roy | 7 | A win in the last game of the year\n2002 | Ada Roy | 4 | -\n"
    "2003 | Ben Cho | 9 | -\n2005 | Cy Diaz | 2 | The first season in the new hall by the river"
)
GOALS = as_table("Team | Goals\nOwls | 4\nFoxes | 9\nBees | 1\nElks | 12")


@pytest.mark.parametrize(
    ("table", "question", "answer", "program"),
    [
        (
            COACHES,
            "Who was coach after Ada Roy?",
            "Ben Cho",
            'next(C("Coach") = "Ada Roy"); select(C("Coach"), #1); last(#2)',
        ),
        (COACHES, "Who was the first coach in the hall of fame?", "Ada Roy", 'first(C("Coach"))'),
        (COACHES, "Who coached in 2003?", "Ben Cho", 'cell("2003", "Coach")'),
        (COACHES, "How many years had 4 wins?", "1", 'count(C("Wins") = 4)'),
        (COACHES, "Were there more wins in 2003 than in 2001?", "yes", 'cell("2003", "Wins") > cell("2001", "Wins")'),
        (GOALS, "How many teams have over 5 goals?", "2", 'count(C("Goals") > 5)'),
        (GOALS, "Four teams played. What is the mean?", "6.5", 'mean(C("Goals"))'),
    ],
)
def test_the_words_of_the_question_choose_among_programs_that_reach_the_answer(table, question, answer, program):
    assert find_programs(Problem(question, table=table, answer=answer))[0].program == program.replace("C(", "column(")


def test_finetuning_labels_a_users_questions_on_a_long_table_and_remembers_them(tmp_path, monkeypatch):
    monkeypatch.setenv("UNIMATH_HOME", str(tmp_path))
    programs = {
        "What are the total sales in the North?": f"{NORTH}; sum(#1)",
        "Which product sold the most units?": 'group(C("Product"), C("Units")); sum(#1); greatest(#2)',
    }
    programs = {question: program.replace("C(", "column(") for question, program in programs.items()}
    rows = [
        {"question": question, "table": ORDERS.rows, "answer": format_value(execute(program, ORDERS).value)}
        for question, program in programs.items()
    ]
    problems = get_task(str(write_jsonl(tmp_path / "mine.jsonl", rows))).read_training(None).problems
    assert [problem.program for problem in with_found_programs(problems)] == list(programs.values())
    monkeypatch.delattr(cache, "label")
    renamed = [replace(problem, id=f"other {problem.id}", task="other") for problem in problems]
    assert [problem.program for problem in with_found_programs(renamed)] == list(programs.values())
