import re

import pytest
from PIL import Image
from support.data_sets import read_jsonl, write_jsonl
from support.servers import serving_app
from support.tiny import diagram

from unimath.data.teacher.drafts import Drafts
from unimath.data.teacher.review import Review
from unimath.places import exclusive
from unimath.tasks import get_task
from unimath.tasks.draft_status import DRAFTED_BY

DRAFTS = [
    {"id": n, "question": f"Count to {n}.", "answer": str(n), "explanation": f"The answer is {n}.", "status": "draft"}
    for n in (23, 37, 52)
]


@pytest.fixture
def path(tmp_path):
    return write_jsonl(tmp_path / "drafts.jsonl", DRAFTS)


def column(path, name):
    return [record[name] for record in read_jsonl(path)]


def usable(path):
    return [problem.id for problem in get_task(str(path)).load("test").problems]


def test_only_a_draft_that_ends_on_its_answer_is_accepted_and_trains(path):
    review = Review(Drafts(path))
    view = review.decide(review.show().token, "The answer is not 23.", "accepted", 1)
    assert (view.answer, "not accepted" in view.warning, usable(path)) == ("23", True, [])
    view = review.decide(view.token, "So the answer is 23.", "accepted", 0)
    assert usable(path) == [23]
    assert "wrong_answer" in review.edit(view.token, "So the answer is 23. Make that 24.")
    assert usable(path) == []


def test_a_decision_finds_its_row_after_the_file_is_reordered(path):
    review = Review(Drafts(path))
    view = review.show()
    write_jsonl(path, [DRAFTS[1] | {"id": 23}, DRAFTS[2], DRAFTS[0]])
    view = review.decide(view.token, view.explanation, "rejected", 0)
    assert column(path, "status") == ["draft", "draft", "rejected"]
    write_jsonl(path, DRAFTS[1:])
    assert review.decide(view.token, "Mine.", "rejected", 1).unsaved == "Mine."
    assert read_jsonl(path) == DRAFTS[1:]


def test_late_and_repeated_requests_change_nothing(path):
    review = Review(Drafts(path))
    token = review.show().token
    review.edit(token, "So the")
    assert review.decide(token, "So the answer is 23.", "accepted", 1).answer == "37"
    review.edit(token, "So the answer")
    assert review.decide(token, "So the answer is 23.", "rejected", 1).answer == "37"
    assert read_jsonl(path) == [
        DRAFTS[0] | {"explanation": "So the answer is 23.", "status": "accepted", "edited": True},
        *DRAFTS[1:],
    ]


def test_a_link_stays_a_link_and_shares_its_files_lock_while_a_teacher_runs(path, tmp_path):
    link = tmp_path / "link.jsonl"
    link.symlink_to(path)
    review = Review(Drafts(link))
    with exclusive(path):
        review.decide(review.show().token, "No.", "rejected", 1)
    assert (link.is_symlink(), column(path, "status")[0]) == (True, "rejected")
    assert Drafts(link).lock.lock_file == Drafts(path).lock.lock_file


@pytest.mark.parametrize(
    ("fields", "statuses", "ids"),
    [
        ({"labelled_by": f"{DRAFTED_BY} m"}, ["done", "Rejected", None], []),
        ({}, ["maybe", "accepted", "cut_off"], [37]),
        ({}, ["done", "open", None], [23, 37, 52]),
    ],
)
def test_an_unknown_status_keeps_out_a_draft_but_not_a_users_own_row(path, fields, statuses, ids):
    write_jsonl(path, [row | fields | {"status": status} for row, status in zip(DRAFTS, statuses, strict=True)])
    assert usable(path) == ids


@pytest.fixture
def address(path):
    pytest.importorskip("fastapi")
    from unimath.app.review_page import build_review_page
    from unimath.app.server import mount

    with serving_app(mount(build_review_page(path))) as address:
        yield address


@pytest.mark.browser
def test_a_second_tab_saves_over_nothing(address, browser_page, path):
    from playwright.sync_api import expect

    first, second = browser_page, browser_page.context.new_page()
    for tab in (first, second):
        tab.goto(address)
        expect(tab.get_by_label("Explanation")).to_have_value("The answer is 23.")
    first.get_by_label("Explanation").press_sequentially("Count. ")
    mine = first.get_by_label("Explanation").input_value()
    first.get_by_role("button", name="Next", exact=True).click()
    expect(first.get_by_label("Right answer")).to_have_value("37")
    second.get_by_label("Explanation").fill("Guess. The answer is 23.")
    expect(second.get_by_label("Progress")).to_have_text(re.compile("Not saved"))
    second.get_by_role("button", name="Accept").click()
    expect(second.get_by_label("Your text, not saved")).to_have_value("Guess. The answer is 23.")
    expect(second.get_by_label("Explanation")).to_have_value(mine)
    assert read_jsonl(path)[0] == DRAFTS[0] | {"explanation": mine, "edited": True}


@pytest.mark.browser
def test_a_double_click_decides_one_row(address, browser_page, path):
    from playwright.sync_api import expect

    page = browser_page
    page.goto(address)
    expect(page.get_by_label("Right answer")).to_have_value("23")
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_label("Right answer")).to_have_value("37")
    page.mouse.down(click_count=2)  # the second half, once the next row is on show
    page.mouse.up(click_count=2)
    page.wait_for_timeout(300)
    page.get_by_role("button", name="Reject").dblclick(delay=100)
    expect(page.get_by_label("Right answer")).to_have_value("52")
    page.get_by_role("button", name="Previous").click()
    expect(page.get_by_label("Right answer")).to_have_value("37")
    assert column(path, "status") == ["accepted", "rejected", "draft"]


@pytest.mark.browser
def test_next_undecided_saves_the_text_goes_round_and_shows_the_diagram(address, browser_page, path):
    from playwright.sync_api import expect

    path.with_name("a.png").write_bytes(diagram())
    write_jsonl(path, [DRAFTS[0], DRAFTS[1] | {"status": "accepted"}, DRAFTS[2] | {"image": "a.png"}])
    page = browser_page
    page.goto(address)
    page.get_by_label("Explanation").fill("It is 23.")
    page.get_by_role("button", name="Next undecided").click()
    expect(page.get_by_label("Right answer")).to_have_value("52")
    expect(page.get_by_role("img")).to_have_js_property("naturalWidth", Image.open(path.with_name("a.png")).width)
    page.get_by_role("button", name="Next undecided").click()
    expect(page.get_by_label("Explanation")).to_have_value("It is 23.")
    expect(page.get_by_role("img")).to_have_count(0)
    write_jsonl(path, read_jsonl(path)[:2])
    page.get_by_role("button", name="Next undecided").click()
    expect(page.get_by_role("alert")).to_have_text("No other row is undecided.")
