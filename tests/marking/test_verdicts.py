"""Tables of a question, its right program, and the given answers that get each verdict. `|` parts the answers."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath.files.batch_runs import solve_rows
from unimath.files.problem_files import Row
from unimath.marking import Mark, mark, verdict
from unimath.processing.input_parts import split_inline_choices, split_parts
from unimath.processing.records import Problem, Solution
from unimath.processing.solving_vote import read_output
from unimath.processing.values import format_decimal
from unimath.tokenization.text_cleaning import clean_text


def solved(problem, program):
    problem = split_inline_choices(problem.map_text(clean_text))
    if isinstance(program, tuple):
        parts = [solved(part, one) for part, one in zip(split_parts(problem), program, strict=True)]
        return Solution(answer="; ".join(part.answer for part in parts), unsure=False, parts=parts)
    candidate = read_output(program, 1, "program", problem)
    assert candidate.error is None
    return replace(candidate.as_solution(problem), unsure=False)


def marked(question, program, answer):
    problem = replace(question if isinstance(question, Problem) else Problem(question), answer=answer)
    return mark(problem, solved(problem, program))


CRATES = "A crate holds 16 jars. How many jars are in 6 crates?"
SCORES = Problem.from_record(
    {"question": "Which club has the most members?", "table": "Club | Members\nChess club | 9\nArt club | 4"}
)

# question, program, agrees, disagrees, unsure
TABLE = [
    (
        CRATES,
        "16 * 6",
        r"96|96.0|**96**|`96`|$96$|\boxed{96}|$\boxed{\text{96 jars}}$|ninety-six|Ninety six jars."
        r"|96 (jars)|(96)|n = 96"
        r"|8 dozen|There are 96 jars in 6 crates.|6 crates hold 96 jars|16 x 6 = 96|96 = 16 × 6|96 (16 × 6)|96 in total"
        r"|96, because 96 / 6 = 16|It is 96, not 95.|Answer: 96|Ans. 96|about 96|9.6e1|96!|Each one has 16, so 96."
        "|10 × 6 = 60\n6 × 6 = 36\n60 + 36 = 96|The answer is 96. Each crate has 16 jars.|16*6=<<16*6=96>>96\n#### 96"
        r"|16 times 6 is 96|96 jars. Check: 96 ÷ 6 = 16|**Answer:** 96|How many jars are in 6 crates? 96"
        r"|16 jars × 6 crates = 96 jars|I multiplied 16 by 6 and got 96.",
        "95|-96|minus 96|96k|96%|$96|96 kg|96²|96 squared|96 thousand|9.6|96 and a half|16 × 6 = 86|96°"
        "|16|96 + 1 = 97|96 m",
        "not 96|96 or more|96+|more than 96|>96|96 or 97|97 or 96|96 or 16|16 jars or 96 jars|96, 97|16 × 6|192/2"
        f"|{CRATES}|96x|96th|no idea"
        "|96 hundredths|half of 96|The answer is 96. Actually 97.|96 is wrong|97\n96|±96|2n = 96|4-Mar"
        "|96 jars × 6 crates"
        r"|\boxed{96} or \boxed{97}|I don't think the answer is 96|at least 96|between 90 and 96|96 +|96 / 0",
    ),
    (
        "Uma buys 4 maps at $8 each. What does she pay?",
        "4 * 8",
        r"32|$32.00|32 dollars|32$|3200 cents|\$32|thirty-two dollars|She pays $32 for 4 maps.",
        "32 cents|32¢|€32|$32k|32 kg|$3.20",
        "",
    ),
    (
        "Share $10 among 3 people. What does each get?",
        "10 / 3",
        "$3.33|3 dollars and 33 cents|333 cents",
        "$3.34",
        "$3.3|$3",
    ),
    ("A pen costs $0.35. What do 2 cost?", "0.35 * 2", "70 cents|70c|70¢|.7|$.70", "$70|0.7 cents", ""),
    (
        "A pipe of 20 meters is cut into 4 equal parts. How long is each?",
        "20 / 4",
        "5|5m|5 metres|500 cm|0.005 km|Each of the 4 parts is 5 m long.",
        "5 cm|5 m²|500|50 cm",
        "5 kg",
    ),
    (
        "A plank is 21 feet long. How long is a quarter of it?",
        "21 / 4",
        "5 ft 3 in|5'3\"|5 feet, 3 inches|63 inches|5¼",
        "5 ft 4 in|5.3 in",
        "",
    ),
    ("A rug is 3 m by 4 m. Find its area.", "3 * 4", "12 m²|12 sq m|12 square metres|120000 cm^2", "12 m|12 cm²", ""),
    ("A bus goes 90 km in 2 hours. Find its speed.", "90 / 2", "45 km/h|45 kph|12.5 m/s", "45 mph|45 m/s", ""),
    ("Join rods of 2 m and 30 cm. How long are they?", "200 + 30", "230", "", "230 cm|230 m"),
    ("Convert 3 km to meters.", "3 km to m", "3000|3,000 m|3 km = 3000 m", "3 m|300000 cm", "3 km"),
    (
        "A show runs from 1:15 P.M. to 2:45 P.M. How long is it?",
        "2:45 PM - 1:15 PM",
        "1:30:00|1:30|1 h 30|1h30|1h 30m|90 minutes|90|1.5 hours|1 hr 30 min|one and a half hours|an hour and a half",
        "1.3 hours|90 hours|1:20|30 minutes",
        "",
    ),
    (
        "A bus leaves at 11:20 A.M. and takes 40 minutes. When does it arrive?",
        "11:20 AM + 40 min",
        "noon|12:00|12 pm|12 noon|It arrives at midday.|twelve o'clock",
        "midnight|00:00|12:00 A.M.",
        "before noon or after",
    ),
    (
        "A bus leaves at 7:50 P.M. and takes 40 minutes. When does it arrive?",
        "7:50 PM + 40 min",
        "20:30|8:30|8.30pm|half past eight|2030 hours|20.30|8:30 in the evening",
        "08:30|8:30 am|8:03 pm",
        "",
    ),
    (
        "What is 100 divided by 7?",
        "100 / 7",
        r"14.3|14.29|14.285714|14 2/7|14-2/7|14 and 2/7|\frac{100}{7}|14 R2|about 14|14.3 (to 1 d.p.)"
        r"|14.29 rounded to 2 decimal places|≈ 14.29|14.28...|14.\overline{285714}",
        "14.2|14.28|14 R3|15",
        "14|100 ÷ 7",
    ),
    ("What is 1 divided by 3000?", "1 / 3000", "0.00033|3.3 × 10^-4", "0|0.00", "0.0003"),
    ("What is 1.25 × 3?", "1.25 * 3", "3.75|15/4|three and three quarters", "4|3.7", "3.8"),
    ("Find 50 ÷ 7 to 1 decimal place.", "50 / 7", "7.1", "7|7.14|50/7|7.2", ""),
    ("Round 4,678 to the nearest hundred.", "4678", "4700|4,700", "4678|5000|4680", ""),
    ("Write 10/25 in simplest form.", "10 / 25", "2/5|two fifths|10/25 = 2/5|2/5 (0.4)", "4/10|10/25|0.4|40%", ""),
    ("Write 11/4 as a mixed number.", "11 / 4", "2 3/4|2¾|2-3/4", "11/4|2.75", ""),
    ("Write 3/8 as a decimal.", "3 / 8", "0.375|.375", "3/8|37.5%", ""),
    ("What percent of 80 is 12?", "12 / 80 * 100", "15|15%|15 percent|fifteen per cent", "0.15|0.15%|$15", ""),
    ("What is 15% of 80?", "15 / 100 * 80", "12|15% of 80 is 12", "12%", ""),
    (
        "A bag has 1 red and 3 blue balls. Find the probability of red.",
        "1 / 4",
        "1/4|0.25|25%|1 out of 4|1 in 4",
        "25|0.25%",
        "",
    ),
    (
        "It is 3°C and falls by 8 degrees. What is it now?",
        "3 - 8",
        "-5|−5°C|negative five|5 degrees below zero",
        "5|5°C",
        "",
    ),
    (
        "Share 36 nuts among 6 children. How many nuts does each get?",
        "36 / 6",
        "6|6 nuts|The 6 children get 6 nuts each.",
        "The 6 children get 5 nuts each.",
        "",
    ),
    (
        "Divide 93 by 8. Give the quotient and remainder.",
        "divide(93, 8)",
        "11 R5|11r5|11 remainder 5|11 with 5 left over|93 ÷ 8 = 11 r 5|quotient 11, remainder 5|eleven remainder five",
        "11|11 R4|11.625|5 R11",
        "",
    ),
    (
        "Write the ratio of 8 to 20 in simplest form.",
        "ratio(8, 20)",
        "2:5|2 : 5|2 to 5|8:20 = 2:5",
        "5:2|4:10|8:20",
        "",
    ),
    ("Find the ratio of 6 to 45.", "ratio(6, 45)", "2:15|4:30", "2:16|14:15", ""),
    ("Simplify √50.", "sqrt(50)", r"5√2|5\sqrt{2}|5 sqrt(2)|5 root 2|√50 = 5√2", "√50|7.07|2√5|5", ""),
    ("Find the area of a circle of radius 3 in terms of π.", "pi * 3 ^ 2", r"9π|9 pi|9\pi", "28.27|9|6π", "π × 3²"),
    ("Find the area of a circle of radius 3 cm.", "pi * 3 ^ 2", "9π cm²|28.27|28.3 cm²", "28.5", "28.26"),
    (
        "Solve x + y = 9 and x - y = 3. Find y.",
        "x + y = 9; x - y = 3; y",
        "y = 3|x = 6, y = 3|y = 3, x = 6",
        "x = 3, y = 6",
        "",
    ),
    (
        "Solve x + y = 9 and x - y = 1.",
        "x + y = 9; x - y = 1",
        "5, 4|(5, 4)|y = 4, x = 5|x=5 and y=4",
        "4, 5|x = 4, y = 5|5",
        "",
    ),
    (
        "Solve x² - 5x + 6 = 0.",
        "x ^ 2 - 5 * x + 6 = 0",
        "2, 3|x = 3 or x = 2|3 and 2|{2, 3}|The roots are 2 and 3.",
        "2|2, 3, 4|-2, -3",
        "",
    ),
    ("Solve x² = 16.", "x ^ 2 = 16", "±4|x = ±4|4, -4", "4", ""),
    ("List the prime factors of 12.", "primes(12)", "2, 2, 3|2 × 3 × 2|2² × 3", "2, 6", ""),
    ("Put 7, 2 and 5 in order, least first.", "sort(list(7, 2, 5))", "2, 5, 7|2 < 5 < 7|2 5 7", "7, 5, 2", ""),
    (
        "Factorise 2x² + 10x + 12.",
        "factorise(2 * x ^ 2 + 10 * x + 12)",
        "2(x+3)(x+2)|2(2 + x)(3 + x)|2x² + 10x + 12 = 2(x + 2)(x + 3)|It is 2(x+2)(x+3).",
        "2x^2 + 10x + 12|(2x + 4)(x + 3)|2(x² + 5x + 6)|2(x - 2)(x - 3)",
        "not 2(x+2)(x+3)",
    ),
    ("Expand 3(m + 2).", "expand(3 * (m + 2))", "3m+6|6 + 3m", "3(m + 2)|3m + 2|3m + 3 + 3|3n + 6|3m + 3×2", ""),
    ("Simplify 5m - 3m.", "simplify(5 * m - 3 * m)", "2m|m × 2", "2|200 cm|5m - 3m", ""),
    ("Solve 2x + 1 ≥ 7.", "2 * x + 1 >= 7", "x ≥ 3|x>=3|3 ≤ x|x is at least 3|[3, ∞)", "x > 3|x ≤ 3|3|x = 3", "2x ≥ 6"),
    (
        "Solve x + 1 = x + 2.",
        "x + 1 = x + 2",
        "No solution.|There are no solutions|none|∅",
        "x = 0|all real numbers",
        "hmm",
    ),
    (
        "Is 17 prime?",
        "prime(17)",
        "Yes|yes, it has no other factor|True|Y|The answer is yes.",
        "No.|false",
        "yes or no|17",
    ),
    (
        SCORES,
        "greatest(column(2))",
        "chess club|Chess|The Chess club has the most members.|Chess club, not Art club",
        "Art club|club",
        "Chess club or Art club|not Chess club",
    ),
    ("In which month does term end?", '"April"', "Apr|apr.|It ends in Apr", "Aug|in May", "Apr or May"),
    (
        Problem.from_record({"question": "Which month was hottest?", "table": "Month | Heat\nMar | 9\nApr | 14"}),
        '"April"',
        "Apr|April",
        "Mar|March",
        "",
    ),
    ("Which month was wettest?", '"Sep"', "September|Sept.", "October", "Septmber|not September"),
    ("Which month was driest?", '"May"', "may|In May", "Mar", "It may be June"),
    ("Which day was busiest?", '"Tuesday"', "Tue|TUES|On Tues", "Thu|Thursday", "Teusday|Tue or Wed"),
    ("Which quarter was best?", '"Q3"', "Quarter 3|the third quarter", "Q2|Quarter 2", ""),
    ("Which month was best?", '"2021-03"', "March 2021|Mar 2021", "April 2021|March 2022", ""),
    ("Which month was worst?", '"Mar 2021"', "March 2021|2021-03", "May 2021", "Mar-21"),
    ("When is the fair?", '"4 March"', "March 4|the 4th of March|4-Mar", "4 April|March 14", ""),
    ("Which months were dry?", 'list("Jan", "Feb")', "February and January", "January and March", ""),
    ("Who won?", '"José Álvarez"', "Jose Alvarez|Álvarez, José", "Ana", "Jose Alverez"),
    ("Which team spent most?", '"R&D"', "R & D|R and D", "Sales", ""),
    ("Simplify 3x + 2y - x.", "simplify(3 * x + 2 * y - x)", "2y + 2x", "3x + 2y - x", "2(x + y)"),
    (
        "What is 30 × 2? (A) 40 (B) 60 (C) 80",
        "30 * 2",
        "B|(b)|B) 60|Option B|The answer is B.|60|sixty|**B**",
        "A|40|(C) 80",
        "B or C|B) 80",
    ),
    (
        "Jo has 20 pens. (a) How many are left if she gives away 2? (b) How many packs of 10 can she make?",
        ("20 - 2", "20 / 10"),
        "18; 2|(a) 18 (b) 2|b) 2, a) 18|1) 18 2) 2|18, 2|18 pens and 2 packs|18\n2|a. 20 - 2 = 18\nb. 2 packs",
        "2; 18|(a) 18 (b) 3",
        "18|(a) 18",
    ),
]


@pytest.mark.parametrize(("question", "program", "agreeing", "disagreeing", "unsure"), TABLE, ids=range(len(TABLE)))
def test_answers_are_marked_as_a_teacher_would(question, program, agreeing, disagreeing, unsure):
    groups = {"agrees": agreeing, "disagrees": disagreeing, "unsure": unsure}
    wanted = {answer: name for name, answers in groups.items() for answer in answers.split("|") if answer}
    marks = {answer: marked(question, program, answer) for answer in wanted}
    assert {answer: found.verdict for answer, found in marks.items()} == wanted
    assert all(found.note for found in marks.values() if found.verdict == "unsure")


def test_an_unsure_solution_may_agree_but_never_disagrees():
    solution = Solution(answer="96", value=96.0, unsure=True)
    assert [verdict(Problem(CRATES, answer=a), solution) for a in ("96", "95", None)] == ["agrees", "unsure", None]


def test_the_note_reaches_the_record():
    rows = [Row(Problem(CRATES, answer=answer), {}) for answer in ("no idea", "96 " * 2000, "96")]
    (records,) = solve_rows(lambda problems: [solved(problem, "16 * 6") for problem in problems], rows, check=True)
    assert [record["verdict"] for record in records] == ["unsure", "unsure", "agrees"]
    assert "could not be read" in records[0]["notes"][0]
    assert "4,000 characters" in records[1]["notes"][0]
    assert records[2]["notes"] == []


DRESSES = ["{}", "**{}**", r"\boxed{{{}}}", "The answer is {}.", "x = {}", "So we get {}.", "Adding up.\n#### {}"]


@given(st.integers(-(10**7), 10**7), st.integers(0, 3), st.integers(-9, 9), st.sampled_from(DRESSES))
def test_a_decimal_agrees_only_with_its_own_value_in_any_dress(digits, places, error, dress):
    right, answer = (format_decimal(Fraction(n, 10**places), places) for n in (digits, digits + error))
    assert marked("What is the result?", right, dress.format(answer)).verdict == ("disagrees" if error else "agrees")


@given(st.integers(1, 10**4), st.permutations([("mm", 1), ("cm", 10), ("m", 1000), ("km", 10**6)]))
def test_another_unit_agrees_only_when_converted(amount, units):
    (unit, size), (other, other_size) = units[:2]
    question, program = f"A line of {3 * amount} {unit} is cut in 3. How long is a piece?", f"{3 * amount} / 3"
    assert (
        marked(question, program, f"{format_decimal(Fraction(amount * size, other_size), 6)} {other}").verdict
        == "agrees"
    )
    assert marked(question, program, f"{amount} {other}").verdict != "agrees"


PIECES = [*"0123456789()+-*/^:=.,;%$√π×<±{}x \n", "or ", "not ", " R", " m", " h ", "half ", r"\frac", "(a) "]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from([95, 96]))
def test_the_stated_answer_decides_whatever_the_working(working, value):
    found = marked(CRATES, "16 * 6", f"{working}\nAnswer: {value}")
    assert found == Mark("agrees" if value == 96 else "disagrees")


@given(st.lists(st.sampled_from([*PIECES, r"\boxed{"]), max_size=30).map("".join) | st.text(max_size=30))
def test_text_without_the_value_disagrees_or_gets_a_note(text):
    found = marked("What is 7,919 × 13?", "7919 * 13", text.replace("9", ""))
    assert (found.verdict, bool(found.note)) in (("disagrees", False), ("unsure", True))
