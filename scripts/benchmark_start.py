"""Times whole processes that give one answer, against a script that loads stock Flan-T5 and generates once."""

import os
import subprocess
import sys
from argparse import ArgumentParser
from statistics import median

from benchmarking import now, print_table

from unimath.checkpoints.identity import SETTINGS_FILE
from unimath.places import RELEASED_WEIGHTS, read_json

QUESTION = "A school orders 14 boxes of 25 pencils and hands out 180. How many pencils are left?"
STOCK = """
import sys
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
name, revision, question = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
model = AutoModelForSeq2SeqLM.from_pretrained(name, revision=revision)
print(tokenizer.decode(model.generate(**tokenizer(question, return_tensors="pt"), max_new_tokens=8)[0]))
"""


def seconds(arguments: list[str]) -> float:
    # Every cache is warm, Python's own included, and nobody waits for the network.
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "PYTHONDONTWRITEBYTECODE": ""}
    started = now()
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    return now() - started


def main(rounds: int) -> None:
    base = read_json(RELEASED_WEIGHTS / SETTINGS_FILE)["base"]
    commands = {
        "stock script": ["-c", STOCK, base["backbone"], base["revision"], QUESTION],
        "a word problem": ["-m", "unimath", "solve", "--quick", QUESTION],
        "a written calculation": ["-m", "unimath", "solve", "3/4 + 1/6"],
    }
    _, *timed = ([seconds(command) for command in commands.values()] for _ in range(rounds + 1))
    medians = [median(column) for column in zip(*timed, strict=True)]
    print_table({name: {"ratio": s / medians[0], "seconds": s} for name, s in zip(commands, medians, strict=True)})


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    main(parser.parse_args().rounds)
