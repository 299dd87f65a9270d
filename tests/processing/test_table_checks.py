import pytest
from support.visits import VISITS, program

from unimath.processing.decoding_settings import Decoding
from unimath.processing.records import Problem
from unimath.processing.solving_checks import checked
from unimath.processing.solving_engine import Output
from unimath.processing.solving_model import ModelWriter
from unimath.processing.solving_path import attempt_all
from unimath.processing.solving_tables import table_doubt
from unimath.processing.solving_vote import pool_by_value, read_output
from unimath.processing.tables import as_table

# Question, a program that does not fit it, and what the doubt says.
MISFITS = """
Total fees at Downtown? | sum([Fee]) | "Downtown" matches nothing
Growth in the fee at V-2? | growth(cell("V-2", "Fee"), cell("V-2", "Fee")) | against itself
Growth in the fee at V-2? | growth(100, cell("V-2", "Fee")) | against 100
Total fees? | sum([Fee] * [Fee]) | against itself
Total fees at Café? | sum([Fee]) | "Café" matches nothing
total fees at downtown | sum([Fee]) | "downtown" matches nothing
total fees at downtown | sum(select([Fee], [Clinic] = "Uptown")) | "downtown" matches nothing
Okafor's total fees? | sum([Fee]) | "Okafor" matches nothing
What was the fee for V-99? | cell("V-1", "Fee") | "V-99" matches nothing
Total fees in August? | sum([Fee]) | "August" matches nothing
Total fees in 2019? | sum([Fee]) | 2019 matches nothing
Total fees on 03/04/2024? | sum([Fee]) | either of two months
Total fees at Uptown? | sum([Fee]) | names "Uptown"
Total fees at Uptown? | select([Fee], [Clinic] = "Uptown"); sum([Fee]) | names "Uptown"
Total fees at Uptown or Old Mill? | sum(select([Fee], [Clinic] = "Uptown")) | names "Old Mill"
Total fees in March? | sum(select([Fee], [Date] = "February")) | names "March"
Total fees at Uptown? | sum(select([Minutes], [Clinic] = "Uptown")) | the column "Fee"
Which doctor had the highest fee? | greatest([Fee]) | the column "Doctor"
Which visit had the highest fee? | max([Fee]) | the column "Visit"
Total fees at Uptown? | sum(select([Fee], [Clinic] = "Uptown", [Paid] = "No")) | Paid is "No"
Total fees at Uptown? | sum(select([Fee], [Clinic] != "Uptown")) | leaves out "Uptown"
Total fees excluding Uptown? | sum(select([Fee], [Clinic] = "Uptown")) | keeps to it
What is the average fee? | min([Fee]) | asks for an average
What is the median fee? | mean([Fee]) | asks for a median
What is the highest fee? | min([Fee]) | takes the opposite
What is the lowest fee? | sum([Fee]) | asks for the smallest
What do the fees come to? | max([Fee]) | takes an extreme
What is the total fee for a visit to any clinic? | mean(select([Fee], [Clinic])) | asks for a total
Which clinic has the highest total fee? | select([Clinic], largest([Fee])) | adds nothing up
What is the second highest fee? | max([Fee]) | "second highest"
How many distinct doctors are there? | count([Doctor]) | distinct values
What percent of visits were at Uptown? | count([Clinic] = "Uptown") | a share
How many fees are over $150? | count([Fee]) | does not use it
How many fees are at least $160? | count([Fee] > 160) | another way
How many fees are between 100 and 170? | count([Fee] >= 100) | between 100 and 170
How much was the highest fee? | greatest([Fee]) | asks for a number
How many visits ran over? | count([Minutes] > [Minutes]) | against itself
What is the sum of fee times minutes? | sum([Fee] / [Minutes]) | a product
"""


@pytest.mark.parametrize(("question", "source", "said"), [line.split(" | ") for line in MISFITS.strip().splitlines()])
def test_a_program_that_does_not_fit_is_doubted(question, source, said):
    assert said in table_doubt(Problem(question, table=VISITS), program(source))


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("What is the average price of Oslo?", 'cell("Oslo", "Average price")'),
        ("How many cities have sales under 5 or over 8?", "count(or([Sales] < 5, [Sales] > 8))"),
        ("What are the sales in total, in dollars?", "sum([Sales])"),
        ("Which city has the highest rank?", "least([Rank])"),
        ("Which city has the highest total sales?", "greatest([Sales])"),
        ("Lena runs the shops. What are Lena's sales in Lima?", 'cell("Lima", "Sales")'),
    ],
)
def test_a_program_that_fits_is_not(question, source):
    table = as_table("City,Rank,Sales,Average price\nOslo,2,9,3.5\nLima,1,4,2.25\nPune,3,6,7")
    assert table_doubt(Problem(question, table=table), program(source)) is None


@pytest.mark.parametrize(
    ("question", "source", "text"),
    [
        ("Total pay, ignoring tips?", "sum([Pay])", "Name,Pay,Tips\nAl,9,2\nBo,7,1"),
        ("What do we pay Al an hour?", 'cell("Al", "Rate")', "Name,Rate,Hours\nAl,9,20\nBo,7,10"),
        ("What is the minimum for nails?", 'cell("Nails", "Min")', "Item,Stock,Min\nNails,9,20\nTacks,7,10"),
        ("Wages in May?", 'cell("Payroll", "May")', "Item,Apr,May\nRent,9,20\nPayroll,7,10"),
    ],
)
def test_everyday_words_need_not_name_a_column_or_a_row(question, source, text):
    assert table_doubt(Problem(question, table=as_table(text)), program(source)) is None


def test_growth_may_read_the_row_before_the_one_named():
    problem = Problem("What was the growth in 2022?", table=as_table("Year,Pupils\n2020,80\n2021,95\n2022,70"))
    assert table_doubt(problem, 'growth(cell("2021"), cell("2022"))') is None
    assert 'row "2020"' in table_doubt(problem, 'growth(cell("2020"), cell("2022"))')


def test_a_passage_may_bring_names_and_numbers():
    problem = Problem("What did Northwind pay in fees at Uptown?", table=VISITS, context="It paid 40, and then 15.")
    assert table_doubt(problem, "40 + 15") is None


def winner(question, outputs):
    problem = Problem(question, table=VISITS)
    candidates = [read_output(program(source), chance, "program", problem) for source, chance in outputs.items()]
    return pool_by_value(checked(problem, candidates))[0].best


def test_a_likelier_program_in_doubt_loses_to_one_that_fits():
    outputs = {"sum([Fee])": 0.98, 'sum(select([Fee], [Clinic] = "Uptown"))': 0.01}
    best = winner("Total fees at Uptown?", outputs)
    assert (best.answer, best.doubt) == ("$390", None)
    assert winner("Total fees at Downtown?", outputs).doubt == '"Downtown" matches nothing in the table.'


ORDERS = as_table("Region,Product,Sales,Qty\nNorth,pen,20,2\nSouth,pen,35,9\nNorth,cap,41,4\nSouth,cap,8,6")


@pytest.mark.parametrize(
    ("question", "source", "word"),
    [
        ("total for the west", "sum([Sales])", "west"),
        ("total west sales", "sum([Sales])", "west"),
        ("sales of pens in the west", 'sum(select([Sales], [Product] = "pen"))', "west"),
        ("total sales for the midlands region", "sum([Sales])", "midlands"),
        ("what were sales in the outback?", "sum([Sales])", "outback"),
        ("total tax", "sum([Sales])", "tax"),
        ("average discount in the north", 'mean(select([Qty], [Region] = "North"))', "discount"),
        ("how much shipping did we pay?", "sum([Sales])", "shipping"),
        ("total revenue", "sum([Qty])", "revenue"),
        ("total revenue", "sum([Sales])", None),
        ("average tax where qty is over 3", "mean(select([Sales], [Qty] > 3))", "tax"),
        ("how much came in for pens?", 'sum(select([Sales], [Product] = "pen"))', None),
        ("how big is the average basket?", "mean([Qty])", None),
        ("sales for the entry with the lowest qty", "select([Sales], smallest([Qty]))", None),
        ("total quantity", "sum([Qty])", None),
        ("total sales for the company", "sum([Sales])", None),
        ("total sales in the northern region", 'sum(select([Sales], [Region] = "North"))', None),
        ("for the meeting, what are total sales?", "sum([Sales])", None),
    ],
)
def test_a_name_without_a_capital_that_matches_nothing(question, source, word):
    doubt = table_doubt(Problem(question, table=ORDERS), program(source))
    assert doubt.startswith(f'"{word}" matches nothing') if word else doubt is None


class Beams:
    """An engine that gives as many of its programs as it has beams."""

    def __init__(self, *sources):
        self.outputs, self.widths = [Output(program(source), -1.0 - n) for n, source in enumerate(sources)], []

    def search(self, batches):
        self.widths += [decoding.beams for _, decoding in batches]
        return [[self.outputs[: decoding.beams] for _ in prompts] for prompts, decoding in batches]


UPTOWN = 'sum(select([Fee], [Clinic] = "Uptown"))'


@pytest.mark.parametrize(
    ("sources", "widths", "answer", "unsure"),
    [
        ([UPTOWN, "sum([Fee])"], [2], "$390", False),
        (["sum([Fee])", "max([Fee])", UPTOWN], [2], "$390", False),
        (["min([Fee])", "max([Fee])", UPTOWN], [2, 10], "$390", False),
        (["min([Fee])", "max([Fee])", "mean([Fee])"], [2, 10], "$60", True),
    ],
)
def test_the_search_is_widened_only_when_no_program_fits(checkpoint, sources, widths, answer, unsure):
    engine = Beams(*sources)
    writer = ModelWriter(engine, checkpoint[1], Decoding(beams=2, unsure_below=0))
    (attempt,) = attempt_all([Problem("Total fees at Uptown?", table=as_table(VISITS))], [writer])
    assert (engine.widths, attempt.solution.answer, attempt.solution.unsure) == (widths, answer, unsure)


def test_a_filter_on_the_label_of_a_total_is_doubted():
    problem = Problem("What is the total cost?", table=as_table("Item,Cost\npen,4\ncap,5\nmug,6\nTotal cost,15"))
    assert "No row of data" in table_doubt(problem, program('sum(select([Cost], [Item] = "Total cost"))'))
