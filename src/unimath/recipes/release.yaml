# One stage of the released model. The first starts from the output of `vqvae`; each later one adds
# `--start-from released` and a new `--seed`. The weights budget the mix in tokens, and the clock sets the schedule.
backbone: google/flan-t5-base
backbone_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
explanations: separate
max_context_tokens: 128
prompt_version: 2
decoding: {max_tokens: 256}
tasks:
  svamp: {weight: 0.5}
  generated: {rows: 1000, explanation_share: 0.05}
  generated_everyday: {rows: 3000, explanation_share: 0.02}
  generated_headlines: {rows: 2000, explanation_share: 0}
  tabmwp: {weight: 0.1, explanation_share: 0.1}
  geoqa: {weight: 2.0, image_share: 0.25}
  gsm8k: {weight: 0.2, explanation_share: 0.05}
  mathqa: {weight: 1.2, rows_per_wording: 1}
  numeval: {rows: 2500, explanation_share: 0.02}
  unigeo_proving: {weight: 1.0}
lora: {rank: 16, alpha: 32}
training:
  epochs: 4
  minutes: 120
  fit_schedule_to_minutes: true
  learning_rate: 1.0e-3
  warmup_share: 0.03
  image_loss_weight: 0.1
  batch_size: 24
  batch_tokens: 1024
  hard_em_after: 0.5
  save_steps: 100
validation_rows: 360
