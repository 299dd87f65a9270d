import base64
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import urlopen

import httpx
import pandas as pd
import pytest
from support.documents import words, write_pdf
from support.servers import free_port, serving_app, wait_for_port
from support.tiny import LEARNED, diagram

pytest.importorskip("fastapi")

from unimath.app.server import build_app
from unimath.app.uploads import MAX_REQUEST_BYTES


@pytest.fixture(scope="module")
def address(solver):
    with serving_app(build_app(solver)) as address:
        yield address


def post(address, body, route="solve"):
    try:
        with urlopen(
            f"{address}/api/{route}", body if isinstance(body, bytes) else json.dumps(body).encode()
        ) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, json.load(error)


def test_eight_concurrent_clients_get_their_own_correct_replies(address):
    def client(n):
        return [post(address, {"id": n, "question": LEARNED[n]["question"]})[1] for _ in range(4)]

    with ThreadPoolExecutor(8) as pool:
        for n, replies in enumerate(pool.map(client, range(8))):
            assert [(reply["id"], reply["answer"]) for reply in replies] == [(n, LEARNED[n]["answer"])] * 4


def test_the_api_takes_lists_and_pictures_but_no_paths(address, trained):
    question = {"question": "Find the angle next to 70°."}
    status, replies = post(
        address,
        [
            question | {"image": base64.b64encode(diagram()).decode()},
            question | {"image": {"path": str(trained.parent / "diagram.png")}},
            5,
        ],
    )
    assert (status, [reply["answer"] for reply in replies]) == (200, ["110", None, None])
    assert [post(address, body)[0] for body in (b"{", {"question": ""}, [{}] * 1001)] == [400, 422, 413]


def test_the_api_takes_a_worksheet(address, tmp_path):
    sheet = write_pdf(tmp_path / "a.pdf", [words(60, 100, "1. 45 + 38 = 83"), words(60, 130, "2. 6 × 7 = 48")])
    _, records = post(address, sheet.read_bytes(), "solve-file?name=a.pdf")
    assert [(record["verdict"], record["page"]) for record in records] == [("agrees", 1), ("disagrees", 1)]
    status, refusal = post(address, b"%PDF", "solve-file?name=a.pdf")
    assert (status, refusal["detail"][:16]) == (422, "a.pdf is damaged")


def send(address, route, files, **fields):
    response = httpx.post(f"{address}/{route}", data=fields, files=files, timeout=None, trust_env=False)
    return response.status_code, response.json()


def test_the_api_takes_a_worksheet_with_its_key(address):
    files = {"file": ("quiz.txt", "1. 45 + 38\n2. 6 × 7\n".encode("cp1252")), "key": ("quiz.txt", b"1. 83\n2. 48\n")}
    _, records = send(address, "api/solve-file", files, encoding="cp1252")
    assert [(record["given"], record["verdict"]) for record in records] == [("83", "agrees"), ("48", "disagrees")]


def test_the_api_takes_a_table_or_a_picture_as_a_file(address, tmp_path):
    with pd.ExcelWriter(tmp_path / "shop.xlsx") as book:
        for sheet, price in (("Old", "$1.50"), ("New", "$1.75")):
            pd.DataFrame({"Item": ["pen", "ruler"], "Price": [price, "$2.25"]}).to_excel(
                book, sheet_name=sheet, index=False
            )
    table, question = {"table": ("shop.xlsx", (tmp_path / "shop.xlsx").read_bytes())}, "What do 2 pens cost?"
    assert send(address, "api/solve", table, question=question)[1]["value"] == 3
    assert send(address, "api/solve", table, question=question, sheet="New")[1]["value"] == 3.5
    written = {"question": (None, "6 × 7")}
    assert "42" in send(address, "api/solve", written, explain="true")[1]["explanation"]
    assert send(address, "api/solve", written, explain="false")[1]["explanation"] is None
    picture = {"image": ("a.png", diagram())}
    assert send(address, "api/solve", picture, question="Find the angle next to 70°.")[1]["answer"] == "110"


def test_no_request_names_a_file_on_the_server(address, trained, tmp_path):
    (table := tmp_path / "prices.csv").write_text("Item,Price\npen,$1.50\nruler,$2.25\n")
    for named in ({"table": str(table)}, {"image": str(trained.parent / "diagram.png")}):
        record = {"question": "What do 2 pens cost?"} | named
        as_form = {name: (None, text) for name, text in record.items()}
        assert [send(address, route, as_form)[0] for route in ("api/solve", "page/question")] == [422, 422]
        assert send(address, "api/solve-file", {"file": ("a.json", json.dumps([record]))})[1][0]["answer"] is None
    linked = f"1. Find the angle next to 70°.\n![a]({trained.parent / 'diagram.png'})\n"
    assert send(address, "api/solve-file", {"file": ("a.md", linked)})[1][0]["answer"] is None
    _, (record,) = send(address, "api/solve-file", {"file": (f"../../..{table}", b"question\n2 + 2\n")})
    assert (record["answer"], table.read_text()[:4]) == ("4", "Item")


@pytest.mark.parametrize(
    ("route", "files", "fields", "status", "words"),
    [
        ("api/solve-file", {"key": ("a.txt", b"1. 4")}, {}, 422, "No file"),
        ("api/solve-file", {"file": ("a.csv", b"question\n")}, {}, 422, "a.csv holds no problems"),
        ("api/solve-file", {"file": ("a.csv", b"question\n" + b"1 + 1\n" * 1001)}, {}, 413, "1,000 problems"),
        ("api/solve-file", {"file": ("a.txt", b"1. 2 + 2")}, {"encoding": "hex"}, 422, "no such encoding"),
        ("api/solve", {"image": ("a.png", bytes(MAX_REQUEST_BYTES))}, {}, 413, "20,000,000 bytes"),
        ("page/table", {"table": ("é.csv", "a,b\né,1".encode("cp1252"))}, {}, 422, "é.csv is not utf-8 text"),
        ("page/table", {"table": ("a.csv", b"Day,N\n03/04/2025,1\n05/06/2025,2")}, {}, 422, "dates under Reading"),
        ("page/table", {"table": ("a.csv", b"Day,N\n23/04/2025,1")}, {"dates": "month-first"}, 422, "under Reading"),
        ("page/table", {"table": ("a.csv", b"Item;N\na;1,250\nb;2,500")}, {}, 422, "mark under Reading options"),
        ("page/question", {"question": (None, "2 + 2")}, {"choices": "3 4 5"}, 422, "a semicolon"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_its_cause_and_no_path_or_flag(address, route, files, fields, status, words):
    found, refusal = send(address, route, files, **fields)
    assert found == status
    assert words in refusal["detail"]
    assert "--" not in refusal["detail"] and not refusal["detail"].startswith("/")


def test_the_api_keeps_the_callers_fields_and_survives_bad_ones(address):
    question = {"question": "Find the angle next to 70°.", "pupil": "Ann", "error": "none", "answer": 110}
    damaged = diagram()[:8] + bytes(4) + diagram()[12:]
    fields = [
        {"image": base64.encodebytes(diagram()).decode()},
        {"image": base64.b64encode(damaged).decode()},
        {"image": "?"},
        {"choices": "[" * 50_000},
    ]
    status, replies = post(address, [question | more for more in fields])
    assert (status, [reply["answer"] for reply in replies]) == (200, ["110", None, None, None])
    assert {(r["pupil"], r["given_error"], r["given"], "image" in r) for r in replies} == {
        ("Ann", "none", "110", False)
    }


def test_a_written_space_serves_from_its_own_copy(cli, trained, tmp_path):
    cli("app", "--write-space", tmp_path, "--model", trained)
    port = free_port()
    environment = os.environ | {"GRADIO_SERVER_NAME": "127.0.0.1", "GRADIO_SERVER_PORT": str(port)}
    assert "transformers" in (tmp_path / "requirements.txt").read_text()
    with subprocess.Popen([sys.executable, "app.py"], cwd=tmp_path, env=environment) as space:
        try:
            wait_for_port(port, space)
            assert post(f"http://127.0.0.1:{port}", {"question": LEARNED[0]["question"]})[1]["answer"] == "53"
            assert b"Mark a worksheet" in urlopen(f"http://127.0.0.1:{port}").read()
        finally:
            space.terminate()
