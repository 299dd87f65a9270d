"""PDFs, scans and photos."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from support.documents import line, png, printed, words, write_pdf

from unimath import InputError
from unimath.files.problem_files import BadRow, read_problems, read_rows
from unimath.files.table_files import read_table
from unimath.files.worksheets import with_printed_question
from unimath.files.worksheets.blocks import Cells
from unimath.files.worksheets.keys import Key
from unimath.processing.tables import flatten

ITEMS = ["A van holds 14 crates. How many are in 5 vans?", "Ida has $6.50 and spends $2. What is left?", "45 + 38 ="]
SHEET = ["Week 4 Quiz", *(f"{number}. {item}" for number, item in enumerate(ITEMS, 1))]
PRICES = [["Item", "Price"], ["pen", "$1.20"], ["ruler", "$2.50"]]


def questions(path):
    return [problem.question for problem in read_problems(path)]


def ruled_prices(top):
    cells = [words(85 + 80 * x, top + 14 + 20 * y, cell) for y, row in enumerate(PRICES) for x, cell in enumerate(row)]
    levels = [line((80, y), (240, y)) for y in range(top, top + 61, 20)]
    return [*cells, *levels, *(line((x, top), (x, top + 60)) for x in (80, 160, 240))]


def test_columns_are_read_down_and_items_run_over_pages(tmp_path):
    margins = [words(60, 40, "Oak School, term 2"), words(60, 770, "Set by the maths team.")]
    first = [
        words(230, 100, "A long title across both columns", 16),
        *(words(60, 140, "1. A van holds 14 crates. How many"), words(75, 154, "crates are in 5 vans?")),
        *(words(60, 180, "2. Ida had 60 stamps and lost"), words(335, 140, "18. How many are left?")),
        *(words(320, 166, "3. What is 7 + 8?"), words(320, 190, "4. A pen costs $2. How much do")),
    ]
    second = [words(75, 100, "9 pens cost?"), words(60, 130, "5. What is 9 - 2?")]
    rows = read_rows(write_pdf(tmp_path / "a.pdf", margins + first, margins + second))
    assert [(row.content.question, row.columns["page"]) for row in rows] == [
        ("A van holds 14 crates. How many crates are in 5 vans?", 1),
        ("Ida had 60 stamps and lost 18. How many are left?", 1),
        ("What is 7 + 8?", 1),
        ("A pen costs $2. How much do 9 pens cost?", 1),
        ("What is 9 - 2?", 2),
    ]


def test_a_row_of_items_that_a_page_cuts_is_joined_again(tmp_path):
    first = [words(60, 680, "1. A van holds 14 crates. How many"), words(320, 680, "2. Ida had 60 stamps and lost")]
    second = [words(60, 100, "crates are in 5 vans?"), words(320, 100, "half. How many are left?")]
    second += [words(60, 130, "3. What is 7 + 8?"), words(320, 130, "4. What is 9 - 2?")]
    assert questions(write_pdf(tmp_path / "a.pdf", first, second)) == [
        "A van holds 14 crates. How many crates are in 5 vans?",
        "Ida had 60 stamps and lost half. How many are left?",
        "What is 7 + 8?",
        "What is 9 - 2?",
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            ["1) Tom has 4 bags of 6. How many\t\t\t1. ____", "does he have?\t\t\t2. ____", "2) What is 9 + 3?"],
            ["Tom has 4 bags of 6. How many does he have?", "What is 9 + 3?"],
        ),
        (
            [
                "____ 1. What is 6 × 7?",
                "a. 36\t\tc. 48",
                "b. 42\t\td. 49",
                "2. What is 8 - 5?",
                "(1) 2\t\t(3) 4",
                "(2) 3\t\t(4) 5",
                "Answers",
                "1. b\t\t2. 3",
            ],
            ["What is 6 × 7? a) 36 b) 42 c) 48 d) 49", "What is 8 - 5? (a) 2 (b) 3 (c) 4 (d) 5"],
        ),
        (
            [
                "1. Solve 2x + 1 = 9",
                "\t\t\tx = ..........",
                "\t\t\t(2)",
                "2. Work out 3 × 45p.",
                "\t\t\t.......... p",
                "\t\t\tTurn over",
            ],
            ["Solve 2x + 1 = 9", "Work out 3 × 45p."],
        ),
    ],
)
def test_what_stands_to_the_right_is_not_always_a_column(tmp_path, rows, expected):
    page = [
        words(60 + 130 * x, 120 + 20 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row.split("\t"))
    ]
    assert questions(write_pdf(tmp_path / "a.pdf", page)) == expected


STACKED = [
    *(words(60, 140, "1. Work out 2"), words(135, 132, "1"), line((133, 136), (144, 136)), words(135, 148, "4")),
    *(words(150, 140, "+"), words(167, 132, "5"), line((162, 136), (179, 136)), words(164, 148, "12")),
    *(words(60, 190, "2. What is 7"), words(125, 185, "2", 8), words(133, 190, "+ 3?")),
    *(words(60, 230, "3. 12 +"), line((102, 231), (140, 231)), words(145, 230, "= 20")),
]


@pytest.mark.parametrize("is_scanned", [False, True])
def test_fractions_powers_blanks_tables_and_figures(tmp_path, is_scanned):
    figure = [line((100, 480), (200, 480), (160, 410), (100, 480)), words(140, 494, "7 cm")]
    rest = [
        words(60, 270, "4. How much do 3 pens cost?"),
        *ruled_prices(280),
        words(60, 390, "5. Find x in the figure."),
    ]
    path = write_pdf(tmp_path / "a.pdf", [*STACKED, *rest, *figure])
    if is_scanned:
        import pypdfium2

        pypdfium2.PdfDocument(path)[0].render(2.5).to_pil().save(path := tmp_path / "scan.pdf", resolution=180)
    assert [(p.question, p.table and flatten(p.table), p.image and p.image[1:4]) for p in read_problems(path)] == [
        ("Work out 2 1/4 + 5/12", None, None),
        ("What is 7² + 3?", None, None),
        ("12 + ____ = 20", None, None),
        ("How much do 3 pens cost?", "Item | Price\npen | $1.20\nruler | $2.50", None),
        ("Find x in the figure.", None, b"PNG"),
    ]


def ring(x, y, r):
    """In four curves whose handles lie on a square, as browsers draw it."""
    y = 800 - y
    corners = [(r, r, 0, r), (-r, r, -r, 0), (-r, -r, 0, -r), (r, -r, r, 0)]
    return f"{x + r} {y} m " + " ".join(f"{x + a} {y + b} " * 2 + f"{x + c} {y + d} c" for a, b, c, d in corners) + " S"


def test_a_number_may_stand_in_a_ring(tmp_path):
    page = [
        shape
        for n, item in enumerate(ITEMS, 1)
        for shape in (ring(70, 100 * n, 10), words(67, 100 * n + 4, str(n)), words(60, 100 * n + 30, item))
    ]
    assert questions(write_pdf(tmp_path / "a.pdf", page)) == ITEMS


def test_a_key_may_repeat_sums_that_are_set_in_columns(tmp_path):
    sums = [words(60, 140, "1."), words(100, 140, "34"), words(90, 154, "+ 12"), line((85, 158), (115, 158))]
    key = [words(60, 100, "Answers", 16), *sums, words(100, 172, "46")]
    assert [(p.question, p.answer) for p in read_problems(write_pdf(tmp_path / "a.pdf", sums, key))] == [
        ("34 + 12", "46")
    ]


def test_a_ruled_column_keeps_its_cells_wherever_its_heading_stands(tmp_path):
    rows = [[(65, "No."), (105, "Question"), (280, "Working"), (390, "Answer")]]
    rows += [[(65, str(n)), (105, f"What is {n} + 8?"), (365, str(n + 8))] for n in (1, 2)]
    cells = [words(x, 115 + 20 * y, text) for y, row in enumerate(rows) for x, text in row]
    rules = [line((60, y), (450, y)) for y in range(100, 161, 20)]
    rules += [line((x, 100), (x, 160)) for x in (60, 100, 250, 360, 450)]
    assert [p.answer for p in read_problems(write_pdf(tmp_path / "a.pdf", cells + rules))] == ["9", "10"]


def test_a_repeating_decimal_is_doubted(tmp_path):
    page = [words(60, 140, "1. Double"), words(120, 140, "0.3"), line((130, 129), (137, 129))]
    assert "repeat" in next(read_problems(write_pdf(tmp_path / "a.pdf", page))).reading_doubt


def test_an_unclear_cell_of_a_key_casts_no_doubt_on_the_others():
    (key := Key()).add(Cells([["1", "70"], ["2", "42"]], unclear=(("42", "unclear"),)))
    assert [answer.doubt for answer in key.answers] == ["", "unclear"]


def test_a_locked_damaged_or_long_pdf_is_refused(tmp_path):
    page, secret = [words(60, 100, "1. What is 1 + 1?")], f"<{'ab' * 32}>"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{secret}/U{secret}>>/ID[<00><00>]"
    (tmp_path / "c.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    causes = {
        write_pdf(tmp_path / "a.pdf", page, trailer=lock): "is encrypted",
        write_pdf(tmp_path / "b.pdf", *[page] * 501): "501 pages; the limit is 500",
        tmp_path / "c.pdf": "is damaged",
    }
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            questions(path)


def shaded(image):
    tilted = np.asarray(image.rotate(6, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))
    return Image.fromarray((tilted * np.linspace(0.45, 1, tilted.shape[1])[:, None]).astype(np.uint8))


@pytest.mark.parametrize(
    ("name", "change", "orientation"),
    [
        ("a.jpg", shaded, 1),
        ("a.jpeg", lambda image: image.rotate(90, expand=True), 6),
        ("a.webp", lambda image: image.rotate(180), 1),
        ("a.png", lambda image: image.point(lambda value: 255 - value), 1),
    ],
)
def test_a_photo_reads_as_its_text(tmp_path, name, change, orientation):
    (exif := Image.Exif())[0x112] = orientation
    change(printed(*SHEET)).save(tmp_path / name, exif=exif)
    assert [(p.question, p.reading_doubt) for p in read_problems(tmp_path / name)] == [(item, None) for item in ITEMS]


def test_smudged_print_is_doubted_and_a_lost_item_gets_an_error(tmp_path):
    image = printed(*SHEET, "4. What is 368 + 2?")
    ImageDraw.Draw(image).rectangle((30, 135, 68, 170), "white")
    image.paste(image.crop(smudge := (150, 238, 205, 270)).filter(ImageFilter.GaussianBlur(3.5)), smudge)
    image.save(tmp_path / "a.png")
    first, second, third, fourth = read_problems(tmp_path / "a.png")
    assert (isinstance(second, BadRow), second.id, third.reading_doubt) == (True, 2, None)
    assert "next number" in first.reading_doubt
    assert "unclear" in fourth.reading_doubt


def test_a_picture_without_print_is_refused(tmp_path):
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (30, 30), np.uint8)).resize((200, 200)).save(
        tmp_path / "a.png"
    )
    with pytest.raises(InputError, match=r"No print could be read|no numbered"):
        questions(tmp_path / "a.png")
    with pytest.raises(InputError, match="Type the question"):
        with_printed_question({"image": png(Image.new("RGB", (50, 50), "white"))})


def test_a_picture_gives_its_question():
    found = with_printed_question({"image": png(printed("A van holds 14 crates. How many", "crates are in 5 vans?"))})
    assert found == {"question": "A van holds 14 crates. How many crates are in 5 vans?", "reading_doubt": ""}
    with pytest.raises(InputError, match="3 numbered problems"):
        with_printed_question({"image": png(printed(*SHEET))})


def test_an_icon_before_a_cell_is_no_print(tmp_path):
    picture = printed(*map("\t".join, PRICES))
    ImageDraw.Draw(picture).polygon([(10, 54), (32, 39), (32, 69)], "deepskyblue")
    picture.save(tmp_path / "t.png")
    table = read_table(tmp_path / "t.png")
    assert (table.rows, table.reading_doubt) == (tuple(map(tuple, PRICES)), "")


def test_a_table_is_read_from_a_picture_or_over_a_pdfs_pages(tmp_path):
    picture = printed(*map("\t".join, PRICES))
    picture.paste(printed("Item\tPrice", ground="darkgreen", ink="white").crop((0, 0, 820, 80)))
    picture.save(tmp_path / "t.png")
    assert read_table(tmp_path / "t.png").rows == tuple(map(tuple, PRICES))
    pages = [words(60, 100, "These are the prices that the shop asks this week."), *ruled_prices(130)], ruled_prices(90)
    assert read_table(write_pdf(tmp_path / "t.pdf", *pages)).body == tuple(map(tuple, PRICES[1:] * 2))


def test_a_tables_row_at_the_end_of_a_page_is_no_footer(tmp_path):
    rows = [words(60 + 100 * x, 700 + 26 * y, cell) for y, row in enumerate(PRICES) for x, cell in enumerate(row)]
    page = [words(60, 670, "1. How much do 3 rulers cost?"), *rows]
    assert next(read_problems(write_pdf(tmp_path / "a.pdf", page))).table.rows == tuple(map(tuple, PRICES))


def test_a_running_head_is_left_out_of_a_page_with_one_line(tmp_path):
    head = words(60, 40, "Oak School")
    first = [head, words(60, 100, "1. What is 7 + 8?"), words(60, 130, "2. What is 9 - 2?")]
    first += [words(60, 680, "Answers", 16), words(60, 700, "1. 15")]
    path = write_pdf(tmp_path / "a.pdf", first, [head, words(60, 100, "2. 7")])
    assert [problem.answer for problem in read_problems(path)] == ["15", "7"]


def test_a_column_may_hold_only_the_end_of_an_item(tmp_path):
    page = [words(60, 100, "1. What is 7 + 8?"), words(60, 120, "2. A van holds 14 crates. How")]
    page += [words(335, 100, "many crates are there in"), words(335, 120, "5 vans?")]
    expected = ["What is 7 + 8?", "A van holds 14 crates. How many crates are there in 5 vans?"]
    assert questions(write_pdf(tmp_path / "a.pdf", page)) == expected


def test_items_in_a_ruled_row_are_no_table(tmp_path):
    cells = [
        words(left + x, y, text)
        for left, number, value in ((65, "Q1.", "12 + 5 ="), (305, "Q2.", "30 + 8 ="))
        for x, y, text in ((0, 116, number), (40, 116, value), (0, 132, f"Answer: {17 if left == 65 else 38}"))
    ]
    rules = [line((60, y), (540, y)) for y in (100, 140)] + [line((x, 100), (x, 140)) for x in (60, 300, 540)]
    problems = read_problems(write_pdf(tmp_path / "a.pdf", cells + rules))
    assert [(p.question, p.answer) for p in problems] == [("12 + 5 =", "17"), ("30 + 8 =", "38")]


def test_a_cell_of_one_line_may_stand_halfway_up_one_of_two(tmp_path):
    page = [words(60, 100, "Number of"), words(60, 114, "pets"), words(200, 107, "Pupils")]
    page += [words(x, y, text) for y, row in ((134, "15"), (154, "28")) for x, text in zip((60, 200), row, strict=True)]
    assert flatten(read_table(write_pdf(tmp_path / "t.pdf", page))) == "Number of pets | Pupils\n1 | 5\n2 | 8"


def test_a_cameras_noise_is_no_print_on_a_nearly_empty_page(tmp_path):
    page = Image.new("RGB", (1200, 1600), "white")
    page.paste(printed(*SHEET).rotate(4, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))
    noise = np.random.default_rng(0).normal(0, 4, (540, 400)).repeat(3, 0).repeat(3, 1)[:1600, :, None]
    Image.fromarray((np.asarray(page) * 0.92 + noise).clip(0, 255).astype(np.uint8)).save(tmp_path / "a.png")
    assert questions(tmp_path / "a.png") == ITEMS


def test_a_fractions_bar_may_touch_its_whole_number(tmp_path):
    import pypdfium2

    page = [words(60, 140, "1. Work out twice 9"), words(165, 133, "1"), words(165, 148, "2")]
    page += [line((160, 136), (173, 136)), words(178, 140, "litres."), words(60, 190, "2. What is 7 + 8?")]
    pypdfium2.PdfDocument(write_pdf(tmp_path / "a.pdf", page))[0].render(2.5).to_pil().save(tmp_path / "a.bmp")
    assert questions(tmp_path / "a.bmp")[0] == "Work out twice 9 1/2 litres."


def test_a_key_whose_numbers_start_again_is_read_along_its_rows(tmp_path):
    sums = ["Part A", "1. 3 + 4 =", "2. 4 + 4 =", "Part B", "1. 5 + 4 =", "2. 6 + 4 =", "3. 7 + 4 ="]
    entries = ["1. 7", "2. 8", "1. 9", "2. 10", "3. 11"]
    first = [words(60, 100 + 24 * n, text) for n, text in enumerate(sums)]
    key = [words(60 + 70 * (n % 3), 130 + 20 * (n // 3), text) for n, text in enumerate(entries)]
    problems = read_problems(write_pdf(tmp_path / "a.pdf", first, [words(60, 100, "Answers", 16), *key]))
    assert [problem.answer for problem in problems] == ["7", "8", "9", "10", "11"]


def test_a_short_item_under_a_figure_is_not_its_label(tmp_path):
    page = [words(60, 100, "1. Find x in the figure."), line((80, 180), (200, 180), (160, 110), (80, 180))]
    page += [words(60, 196, "2."), words(90, 196, "63 ÷ 7 =")]
    assert questions(write_pdf(tmp_path / "a.pdf", page)) == ["Find x in the figure.", "63 ÷ 7 ="]


def test_columns_may_stand_close_together(tmp_path):
    page = [words(60, 100, "1. A van holds 14 crates."), words(60, 114, "How many crates are in 5 vans?")]
    page += [words(241, 100, "2. Ida had 60 stamps and lost"), words(241, 114, "half. How many are left?")]
    assert questions(write_pdf(tmp_path / "a.pdf", page)) == [
        "A van holds 14 crates. How many crates are in 5 vans?",
        "Ida had 60 stamps and lost half. How many are left?",
    ]


def test_every_page_of_a_long_pdf_is_read(tmp_path):
    pages = [[words(60, 100, f"{n}. What is {n} + 8?")] for n in range(1, 23)]
    assert questions(write_pdf(tmp_path / "a.pdf", *pages)) == [f"What is {n} + 8?" for n in range(1, 23)]


def test_a_pictures_spaced_digits_stay_apart_and_its_numbers_whole(tmp_path):
    rows = [["Stem", "Leaf"], ["2", "1 4 5 9"], ["3", "14 5 27"], ["4", "1 1 4"]]
    printed(*map("\t".join, rows)).save(tmp_path / "t.png")
    assert flatten(read_table(tmp_path / "t.png")).replace(",", "").splitlines() == list(map(" | ".join, rows))
