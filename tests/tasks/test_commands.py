import shutil
from http.server import BaseHTTPRequestHandler

import pytest
from support.data_sets import read_jsonl, write_jsonl
from support.servers import serving

from unimath.places import exclusive

COMMANDS = ["label", "generate", "annotate", "export-chat", "evaluate", "vote"]


@pytest.fixture
def command(cli, tmp_path):
    """Runs a command on a file of problems that names a table, and on a file of predictions."""
    (tmp_path / "table.csv").write_text("item,price\ncap,3\nmug,2\n")
    row = {"id": 1, "question": "What do a cap and a mug cost?", "table": "table.csv", "answer": "5"}
    task = ("--task", write_jsonl(tmp_path / "rows.jsonl", [row]))
    predictions = write_jsonl(tmp_path / "worst_cases.jsonl", [{"id": 1, "output": "5"}])

    def run(name, output, flag="--output"):
        if name == "annotate":
            pytest.importorskip("openai")
            with serving(BaseHTTPRequestHandler) as address:
                return cli(name, *task, flag, output, "--endpoint", address, "--endpoint-model", "m")
        if name == "generate":
            return cli(name, output, "--count", 1, "--overwrite")
        members = {"evaluate": ("--predictions", predictions), "vote": (predictions, predictions)}.get(name, ())
        return cli(name, *members, *task, flag, output, "--overwrite")

    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_a_second_run_is_kept_off_an_output(command, tmp_path, name):
    with exclusive(tmp_path / "out.jsonl"):
        done = command(name, tmp_path / "out.jsonl")
    assert (done.status, "Another run" in done.err, (tmp_path / "out.jsonl").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("name", "file"),
    [(name, file) for name in COMMANDS if name != "generate" for file in ("rows.jsonl", "table.csv")]
    + [("evaluate", "worst_cases.jsonl"), ("vote", "worst_cases.jsonl")],
)
def test_an_output_never_replaces_an_input(command, tmp_path, name, file):
    before = (tmp_path / file).read_bytes()
    done = command(name, tmp_path / file)
    assert (done.status, "would replace the input" in done.err, (tmp_path / file).read_bytes()) == (2, True, before)


def test_nor_does_an_error_analysis_or_an_output_among_a_data_sets_files(cli, command, data_dir, tmp_path):
    assert "would replace the input" in command("evaluate", tmp_path, "--errors").err
    file = shutil.copytree(data_dir / "gsm8k", tmp_path / "gsm8k") / "train.jsonl"
    done = cli("export-chat", "--task", "gsm8k", "--data-dir", tmp_path, "--output", file, "--overwrite")
    assert "would replace the input" in done.err


def test_data_exports_as_chat_without_giving_the_answer_away(cli, data_dir, tmp_path):
    cli("export-chat", "--task", "gsm8k", "--data-dir", data_dir, "--output", tmp_path / "chat.jsonl")
    system, user, assistant = read_jsonl(tmp_path / "chat.jsonl")[0]["messages"]
    assert (system["role"], "48" in user["content"]) == ("system", False)
    assert assistant == {"role": "assistant", "content": "Pages: 42. Then 48. So the answer is 48."}


def test_an_export_accounts_for_every_row(cli, tmp_path):
    rows = [
        {"question": f"Count {'o' * n}.", "answer": "1", "explanation": "One.", "status": "accepted" if n else "maybe"}
        for n in range(31)
    ]
    task = ("--task", write_jsonl(tmp_path / "drafts.jsonl", rows))
    said = cli("export-chat", *task, "--output", tmp_path / "train.jsonl").err
    cli("export-chat", *task, "--output", tmp_path / "rest.jsonl", "--split", "validation")
    train, rest = (len(read_jsonl(tmp_path / name)) for name in ("train.jsonl", "rest.jsonl"))
    assert train + rest == 30
    assert f"{rest} rows are held out" in said
    assert "Skipped 1: the draft has not been accepted" in said
