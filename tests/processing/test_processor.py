import re

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support.tiny import TABLE, diagram

from unimath import InputError, Problem, UniMathProcessor
from unimath.processing.input_articles import date_as_sentence
from unimath.processing.input_prompts import cut_after_numbers, with_plain_numbers
from unimath.processing.program_operands import find_operands
from unimath.processing.program_slots import fill_slots, program_with_slots, with_slots


@pytest.fixture
def processor(checkpoint):
    return checkpoint[1]


def test_row_breaks_survive_tokenisation(processor):
    assert processor.decode(processor("Sum?", table=TABLE).input_ids[0]).count("\n") == 2


def test_typed_special_tokens_stay_text(processor):
    ids = processor("a </s> <pad> <image> <image_3> b").input_ids[0].tolist()
    assert [token for token in ids if token in processor.tokenizer.all_special_ids] == [
        processor.tokenizer.eos_token_id
    ]
    assert max(ids) < processor.tokenizer.convert_tokens_to_ids("<image>")


def test_long_input_is_refused_with_the_limit(processor):
    with pytest.raises(InputError, match="limit is 1,024"):
        processor("word " * 1000)


def test_truncation_cuts_only_the_end_of_long_input(processor):
    whole = processor("Find the angle next to 70°.", diagram()).input_ids[0].tolist()
    assert processor("Find the angle next to 70°.", diagram(), truncation=True).input_ids[0].tolist() == whole
    cut = processor("Find the angle next to 70°.", diagram(), truncation=True, max_length=9).input_ids[0].tolist()
    assert cut == [*whole[:8], processor.tokenizer.eos_token_id]
    assert processor("word " * 1000, truncation=True).input_ids.shape == (1, 1024)
    assert processor(["1", "2"], padding="max_length", truncation=True, max_length=40).input_ids.shape == (2, 40)
    with pytest.raises(InputError, match="no room"):
        processor("Find x.", diagram(), truncation=True, max_length=4)


def test_an_image_needs_a_question(processor):
    with pytest.raises(InputError, match="not printed text"):
        processor("", diagram())


def test_a_batch_needs_one_image_or_none_for_each_row(processor):
    with pytest.raises(InputError, match="list of 2"):
        processor(["a", "b"], images=[diagram()])


def test_labels_never_reach_the_prompt(processor):
    labelled = Problem("What is 2 + 3?", answer="77", program="77", explanation="77")
    assert processor.prompt(labelled).ids == processor.prompt(Problem(labelled.question)).ids


def test_a_long_article_keeps_its_date_and_what_matters_and_says_so(processor):
    article = (
        "(Feb 13, 2013 6:54 PM) "
        + "Nothing much went on in town. " * 40
        + "Divers found 37 wrecks. "
        + "It rained. " * 40
    )
    processor.max_context_tokens = 80
    with pytest.warns(UserWarning, match="most relevant sentences"):
        prompt = processor.decode(processor("Divers Find ___ Wrecks", context=article).input_ids[0])
    assert "Published on 13 February 2013." in prompt
    assert "Divers found 37 wrecks." in prompt


def test_the_publication_date_is_an_operand():
    assert "2013" in find_operands(Problem("____", context=date_as_sentence("(Feb 13, 2013 6:54 PM) Hi."))).literals


def test_a_program_decodes_in_its_usual_spacing(processor):
    labels = processor("Is 4.50 under 9?", text_target="sqrt(4.5-1)<=9").labels
    assert processor.batch_decode(labels, skip_special_tokens=True) == ["sqrt(4.50 - 1) <= 9"]


@pytest.mark.real
@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Filings rose 48% and pay 9.6%.", ["48", "9.6"]),
        ("If AB = 6, and OD = 4. Find (3) lengths", ["6", "4", "3"]),
        ("Take 3/4 of 1,200 in the ratio 2:5", ["3", "4", "1200", "2", "5"]),
        ("A 5-year-old is 10-15 cm taller by 7:25", ["5", "10", "15", "7:25"]),
    ],
)
def test_a_number_has_the_same_tokens_in_the_prompt_as_in_a_program(flan_processor, text, numbers):
    ids = flan_processor(text).input_ids[0].tolist()
    for number in numbers:
        own = flan_processor.tokenizer.encode_as_text(number)
        assert any(ids[start : start + len(own)] == own for start in range(len(ids))), number


@pytest.mark.real
def test_a_checkpoint_with_the_first_prompts_reads_as_it_was_trained_to(flan_processor):
    first = UniMathProcessor(flan_processor.tokenizer, prompt_version=1)
    tokens = first.tokenizer.convert_ids_to_tokens(first("Add 48% to 3.").input_ids[0])
    assert tokens == ["▁solve", ":", "▁Add", "▁4", "8%", "▁to", "▁3.", "</s>"]


@given(st.text("0123456789 .,:%/-()+*a"))
def test_cutting_a_prompt_adds_only_spaces_and_splits_no_number(text):
    parts = cut_after_numbers(text)
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")
    assert re.findall(r"\d+(?:\.\d+)*", " ".join(parts)) == re.findall(r"\d+(?:\.\d+)*", text)


def test_a_number_of_several_words_or_groups_is_shown_in_digits(processor):
    question = "Add two million nine thousand, $40k, 725 000, four and a half and three dozen."
    assert with_plain_numbers(Problem(question)).question == "Add 2009000, $40000, 725000, 4 1/2 and three dozen."
    older = UniMathProcessor(processor.tokenizer, prompt_version=2)
    shown = ["".join(each.decode(each(question).input_ids[0]).split()) for each in (processor, older)]
    assert ["2009000" in text for text in shown] == [True, False]


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("In △ABC, ∠A = 50°. Find ∠C.", "geometry"),
        ("In triangle PQR, PQ is 4. Find QR.", "geometry"),
        ("Given AB ∥ CD, prove that ∠1 ≅ ∠2.", "proof"),
        ("A square meal costs $4. What do 3 cost?", "word"),
    ],
)
def test_a_problems_kind_comes_from_its_content(question, kind):
    assert {Problem(question, task=task).kind for task in (None, "geoqa", "svamp")} == {kind}


def test_slot_twelve_is_not_slot_two():
    question = " ".join(str(number) for number in range(20, 33))
    assert with_slots(question).endswith("N_11 N_12")
    assert program_with_slots("32 - 22", question) == "N_12 - N_2"
    assert fill_slots("N_12 - N_2", question) == "32 - 22"


def test_tokenize_image_gives_the_models_own_codes(checkpoint):
    model, processor = checkpoint
    own = model.tokenize_image(processor("a", diagram()).pixel_values)[0]
    assert torch.equal(processor.tokenize_image(diagram()), own)
    assert torch.equal(processor.tokenize_image(diagram(), model), own)


def test_tokenize_image_says_what_it_needs(processor, backbone):
    processor.tokenizer.name_or_path = str(backbone)
    with pytest.raises(InputError, match="pass `model=`"):
        processor.tokenize_image(diagram())


def test_a_checkpoint_from_a_newer_release_is_refused(processor):
    with pytest.raises(InputError, match="newer"):
        UniMathProcessor(processor.tokenizer, language_version=99)
