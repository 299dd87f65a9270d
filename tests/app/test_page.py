"""The three jobs in Chromium, with real keys and a real clipboard."""

import base64
import io
import re
import threading

import pandas as pd
import pytest
from PIL import Image, ImageDraw, ImageFont
from support.documents import words, write_pdf
from support.held_solver import HeldSolver
from support.servers import serving_app
from support.tiny import LEARNED, diagram

pytest.importorskip("fastapi")
expect = pytest.importorskip("playwright.sync_api").expect

from unimath.app.server import build_app  # noqa: E402
from unimath.files.worksheets import pdf  # noqa: E402

pytestmark = pytest.mark.browser
MARKUP = "<b id=bold>x</b>"


class Tab:
    def __init__(self, page, address, name):
        page.goto(address)
        page.get_by_role("tab", name=name).click()
        self.page, self.keys, self.panel = page, page.keyboard, page.get_by_role("tabpanel")
        self.answer, self.alert = self.field("Answer"), self.panel.get_by_role("alert")

    def field(self, label):
        return self.panel.get_by_label(label, exact=True)

    def press(self, name):
        self.panel.get_by_role("button", name=name, exact=True).click()

    def ask(self, question):
        self.field("Question").fill(question)
        self.keys.press("Enter")

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.keys.press("Control+V")

    def choose(self, label, name, content):
        self.field(label).set_input_files({"name": name, "mimeType": "", "buffer": content})


@pytest.fixture(scope="module")
def address(solver):
    with serving_app(build_app(solver)) as address:
        yield address


def test_enter_solves_and_no_answer_stays_beside_a_changed_question(address, browser_page):
    tab = Tab(browser_page, address, "Ask a question")
    tab.field("Question").press_sequentially("1/2 + 1/4\n")
    expect(tab.answer.locator("mfrac > *")).to_have_text(["3", "4"])
    tab.answer.select_text()
    tab.keys.press("Control+C")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "3/4"
    tab.field("Question").click()
    tab.keys.press("1")
    expect(tab.answer).to_have_count(0)
    tab.ask("8 × $300,000")
    expect(tab.answer).to_have_text("$2,400,000")
    tab.field("Question").fill("Which is prime?")
    tab.panel.get_by_label("Choices").press_sequentially("21; 23; 25\n")
    expect(tab.answer).to_have_text("23")
    tab.press("Clear")
    expect(tab.answer).to_have_count(0)
    expect(tab.panel.get_by_label("Choices")).to_be_empty()
    tab.press("Solve")
    expect(tab.alert).to_have_text("The question is empty. Type the question.")


def test_a_picture_is_a_diagram_or_the_question_itself(address, browser_page):
    tab = Tab(browser_page, address, "Ask a question")
    tab.choose("Picture", "a.png", diagram())
    tab.ask("Find the angle next to 70°.")
    expect(tab.answer).to_have_text("110")
    expect(tab.panel.get_by_role("figure")).to_be_visible()
    tab.choose("Picture", "a.png", diagram()[:8] + bytes(4) + diagram()[12:])
    expect(tab.answer).to_have_count(0)
    tab.press("Solve")
    expect(tab.alert).to_contain_text("The image cannot be read")
    tab.press("Clear")
    printed = Image.new("RGB", (520, 100), "white")
    ImageDraw.Draw(printed).text((30, 30), "What is 45 + 38?", "black", ImageFont.load_default(32))
    printed.save(file := io.BytesIO(), "PNG")
    copy = """data => navigator.clipboard.write([new ClipboardItem({"image/png":
        new Blob([Uint8Array.from(atob(data), c => c.charCodeAt(0))], {type: "image/png"})})])"""
    tab.page.evaluate(copy, base64.b64encode(file.getvalue()).decode())
    tab.keys.press("Control+V")
    tab.press("Solve")
    expect(tab.answer).to_have_text("83")
    expect(tab.panel).to_contain_text(re.compile(r"Read from the picture: What is 45 ?\+ ?38"))


def test_a_table_is_typed_pasted_or_uploaded_and_shown_as_it_was_read(address, browser_page):
    tab = Tab(browser_page, address, "Ask a spreadsheet")
    read = tab.field("How it was read")
    tab.field("Row 1, column 1").click()
    for name, price in (("Item", "Price"), ("pen", "$1.20"), ("ruler", "$2.25"), ("folder", "$3"), (MARKUP, "$9")):
        tab.keys.type(name)
        tab.keys.press("Tab")
        tab.keys.type(f"{price}\n")
    expect(read.locator("td")).to_have_text(["pen", "$1.20", "ruler", "$2.25", "folder", "$3", MARKUP, "$9"])
    tab.ask("What do 2 pens cost?")
    expect(tab.answer).to_have_text("$2.40")
    tab.field("Row 1, column 2").fill("Cost")
    expect(tab.answer).to_have_count(0)
    tab.press("Clear")
    expect(tab.field("Question")).to_be_empty()
    expect(read.locator("th")).to_have_text(["Itemtext", "Costmoney"])

    tab.field("Row 1, column 1").click()
    tab.paste('Item\tPrice\r\npen\t$1,100.50\r\n"12"" long\r\nruler"\t$2\r\n')
    expect(read.locator("td")).to_have_text(["pen", "$1,100.50", '12" long ruler', "$2"])
    tab.field("Question").click()
    tab.paste("Item\tPrice\n" + "".join(f"item {n}\t{n}\n" for n in range(500)))
    expect(read).to_contain_text("500 rows, 2 columns")
    expect(tab.field("Question")).to_be_empty()

    tab.choose("File", "shop.csv", b"Item;Price\npen;1,250\nruler;2,500\n")
    expect(tab.alert).to_contain_text("Choose the decimal mark under Reading options.")
    tab.panel.get_by_label("Decimal mark").select_option(",")
    expect(read.locator("td")).to_have_text(["pen", "1.250", "ruler", "2.500"])
    tab.ask("What do 2 pens cost?")
    expect(tab.answer).to_have_text("2.5")
    tab.press("Remove")
    expect(tab.panel.get_by_label("Decimal mark")).to_have_value("")
    tab.press("Clear table")
    expect(read).to_be_empty()


def test_a_worksheet_is_marked_with_what_needs_a_look_first(address, browser_page, tmp_path):
    tab = Tab(browser_page, address, "Mark a worksheet")
    rows = [("Ann", "2 + 2", "4"), (MARKUP, "6 × 7", "42 or 43"), ("Ann", None, "1"), ("ann", "9 - 4", "6")]
    pd.DataFrame(rows, columns=["Pupil", "Question", "Answer"]).to_excel(sheet := io.BytesIO(), index=False)
    tab.choose("Worksheet", "class.xlsx", sheet.getvalue())
    tab.press("Mark")
    expect(tab.panel.locator(".row .badge")).to_have_text(["Disagrees", "Unsure", "Not solved", "Agrees"])
    expect(tab.field("Scores").locator("li")).to_have_text(["Ann: 1 of 3, 1 not solved", f"{MARKUP}: 0 of 1, 1 unsure"])
    tab.panel.get_by_text("9 − 4").click()
    expect(tab.field("Steps")).to_have_text("9 − 4 = 5")
    with tab.page.expect_download() as download:
        tab.press("Download for Excel")
    saved = pd.read_excel(download.value.path(), keep_default_na=False)
    assert saved["Pupil"].tolist() == [row[0] for row in rows]
    assert saved["verdict"].tolist() == ["agrees", "unsure", "", "disagrees"]
    tab.page.set_viewport_size({"width": 360, "height": 700})
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360

    tab.paste("1. 45 + 38\n2. 6 × 7\n")
    expect(tab.panel.locator(".row")).to_have_count(0)
    tab.choose("Answers to mark", "key.txt", b"1. 83\n2. 48\n7. 5\n")
    tab.press("Mark")
    expect(tab.panel.locator(".row .id")).to_have_text(["2", "1"])
    expect(tab.panel).to_contain_text("1 of the answers in the key fit no one item")
    (tmp_path / "huge.pdf").write_bytes(bytes(20_000_001))
    tab.field("Worksheet").set_input_files(tmp_path / "huge.pdf")
    tab.press("Mark")
    expect(tab.alert).to_contain_text("limit of 20 MB")


def test_a_sheet_is_chosen_with_a_click(address, browser_page):
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.DataFrame({"Item": ["pen", "ruler"], "Price": [1, 2]}).to_excel(book, sheet_name="Shop", index=False)
        pd.DataFrame({"Question": ["2 + 2"], "Answer": [5]}).to_excel(book, sheet_name="Quiz 1", index=False)
    tab = Tab(browser_page, address, "Ask a spreadsheet")
    tab.choose("File", "book.xlsx", file.getvalue())
    tab.press("Quiz 1")
    expect(tab.field("How it was read").locator("td")).to_have_text(["2 + 2", "5"])
    tab.page.get_by_role("tab", name="Mark a worksheet").click()
    tab.choose("Worksheet", "book.xlsx", file.getvalue())
    tab.keys.press("Enter")
    expect(tab.alert).to_contain_text("no column called “question”")
    tab.press("Quiz 1")
    expect(tab.panel.locator(".row .badge")).to_have_text(["Disagrees"])


def test_each_part_has_its_own_steps_and_a_frame_that_cannot_scroll_hides_none(address, browser_page):
    tab = Tab(browser_page, address, "Ask a question")
    tab.ask("Work out:\n(a) 9 - 4\n(b) 6 × 7")
    expect(tab.field("Steps")).to_have_text(["9 − 4 = 5", "6 × 7 = 42"])
    browser_page.set_content(f'<iframe src="{address}" scrolling="no" width="400" height="200"></iframe>')
    framed = browser_page.frame_locator("iframe")
    framed.get_by_role("tab", selected=True).hover()
    browser_page.mouse.wheel(0, 1000)
    expect(framed.get_by_role("button", name="fractions")).to_be_in_viewport()


def test_a_long_pdf_shows_its_page_and_is_read_no_further_once_cancelled(address, browser_page, tmp_path, monkeypatch):
    read, numbers, release = pdf._read, [], threading.Event()

    def slowly(source, number):
        numbers.append(number)
        if number == 2:
            release.wait(60)
        return read(source, number)

    monkeypatch.setattr(pdf, "_read", slowly)
    tab = Tab(browser_page, address, "Mark a worksheet")
    sheet = write_pdf(tmp_path / "a.pdf", *([words(60, 300, f"{n}. {n} + 38")] for n in (1, 2, 3)))
    tab.field("Worksheet").set_input_files(sheet)
    tab.press("Mark")
    expect(tab.panel).to_contain_text("Reading page 2 of 3")
    tab.press("Cancel")
    tab.page.wait_for_timeout(2000)  # for the server to see the connection close
    release.set()
    tab.press("Mark")
    expect(tab.panel).to_contain_text("3 solved")
    assert sorted(numbers) == [1, 1, 2, 2, 3]


def test_quick_answers_show_while_the_reasoner_works_and_can_be_kept(solver, browser_page):
    held = HeldSolver(solver)
    with serving_app(build_app(held)) as address:
        tab = Tab(browser_page, address, "Mark a worksheet")
        tab.choose("Worksheet", "a.txt", f"1. {LEARNED[0]['question']}\n2. 2 + 2\n".encode())
        tab.press("Mark")
        expect(tab.panel).to_contain_text("The reasoner is checking doubtful answers: 0 of 1")
        tab.press("Cancel")
        expect(tab.panel).to_contain_text("Cancelled, with 2 of 2 done. The reasoner did not check 1 quick answer.")
        tab.page.get_by_role("tab", name="Ask a question").click()
        tab.ask(LEARNED[1]["question"])
        expect(tab.answer).to_have_text("55")
        expect(tab.panel).to_contain_text("The reasoner is still checking")
        held.release.set()
        expect(tab.answer).to_have_text("99")
        expect(tab.panel).to_contain_text("The reasoner changed the quick answer, which was 55.")


TYPESET = {
    "3 1/12": "3 mfrac[1|12]",
    "2 ^ (-3) = 0.125": "msup[2|−3] = 0.125",
    "3x^2 - 5x": "3msup[x|2] − 5x",
    "(5 ± √13) / 2": "mfrac[5 ± msqrt[13]|2]",
    "(x + 2)^2/3": "mfrac[msup[(x + 2)|2]|3]",
    "(1/2) ^ 2": "msup[(mfrac[1|2])|2]",
    "3/4 = ?/12 of 1,200/7 cm^2": "mfrac[3|4] = mfrac[?|12] of mfrac[1,200|7] msup[cm|2]",
    **{text: text for text in ("3/4/2025", "2024/25", "$5/h or 3 m/s", "1/2x", "2^3^2", "√9x", "6 ÷ 2 / 3", MARKUP)},
}


def test_maths_is_typeset_only_where_it_has_one_reading(address, browser_page):
    browser_page.goto(address)
    outline = """async texts => {
        const { typeset } = await import("./static/maths.js");
        const brief = node => typeof node === "string" ? node
            : node.localName === "mtext" ? node.textContent.replaceAll("\\u00a0", " ")
            : ["math", "mrow"].includes(node.localName) ? [...node.children].map(brief).join("")
            : `${node.localName}[${[...node.children].map(brief).join("|")}]`;
        return texts.map(text => typeset(text).map(brief).join(""));
    }"""
    assert browser_page.evaluate(outline, list(TYPESET)) == list(TYPESET.values())
