import pytest
from PIL import Image
from support.documents import paragraph, png, printed, run, table, write_docx

from unimath import InputError
from unimath.files.problem_files import read_problems, read_rows
from unimath.processing.tables import flatten

PICTURE = '<w:r><w:drawing><a:blip r:embed="image"/></w:drawing></w:r>'


def maths(*content):
    return f"<m:oMath>{''.join(map(typed, content))}</m:oMath>"


def typed(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


def built(kind, **parts):
    return f"<m:{kind}>{''.join(f'<m:{name}>{typed(text)}</m:{name}>' for name, text in parts.items())}</m:{kind}>"


def test_automatic_numbers_and_letters_are_worked_out(tmp_path):
    path = write_docx(
        tmp_path / "a.docx",
        paragraph("Take 8.", numbered=(1, 0)),
        paragraph("Double it.", numbered=(1, 1)),
        paragraph("Halve it.", numbered=(1, 1)),
        paragraph("More practice", style="H"),
        paragraph('<w:r><w:br w:type="page"/></w:r>', "Take 6.", style="Item"),
        paragraph("Square it.", numbered=(1, 1)),
        paragraph("Answers", style="H"),
        paragraph("a) 16 b) 4", numbered=(2, 0)),
        paragraph("36", numbered=(2, 0)),
    )
    assert [row.columns for row in read_rows(path)] == [
        {"id": 1, "question": "Take 8. a) Double it. b) Halve it.", "given": "a) 16 b) 4", "page": 1},
        {"id": 2, "question": "Take 6. a) Square it.", "given": "36", "page": 2},
    ]


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (["2", maths(built("f", num="1", den="2"), "+", built("f", num="3", den="4"))], "2 1/2+ 3/4"),
        ([maths(built("f", num="x+1", den="2x"), "=3")], "(x+1)/(2x)=3"),
        ([maths(built("f", num="1", den="2"), "x=3")], "(1/2)x=3"),
        ([maths(built("sSup", e="2", sup="x+1"), "=", built("rad", deg="", e="60+4"))], "2^(x+1)=√(60+4)"),
        ([maths("3", built("d", e="x-1"), "=", built("rad", deg="3", e="27"))], "3(x-1)=∛27"),
        (["10", *(run(piece, '<w:vertAlign w:val="superscript"/>') for piece in "-12")], "10⁻¹²"),
        (["8 ", '<w:r><w:sym w:font="Symbol" w:char="F0B8"/></w:r>', " 2"], "8 ÷ 2"),
        (["8 + ", f"<w:del>{run('1')}</w:del><w:ins>{run('2')}</w:ins>", run("3", "<w:vanish/>")], "8 + 2"),
    ],
)
def test_maths_keeps_its_meaning_on_one_line(tmp_path, content, question):
    (problem,) = read_problems(write_docx(tmp_path / "a.docx", paragraph(*content, style="Item")))
    assert problem.question == question


def test_tables_hold_data_or_lay_out_items(tmp_path):
    prices = paragraph("2. What do 2 pens cost?") + table(["Item", "Price"], ["pen", "$2"])
    path = write_docx(
        tmp_path / "a.docx",
        table(["Name:", "Date:"]),
        table(["1. What is 1 + 1?", "3. What is 3 + 3?"], [prices, "4. Which is even?"]),
        table(["A. 3", "B. 4"]),
    )
    assert [(p.id, p.question, p.table and flatten(p.table)) for p in read_problems(path)] == [
        (1, "What is 1 + 1?", None),
        (2, "What do 2 pens cost?", "Item | Price\npen | $2"),
        (3, "What is 3 + 3?", None),
        (4, "Which is even? A. 3 B. 4", None),
    ]


def test_a_table_may_hold_two_lists_of_items(tmp_path):
    path = write_docx(tmp_path / "a.docx", table(["1", "6 × 7 =", "3", "What is 9 - 4?"], ["2", "8 + 5", "", ""]))
    assert [(p.id, p.question) for p in read_problems(path)] == [(1, "6 × 7 ="), (2, "8 + 5"), (3, "What is 9 - 4?")]


def test_a_cell_beside_its_number_keeps_its_lines_and_its_figure(tmp_path):
    picture = png(Image.new("RGB", (9, 9)))
    first = paragraph("Find x in the figure.") + paragraph(PICTURE) + paragraph("(Total for Question 1 is 2 marks)")
    path = write_docx(tmp_path / "a.docx", table(["1", first], ["2", "Work out 8 + 5"]), picture=picture)
    assert [(p.question, p.image) for p in read_problems(path)] == [
        ("Find x in the figure.", picture),
        ("Work out 8 + 5", None),
    ]


def test_figures_are_kept_and_what_cannot_be_read_is_told(tmp_path):
    picture = png(Image.new("RGB", (9, 9)))
    items = [
        ("Find x in the figure.", PICTURE),
        ("Bo has 2 cats and 3 dogs. How many pets?", PICTURE),
        ("Work out ", "<w:r><w:object/></w:r>"),
        ("Find y in the diagram.", "<w:r><w:drawing/></w:r>"),
    ]
    path = write_docx(tmp_path / "a.docx", *(paragraph(*item, style="Item") for item in items), picture=picture)
    figure, decorated, embedded, drawn = read_problems(path)
    assert (figure.image, decorated.image) == (picture, None)
    assert "could not be read" in embedded.error
    assert "could not be opened" in drawn.reading_doubt


def test_a_question_may_be_a_screenshot(tmp_path):
    path = write_docx(tmp_path / "a.docx", paragraph(PICTURE, style="Item"), picture=png(printed("What is 17 + 25?")))
    assert [(p.question, p.image) for p in read_problems(path)] == [("What is 17 + 25?", None)]


def test_a_locked_damaged_or_inflated_file_is_refused(tmp_path):
    whole = write_docx(tmp_path / "a.docx", paragraph("1. What is 1 + 1?")).read_bytes()
    inflated = write_docx(tmp_path / "a.docx", "<w:p/>" * 2_000_001).read_bytes()
    for content, cause in {b"\xd0\xcf\x11\xe0": "encrypted", whole[:-40]: "damaged", inflated: "limit is"}.items():
        (tmp_path / "a.docx").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            list(read_problems(tmp_path / "a.docx"))
