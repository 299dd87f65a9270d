"""Made-up rows in each data set's own format."""

import csv
import json
import pickle

import numpy as np

from support.tiny import diagram

NAMES = [
    first + last
    for first in ("An", "Bo", "Ca", "Di", "El", "Fa", "Gi", "Ho")
    for last in ("ra", "mi", "lo", "nu", "se")
]


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))
    return path


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def _svamp(folder):
    question = "{} has number0 figs and eats number1 . How many are left ?"
    rows = [
        {
            "Question": question.format(name),
            "Numbers": f"{n + 9}.0 4.0",
            "Equation": "- number0 number1",
            "Answer": n + 5,
        }
        for n, name in enumerate(NAMES)
    ]
    write_csv(folder / "train.csv", [*rows, rows[0] | {"Answer": 99}])
    test = {
        "Body": "Zed has 8 figs and eats 3.",
        "Question": "How many are left?",
        "Equation": "( 8.0 - 3.0 )",
        "Answer": 5.0,
        "Type": "Subtraction",
    }
    write_json(folder / "SVAMP.json", [test | {"ID": f"chal-{n}"} for n in range(1, 6)])


def _tabmwp(folder):
    def row(n, name):
        return {
            "question": f"What does {name} pay for a cap and a mug?",
            "table": f"cap | ${n + 3}\nmug | $2",
            "choices": None,
            "answer": str(n + 5),
            "unit": "$",
            "table_title": None,
            "solution": "Add the two prices.",
            "ques_type": "free_text",
            "ans_type": "integer_number",
        }

    write_json(folder / "problems_train.json", {str(n): row(n, name) for n, name in enumerate(NAMES)})
    clock = {
        "question": "When is tea?",
        "table": "tea | 12:00 P.M.\nnap | 1:00 P.M.",
        "choices": ["1:00 P.M.", "12:00 P.M."],
        "answer": "12:00 P.M.",
        "unit": None,
    }
    write_json(
        folder / "problems_test1k.json",
        {"100": row(0, "Zed"), "101": row(0, "Zed") | clock, "102": row(0, "Zed") | {"answer": "-5"}},
    )


def geometry_row(n, name):
    return {
        "id": n,
        "English_problem": f"{name} marks ∠A = N_0. Then ∠B = ()",
        "numbers": [n + 41.0],
        "target_number": 139.0 - n,
        "choices": ["1°", f"{139 - n}°", "2°", f"{n + 41}°"],
        "choice_nums": [1.0, 139.0 - n, 2.0, n + 41.0],
        "label": 1,
        "manual_program": ["g_minus", "C_3", "N_0"],
    }


def _geoqa(folder):
    (folder / "images").mkdir(parents=True)
    rows = [
        geometry_row(n, name) | {"image": f"images/{n}.png", "problem_type": "angle"} for n, name in enumerate(NAMES)
    ]
    for n, row in enumerate(rows):
        (folder / row["image"]).write_bytes(diagram(n / len(rows)))
    unlabelled = {"manual_program": None, "choices": None, "choice_nums": None, "label": None}
    write_jsonl(folder / "trainval_no_programs.jsonl", [row | unlabelled for row in rows])
    write_jsonl(folder / "test.jsonl", rows[:3])


def proof_row(n, name):
    text = f"Given {name} A B ∥ C D . (Elements: ∠ A , ∠ B , )"
    return {"id": n, "input_text": text, "proving_sequence": ["R_1", "E_0", "+", "E_1"], "problem_type": "parallel"}


def _mathqa(folder):
    def rows(verb):
        options = "a ) 1 , b ) {} km , c ) 2 / 3 , d ) - 4 , e ) none of these"
        return [
            {
                "Problem": f"{name} {verb} {n + 20} km for 3 days . how far ?",
                "options": options.format(3 * n + 60),
                "correct": "b",
                "linear_formula": "multiply(n0,n1)|",
                "category": "physics",
            }
            for n, name in enumerate(NAMES[:6])
        ]

    write_json(folder / "train.json", [*rows("walks"), rows("limps")[0] | {"linear_formula": "add(n0,n1)"}])
    write_json(folder / "dev.json", rows("rides") + rows("walks"))
    test = [rows("walks")[0], rows("sails")[1]]
    write_json(folder / "test.json", test)
    write_json(
        folder / "mathqa_test_nodup_our_filtered.json",
        [row | {"id": n, "answer": 3.0 * n + 60} for n, row in enumerate(test)],
    )


def headline_row(name, **changes):
    news = f"(Feb 13, 2013  6:54 PM) {name} planted 12,400 trees. Rain fell."
    return {
        "news": news,
        "masked headline": "____K Trees",
        "calculation": "Round(Paraphrase(12,400,K),0)",
        "ans": "12",
    } | changes


def _numeval(folder):
    hard = headline_row("Zu", calculation="Divide(12,400,2)", ans="6200")
    write_json(
        folder / "Train_Numerical_Reasoning.json", [*map(headline_row, NAMES), hard, headline_row("Xi", ans="77")]
    )
    write_csv(
        folder / "cot_annotations" / "part1.csv",
        [
            hard | {"ans_sent": "Half is 6200. So the answer is 6200."},
            headline_row("Xi") | {"ans_sent": "So the answer is 3."},
        ],
    )
    write_json(
        folder / "Dev_Numerical_Reasoning.json",
        [headline_row("Zed"), headline_row("Yu", calculation="Copy(4.50)", ans="4.50"), headline_row("Wu", ans=12)],
    )


def write_data_sets(root):
    for write in (_svamp, _tabmwp, _geoqa, _mathqa, _numeval):
        write(root / write.__name__.lstrip("_"))
    write_jsonl(root / "unigeo_proving" / "test.jsonl", [proof_row(n, name) for n, name in enumerate(NAMES)])
    worked = "Pages: <<6*7=42>>42.\nThen <<42+6=48>>48.\n#### 48"
    for file, names in (("train.jsonl", NAMES), ("test.jsonl", ["Zed"])):
        write_jsonl(
            root / "gsm8k" / file,
            [
                {"question": f"{name} reads 6 pages on 7 days and once more. How many?", "answer": worked}
                for name in names
            ],
        )
    pairs = [
        {"question": "How many goals?", "answer": {"number": number}, "query_id": f"q{number}"} for number in ("3", "")
    ]
    write_json(
        root / "drop" / "drop_dataset_dev.json", {"match": {"passage": "They scored 3 goals.", "qa_pairs": pairs}}
    )
    return root


def write_official_unigeo(root):
    picture = np.full((30, 40), 255, np.uint8)
    for folder, kind, make, extra in (
        ("geoqa", "calculation", geometry_row, {"image": picture, "formal_point": {"Angles"}}),
        ("unigeo_proving", "proving", proof_row, {"img": np.dstack([picture] * 3)}),
    ):
        (root / folder).mkdir(parents=True)
        for protocol, split in enumerate(("train", "val", "test"), 2):
            rows = [make(n, name) | extra for n, name in enumerate(NAMES[:10])]
            (root / folder / f"{kind}_{split}.pk").write_bytes(pickle.dumps(rows, protocol))
    return root
