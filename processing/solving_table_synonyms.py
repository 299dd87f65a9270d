"""Words that may stand for each other as the name of a quantity."""

import re
from collections.abc import Iterable


def word_sets(text: str) -> list[frozenset[str]]:
    return [frozenset(line.split()) for line in text.split(";")]


_ALIKE = word_sets(
    """sale sold revenue income turnover taking earning earned receipt amount value;
    cost price fee charge spend spent spending expense expenditure paid payment
    bill fare rate budget outlay outgoing purchase amount value;
    pay wage salary earning income compensation payroll amount;
    profit margin gain earning net; tax vat gst duty;
    quantity qty unit volume stock inventory item piece sold sale amount;
    score mark grade point result rating star goal value;
    time duration length hour hr minute min second day wait; distance length km mile mileage; weight mass kg lb gram;
    size area capacity volume; height altitude elevation; age year; population people resident inhabitant;
    staff headcount employee worker fte; attendance visitor attendee crowd guest; rain rainfall precipitation;
    donation gift contribution raised amount; usage use consumption kwh; speed velocity pace; debit dr; credit cr;
    output production yield made; fuel diesel petrol; calorie kcal; electricity power energy; invoice billed amount"""
)


def singular(word: str) -> str:
    return re.sub(r"(?<!s)s$", "", word)


def are_alike(words: Iterable[str], others: Iterable[str]) -> bool:
    ours, theirs = ({singular(word.lower()) for word in side} for side in (words, others))
    return any(ours & alike and theirs & alike for alike in _ALIKE)
