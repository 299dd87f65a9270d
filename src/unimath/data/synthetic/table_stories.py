"""Table problems."""

import random
from collections.abc import Callable, Mapping

from ...processing.tables import Table, as_table
from ...processing.values import Clock
from .stories import Story, fill

Fields = dict[str, str]
TableMaker = Callable[[Mapping[str, str], random.Random], tuple[Table, Fields]]

_SEQUENCES = (
    "Day Monday Tuesday Wednesday Thursday Friday Saturday",
    "Month January February March April May June",
    "Year 2018 2019 2020 2021 2022 2023",
    "City Lima Oslo Cairo Perth Delhi Quito",
    "Team Lions Hawks Otters Wolves Bears Sharks",
    "Region North South East West Central Coast",
)


def _labels(words: Mapping[str, str], rng: random.Random) -> tuple[str, list[str]]:
    heading, *labels = rng.choice((*_SEQUENCES, "Name " + " ".join(words[name] for name in "ABCDEF"))).split()
    return heading, labels[: rng.randint(3, 6)]


def _named(labels: list[str], rng: random.Random) -> Fields:
    return dict(zip(("r1", "r2", "r3"), rng.sample(labels, 3), strict=True))


def _counts(words: Mapping[str, str], rng: random.Random) -> tuple[Table, Fields]:
    heading, labels = _labels(words, rng)
    top = rng.choice((10, 30, 100, 2000))
    values = [rng.randint(1, top) for _ in labels]
    header = [heading, fill("[Number of {things}|{things}|{things} sold|Count|Total]", words, rng).capitalize()]
    fields = {"kind": heading.lower(), "limit": str(rng.choice(values) + rng.randint(0, 1))}
    return as_table([header, *zip(labels, values, strict=True)]), fields | _named(labels, rng)


def _prices(words: Mapping[str, str], rng: random.Random) -> tuple[Table, Fields]:
    items = rng.sample([words[kind] for kind in ("thing", "other", "third", "fourth")], 4)
    form = rng.choice(("${}", "${}.50", "${}.25", "{}", "{}.75"))
    header = rng.choice(([], [["Item", "Price"]], [["Product", "Cost"]]))
    return as_table([*header, *([item, form.format(rng.randint(1, 30))] for item in items)]), {}


def _two_way(words: Mapping[str, str], rng: random.Random) -> tuple[Table, Fields]:
    heading, labels = _labels(words, rng)
    columns = rng.sample([words[kind].capitalize() for kind in ("things", "others", "thirds")], 3)
    table = as_table([[heading, *columns], *([label, *rng.sample(range(1, 90), 3)] for label in labels)])
    fields = {"kind": heading.lower(), "c1": words["things"].capitalize(), "c2": words["others"].capitalize()}
    return table, fields | _named(labels, rng)


def _timetable(words: Mapping[str, str], rng: random.Random) -> tuple[Table, Fields]:
    events = rng.sample(["Art", "Music", "Yoga", "Chess", "Drama", "Science", "Pottery"], 4)
    times = [str(Clock(5 * slot)) for slot in sorted(rng.sample(range(96, 240), 8))]
    rows = [[event, times[2 * place], times[2 * place + 1]] for place, event in enumerate(events)]
    return as_table([["Class", "Start", "End"], *rows]), {"time": rng.choice(times[::2])} | _named(events, rng)


def _plot(words: Mapping[str, str], rng: random.Random) -> tuple[Table, Fields]:
    first = rng.randint(1, 5)
    rows = [
        [stem, ", ".join(map(str, sorted(rng.choices(range(10), k=rng.randint(1, 5)))))]
        for stem in range(first, first + 4)
    ]
    return as_table([["Stem", "Leaf"], *rows]), {"limit": str(10 * first + rng.randint(5, 35))}


_INTRO = "[The table shows|Here are|{A} recorded] the {things} [for each|by] {kind}."

TABLE_STORIES: tuple[tuple[TableMaker, Story], ...] = (
    (
        _counts,
        Story(
            f"[{_INTRO}|]",
            """How many {things} are there [in all|in total|altogether]? => sum(column(2))
            What is the [total|sum] [number of {things}|of the values]? => sum(column(2))
            What is the [mean|average] [number of {things}|value]? => mean(column(2))
            What is the median [number of {things}|value]? => median(column(2))
            What is the [range|gap between the highest and the lowest]? => range(column(2))
            What is the [largest|highest|maximum] [number of {things}|value]? => max(column(2))
            What is the [smallest|lowest|minimum] [number of {things}|value]? => min(column(2))
            Which {kind} [has|had] the [most|greatest number of|highest number of] {things}? => greatest(column(2))
            Which {kind} [has|had] the [fewest|least|lowest number of] {things}? => least(column(2))
            How many {things} [are there for|are listed for] {r1}? => cell("{r1}")
            How many more {things} [for|are there for] {r1} than {r2}? => cell("{r1}") - cell("{r2}")
            How many fewer {things} [for|are there for] {r1} than {r2}? => cell("{r2}") - cell("{r1}")
            How many {things} do {r1} and {r2} have [together|combined]? => cell("{r1}") + cell("{r2}")
            What fraction of the {things} [belong to|are from] {r1}? => cell("{r1}") / sum(column(2))
            How many rows have [more than|over|above] {limit} {things}? => count(column(2) > {limit})
            How many rows have [at most|no more than] {limit} {things}? => count(column(2) <= {limit})
            How many rows have [at least {limit}|{limit} or more] {things}? => count(column(2) >= {limit})""",
        ),
    ),
    (
        _prices,
        Story(
            "",
            """[How much do|What do] {i} {things} cost? => {i} * cell("{thing}")
            What is the [total cost|price] of a {thing} and a {other}? => cell("{thing}") + cell("{other}")
            {A} buys {i} {things} and {j} {others}. How much does {he} [pay|spend]? => {i} * cell("{thing}") + {j} * cell("{other}")
            How much [are|do I pay for] {i} {things} and a {third}? => {i} * cell("{thing}") + cell("{third}")
            How much [more expensive|dearer] is a {thing} than a {other}? => cell("{thing}") - cell("{other}")
            {A} pays for {i} {things} with ${m}. What is the change? => {m} - {i} * cell("{thing}")
            Which item [is the cheapest|costs the least]? => least(column(2))
            Which item [is the most expensive|costs the most]? => greatest(column(2))
            What is the [average|mean] price? => mean(column(2))
            Is ${a} enough for a {thing} and a {other}? => {a} >= cell("{thing}") + cell("{other}")""",
            "m = [50|100|200]; a = 10..50",
            whole=False,
        ),
    ),
    (
        _two_way,
        Story(
            "",
            """How many {things} [does|did] {r1} have? => cell("{r1}", "{c1}")
            How many more {things} than {others} [does|did] {r1} have? => cell("{r1}", "{c1}") - cell("{r1}", "{c2}")
            How many more {others} [does|did] {r1} have than {r2}? => cell("{r1}", "{c2}") - cell("{r2}", "{c2}")
            [How many {things} are there in all|What is the total number of {things}]? => sum(column("{c1}"))
            What is the [mean|average] number of {others}? => mean(column("{c2}"))
            What is the total for {r1}? => sum(row("{r1}"))
            Which {kind} has the most {things}? => greatest(column("{c1}"))
            Which {kind} has the fewest {others}? => least(column("{c2}"))
            What does {r1} have most of? => greatest(row("{r1}"))""",
        ),
    ),
    (
        _timetable,
        Story(
            "",
            """[When|At what time] does {r1} [start|begin]? => cell("{r1}", "Start")
            [When|At what time] does {r1} [end|finish]? => cell("{r1}", "End")
            How long [is|does it take to attend] {r1}? => cell("{r1}", "End") - cell("{r1}", "Start")
            Which class [starts|begins] at {time}? => select(column(1), column("Start") = {time})""",
        ),
    ),
    (
        _plot,
        Story(
            "The plot shows the number of {things} in each {box}.",
            """How many {boxes} have more than {limit} {things}? => count(leaves() > {limit})
            How many {boxes} have at most {limit} {things}? => count(leaves() <= {limit})
            What is the median? => median(leaves())
            What is the range? => range(leaves())
            How many {boxes} are there? => count(leaves())""",
        ),
    ),
)
