"""Worksheets in plain text and Markdown. The other formats share all that comes after their lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath import InputError
from unimath.files.options import FileOptions
from unimath.files.problem_files import BadRow, read_problems, read_rows
from unimath.processing.tables import flatten

VAN = "A van holds 14 crates. How many crates are in 5 vans?"
IDA = "Ida had 60 stamps and lost 18. How many are left?"


@pytest.fixture
def read(tmp_path):
    def run(text, name="sheet.md", key=None, key_name="key.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        if key is not None:
            (tmp_path / key_name).write_text(key, encoding="utf-8")
        return [row.content for row in read_rows(tmp_path / name, key=key and tmp_path / key_name)]

    return run


@pytest.mark.parametrize(
    "text",
    [
        f"Name: ________  Date: ______\nWeek 4 Quiz\nShow your work.\n1. {VAN}\n2. {IDA}\nPage 1 of 1",
        f"# Quiz\n\n**1.** {VAN}\n\n### 2. {IDA}\n\n---\n*Good luck!*",
        f"Part A\n1) {VAN}\nPart B (10 points)\n2) {IDA}\n\n© 2024 Oak School",
        f"Q1. {VAN} [2 marks]\n\nSubtraction\n\nQ2. (3 pts) {IDA}\n\nTotal: ____ / 5",
        f"Question 1 (2 marks)\n{VAN}\n\nAnswer: ________\n\nQuestion 2\n\n{IDA}\n__________\n\nEND OF TEST",
        f"1.\t{VAN}\t[2]\n2.\t{IDA} ______ stamps",
        f"1. {VAN}\n1. {IDA}",
        f"(1) {VAN} Show your work.\nWord Problems\n(2) {IDA}\n\nMrs Lee, Room 12\n\n- 1 -",
        f"Instructions\n1. Answer all questions.\n2. Do not use a calculator.\n\nQuestions\n1. {VAN}\n2. {IDA}",
        f"1. {VAN}\n2. {IDA}".replace("many ", "many\n   ").replace("lost ", "lost\n"),
        f"## Problem 1: The Van\n\n{VAN}\n\n## Problem 2: Stamps\n\n{IDA}",
        f"Exercise 3\n1. {VAN}\n\nSolve each problem below. Write your answers in the boxes.\n2. {IDA}",
        f"1 {VAN}\n2 {IDA}",
        f"| No. | Question |\n|---|---|\n| 1 | {VAN} |\n| 2 | {IDA} |",
        f"There are 2 questions on this sheet.\n- 1. {VAN}\n- 2. {IDA}\n\n3",
        f"\x1b[1m1. {VAN}\x1b[0m\n2. {IDA}",
        f"#1 {VAN}\n\f\nOak School | Page 2\n#2 {IDA}",
        f"Learning objectives\n1. I can multiply.\n2. I can take away.\n\nYour turn\n1. {VAN}\n2. {IDA}",
        f"Example: Vans hold 9 crates.\nSo 2 hold 18.\n\n1. {VAN}\n\nWorked example\nWhat is 60 - 8?\n\n2. {IDA}",
        f"Time: 45 minutes. There are 2 questions on crates and vans.\n1. {VAN}\n★ 2. {IDA}\nParent's signature: ____",
        f"Q1*) {VAN}\nNumber sentence: ______\nQ2) {IDA}\nDon't forget to hand this in.",
        f"1- {VAN}\n2- {IDA}",
    ],
)
def test_nothing_but_the_question_is_in_a_question(read, text):
    assert [(p.id, p.question, p.answer, p.table) for p in read(text)] == [(1, VAN, None, None), (2, IDA, None, None)]


@pytest.mark.parametrize(
    "key",
    [
        "Answer Key\n1. 70\n2. 42",
        "## Answers\n\n1) 70   2) 42",
        "**Week 4 Quiz – Answer Key**\n1. 70, 2. 42\n\nPage 2 of 2",
        "Answers: 1. 70 2. 42",
        "ANSWERS (teacher's copy)\nQ2: 42\nQ1: 70",
        "Solutions\n| Question | Answer |\n|--|--|\n| 1 | 70 |\n| 2 | 42 |",
        "Mark scheme\n| Q | 1 | 2 |\n| Answer | 70 | 42 |",
        f"Key:\n1. {VAN} **70**\n2. {IDA} Answer: 42",
        "Answers: 70, 42",
        "KEY\nA. 1) 70  2) 42\nThanks for using our sheets.",
        "Solutions\n1. 70\n   Explanation: 5 vans of 14\n2. 42",
        "Answer key\nPart A\n1. 70 (2 marks)\nPart B\n2. 42 [1 mark]",
        "--- ANSWERS (do not copy) ---\n1. 70\n2. 42",
        "For the teacher only\n1. 70\n2. 42",
        "Answer:\n1. 70\n2. 42",
        "Answers\nMonday: 1. 70 2. 42",
        "Answers\nI. 1. 70\nII. 2. 42",
    ],
)
def test_a_key_gives_the_answers(read, key):
    assert [(p.question, p.answer) for p in read(f"1. {VAN}\n2. {IDA}\n\n{key}")] == [(VAN, "70"), (IDA, "42")]


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("1. 70\n2. 42", "key.txt"),
        ("70\n42", "key.txt"),
        ("id,answer\n2,42\n1,70", "key.csv"),
        ("Answer\n70\n42", "key.csv"),
        ("answer,marks,no\n42,1,2\n70,3,1", "key.csv"),
        (",Week 4\n,,\n,id,answer\n,1.0,7.0E+01\n,2.0,42", "key.csv"),
        (f"1. {VAN}\nAnswer: 70\n2. {IDA}\nAnswer: 42", "key.md"),
    ],
)
@pytest.mark.parametrize(("sheet", "suffix"), [(f"1. {VAN}\n2. {IDA}", "txt"), (f"question\n{VAN}\n{IDA}", "csv")])
def test_a_key_may_be_a_file_of_its_own(read, key, name, sheet, suffix):
    assert [p.answer for p in read(sheet, f"sheet.{suffix}", key, name)] == ["70", "42"]


def test_a_keys_numbers_are_read_as_a_sheets_are(read, tmp_path):
    half, negative = read("1. 5 ÷ 2 =\n2. 3 - 8 =", key="id;answer\n1;2,5\n2;(5)", key_name="key.csv")
    assert (half.answer, "may be a negative" in negative.reading_doubt) == ("2.5", True)
    (tmp_path / "a.txt").write_text("1. What is half of 2,5?\nAnswer: 1,25")
    assert [p.answer for p in read_problems(tmp_path / "a.txt", FileOptions(decimal=","))] == ["1.25"]


def test_a_key_that_cannot_be_matched_is_refused(read):
    with pytest.raises(InputError, match="3 lines for 2 problems"):
        read(f"1. {VAN}\n2. {IDA}", key="70\n42\n9")
    with pytest.raises(InputError, match="1 lines for 2 problems"):
        read(f"question\n{VAN}\n{IDA}", "sheet.csv", "42")
    with pytest.raises(InputError, match="answer of its own"):
        read(f"question,answer\n{VAN},3", "sheet.csv", "1. 70")


@pytest.mark.parametrize(
    ("item", "question", "answer"),
    [
        (f"{VAN}\n   **Answer:** 70", VAN, "70"),
        (f"{VAN} (Answer: 70)", VAN, "70"),
        (f"{VAN} Ans. 70 crates", VAN, "70 crates"),
        (f"{VAN} 70", VAN, "70"),
        (f"{VAN} __70__", VAN, "70"),
        (f"{VAN}\nSolution: 14 × 5\nAnswer: 70", VAN, "70"),
        (f"{VAN}\n<details><summary>Answer</summary>70</details>", VAN, "70"),
        (f"{VAN}\nAnswer:\n70", VAN, "70"),
        ("Add 2 and 3. What is the\nanswer: 5 or 6?", "Add 2 and 3. What is the answer: 5 or 6?", None),
        ("Work out 3 × 45p.\n.......... p (2)", "Work out 3 × 45p.", None),
        ("Halve 6.\n(1) 3\n(2) 1\nAnswers\n1. 1", "Halve 6. (a) 3 (b) 1", "(a)"),
        ("45 + 38 = 83 ✓", "45 + 38 =", "83"),
        ("25% of 80 = 20", "25% of 80 =", "20"),
        ("What is 6 × 7? 42", "What is 6 × 7?", "42"),
        ("Complete 3 + ? = 7", "Complete 3 + ? = 7", None),
        ("Find half of 18. → 9", "Find half of 18.", "9"),
        ("4)168", "168 ÷ 4", None),
        ("Halve 2<sup>3</sup>/<sub>4</sub>.", "Halve 2 3/4.", None),
        ("Work out:\na 3 × 14    b 5 × 22", "Work out: a) 3 × 14 b) 5 × 22", None),
        ("Take 8.\n1.1 Double it.\n1.2 Halve it.", "Take 8. a) Double it. b) Halve it.", None),
        ("What is 2 + 3?\nA 4\nB 5\nC 6\nCorrect option: B", "What is 2 + 3? A. 4 B. 5 C. 6", "B"),
        ("What is 2 + 3?\n○ 4\n○ 5", "What is 2 + 3? A. 4 B. 5", None),
        ("Fill in. ☐ + 3 = ☐ + 1", "Fill in. ☐ + 3 = ☐ + 1", None),
        ("Jo earns $90.\nBonus: $30\nWhat is her pay?", "Jo earns $90. Bonus: $30 What is her pay?", None),
        ("45 + 38 = 83", "45 + 38 =", "83"),
        ("45 + __38__ = 83", "45 + ____ = 83", "38"),
        ("45 + 38 = ____", "45 + 38 = ____", None),
        ("2x + 3 = 11", "2x + 3 = 11", None),
        ("2 * 3 * 4 = ____", "2 * 3 * 4 = ____", None),
        ("Solve both:\n|x - 3| = 5\n|x| = 2", "Solve both: |x - 3| = 5 |x| = 2", None),
        ("What is 5<sup>2</sup>?", "What is 5²?", None),
        (
            "A team scored 12 (3 points each) goals. How many points?",
            "A team scored 12 (3 points each) goals. How many points?",
            None,
        ),
        (
            "Find 2 ÷ 3.\n\nRound your answer to the nearest tenth.",
            "Find 2 ÷ 3. Round your answer to the nearest tenth.",
            None,
        ),
        (
            "How far does it go in 3 hours?\n\nA cart moves at 5 km/h.",
            "How far does it go in 3 hours? A cart moves at 5 km/h.",
            None,
        ),
        (
            "Take 8.\na. Double it. Answer: 16\nb. Halve it. Answer: 4",
            "Take 8. a) Double it. b) Halve it.",
            "a) 16 b) 4",
        ),
        (
            "Take 8.\n1a) Double it. [1]\n1b) Halve it. [1]\nAnswers\n1a) 16\n1b) 4",
            "Take 8. a) Double it. b) Halve it.",
            "a) 16\nb) 4",
        ),
        ("Take 8.\n   1. Double it.\n   2. Halve it.", "Take 8. (a) Double it. (b) Halve it.", None),
        ("What is 2 + 3?\nA. 4    C. 6\nB. 5    D. 7\nAnswer: B", "What is 2 + 3? A. 4 B. 5 C. 6 D. 7", "B"),
        ("Solve x² = 9.\nAnswers: 3 and -3", "Solve x² = 9.", "3 and -3"),
    ],
)
def test_an_item_and_its_inline_answer(read, item, question, answer):
    assert [(p.question, p.answer) for p in read(f"1. {item}")] == [(question, answer)]


def test_a_passage_and_a_table_go_to_the_items_that_need_them(read):
    problems = read(
        f"1. {VAN}\nUse this information for questions 2–3.\nA pie costs $4 and a bun costs $2.\n"
        f"2. How much do 3 pies cost?\n3. How much do 2 pies and 5 buns cost?\n4. {IDA}\n\n"
        "The table shows the books that were sold.\n\nDay    Books\nMon    4\nTue    9\n\n"
        f"5. How many books were sold on Mon?\n6. {VAN}\n7. What is the sum of y?\n| x | y |\n| 1 | 5 |\n| 2 | 7 |"
    )
    pies = "A pie costs $4 and a bun costs $2. How much do"
    assert [(p.question, p.table and flatten(p.table)) for p in problems] == [
        (VAN, None),
        (f"{pies} 3 pies cost?", None),
        (f"{pies} 2 pies and 5 buns cost?", None),
        (IDA, None),
        ("How many books were sold on Mon?", "Day | Books\nMon | 4\nTue | 9"),
        (VAN, None),
        ("What is the sum of y?", "x | y\n1 | 5\n2 | 7"),
    ]


@pytest.mark.parametrize(
    ("instruction", "item", "question"),
    [
        ("Round each number to the nearest ten.", "347", "Round 347 to the nearest ten."),
        ("Part B: Write these fractions as decimals.", "3/4 = ____", "Write 3/4 as a decimal."),
        ("Evaluate each expression when x = 4.", "3x + 2", "Evaluate 3x + 2 when x = 4."),
        ("Find the mean of each set of numbers.", "3, 4, 8", "Find the mean of 3, 4, 8."),
        ("B. Convert each length to cm.", "3 m", "Convert 3 m to cm."),
        ("Factorise:", "x² + 5x + 6", "Factorise: x² + 5x + 6"),
        ("Solve each equation. Show your work.", "2x = 8", "2x = 8"),
        ("Round each number to the nearest ten.", VAN, VAN),
        ("Are these true or false?", "2 + 2 = 5", "2 + 2 = 5"),
    ],
)
def test_a_bare_item_takes_its_task_from_the_instruction(read, instruction, item, question):
    assert [p.question for p in read(f"1. {IDA}\n\n{instruction}\n2. {item}")] == [IDA, question]


def test_a_new_task_ends_the_one_before(read):
    problems = read(
        "Convert to metres.\n1. 300 cm\nWhat is 10% of each amount?\n2. $40\nIf x = 3, find:\n3. 2x + 1\n"
        "Calculate.\n4. 7 × 6\nOrder of operations\n5. 2 + 3 × 4\n6. Add 3 and 4.\nMultiply by 2.\n7. 5 + 6"
    )
    assert [p.question for p in problems] == [
        "Convert to metres: 300 cm",
        "What is 10% of $40?",
        "If x = 3, find: 2x + 1",
        "7 × 6",
        "2 + 3 × 4",
        "Add 3 and 4. Multiply by 2.",
        "5 + 6",
    ]


def test_an_item_may_lean_on_a_story_or_on_the_table_of_the_item_before(read):
    story = "A class earned $285 and spent $60."
    problems = read(
        f"{story}\n\n1. What was their profit?\n\n# Colours\n\n2. How many chose red?\n| Colour | Pupils |\n"
        f"| Red | 12 |\n| Tan | 9 |\n3. How many more chose red than tan?\n4. {IDA}"
    )
    assert problems[0].question == f"{story} What was their profit?"
    assert [p.table and p.table.rows[-1] for p in problems] == [None, ("Tan", "9"), ("Tan", "9"), None]


@pytest.mark.parametrize(
    ("item", "doubt"),
    [
        ("347", "No task"),
        ("Use the graph to find the speed.", "none was found"),
        ("Add 5 to your answer to question 4.", "another item"),
        ("What is the value of the underlined digit in 472?", "Underlining"),
        ("5 × 8\n2.3 + 4\n3. 1 + 1", "next number"),
    ],
)
def test_an_item_that_lacks_something_is_doubted(read, item, doubt):
    assert doubt in read(f"1. {item}")[0].reading_doubt


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (f"1. {VAN}\nBonus: {IDA}\nAnswers\n1. 70\nBonus: 42", [1, "Bonus"]),
        (f"1. Vans\n1.1 {VAN}\n2. Stamps\n2.1 {IDA}\nAnswers\n1.1 70\n2.1 42", ["1.1", "2.1"]),
        (f"# 1. Lorries\n1. {VAN}\n# 2. Stamps\n1. {IDA}\n# Answers\n# 1. Lorries\n1. 70\n# 2. Stamps\n1. 42", [1, 1]),
    ],
)
def test_a_key_follows_the_sheets_own_numbering(read, text, ids):
    assert [(p.id, p.question, p.answer) for p in read(text)] == [(ids[0], VAN, "70"), (ids[1], IDA, "42")]


@pytest.mark.parametrize("key", ["1 2\n2 0.5\n3 6", "1.2\n2.0.5\n3.6", "A1. 2\nA2. 0.5\nA3. 6", "2\n0.5\n6"])
def test_a_keys_numbers_may_be_typed_loosely(read, key):
    sheet = "1. 1 + 1 =\n2. 1 ÷ 2 =\n3. 3 + 3 ="
    for problems in (read(f"{sheet}\n\nAnswers\n{key}"), read(sheet, key=key)):
        assert [p.answer for p in problems] == ["2", "0.5", "6"]


def test_numbers_that_start_again_are_matched_by_section(read):
    sheet = "Part A\n1. 1 + 1 =\t3. 3 + 3 =\n2. 2 + 2 =\t4. 4 + 4 =\nPart B\n1. 5 + 5 =\n2. 6 + 6 =\nAnswers\n"
    whole = read(f"{sheet}1. 2\n2. 4\n3. 6\n4. 8\n1. 10\n2. 12")
    assert [(p.id, p.question[0], p.answer) for p in whole] == [
        ((n - 1) % 4 + 1, str(n), str(2 * n)) for n in range(1, 7)
    ]
    assert [p.answer for p in read(f"{sheet}Part B\n1. 10\n2. 12")] == [None] * 4 + ["10", "12"]
    assert [p.answer for p in read(f"{sheet}1. 10\n2. 12")] == [None] * 6


def test_a_second_worksheet_may_follow_a_key(read):
    problems = read(f"1. {VAN}\nAnswers\n1. 70\n\n# Week 2\n\n1. {IDA}\nAnswers\n1. 42")
    assert [(p.question, p.answer) for p in problems] == [(VAN, "70"), (IDA, "42")]


@pytest.mark.parametrize("opening", ["Week 3", "Name: ______"])
def test_a_short_key_does_not_swallow_the_next_worksheet(read, opening):
    problems = read(f"Part A\n1. {VAN}\nPart B\n1. {VAN}\nAnswers\nPart B\n1. 70\n\n{opening}\n1. {IDA}", "sheet.txt")
    assert [(p.question, p.answer) for p in problems] == [(VAN, None), (VAN, "70"), (IDA, None)]


def test_an_unreadable_item_keeps_its_place_and_its_page(tmp_path):
    (tmp_path / "a.txt").write_text(f"1. {VAN}\nPage 1 of 2\n2.\n3. What is 4 \ufffd 2?\n4. {IDA}", encoding="utf-8")
    rows = [
        (row.content.id, isinstance(row.content, BadRow), row.columns["page"]) for row in read_rows(tmp_path / "a.txt")
    ]
    assert rows == [(1, False, 1), (2, True, 2), (3, True, 2), (4, False, 2)]


def test_a_stranger_cannot_name_a_picture(tmp_path):
    (tmp_path / "a.md").write_text("1. Find x in the figure.\n![](art/one%20two.png)")
    assert next(read_problems(tmp_path / "a.md")).image == tmp_path / "art" / "one two.png"
    assert "cannot name an image" in next(read_problems(tmp_path / "a.md", trusted=False)).error


@given(
    st.lists(
        st.lists(st.sampled_from(["Add 2", "3.5 kg", "(A) 4", "of it?"]), min_size=1, max_size=3),
        min_size=1,
        max_size=4,
    )
)
def test_a_numbered_list_keeps_every_line_with_its_number(tmp_path_factory, items):
    lines = [line for number, (first, *rest) in enumerate(items, 1) for line in (f"{number}. {first}", *rest)]
    (path := tmp_path_factory.getbasetemp() / "list.txt").write_text("\n".join(lines))
    found = [(p.id, " ".join(filter(None, [p.question, p.answer]))) for p in read_problems(path)]
    assert found == [(number, " ".join(item)) for number, item in enumerate(items, 1)]


PIECES = [
    "1. ",
    "2) ",
    "Q3 ",
    "a) ",
    "Answers",
    "Answer: ",
    "Part A",
    "\n",
    "\n\n",
    "\t",
    " | ",
    "4",
    "How many?",
    "____",
    "# ",
    "Use the table for questions 1-2.",
    "Round each",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_is_read_or_refused(tmp_path_factory, pieces):
    (path := tmp_path_factory.getbasetemp() / "any.md").write_text("".join(pieces))
    try:
        assert all(isinstance(p, BadRow) or p.question for p in read_problems(path))
    except InputError as error:
        assert "no numbered problems" in str(error)


def test_a_key_finds_ids_that_were_saved_with_a_point(read):
    problems = read(f"id,question\n2.0,{IDA}\n1.0,{VAN}\n", "sheet.csv", key="1. 70\n2. 42")
    assert [problem.answer for problem in problems] == ["42", "70"]


def test_named_items_may_stand_side_by_side(read):
    assert [p.question for p in read("Question 1: 4 + 5\tQuestion 2: 6 + 7")] == ["4 + 5", "6 + 7"]


def test_a_keys_heading_may_be_the_first_row_of_its_table(read):
    problems = read(f"1. {VAN}\n2. {IDA}\n\n| Answer Key | |\n| 1 | 70 |\n| 2 | 42 |")
    assert [(p.answer, p.table) for p in problems] == [("70", None), ("42", None)]


def test_marks_after_a_wrapped_question_are_no_row_of_its_table(read):
    (problem,) = read("1. How many pies were sold in\nall?\t[3]\nDay\tPies\nMonday\t17\nFriday\t25")
    assert (problem.question, problem.table.header) == ("How many pies were sold in all?", ("Day", "Pies"))
