import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.data_sets import headline_row

from unimath import Problem, ProgramError, execute
from unimath.tasks import get_task
from unimath.tasks.geoqa import from_geoqa
from unimath.tasks.gsm8k import from_marks
from unimath.tasks.mathqa_notation import from_mathqa
from unimath.tasks.numeval_explanations import explain
from unimath.tasks.numhg_notation import from_numhg
from unimath.tasks.rationales import ending_on
from unimath.tasks.tabmwp_protocol import extract


def test_geoqa_minus_is_an_absolute_difference():
    assert from_geoqa(["g_minus", "N_0", "C_3", "g_half", "V_0"], [40.0]) == "180 - 40; #1 / 2"


def test_mathqa_formulas_expand_to_arithmetic():
    assert (
        from_mathqa("add(n0,const_0_5)|circle_area(#0)|reminder(#1,n1)|", [Fraction(2), Fraction(3)])
        == "2 + 0.5; pi * #1 ^ 2; mod(#2, 3)"
    )


def test_gsm8k_marks_chain_through_their_results():
    assert from_marks("<<48/2=24>> <<48+24=72>> <<72*.5=36>>", "48 clips") == "48 + 48 / 2; #1 * 0.5"


@pytest.mark.parametrize(
    ("calculation", "answer", "program"),
    [
        ("Copy( 1,500 )", "1,500", "1500"),
        ("Copy(9/11)", "9/11", '"9/11"'),
        ("Trans( twenty-two )", "22", "22"),
        ("Trans(two decades)", "20", "2 * 10"),
        ("Round(Paraphrase(64,728,K),0", "65", "thousands(64728); round(#1)"),
        ("SRound(Paraphrase(1,671,201,M),1)", "1.6", "millions(1671201); floor(#1, 1)"),
        ("Divide(800,000,10,000)", "80", "800000 / 10000"),
        ("Add(100,200)", "300", "100 + 200"),
        ("Add(Span(Peru, mostly),Span(Chile))", "2", "1 + 1"),
    ],
)
def test_numhg_calculations_convert(calculation, answer, program):
    assert from_numhg(calculation, answer) == program


def calculated(name, left, right):
    apply = {"Add": operator.add, "Subtract": operator.sub, "Multiply": operator.mul, "Divide": operator.truediv}[name]
    return f"{name}({left[0]},{right[0]})", apply(left[1], right[1])


def calculations(largest):
    """Pairs of a calculation and its value."""
    numbers = st.integers(1, largest).map(lambda number: (f"{number:,}", Fraction(number)))
    return st.recursive(
        numbers.map(lambda number: (f"Copy({number[0]})", number[1])),
        lambda inner: (
            st.builds(calculated, st.sampled_from(["Add", "Subtract", "Multiply"]), inner | numbers, inner)
            | st.builds(calculated, st.just("Divide"), inner | numbers, numbers)
        ),
        max_leaves=3,
    )


@given(calculations(999), st.sampled_from([str, str.lower, lambda text: text.replace(",", " , ").rstrip(")")]))
def test_a_calculation_keeps_its_value_whatever_its_case_padding_and_last_brackets(calculation, respell):
    text, value = calculation
    assert execute(from_numhg(respell(text))).value == value


@given(calculations(9_999_999))
def test_the_answer_tells_the_commas_of_a_number_from_those_between_numbers(calculation):
    text, value = calculation
    assert execute(from_numhg(text, str(value))).value == value


@pytest.mark.parametrize(
    ("calculation", "cause"),
    [
        ("12", "cannot be read"),
        ("Add(12)", "cannot be read"),
        ("Divide(12,0)", "cannot be read"),
        ("Square(12)", "unknown operation"),
        ("Copy(K)", "not a number"),
        ("Add(12,400)", "does not give the answer"),
    ],
)
def test_an_unsound_calculation_says_why(calculation, cause):
    with pytest.raises(ProgramError, match=cause):
        from_numhg(calculation, "12")


@pytest.mark.parametrize(
    ("headline", "calculation", "answer", "wording"),
    [
        ("____ Trees", "Copy(12,400)", "12,400", 'says: "Ada planted 12,400 trees." The blank is 12,400'),
        ("____ Hurt", "Trans(five)", "5", '"Five" is 5'),
        ("____K Trees", "Paraphrase(12,400,K)", "12.4", "12,400 is 12.4K"),
        ("____K Trees", "Round(Paraphrase(12,400,K),0)", "12", "Rounded, that is 12"),
        ("____K Trees", "SRound(Paraphrase(12,400,K),0)", "12", "Rounded down"),
        ("Town Is No. ____", "Span(the best)", "1", "it is a rank"),
        ("First in ____ Years", "Subtract(2013,1999)", "14", "published in 2013"),
    ],
)
def test_the_seven_explanation_recipes(headline, calculation, answer, wording):
    article = headline_row("Ada")["news"] + " Five fell. It is the best since 1999."
    explanation = explain(
        Problem(headline, context=article, answer=answer, program=from_numhg(calculation, answer)), calculation
    )
    assert wording in explanation
    assert explanation.endswith(f"So the answer is {answer}.")


def test_a_sound_rationale_explains_a_row_that_no_recipe_fits(data_dir):
    rows = [
        problem for split in ("train", "validation") for problem in get_task("numeval").load(split, data_dir).problems
    ]
    assert [problem.explanation for problem in rows if problem.answer == "6200"] == [
        "Half is 6200. So the answer is 6200."
    ]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Add. Thus, the answer is $5 million.", "Add. So the answer is 5."),
        ("The answer is 5. No, the answer is 6.", None),
        ("The answer is -5.", None),
        ("It is 5.", None),
        ("The answer is not 5.", None),
        ("The answer can't be 5.", None),
        ("I don't think the answer is 5.", None),
        ("The answer is less than 5.", None),
        ("The answer is 5, which is wrong.", None),
        ("The answer is 5. Actually it comes to 6.", None),
        ("The answer is 5. Counting again gives six.", None),
        ("The answer is 5. Well, it is not 5.", None),
        ("The answer is 5. No, that is a mistake.", None),
        ("It does not change, so the answer is 5.", "It does not change, so the answer is 5. So the answer is 5."),
        ("The answer is 5. Check: 2 + 3 = 5.", "The answer is 5. Check: 2 + 3 = 5. So the answer is 5."),
        ("The answer is 5. Well done.", "The answer is 5. Well done. So the answer is 5."),
    ],
)
def test_a_rationale_must_end_on_its_answer(text, kept):
    assert ending_on(text, "5") == kept


def test_a_rationale_must_end_on_an_answer_in_words_too():
    assert ending_on("Six is too few. The answer is no.", "no") == "Six is too few. So the answer is no."
    assert ending_on("The answer is shortage. It is really a surplus.", "shortage") is None


@pytest.mark.parametrize(
    ("output", "choices", "answer"),
    [
        ("b", ("red", "blue"), "blue"),
        ("B. It is red", ("red", "blue"), "blue"),
        ("So. The answer is (B) red.", ("red", "blue"), "blue"),
        ("Surely Blue", ("red", "blue"), "red"),
        ("The answer is Fox.", ("Ant", "Fox"), "Fox"),
        (r"It gives $\frac{3}{8}$.", (), "3/8"),
        ("2+2=4 for 3 days", (), "4"),
        ("The table shows that 7 of 9 came.", (), "7"),
        ("The rate was −3 over 2 days.", (), "-3"),
        ("Leave at 7:25 P.M.", (), "7:25 P.M."),
    ],
)
def test_tabmwp_answers_are_extracted_in_the_official_order(output, choices, answer):
    assert extract(output, choices) == answer
