import pytest

from unimath.processing.decoding_settings import Decoding
from unimath.processing.input_parts import split_parts
from unimath.processing.records import Problem
from unimath.processing.solving_parser import ParserWriter
from unimath.processing.solving_path import attempt_all
from unimath.processing.tables import as_table
from unimath.tokenization.text_cleaning import clean_text

PARSER = ParserWriter(clean_text, Decoding())


def solve(question, **fields):
    problem = Problem(question, **fields)
    assert None not in PARSER.write(split_parts(problem) or [problem]), "declined"
    return attempt_all([problem], [PARSER], explain=True)[0].solution


def rows(table):
    return [tuple(line.split("  =>  ")) for line in table.strip().splitlines()]


ANSWERS = r"""
19 - 87  =>  -68
3. Work out 1,250 + 3,475. Show your working.  =>  4725
12 000 − 4 500 = ____  =>  7500
7 x 8 = ?  =>  56
12X3  =>  36
3 x (4 + 5)  =>  27
6 x -4  =>  -24
3·5 + 1  =>  16
Calculate 84 : 7  =>  12
2[3 + {4 - (5 - 7)}]  =>  18
-3^2  =>  -9
(−3)²  =>  9
3/4 ÷ 2/5  =>  15/8
6 ÷ 1/2  =>  12
2 1/2 + 1 3/4  =>  4 1/4
2½ × 4  =>  10
½²  =>  1/4
$6/\frac{1}{2}$  =>  12
\frac{2}{3}^2  =>  4/9
2^{10}  =>  1024
\left(\frac{1}{2} + \frac13\right) \times 6  =>  5
\frac{1 + \frac{1}{2}}{3}  =>  1/2
\sqrt[3]{27} + \sqrt{16}  =>  7
∛64 + 2⁻¹  =>  4.5
Simplify √50  =>  5√2
5! ÷ 3!  =>  20
|3 - 10| + 2|-4|  =>  15
What is 100/8?  =>  12.5
15% of $80  =>  $12
£4.50 + 75p  =>  £5.25
$12 ÷ $3  =>  4
100% - 35%  =>  65%
2.5e3 + 1  =>  2501
(3 × 10^4) × (2 × 10^3), giving your answer in standard form  =>  6 × 10^7
Write 0.00045 in standard form.  =>  4.5 × 10^-4
Write 4.5 × 10³ in standard form.  =>  4500
Convert 3.5 km to m  =>  3500 m
How many cups in 3 gallons?  =>  48 cups
How many seconds are there in an hour?  =>  3600 seconds
2 h 15 min = ___ min  =>  135 minutes
5 kg - 750 g  =>  4.25 kg
14 L - 9500 mL. Give your answer in mL.  =>  4500 mL
5 ft 4 in to inches  =>  64 in
3/4 of an hour in minutes  =>  45 minutes
1 m - __ cm = 35 cm  =>  65 cm
Convert 2 m² to cm²  =>  20000 cm²
What is 67 squared?  =>  4489
two hundred and six take away nineteen  =>  187
Subtract 19 from 87.  =>  68
Take 5 away from 12  =>  7
What is 5 less than 3 times 4?  =>  7
4 lots of 12  =>  48
4 divided into 20  =>  5
36 shared between 4  =>  9
two thirds of 27  =>  18
Half of 3 dozen  =>  18
Twice the sum of 3 and 4  =>  14
The sum of 8 and 4, divided by 2  =>  6
Add 3 and 4, then multiply by 5  =>  35
Find the difference between 19 and 87.  =>  68
2 to the fifth power  =>  32
the square root of 144  =>  12
Increase 80 by 15%  =>  92
20% off $45  =>  $36
What percent of 80 is 12?  =>  15%
12 is 30% of what number?  =>  40
Find the percentage decrease from 80 to 60  =>  25%
7 + __ = 12  =>  5
□ × 6 = 42  =>  7
3/4 = ?/12  =>  9
$5 + __ = $12  =>  $7
Solve for t: 3t - 4 = 11  =>  5
Solve 5m + 2 = 17  =>  3
5 h - 3 = 12  =>  3
Solve \frac{1}{2}x + 3 = 7  =>  8
Solve 2(x - 3) = 4x + 1  =>  -3.5
x² - 5x + 6 = 0  =>  2 or 3
Solve x^2 = 2, x > 0. Round your answer to 2 d.p.  =>  1.41
Solve the simultaneous equations 2x + y = 7 and x - y = 2  =>  x = 3, y = 1
A + a = 10, A - a = 4. Find A.  =>  7
x + 1 = x + 2  =>  no solution
6 : 9 = x : 12  =>  8
Solve -2x + 1 ≥ 7  =>  x ≤ -3
Solve 1 < 2N + 3 <= 9  =>  -1 < N ≤ 3
Evaluate 3a - 2ab when a = 4 and b = -2  =>  28
If 3x = 12, find x + 1.  =>  5
If f(x) = 2x² - 1, what is f(3)?  =>  17
Simplify 5m + 3h - 2m  =>  3h + 3m
Simplify 12x^2y ÷ 3xy  =>  4x
Expand and simplify (x + 2)(x - 5)  =>  x^2 - 3x - 10
Expand 2x(x + 3)  =>  2x^2 + 6x
Factorise fully 6x² + 9x  =>  3x(2x + 3)
Simplify 18/24  =>  3/4
Simplify the ratio 12:18  =>  2:3
Write 50 cm : 2 m in its simplest form  =>  1:4
Share 60 in the ratio 2:3  =>  24, 36
Write 17/5 as a mixed number.  =>  3 2/5
Convert 3 2/5 to an improper fraction  =>  17/5
Write 0.35 as a fraction in its simplest form  =>  7/20
Write 3/8 as a percentage.  =>  37.5%
Change 45% to a decimal  =>  0.45
Round 4,567 to the nearest hundred.  =>  4600
Round to the nearest tenth: 3.449  =>  3.4
Round 0.04567 to 2 significant figures  =>  0.046
347 ÷ 6 = __ R __  =>  57 R5
What is the remainder when 347 is divided by 6?  =>  5
Find the LCM of 4, 6 and 10  =>  60
gcd(12, 18)  =>  6
List all the factors of 12.  =>  1, 2, 3, 4, 6, 12
Write 360 as a product of its prime factors.  =>  2^3 × 3^2 × 5
Find the median of these numbers: 7, 3, 9, 4  =>  5.5
Which is larger, 3/4 or 0.7?  =>  3/4
3/5 __ 2/3  =>  <
Order from greatest to least: 0.6, ½, 65%  =>  65%, 0.6, 1/2
Put -3, 2, -7 in ascending order.  =>  -7, -3, 2
What is the value of the 7 in 3.472?  =>  0.07
Which digit is in the hundreds place of 4,821?  =>  8
Is 91 a prime number?  =>  no
Which of these is prime? (A) 21 (B) 27 (C) 29 (D) 33  =>  29
Which fraction is equivalent to 2/3? (A) 3/4 (B) 8/12 (C) 4/9  =>  8/12
Which of the following is not a multiple of 6? (A) 12 (B) 32 (C) 42  =>  32
Expand 2(x + 3). (A) 2x + 3 (B) 2x + 6 (C) x + 6  =>  2x + 6
What is the next term in the sequence 3, 7, 11, 15, ...?  =>  19
2, 6, 18, __  =>  54
Find the next two terms: 20, 17, 14  =>  11, 8
135 min = __ h __ min  =>  2 h 15 min
How many times does 4 go into 22?  =>  5 R2
2 h 15 min + 1 h 50 min  =>  4 h 5 min
Convert 350p to pounds  =>  £3.50
Subtract: 503 - 278  =>  225
Reduce 12/16 to lowest terms  =>  3/4
3 quarters + 2 dimes  =>  $0.95
$5 \text{ kg} - 750 \text{ g}$  =>  4.25 kg
Simplify 3ab + 2ba  =>  5ab
Solve for x : 5 x - 14 = 1  =>  3
the reciprocal of (1/2)(8)  =>  1/4
Evaluate y = 3x + 1 when x = 2  =>  7
Round 12,500 to the nearest 1,000.  =>  13000
⁻5 + ⁺3  =>  -2
1-1/4  =>  3/4
1 hour - 25 minutes  =>  35 minutes
Which is greater: 2 m or 150 cm?  =>  2 m
Order from least to greatest: 2 m, 150 cm, 1.8 m  =>  150 cm, 1.8 m, 2 m
Simplify x^7 × x^8  =>  x^15
Simplify (x^4)^5 ÷ x^2  =>  x^18
Rationalise 1/√2  =>  √2/2
Solve x² = 9 (A) 3 (B) -3 (C) ±3  =>  ±3
How many eighths are in 3/4?  =>  6
What must be added to 37 to make 100?  =>  63
List the first five multiples of 7  =>  7, 14, 21, 28, 35
2, __, 6, 8, __  =>  4, 10
Find the nth term of 3, 7, 11, 15  =>  4n - 1
Write the missing number: 3, 6, 12, __, 48  =>  24
The nth term of a sequence is n² + 3n. Work out the 8th term.  =>  88
Find the positive solution of m² − 5 = 76.  =>  9
What is the negative root of x^2 + x - 6 = 0?  =>  -3
Use the formula F = 1.8C + 32 to find F when C = 35.  =>  95
√x = 4  =>  16
√(x + 7) + 5 = x  =>  9
12/√x = 4  =>  9
sqrt(x) = -3  =>  no solution
∛x = -2  =>  -8
√(2x + 3) = √(x + 7)  =>  4
2|x + 3| - 1 = 9  =>  -8 or 2
|x - 3| = 2x  =>  1
|x - 2| = |2x + 1|  =>  -3 or 1/3
|2x| = -6  =>  no solution
5 × 2^n = 40  =>  3
4^x = 8  =>  1.5
What value of k makes 4k + 1 = 29 true?  =>  7
2x + 30° = 180°  =>  75
Find the mode of 2, 3, 3, 5, 5, 7  =>  3, 5
Find the mean of 10%, 20%, 60%  =>  30%
Find the mean, median and range of 2, 4, 9  =>  5; 4; 7
If x = 4, find (i) 3x (ii) x² − 1  =>  12; 15
Round 4,682 to the nearest (a) ten (b) hundred  =>  4680; 4700
Convert to cm: (a) 3 m (b) 45 mm  =>  300 cm; 4.5 cm
Find 10% of: (a) 50 (b) 230  =>  5; 23
What is 6 × 7? A) 36 B) 48 C) None of the above  =>  None of the above
What is 6 × 7? A) 36 B) 42 C) None of the above  =>  42
Expand 2(x + 3). A) 2x + 3 B) x + 6 C) None of these  =>  None of these
Expand 2(x + 3). A) 6 + 2x B) x + 6 C) None of these  =>  6 + 2x
Which is prime? A) 9 B) 15 C) None of these  =>  None of these
Which is prime? A) 9 B) 7 C) None of these  =>  7
Which is even? A) 2 B) 4 C) All of the above  =>  All of the above
What is 2 + 2? A) 4 B) 2² C) All of the above  =>  All of the above
Which is closest to 1? A) 0.9 B) 1.05 C) 1.2  =>  1.05
Which is the greatest: 0.5, 45%, 3/5  =>  3/5
Find the smallest: 8, 3, 5  =>  3
Is 57 prime or composite?  =>  composite
Work out 5.6 + 2.75 [2]  =>  8.35
**Use BIDMAS to work out 20 − 12 ÷ 4**  =>  17
Expand & simplify (2 + √3)(2 − √3)  =>  1
Simplify 2 4/8  =>  2 1/2
Write 45 × 10^3 in standard form  =>  4.5 × 10^4
Work out 3000 × 2000. Give your answer in standard form.  =>  6 × 10^6
Work out 5000 + 600, giving your answer in standard form  =>  5.6 × 10^3
Write 4,000 + 300 + 2 in standard form  =>  4302
Write 0.1\overline{6} as a fraction  =>  1/6
Write 0.272727... as a fraction  =>  3/11
Write 2^3 × 2^4 as a single power  =>  2^7
Round $12.49 to the nearest dime  =>  $12.50
Round 1.234 kg to the nearest 100 g  =>  1200 g
Write 135 minutes in hours and minutes  =>  2 h 15 min
What time is 45 minutes after 11:30 pm?  =>  12:15 A.M.
Share 36 equally between 4  =>  9
Find the common factors of 12 and 18  =>  1, 2, 3, 6
Evaluate 2^-3  =>  1/8
Evaluate 10^-3  =>  0.001
Simplify x/2 + x/4  =>  (3/4)x
Simplify 0.5x + x/4  =>  0.75x
Solve 2l + 2w = 20 when l = 6  =>  4
Solve the system with x + y = 5 and y = 2  =>  x = 3, y = 2
From 50 subtract 18  =>  32
What is 17 mod 5?  =>  2
gcd(120,180)  =>  60
6!/(4!2!)  =>  15
What is 4 thousands, 2 tens and 7 ones?  =>  4027
70 = __ tens  =>  7
11/4 = 2 __/4  =>  3
__ ÷ 4 = 6 r 2  =>  26
How many 1/4s are in 2 1/2?  =>  10
Round up 342 to the nearest ten  =>  350
Compare using <, > or =: 0.45 __ 0.405  =>  >
Find the 10th term of 2, 6, 18  =>  39366
What is the least common denominator of 1/6 and 3/8?  =>  24
How many minutes from 10:35 am to 1:10 pm?  =>  155 minutes
How many hours from 22:00 to 06:30?  =>  8.5 hours
Convert 25°C to °F  =>  77°F
Convert 100 degrees Fahrenheit to Celsius to 1 dp  =>  37.8°C
"""

TWO_READINGS = """
6 ÷ 2(1 + 2)  =>  9
Solve 1/2x = 4  =>  8
Solve √9x = 12  =>  4
Solve 2^3x = 64  =>  8
80 + 10%  =>  88
the square root of 9 plus 16  =>  19
the sum of 8 and 4 divided by 2  =>  6
negative 3 squared  =>  9
6 × 10^8 ÷ 2 × 10^3  =>  300000
Increase 60 by a third  =>  80
1-1/2 + 2-1/4  =>  3 3/4
Work out 5.6 + 2.75 (2)  =>  8.35
"""

DECLINED = r"""
Tom has 3 + 4 apples. How many are left if he eats 2?
What is 5 + 3 in base 6?
Estimate 49 × 21
2023
9/11
12/25/2023
12:30 + 45
12 : 4
1,5 + 2,5
3.14159... + 1
3 + 4 = 7
5 cats + 3 dogs
3 of 5
4_ + 3 = 45
__ + __ = 10
2x2 + 3x = 5
Solve for y: 2x + y = 5
If x + y = 5, find 2x + 2y
Solve x < 2 or x > 5
Round 34 to the nearest ten and add 5
a third more than 30
How many days are in a year?
What is the next term in the sequence 1, 4, 9, 16?
Which is prime? (A) 2 (B) 3 (C) 4
AB = 5, find BC
Stocks fall 5%
2019-2020
7-Eleven
$5m + $3m
If g(2) = 6, find g(3)
the twenty-fifth of May
Increase 20% by 10%
2 ML to L
1 + 2 + - - - + 10
How many tens are in 345?
Find the nth term of 1, 4, 9, 16
1, 4, 9, _, 25
Solve 2x = 10. Solve 3x = 12.
Find the range of 5 -3 8
Find the mean of 12 150 and 30
Simplify x^1/2
Round 3.456 million to 1 decimal place
Is 0.25 a perfect square?
Write 0.\dot{2}\dot{7} as a fraction
Write 2^3 × 5 as a single power
3 tens and 4 ones × 2
8!/3!5!
How long from 9:45 to 1:10 pm?
Which is even? A) 2 B) 4 C) 7 D) All of the above
"""


@pytest.mark.parametrize(("question", "answer"), rows(ANSWERS))
def test_written_maths_is_answered_surely(question, answer):
    solution = solve(question)
    assert (solution.answer, solution.unsure, solution.solved_by) == (answer, False, ["parser"])
    assert solution.steps


@pytest.mark.parametrize(("question", "answer"), rows(TWO_READINGS))
def test_two_readings_are_shown_and_unsure(question, answer):
    solution = solve(question)
    assert (solution.answer, solution.unsure) == (answer, True)
    assert solution.steps[0].startswith("read as ")


def test_the_reading_taken_is_bracketed_and_the_other_named():
    solution = solve("6 ÷ 2(1 + 2)")
    assert solution.steps[0] == "read as (6 ÷ 2) × (1 + 2)"
    assert "6 ÷ (2 × (1 + 2)), which gives 1" in solution.notes[0]


def test_two_readings_of_one_value_are_sure():
    assert not solve("6 ÷ 2(3 - 2)").unsure


@pytest.mark.parametrize("question", DECLINED.strip().splitlines())
def test_what_is_not_understood_in_full_is_passed_on(question):
    assert PARSER.write([Problem(question)]) == [None]


@pytest.mark.parametrize("more", [{"context": "Prices rose."}, {"image": "a.png"}, {"table": as_table("a | b\n1 | 2")}])
def test_a_question_with_more_to_it_is_passed_on(more):
    assert PARSER.write([Problem("2 + 2", **more)]) == [None]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("5 ÷ (3 - 3)", "Division by zero"),
        ("Solve x^3 + x = 5", "degree 3"),
        ("Simplify (x^20)^6", "degree 100"),
        ("Simplify (a^12 + b^11 + c^10 + d^9 + 1)/(a^7b + b^8c + c^9d + 3)", "too many unknowns with high powers"),
        ("|x| = x", "range of values"),
        ("√x + √(x + 5) = 5", "one root"),
        ("2^x = 5", "whole number or a fraction"),
        ("Find the mode of 1, 2, 3", "no mode"),
        ("9^9^9", "300 digits"),
        ("List the factors of 5040", "60 values; the limit is 40"),
        ("Find the mean of " + "7, " * 40 + "7", "the limit is 40"),
        ("Convert 5 kg to km", "cannot be converted"),
        ("3 m + 45", "45 cannot be converted"),
        ("Which is prime: " + "7, " * 30, "the limit is 26"),
        ("1 + " * 1500 + "1", "200 numbers and symbols"),
        ("(" * 50 + "1 + 1" + ")" * 50, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_an_understood_question_without_a_result_says_why(question, cause):
    assert cause in solve(question).error


def test_a_sum_may_be_set_in_columns():
    assert solve("  345\n+ 278\n_____").answer == "623"


@pytest.mark.parametrize(
    "question",
    [
        "What is 10 ÷ 3? A) 3 B) 3.33 C) None of these",
        "Simplify 6/8. A) 6/8 B) 1/2 C) None of these",
        "Factorise 2x + 4. A) 2x + 4 B) x + 2 C) None of these",
        "What is 50% of 8? A) 4% B) 5 C) None of these",
        "What is 6 × 7? A) about forty B) 50 C) None of these",
        "What is 2 + 2? A) 4 B) 2 × 2 C) 5 D) Both A and B",
    ],
)
def test_a_choice_about_the_others_is_not_ruled_on_unless_they_are_clear(question):
    assert solve(question).unsure


def test_a_root_that_squaring_brought_in_is_shown_not_to_fit():
    assert solve("√(x + 2) = x").steps[-1] == "x = -1 does not fit sqrt(x + 2) = x"


@pytest.mark.parametrize("lines", ["x + y = 10\n2x - y = 2", "x + y = 10 (1)\n2x - y = 2 (2)"])
def test_equations_on_separate_lines_are_a_system(lines):
    assert solve(f"Solve:\n{lines}").answer == "x = 4, y = 6"


@pytest.mark.parametrize(
    ("question", "value"),
    [("Write 3/8 as a percent", 37.5), ("3 km in m", 3000), ("Simplify 4:6", None), ("x^2 = 4", None), ("1 _ 2", None)],
)
def test_the_value_is_one_number_or_none(question, value):
    assert solve(question).value == value


def test_the_explanation_words_the_steps():
    assert solve("2 + 3 × 4").explanation == "First: 3 × 4 = 12. Then: 2 + 12 = 14. So the answer is 14."
