import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from support.data_sets import write_jsonl
from support.tiny import IMAGE_SETTINGS, LEARNED, TABLE, as_flags, diagram, tiny_settings
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModel, AutoModelForCausalLM, AutoProcessor, TokenizersBackend

from unimath import InputError, Problem, Solver
from unimath.checkpoints.adapters import add_lora
from unimath.checkpoints.building import DECODER_ONLY_TYPES, build
from unimath.checkpoints.storage import export, load, save
from unimath.engines.hardware import backbone_to_bf16
from unimath.modeling_unimath.terms import terms_of_backbone
from unimath.processing.program_syntax import parse
from unimath.tasks import register_task
from unimath.tasks.own_data import OwnData
from unimath.training.fast_lora import use_fast_lora
from unimath.training.recipe import load_recipe
from unimath.training.run import train

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXTS = ["Is x² < 9 for angle B?", "What is 2 + 3, if Ann has 5 pens and loses 4?", "Find angle C."]
IMAGES = [diagram(0.1), None, diagram(0.9)]
ROWS = LEARNED[7:]


def save_tokenizer(folder, byte_level):
    """SmolLM2's kind, or else Llama 2's, which adds an opening space itself. Neither has a padding token."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = digits = pre_tokenizers.Digits(individual_digits=True)
    if byte_level:
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([digits, pre_tokenizers.ByteLevel(add_prefix_space=False)])
        tokenizer.decoder, alphabet = decoders.ByteLevel(), pre_tokenizers.ByteLevel.alphabet()
    else:
        tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
        tokenizer.decoder, alphabet = decoders.Metaspace(), [*map(chr, range(33, 127)), *"\n√π"]
    settings = {"special_tokens": ["<s>", "[END]"], "initial_alphabet": alphabet, "show_progress": False}
    words = " ".join(row["question"] for row in LEARNED).split()
    trainer = trainers.BpeTrainer(vocab_size=len(alphabet) + 60, **settings)
    tokenizer.train_from_iterator([" " * byte_level + word for word in words], trainer)
    TokenizersBackend(tokenizer_object=tokenizer, bos_token="<s>", eos_token="[END]").save_pretrained(folder)


def save_backbone(folder, kind="llama", byte_level=True, rows=330):
    save_tokenizer(folder, byte_level)
    shape = {"hidden_size": 48, "intermediate_size": 64, "num_hidden_layers": 2, "head_dim": 12}
    shape |= {"num_attention_heads": 4, "num_key_value_heads": 2, "initializer_range": 0.15}
    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, vocab_size=rows, tie_word_embeddings=True, **shape)
    model = AutoModelForCausalLM.from_config(config)
    for name, weight in model.named_parameters():
        if name.endswith("bias"):
            torch.nn.init.normal_(weight)
    model.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    return save_backbone(tmp_path_factory.mktemp("llama"))


@pytest.fixture
def built(llama):
    torch.manual_seed(0)
    return build(llama, **IMAGE_SETTINGS)


@pytest.fixture(scope="module")
def learned(llama, tmp_path_factory):
    """A run that has learned `ROWS` by heart, with LoRA."""
    folder = tmp_path_factory.mktemp("learned")
    (folder / "diagram.png").write_bytes(diagram())
    task = OwnData(str(write_jsonl(folder / "rows.jsonl", ROWS)))
    task.validation_share = 0
    register_task(task)
    changes = {"tasks": {task.name: {}}, "explanations": "separate", "validation_rows": 0}
    changes |= {"training.max_steps": 100, "training.batch_size": 8, "training.batch_tokens": None}
    changes |= {"training.learning_rate": 6e-3, "training.logging_steps": 100}
    torch.set_num_threads(1)
    train(load_recipe("svamp", tiny_settings(llama) | changes), folder / "model")
    return folder / "model"


@pytest.mark.parametrize("kind", [*DECODER_ONLY_TYPES, pytest.param(SMOL, marks=pytest.mark.real)])
@torch.no_grad()
def test_untrained_logits_equal_the_backbones_also_after_reloading(kind, cached_model, tmp_path):
    name = cached_model(kind) if kind == SMOL else save_backbone(tmp_path / "backbone", kind)
    model, processor = build(name, **IMAGE_SETTINGS)
    save((model, processor), tmp_path / "saved")
    inputs = processor("Ann has 5 pens and buys 3.", text_target="5 + 3")
    start, backbone = (
        processor.tokenizer.encode_as_text("="),
        AutoModelForCausalLM.from_pretrained(name, dtype="float32"),
    )
    embed = backbone.get_input_embeddings()
    parts = [embed(inputs.input_ids), embed(torch.tensor([start])).mean(1, keepdim=True), embed(inputs.labels[:, :-1])]
    expected = backbone(inputs_embeds=torch.cat(parts, dim=1)).logits[:, inputs.input_ids.shape[1] :]
    for ours in (model, AutoModel.from_pretrained(tmp_path / "saved")):
        torch.testing.assert_close(ours(**inputs).logits[..., : expected.shape[-1]], expected, atol=1e-3, rtol=1e-4)
    assert AutoProcessor.from_pretrained(tmp_path / "saved")(TEXTS).input_ids.equal(processor(TEXTS).input_ids)


def test_padding_changes_no_loss_and_no_generated_output(built):
    model, processor = built
    targets = ["2 ^ 2 < 9", "2 + 3", "90"]
    settings = {"num_beams": 3, "max_new_tokens": 6, "return_dict_in_generate": True, "output_scores": True}
    losses = model(**processor(TEXTS, IMAGES, text_target=targets), loss_only=True).row_losses
    together = model.generate(**processor(TEXTS, IMAGES), **settings)
    for row, (text, image, target) in enumerate(zip(TEXTS, IMAGES, targets, strict=True)):
        torch.testing.assert_close(
            losses[row], model(**processor(text, image, text_target=target), loss_only=True).row_losses[0]
        )
        alone = model.generate(**processor(text, image), **settings, use_cache=False)
        assert together.sequences[row, : alone.sequences.shape[1]].tolist() == alone.sequences[0].tolist()
        assert together.sequences_scores[row].item() == pytest.approx(alone.sequences_scores.item(), abs=1e-4)


@torch.no_grad()
def test_beams_that_share_a_cache_see_only_their_own_prompt_and_ancestors(built):
    model, processor = built
    decoder = model.start_decoding(**processor(TEXTS, IMAGES))
    start, outputs = model.config.decoder_start_token_id, [[], [], []]
    for tokens, parents, problems in [
        ([start] * 3, [0, 0, 0], [0, 1, 2]),
        ([10, 11, 12, 13, 14, 15], [0, 0, 0, 1, 2, 2], [0, 0, 0, 1, 2, 2]),
        ([20, 21, 22, 23], [2, 5, 4, 5], [0, 2, 2, 2]),
        ([30, 31], [3, 1], [2, 2]),
    ]:
        outputs = [[*outputs[parent], token] for parent, token in zip(parents, tokens, strict=True)]
        for logits, output, problem in zip(decoder.step(tokens, parents, problems), outputs, problems, strict=True):
            whole = model(**processor(TEXTS[problem], IMAGES[problem]), decoder_input_ids=torch.tensor([output]))
            torch.testing.assert_close(logits, whole.logits[0, -1, : len(logits)], atol=1e-4, rtol=1e-4)


def test_the_image_changes_the_logits_and_gets_gradients(built):
    model, processor = built
    model.config.image_loss_weight = 0
    model.train()(**processor(["1"] * 16, [diagram(n / 16) for n in range(16)], text_target=["1"] * 16))
    a, b = (model.eval()(**processor("Find B.", image, text_target="1")) for image in IMAGES[::2])
    a.loss.backward()
    assert (a.logits - b.logits).abs().max() > 1e-3
    assert model.vision.features[0].weight.grad.abs().sum() > 0


@pytest.mark.parametrize("kind", ["bytes", "pieces", pytest.param(SMOL, marks=pytest.mark.real)])
def test_text_and_programs_survive_the_tokenizer(kind, cached_model, tmp_path):
    name = cached_model(kind) if kind == SMOL else save_backbone(tmp_path, byte_level=kind == "bytes")
    processor = build(name, **IMAGE_SETTINGS)[1]
    tokenizer = processor.tokenizer
    typed = f"√2 < π {tokenizer.eos_token} <image> <output> <image_3>\nnext row"
    assert processor.output_text(tokenizer.encode_as_text(typed)) == typed
    prompt = processor.prompt(Problem.from_record({"question": "Is 48% of 1.25 km/h fast?", "table": TABLE}))
    assert "Is 48% of 1.25 km/h fast?" in tokenizer.decode(prompt.ids)
    for program in ('2 * cell("pen"); #1 ^ 2 - 48', "1.25 km/h to m/s", "-(48 + 1) / 100"):
        ids, guide = processor.target_ids(prompt, program), processor.guide(prompt.problem, 160)
        state = guide.start()
        for length, token in enumerate(ids, 1):
            state = guide.follow(state, token, length)
        assert parse(guide.source(state)) == parse(processor.output_text(ids)) == parse(program)


def test_an_untrained_model_writes_only_programs_under_the_constraint(built):
    model, processor = built
    constraint = processor.logits_processor(TEXTS, max_new_tokens=40)
    outputs = model.generate(**processor(TEXTS, IMAGES), logits_processor=constraint, max_new_tokens=40)
    for text, program in zip(TEXTS, processor.batch_decode(outputs, skip_special_tokens=True), strict=True):
        assert processor.language.can_write(parse(program), Problem.from_record({"question": text}))


@pytest.mark.parametrize(("part", "precision"), [(".", "fp32"), ("adapter", "fp32"), (".", "bf16")])
def test_it_solves_what_it_learned(learned, part, precision):
    solver = Solver(learned / part, precision)
    records = [{name: row[name] for name in ("question", "table", "context") if name in row} for row in ROWS[:-1]]
    records[4]["image"] = diagram()
    solutions = list(solver.solve_all(map(Problem.from_record, records), explain=True))
    assert [solution.program for solution in solutions] == [row["program"] for row in ROWS[:-1]]
    assert solutions[1].explanation.startswith("Take 4 from 9.")


def test_an_export_solves_trains_and_saves_without_the_package(learned, tmp_path):
    export(tmp_path / "export", learned / "adapter")
    script = Path(__file__).parents[1] / "checkpoints" / "without_package.py"
    records = json.dumps([{"question": ROWS[1]["question"]}, {"question": ROWS[3]["question"], "table": TABLE}])
    command = [sys.executable, script, tmp_path / "export", tmp_path / "saved", learned.parent / "diagram.png", records]
    seen = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL).stdout)
    assert [solution["answer"] for solution in (*seen["first"], seen["again"])] == ["5", "$3", "110"]
    assert (seen["program"], seen["classes"][2]) == ("9 - 4", "UniMathDecoderOnlyTokenizer")
    assert "T5" not in (tmp_path / "export" / "README.md").read_text(encoding="utf-8")


def test_the_command_trains_every_weight_with_dropout_and_checkpointing(llama, built, data_dir, cli, tmp_path):
    settings = tiny_settings(llama, lora=None, training__dropout=0.1, training__gradient_checkpointing=True)
    flags = ["--backbone", settings.pop("backbone"), "--data-dir", data_dir, "--output-dir", tmp_path]
    assert cli("train", "svamp", *flags, *as_flags(settings | {"decoding.max_tokens": 40})).status == 0
    before, after = built[0].backbone.state_dict(), load(tmp_path)[0].backbone.state_dict()
    assert [name for name in before if torch.equal(before[name], after[name])] == []


def test_fast_lora_reaches_every_projection_and_keeps_their_biases(tmp_path):
    model, processor = build(save_backbone(tmp_path, "qwen2"), **IMAGE_SETTINGS)
    inputs = processor(TEXTS[1], text_target="2 + 3")
    expected, wrapped = model(**inputs).logits, add_lora(model, 2, 4)
    use_fast_lora(wrapped)
    assert sum(hasattr(module, "lora_A") for module in wrapped.modules()) == 2 * 7
    torch.testing.assert_close(wrapped(**inputs).logits, expected, atol=1e-4, rtol=1e-4)


def test_bf16_leaves_the_rotary_frequencies_exact(built):
    backbone_to_bf16(built[0])
    assert {buffer.dtype for buffer in built[0].backbone.buffers()} == {torch.float32}


def test_what_cannot_run_it_says_so(built, tmp_path):
    model, processor = built
    with pytest.raises(ValueError, match="default cache"):
        model.generate(**processor(TEXTS), cache_implementation="static")
    with pytest.raises(InputError, match="no more tokens than the model has rows"):
        build(save_backbone(tmp_path, rows=300))
    with pytest.raises(InputError, match="int8 runs only T5"):
        Solver(built, "int8")


def test_the_licence_of_smollm2_is_known_and_that_of_others_is_not():
    assert [terms_of_backbone(name).licence for name in (SMOL, "meta-llama/Llama-3.2-1B")] == ["apache-2.0", "unknown"]
