import pytest
from hypothesis import given
from hypothesis import strategies as st

from unimath.tokenization.symbol_names import name_symbols
from unimath.tokenization.text_cleaning import clean_text


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("x² + 10⁻³", "x^2 + 10^(-3)"),
        ("2½ − ½", "2 1/2 - 1/2"),
        ("0.3¯ ¸ 2", "0.3 bar ÷ 2"),
        ("“１２”\u00a0it’s", '"12" it\'s'),
        (r"$\frac{1}{2} \times \sqrt{x+1}$", "1/2 × √(x+1)"),
        (r"$3\frac{1}{2}$ and \$5", "3 1/2 and $5"),
        (r"\angle ABC = 40^{\circ}, \triangle", "∠ ABC = 40°, △"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        ("$5 and $6, or $7+$8", "$5 and $6, or $7+$8"),
        ("ΔABC ∽ ∢☉⟂≌ □ABCD ⁀", "△ABC ∼ ∠⊙⊥≅ ▱ABCD ⌒"),
        ("Δx + □ = 5, AB // CD", "Δx + □ = 5, AB ∥ CD"),
    ],
)
def test_cleaning_keeps_the_meaning(text, cleaned):
    assert clean_text(text) == cleaned


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("none", "∠A+1 well-known"),
        ("arithmetic", "∠A cal_add 1 well-known"),
        ("geometric", "angle A+1 well-known"),
        ("both", "angle A cal_add 1 well-known"),
    ],
)
def test_the_four_symbol_settings(setting, named):
    assert name_symbols("∠A+1 well-known", setting) == named


@given(st.lists(st.sampled_from([*"{}^_$ 12x\ud800²½", r"\frac", r"\sqrt", "\\", r"\pi"]), max_size=14).map("".join))
def test_cleaning_any_text_keeps_its_digits(text):
    assert clean_text(text).encode().count(b"1") == text.count("1") + text.count("½")


@pytest.mark.parametrize("setting", ["none", "geometric"])
def test_no_symbol_becomes_unknown(checkpoint, setting):
    tokenizer = checkpoint[1].tokenizer
    tokenizer.symbol_names = setting
    texts = ["x²", "x2", "½", "<", ">", "−3", "3", "√2", "2", "π", "≤", "∠", "△", "∈", "∮", "λ", "{a}"]
    encoded = [tuple(ids) for ids in tokenizer(texts).input_ids]
    assert len(set(encoded)) == len(texts)
    assert all(tokenizer.unk_token_id not in ids for ids in encoded)
