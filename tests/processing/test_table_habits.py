"""Ways in which people keep a sheet, each with what its owner would expect."""

from fractions import Fraction

import pytest
from support.visits import program

from unimath import Problem, execute
from unimath.processing.errors import ProgramError
from unimath.processing.solving_tables import table_doubt
from unimath.processing.tables import as_table

LETS = "Address,Rent / 12 High St,900 / 7 Mill Lane,950 / 12 Oak Road,800"
TICKETS = (
    "Ticket,Opened,Due / A,2024-03-01 11:00,2024-03-01 / B,2024-03-01 08:15,2024-03-01"
    " / C,2024-03-02 4:30 PM,2024-03-01 / D,2024-03-02 12:05 AM,2024-03-02"
)
NUMBERED = "ID,Name,Jan,Feb / 1,Ann,10,20 / 2,Bob,5,8"


def table(text):
    return as_table(text.replace(" / ", "\n"))


@pytest.mark.parametrize(
    ("text", "source", "value"),
    [
        ("Item,2024 / Rent,900 / Food,1200", "sum(column(2))", 2100),
        ("Rent,2000 / Food,1200 / Fuel,900", "sum(column(2))", 4100),
        ("Item,2021,2022 / Travel,1000,2000 / Rent,4000,3600", "sum([2022])", 5600),
        ("Cost,2021,2022,2023 / Travel,1800,2000,1900 / Rent,1700,1950,2010", "sum([2022])", 3950),
        ("Week,14,15,16 / Ann,5,4,3 / Bob,4,4,6", "sum(cells())", 26),
        ("Ann,3,4,5 / Bob,4,4,6", "sum(cells())", 26),
        ("Name,1,2,3,Total / Ann,5,4,3,12 / Bob,4,4,6,14", "sum([1])", 9),
        (LETS, 'sum(select([Rent], [Address] = "12 High St"))', 900),
        (LETS, "select([Address], largest([Rent]))", "7 Mill Lane"),
        ("Name,Zip / Ann,02134 / Bob,10001", 'cell("Ann", "Zip")', "02134"),
        ("Flat,Rent / 1B,900 / 2B,950", "select([Flat], largest([Rent]))", "2B"),
        ("Lot,Rent / 1A,6 / 2A,7 / 2B,9 / 3,6", "select([Lot], largest([Rent]))", "2B"),
        ("Firm,Sales / Oak,1B / Elm,2B", "sum([Sales])", 3 * 10**9),
        ("Version,Users / 1.1,10 / 1.9,20 / 1.10,40", "count(unique([Version]))", 3),
        ("Name,BP / Ann,120/80 / Bob,135/90", 'cell("Ann", "BP")', "120/80"),
        ("Name,Mark / Ann,8/10 / Bob,7/10", "sum([Mark])", 15),
        ("Item,Price / Gum,50p / Tea,£1.20", "sum([Price])", Fraction("1.7")),
        ("Ticket,Price / Adult,$12 / Child,$6 / Infant,Free", "least([Price])", "Infant"),
        ("Shop,Postage / A,4 / B,FREE / C,5", "mean([Postage])", 3),
        ("Room,Guests / A,4 / B,free / C,6", "mean([Guests])", 5),
        ("Name,Race / Ann,5K / Bob,10k / Cy,21.1 km", "sum([Race])", Fraction("36.1")),
        ("Name,Followers / Ann,5K / Bob,10K", "sum([Followers])", 15000),
        ("Shop,Area,Jan,Feb / Mill,South,20,30 / Quay,North,1,2", 'sum(row("Mill"))', 50),
        ("Name,ID,Maths,Art / Ann,1001,10,20 / Bob,1002,5,8", 'greatest(row("Ann"))', "Art"),
        ("Item,Jan,Feb,Share / A,100,120,70% / B,50,45,30%", 'sum(row("A"))', 220),
        ("Item,2022,2023,Change / A,100,120,20 / B,50,45,-5", 'sum(row("A"))', 220),
        ("Item,Jan,Feb,Bonus / A,100,120,7 / B,50,45,3", 'sum(row("A"))', 227),
        (NUMBERED, 'sum(row("Bob"))', 13),
        ("Details,In,Out / Subs,50, / Hall,,20 / Raffle,35, / Tea,,4 / Gift,7,", "sum([In] - [Out])", 68),
        ("Details,In,Out / Subs,50, / Hall,,20 / Raffle,35, / Tea,,4", "least([In] - [Out])", "Hall"),
        ("Month,Sales / Jan-24,10 / Feb-24,20 / Jan-25,15", "sum(select([Sales], [Month] = 2024))", 30),
        ("Year,Sales / FY2023,10 / FY2024,20", "sum(select([Sales], [Year] = 2024))", 20),
        ("Name,In / a,08:00 / b,09:15 / c,10:30", 'count([In] < "10:00")', 2),
        (TICKETS, "greatest([Opened])", "C"),
        (TICKETS, "least([Opened])", "B"),
        (TICKETS, "select([Ticket], largest([Opened], 2))", "D"),
        (TICKETS, 'count([Opened] > cell("B", "Opened"))', 3),
        (TICKETS, 'count([Opened] = cell("B", "Opened"))', 2),
        (TICKETS, 'count([Opened] = "1 March 2024")', 2),
        (TICKETS, "count([Opened] > [Due])", 1),
        (TICKETS, "count(unique([Opened]))", 2),
        (
            "Job,Done,Due / a,2024-03-01 10:00,2024-03-01 09:00 / b,2024-03-01 08:00,2024-03-01 09:00",
            "count([Done] > [Due])",
            1,
        ),
        ("Job,At / a,2024-02-29T23:00:00-05:00 / b,2024-03-01T01:00:00Z", "greatest([At])", "a"),
        ("Job,At / a,2024-03-01 09:00:00.25 / b,2024-03-01 09:00:00.5", "greatest([At])", "b"),
        ("Job,At / a,9999-12-31 24:00 / b,2024-03-01 09:00", "greatest([At])", "a"),
        ("Name,Paid / Ann,Yes / Bob,Y / Cy,N", 'count([Paid] = "Yes")', 2),
        ("Area,Rep,Sales / North,Ann,10 / ,Bob,21 / South,Cy,5 / ,Di,8", 'sum(select([Sales], [Area] = "North"))', 31),
        ("Area,Rep,Sales / North,Ann,10 / ,Bob,21 / North,Cy,5 / ,Di,8", 'sum(select([Sales], [Area] = "North"))', 15),
    ],
)
def test_a_sheet_is_read_as_its_owner_means_it(text, source, value):
    assert execute(program(source), table(text)).value == value


@pytest.mark.parametrize(
    ("text", "question", "source", "said"),
    [
        ("Pet,Age / Rex,8 mo / Tib,2 yrs", "Who is oldest?", "greatest([Age])", "mixes 8 mo and 2 yrs"),
        ("Start,End / 2024-01-01 09:00,2024-01-01 17:00", "How long?", "sum([End] - [Start])", "not their times"),
        (NUMBERED, "What did Ann sell in Jan?", 'cell("Bob", "Jan")', '"Ann"'),
    ],
)
def test_what_would_be_wrong_is_doubted(text, question, source, said):
    assert said in table_doubt(Problem(question, table=table(text)), program(source))


def test_times_that_are_compared_are_not_doubted():
    problem = Problem("How many were opened after they were due?", table=table(TICKETS))
    assert table_doubt(problem, program("count([Opened] > [Due])")) is None


def test_a_row_may_be_named_by_the_column_after_its_id():
    assert table_doubt(Problem("What did Bob sell in Jan?", table=table(NUMBERED)), 'cell("Bob", "Jan")') is None


def test_days_of_one_month_are_not_taken_for_years():
    with pytest.raises(ProgramError):
        execute(program("year([Day])"), table("Day,Sales / Mar-21,1 / Mar-22,2 / Mar-23,4"))
