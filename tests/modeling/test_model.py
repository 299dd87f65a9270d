import pytest
import torch
from support.tiny import IMAGE_SETTINGS, diagram
from transformers import AutoModelForSeq2SeqLM, Seq2SeqTrainer, Seq2SeqTrainingArguments, T5ForConditionalGeneration

from unimath.checkpoints.adapters import add_lora
from unimath.checkpoints.building import build
from unimath.checkpoints.storage import load, save
from unimath.modeling_unimath.quantizer import Codebook

TEXTS = ["Is x² < 9 for angle B?", "What is 2 + 3?", "Find angle C."]
IMAGES = [diagram(0.1), None, diagram(0.9)]


def mixed_batch(processor):
    return processor(TEXTS, IMAGES, text_target=["2 ^ 2 < 9", "2 + 3", "90"])


@pytest.mark.parametrize(
    "name", [None, *(pytest.param(n, marks=pytest.mark.real) for n in ("google-t5/t5-small", "google/flan-t5-small"))]
)
def test_text_logits_equal_the_backbones_also_after_reloading(name, backbone, cached_model, tmp_path):
    name = cached_model(name) if name else str(backbone)
    built = build(name)
    save(built, tmp_path)
    inputs = built[1]("Ann has 5 pens and buys 3.", text_target="5 + 3")
    expected = T5ForConditionalGeneration.from_pretrained(name)(**inputs).logits
    for model, _ in (built, load(tmp_path)):
        torch.testing.assert_close(model(**inputs).logits[..., : expected.shape[-1]], expected)


def test_codes_as_ids_give_the_same_output_as_pixels(checkpoint):
    model, processor = checkpoint
    inputs = processor(TEXTS[0], IMAGES[0])
    ids = inputs.input_ids.masked_scatter(
        inputs.input_ids == model.config.image_token_id, processor.codes_to_ids(processor.tokenize_image(IMAGES[0]))
    )
    start = torch.zeros(1, 1, dtype=torch.long)
    assert torch.equal(
        model(input_ids=ids, decoder_input_ids=start).logits, model(**inputs, decoder_input_ids=start).logits
    )


def test_changing_the_image_changes_the_logits(checkpoint):
    model, processor = checkpoint
    a, b = (model(**processor("Find B.", image, text_target="1")).logits for image in IMAGES[::2])
    assert (a - b).abs().max() > 1e-3


def test_batched_beam_search_over_mixed_rows_equals_one_row_at_a_time(checkpoint):
    model, processor = checkpoint
    settings = {"num_beams": 3, "max_new_tokens": 6, "return_dict_in_generate": True, "output_scores": True}
    together = model.generate(**processor(TEXTS, images=IMAGES), **settings)
    for row, (text, image) in enumerate(zip(TEXTS, IMAGES, strict=True)):
        alone = model.generate(**processor(text, image), **settings)
        assert together.sequences[row, : alone.sequences.shape[1]].tolist() == alone.sequences[0].tolist()
        assert together.sequences_scores[row].item() == pytest.approx(alone.sequences_scores.item(), abs=1e-4)


def test_text_rows_never_run_the_image_encoder(checkpoint):
    model, processor = checkpoint
    seen = []
    model.vision.features.register_forward_hook(lambda module, inputs, output: seen.append(len(output)))
    model.train()(**processor(TEXTS[1], text_target="1"))
    model(**mixed_batch(processor))
    assert seen == [2]


def test_cross_entropy_reaches_the_image_encoder_straight_through_the_codes(checkpoint):
    model, processor = checkpoint
    model.config.image_loss_weight = 0
    model(**mixed_batch(processor)).loss.backward()
    assert model.vision.features[0].weight.grad.abs().sum() > 0
    assert model.vision.codebook.weight.grad.abs().sum() == 0


def test_the_loss_adds_the_three_terms(checkpoint):
    model, processor = checkpoint
    inputs, vision = processor(TEXTS[0], IMAGES[0], text_target="1"), model.vision
    output, codes = model(**inputs), model.tokenize_image(inputs.pixel_values)
    distance = (vision.encode(inputs.pixel_values) - vision.codebook(codes)).square().mean()
    reconstruction = (vision.reconstruct(codes) - inputs.pixel_values).square().mean() / 0.02
    entropy = torch.nn.functional.cross_entropy(output.logits[0, :, : model.config.image_token_id], inputs.labels[0])
    torch.testing.assert_close(output.loss, entropy + reconstruction + 1.25 * distance)


def test_dead_codes_are_revived_onto_the_worst_fitted_features():
    codebook = Codebook(size=2, width=1, patience=1)
    codebook.weight.data = torch.tensor([[0.0], [100.0]])
    codebook.revive(torch.tensor([[[0.0], [0.1], [5.0], [0.2]]]))
    assert codebook.vectors().flatten().tolist() == pytest.approx([0, 5])


def test_the_image_decoder_is_not_needed_to_solve(checkpoint, untrained):
    model, processor = checkpoint
    light = AutoModelForSeq2SeqLM.from_pretrained(untrained, image_decoder=False)
    assert light.vision.reconstructor is None
    assert torch.equal(light(**mixed_batch(processor)).logits, model(**mixed_batch(processor)).logits)


def test_pixels_without_their_placeholders_are_refused(checkpoint):
    model, processor = checkpoint
    with pytest.raises(ValueError, match="image tokens"):
        model(**processor("a", text_target="1"), pixel_values=processor("a", IMAGES[0]).pixel_values)


def test_gradient_checkpointing_leaves_the_gradients_as_they_were(untrained):
    gradients = []
    for checkpointing in (False, True):
        model, processor = load(untrained)
        if checkpointing:
            model.activation_checkpointing_enable()
        model.train()(**mixed_batch(processor)).loss.backward()
        gradients.append({name: p.grad for name, p in model.named_parameters()})
    assert model.is_activation_checkpointing
    torch.testing.assert_close(*gradients)


def test_device_map_auto_gives_the_same_logits(checkpoint, untrained):
    model, processor = checkpoint
    mapped = AutoModelForSeq2SeqLM.from_pretrained(untrained, device_map="auto")
    torch.testing.assert_close(
        mapped(**mixed_batch(processor).to(mapped.device)).logits.cpu(), model(**mixed_batch(processor)).logits
    )


def test_a_lora_step_trains_the_added_rows_and_the_vqvae_and_merging_keeps_the_logits(checkpoint):
    model, processor = checkpoint
    before = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    wrapped, batch = add_lora(model, 2, 4).train(), mixed_batch(processor)
    wrapped(**batch).loss.backward()
    torch.optim.SGD(wrapped.parameters(), 0.05).step()
    logits = wrapped.eval()(**batch).logits
    merged = wrapped.merge_and_unload()
    changed = {name for name, tensor in merged.state_dict().items() if not torch.equal(tensor, before[name])}
    assert {
        "added_embeddings.weight",
        "added_head.weight",
        "vision.codebook.weight",
        "vision.features.0.weight",
    } <= changed
    assert not {"backbone.shared.weight", "lm_head.weight"} & changed
    torch.testing.assert_close(merged(**batch).logits, logits, atol=1e-4, rtol=1e-4)


def test_the_stock_seq2seq_trainer_trains_and_generates(checkpoint, tmp_path):
    model, processor = checkpoint
    rows = [{"text": text, "image": image} for text, image in zip(TEXTS, IMAGES, strict=True)]

    def collate(batch):
        return processor(
            [row["text"] for row in batch], [row["image"] for row in batch], text_target=["2 + 3"] * len(batch)
        )

    settings = {"remove_unused_columns": False, "predict_with_generate": True, "save_strategy": "no", "use_cpu": True}
    model.generation_config.max_new_tokens = 8
    trainer = Seq2SeqTrainer(
        model,
        Seq2SeqTrainingArguments(tmp_path, max_steps=40, learning_rate=1e-2, **settings),
        collate,
        rows,
        processing_class=processor,
    )
    trainer.train()
    assert processor.batch_decode(trainer.predict(rows).predictions, skip_special_tokens=True) == ["2 + 3"] * 3


def test_hard_em_trains_on_the_likeliest_of_a_rows_programs(solver):
    model, processor = solver.model, solver.processor
    texts = ["Bo has 21 and wins 32?"] * 2
    batch = processor(texts, text_target=["32 * 21", "21 + 32"])
    rivals = torch.stack([batch.labels[1], torch.full_like(batch.labels[0], -100)])[:, None]
    alone = model(**batch, loss_only=True).row_losses
    assert alone[0] > alone[1]
    torch.testing.assert_close(model(**batch, rival_labels=rivals, loss_only=True).row_losses, alone[1].expand(2))


def test_another_kind_of_model_cannot_be_the_backbone(untrained):
    with pytest.raises(ValueError, match="not a T5"):
        build(str(untrained), **IMAGE_SETTINGS)
