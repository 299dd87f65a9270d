# One stage of the released model. The first starts from the output of `vqvae`; each later one adds
# `--start-from released` and a new `--seed`. The weights budget the mix in tokens, and the clock sets the schedule.
backbone: google/flan-t5-base
backbone_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
explanations: separate
max_context_tokens: 128
prompt_version: 3
language_version: 2
decoding: {max_tokens: 256}
tasks:
  written: {rows: 48000, explanation_share: 0.02}
  algebra: {weight: 4}
  paramawps: {}
  svamp: {substitutions: 1}
  generated: {rows: 5000, explanation_share: 0.02}
  generated_everyday: {rows: 6000, explanation_share: 0.02}
  generated_headlines: {rows: 2000, explanation_share: 0}
  tabmwp: {explanation_share: 0.1}
  figure_facts: {rows: 40000}
  geoqa: {weight: 3, image_share: 0.1}
  gsm8k: {weight: 1.3, substitutions: 1, explanation_share: 0.03}
  mathqa: {weight: 1.5, rows_per_wording: 1}
  numeval: {weight: 0.7, explanation_share: 0.02}
  unigeo_proving: {weight: 3}
lora: {rank: 16, alpha: 32}
training:
  epochs: 3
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
