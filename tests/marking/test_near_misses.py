"""Answers that hold the right number or word and are still not right, beside right ones that look like them."""

from dataclasses import replace

import pytest

from unimath.marking import Mark, mark
from unimath.processing.decoding_settings import Decoding
from unimath.processing.records import Problem
from unimath.processing.solving_parser import ParserWriter
from unimath.processing.solving_path import attempt_all
from unimath.processing.solving_vote import read_output
from unimath.tokenization.text_cleaning import clean_text

READERS = Problem.from_record({"question": "Who read the most?", "table": "Name | Books\nAna | 7\nBen | 12"})
PROFITS = Problem.from_record({"question": "What was the change in profit?", "table": "Year | Profit\n1 | 90\n2 | 60"})

# A question, its program unless the parser reads it, the answers that agree, and those that must not.
TABLE = [
    (
        "A farmer packs 18 pears in each of 4 trays. How many pears does he pack?",
        "18 * 4",
        "72 pears (4 trays of 18)|<answer>72</answer>|<think>Maybe 62?</think>72|~~64~~ 72|4 lots of 18 is 72",
        "72 trays|72 per tray|72 pairs|72 grand|72 take away 4|72 lots of 4|72 less than 100|72 plus the rest|~~72~~"
        "|72 times more|the square of 72|almost 72|72 is too many|If it were 72, he would need more."
        "|The answer is 22, although 18 x 4 = 72|The answer is 22, and 18 × 4 = 72",
    ),
    (
        "Lia has 12 stamps and Raj 19. How many more has Raj?",
        "19 - 12",
        "7 more|Raj has 7 more than Lia.",
        "7 times more",
    ),
    (
        "A box holds 12 eggs. How many eggs are in 7 boxes?",
        "12 * 7",
        "7 boxes hold 84 eggs|Eggs = 84|84 eggs in the boxes|Each box has 12 so there are 84",
        "84 eggs in a box|Each box holds 84 eggs|Boxes = 84|84 boxes of eggs|84 more|84 too many|84th|84 and a bit",
    ),
    (
        "Ravi is 9. His mother is 4 times as old. How old is his mother?",
        "9 * 4",
        "She is 36|36 y/o|Ravi's mum is 36|The mother is 36 and Ravi is 9",
        "Ravi is 36|36 years older|36 times as old|36 years ago|in 36 years",
    ),
    (
        "Ana has 45 pins and Ben has 28. How many more pins does Ana have than Ben?",
        "45 - 28",
        "Ana has 17 more than Ben|Ben has 17 fewer|17 extra",
        "Ben has 17 more than Ana|Ana has 17 fewer|Ben has 17 pins|17 altogether|17 each",
    ),
    (
        "Sam had $30 and spent $12 on Priya. How much does Sam have left?",
        "30 - 12",
        "Sam has $18|He spent $12 and has $18 left|He kept $18",
        "Priya has $18|He spent $18|He owes $18|He started with $18|$18 per hour",
    ),
    ("Five friends share $45. How much does each get?", "45 / 5", "$9 each|$9 per friend", "$9 in total|9 friends"),
    ("Of 28 pupils, 13 are boys. How many are girls?", "28 - 13", "15 pupils|13 boys and 15 girls", "15 are boys"),
    ("53 eggs go in boxes of 6. How many boxes are full?", "floor(53 / 6)", "8 boxes with 5 left", "8 are empty"),
    ("A car uses 6 litres for 100 km. How much does it use on 250 km?", "6 * 2.5", "15 L", "15 km|15 litres left"),
    (
        "A film starts at 6:45 pm and lasts 110 minutes. When does it end?",
        "6:45 PM + minutes(110)",
        "eight thirty-five|It starts at 6:45 and ends at 8:35",
        "It starts at 8:35|835 minutes",
    ),
    (
        "There are 12 boys and 18 girls. What is the ratio of boys to girls?",
        "ratio(12, 18)",
        "2 boys for every 3 girls|boys:girls = 2:3",
        "2 girls to 3 boys|girls:boys = 2:3",
    ),
    ("Round 6.048 to 2 decimal places", None, "6.05", "6.050"),
    ("Round 3.0962 to 3 significant figures", None, "3.10", "3.1|3.100"),
    ("Write 11/4 as a mixed number", None, "2 3/4|=> 2 3/4", "1 7/4"),
    ("Write 4500 in scientific notation", None, "4.5*10**3", "4.5*10**2"),
    ("What is 17 ÷ 5?", None, "3 r 2|3.4", "3 r 4|3.2"),
    ("Simplify 18:24", None, "3∶4", "4∶3"),
    ("True or false: 3 × 8 = 4 × 6", None, "T", "F"),
    ("Convert 25°C to °F", None, "77|77°F|77 degrees Fahrenheit", "77°C"),
    ("List the factors of 16", None, "1x16, 2x8, 4x4", "1x16, 2x8"),
    ("Solve x + y = 10 and x - y = 2", None, "y: 4, x: 6", "y: 6, x: 4"),
    ("Simplify 12a^5 ÷ 4a^2", None, "3a³", "12a^3/4|3a^5/a^2"),
    ("Simplify 6x^2/(4x)", None, "3x/2|1.5x|(3/2)x", "6x/4|3x^2/(2x)"),
    ("Simplify 4x - 3x + 21y", None, "x + 21y|1x + 21y", "x + 2y|x + y"),
    ("Of 40 pupils, 18 walk. What percentage walk?", "18 / 40 * 100", "45% walk", "45 pupils|45% do not walk"),
    ("Of 30 pupils, 12 wear hats. How many do not wear hats?", "30 - 12", "18 don't|18 wear no hats", "18 wear hats"),
    (
        "A bag has 3 red and 5 blue balls. What is the probability of red?",
        "3 / 8",
        "P(red) = 3/8|P(R) = 3/8|a 3 in 8 chance",
        "P(blue) = 3/8",
    ),
    ("Tom came 3rd, and Ann 2 places later. In which place did Ann come?", "3 + 2", "5th|fifth", "4th|1/5"),
    ("Solve |x - 1| = 3", None, "4, -2|x = 4 or x = -2", "4|[-2, 4]|x = ±4"),
    ("List the factors of 6", None, "1, 2, 3, 6", "1, 2, 3, 6, ..."),
    ("(a) 12 + 9 (b) 12 × 9", None, "a) 21 b) 108", "a) 20 a) 21 b) 108"),
    ("Work out 2/3 + 3/4", None, "1⁵⁄₁₂|1 whole and 5/12", "¹⁵⁄₁₂"),
    ("What is 6 × 7? A) 36 B) 48 C) None of these", None, "C|none of these|C, it is 42", "A|48|41"),
    ("How many groups of 4 can 24 counters make?", "24 / 4", "6 groups of 4", "4 groups of 6|6 counters"),
    ("A car holds 4 people. How many cars do 70 people need?", "ceil(70 / 4)", "17.5 rounds up to 18", "18 people"),
    (
        "A coat of $80 is reduced by 25%. What is the new price?",
        "80 * 0.75",
        "It drops to $60|The new price is $60, which is $20 less.",
        "$60 off|The discount is $60|60 pesos|¥60",
    ),
    ("It is 3°C and cools by 8°C. What is it now?", "3 - 8", "-5 °C|5 below zero", "-5°F|It fell to 5°C|down to 5"),
    (
        "Sales rose from 250 to 300. Find the percent increase.",
        "50 / 250 * 100",
        "a 20% increase",
        "a 20% decrease|20 times",
    ),
    (PROFITS, "60 - 90", "It fell by 30|(30)", "It fell to 30|It did not fall, it rose by 30"),
    ("A train goes 150 km in 2.5 hours. What is its speed?", "150 / 2.5", "60 km per hour", "60 km|60 hours|60 h/km"),
    ("Five share $17.35. What does each pay, to the nearest 10 cents?", "17.35 / 5", "$3.50", "$0|$3.47"),
    ("Jo earns $20 an hour for 42 hours. What does she earn per week?", "20 * 42", "$600+$240 = $840 a week", "$840+"),
    (
        "A rope turns 150 times a minute. How often in 15 minutes?",
        "150 * 15",
        "2,250 times",
        "2,250 times 15|2,250 times a minute",
    ),
    ("A rug is 8 m by 3 m. What is its area?", "8 * 3", "The area is 24", "The perimeter is 24"),
    (READERS, '"Ben"', "Ben read the most.", "Ben read the fewest|Anyone but Ben|Ben's sister|Ben, Zoe"),
    ("Work out 2/3 + 1/6", None, "0.83|0.833", "0.8"),
    ("Solve 3x + 5 = 20", None, "3x = 15, x = 5", "Subtract 5|√x = 5|y = 5"),
    (
        "Solve x + y = 9 and x - y = 1",
        None,
        "(5, 4)|(x, y) = (5, 4)|x=5 y=4|y is 4 and x is 5",
        "(4, 5)|(y, x) = (5, 4)|y = 5 x = 4|x = 5, x = 4",
    ),
    ("Solve x + y = 5 and xy = 6", None, "(3, 2) and (2, 3)", "x = 2, y = 3|x = 2, y = 2 or x = 3, y = 3"),
    ("Solve 2x + 1 = 2x + 3", None, "no real solutions", "I have no answer|no positive solution"),
    ("Simplify x/2 + x/4", None, r"\frac{3}{4}x|\frac{3x}{4}", r"\frac{3}{4x}|half of 3x/4"),
    ("Write 5600 in scientific notation", None, "5.6 x 10³|5.6e3", "5600|0.56 × 10^4|5.6k"),
    ("Write 3.2 × 10^4 as an ordinary number", None, "32,000", "3.2 × 10^4|3.2e4"),
    ("Write 60 as a product of primes", None, "5 x 3 x 2 x 2|60 = 2² · 3 · 5", "2 × 3 × 5|2 + 2 + 3 + 5|4 × 15|60"),
    ("Which is larger, 0.7 or 0.65?", None, "0.7 > 0.65|0.65 < 0.7", "0.7 is smaller|0.65 > 0.7"),
    ("3/5 __ 2/3", None, "less than|3/5 < 2/3|2/3 > 3/5", "<=|2/3 < 3/5|< or >|greater than"),
    (
        "Is 57 a prime number?",
        None,
        "It is not prime|No it isn't",
        "No clue|No doubt it is|It is prime|No, it is prime",
    ),
    ("Put 0.5, 0.05, 0.55 in ascending order", None, ".05 .5 .55|0.05 < 0.5 < 0.55", "0.05 > 0.5 > 0.55"),
    ("Share 45 in the ratio 4:5", None, "20:25", "4:5"),
    (
        "What is 6 × 9? (A) 45 (B) 54 (C) 56",
        None,
        "I choose B|B is correct|54 (B)|6 × 9 = 54, so B",
        "54, so C|The answer is C because 6 × 9 = 54|B. No wait, C.|I choose C|54 is not it",
    ),
]


def solved(problem, program):
    if program is None:
        return attempt_all([problem], [ParserWriter(clean_text, Decoding())])[0].solution
    return replace(read_output(program, 1, "program", problem).as_solution(problem), unsure=False)


@pytest.mark.parametrize(
    ("piece", "cause"),
    [*((piece, "could not be read") for piece in ("(", "* ", "x=", "a) ", r"\boxed{")), ("2^99×", "200 numbers")],
)
@pytest.mark.parametrize("question", ["83 ÷ 6 = __ R __", "Write 60 as a product of primes", "Expand 2(x + 1)"])
def test_a_piece_repeated_to_the_limit_is_unsure_and_says_why(question, piece, cause):
    problem = Problem(question, answer=piece * (4000 // len(piece)))
    found = mark(problem, solved(problem, None))
    assert found.verdict == "unsure"
    assert cause in found.note


@pytest.mark.parametrize("answer", ["32" + ",000" * 400, "9 × 10^299 bn", "1" + ",000" * 400 + " km"], ids=len)
@pytest.mark.parametrize(
    "question", ["0.25 × 0.5", "√2 + 1", "5 m + 3 m", "Solve x² = 2", "Simplify 4:6", "Solve 2x < 3"]
)
def test_a_number_too_large_for_a_float_disagrees(question, answer):
    problem = Problem(question, answer=answer)
    assert mark(problem, solved(problem, None)) == Mark("disagrees")


@pytest.mark.parametrize(("question", "program", "right", "wrong"), TABLE, ids=lambda row: str(row)[:12])
def test_only_the_right_answers_agree(question, program, right, wrong):
    problem = question if isinstance(question, Problem) else Problem(question)
    solution, answers = solved(problem, program), f"{right}|{wrong}".split("|")
    assert [a for a in answers if mark(replace(problem, answer=a), solution).verdict == "agrees"] == right.split("|")
