"""Random queries on random tables, against pandas."""

import random
from datetime import date, timedelta

import pandas as pd
import pytest
from support.visits import program

from unimath import execute
from unimath.processing.errors import ProgramError
from unimath.processing.tables import as_table
from unimath.processing.values import Several

AGGREGATES = ("sum", "mean", "median", "min", "max")


def draw_frame(rng):
    size = rng.choice((12, 40, 300))
    return pd.DataFrame(
        {
            "Order": [f"A-{n}" for n in range(size)],
            "Day": [date(2023, 11, 1) + timedelta(rng.randrange(150)) for _ in range(size)],
            "Shop": rng.choices(("Quay", "Mill Lane", "Arcade"), k=size),
            "Item": rng.choices(("tea", "green tea", "rice", "soap"), k=size),
            "Qty": [rng.randint(1, 9) for _ in range(size)],
            "Price": [None if rng.random() < 0.1 else rng.randint(-500, 9000) / 100 for _ in range(size)],
        }
    )


def draw_condition(frame, rng, depth=0):
    row, days = frame.iloc[rng.randrange(len(frame))], pd.to_datetime(frame.Day)
    limit = rng.randint(0, 80)
    if depth < 2 and rng.random() < 0.35:
        (a, first), (b, second) = (draw_condition(frame, rng, depth + 1) for _ in range(2))
        return rng.choice(
            [(f"or({a}, {b})", first | second), (f"and({a}, {b})", first & second), (f"not({a})", ~first)]
        )
    return rng.choice(
        [
            (f'[Shop] = "{row.Shop}"', frame.Shop == row.Shop),
            (f'[Item] != "{row.Item}"', frame.Item != row.Item),
            (f'has([Item], "{row.Item}")', frame.Item.str.contains(row.Item)),
            (f"[Price] > {limit}", frame.Price > limit),
            (f"{row.Qty} >= [Qty]", frame.Qty <= row.Qty),
            ("[Price] < [Qty] * 9", frame.Price < frame.Qty * 9),
            ("blank([Price])", frame.Price.isna()),
            (f'[Day] = "{row.Day:%B %Y}"', (days.dt.month == row.Day.month) & (days.dt.year == row.Day.year)),
            (f'[Day] < "{row.Day:%d %b %Y}"', frame.Day < row.Day),
            (f'[Day] = "{row.Day:%A}"', days.dt.weekday == row.Day.weekday()),
            (f"[Day] = {row.Day.year}", days.dt.year == row.Day.year),
        ]
    )


def values_of(result):
    return list(result.values) if isinstance(result, Several) else [result]


@pytest.mark.parametrize("seed", range(12))
def test_queries_agree_with_pandas(seed):
    rng = random.Random(seed)
    frame = draw_frame(rng)
    table, compared = as_table(frame), 0

    def run(source):
        return execute(program(source), table).value

    for _ in range(20):
        (condition, holds), name = draw_condition(frame, rng), rng.choice(AGGREGATES)
        assert run(f"count({condition})") == holds.sum(), condition
        kept, prices = frame[holds].dropna(), f"select([Price], {condition})"
        if kept.empty:
            with pytest.raises(ProgramError):
                run(f"mean({prices})")
            continue
        rank, groups = rng.randint(1, len(kept)), kept.groupby("Shop").Price.agg(name).round(9)
        expected = {
            f"{name}({prices})": kept.Price.agg(name),
            f"{name}(select([Price] * [Qty] - 1, {condition}))": (kept.Price * kept.Qty - 1).agg(name),
            f"{name}({prices} / [Qty])": (kept.Price / kept.Qty).agg(name),
            f"weighted({prices}, [Qty])": (kept.Price * kept.Qty).sum() / kept.Qty.sum(),
            f"largest({prices}, {rank})": kept.Price.nlargest(rank).iloc[-1],
            f"sum(bottom({prices}, {rank}))": kept.Price.nsmallest(rank).sum(),
            f"count(unique(select([Item], {condition})))": frame[holds].Item.nunique(),
            f"sum({prices}) / sum([Price]) * 100": kept.Price.sum() / frame.Price.sum() * 100,
            f"growth(sum([Qty]), sum({prices}))": (kept.Price.sum() / frame.Qty.sum() - 1) * 100,
            f"mean({name}(group([Shop], {prices})))": groups.mean(),
            f"max(count(unique(group([Shop], {prices}))))": kept.groupby("Shop").Price.nunique().max(),
            f"sum(sum(top(group([Item], {prices}), 2)))": kept.groupby("Item").Price.nlargest(2).sum(),
            f"max(sum(group([Shop], group([Item], {prices}))))": kept.groupby(["Shop", "Item"]).Price.sum().max(),
        }
        for source, value in expected.items():
            assert float(run(source)) == pytest.approx(value, abs=1e-7), source
        best = run(f"greatest({name}(group([Shop], {prices})))")
        assert set(values_of(best)) == set(groups.index[groups == groups.max()])
        assert run(f"max(select([Day], {condition}))") == frame[holds].Day.max()
        compared += 1
    assert compared >= 10
