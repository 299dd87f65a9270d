# One stage of the released model: add `--start-from released` and a new `--seed`. It is sized for an hour of one CPU
# core, where the clock ends it; with more time or a GPU, raise `rows` and the weights under 1.
backbone: google/flan-t5-base
backbone_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
explanations: separate
max_context_tokens: 128
prompt_version: 3
language_version: 2
decoding: {max_tokens: 256}
reasoner: {model: HuggingFaceTB/SmolLM2-1.7B-Instruct, revision: 31b70e2e869a7173562077fd711b654946d38674}
tasks:
  written: {rows: 13333, weight: 2.2, explanation_share: 0.02}
  algebra: {weight: 1.6}
  paramawps: {weight: 0.03, substitutions: 3}
  svamp: {weight: 0.12, substitutions: 4}
  generated: {rows: 1000, weight: 0.3, explanation_share: 0.02}
  generated_everyday: {rows: 2000, weight: 0.4, explanation_share: 0.02}
  generated_headlines: {rows: 6000, weight: 0.01, explanation_share: 0}
  generated_sheets: {rows: 11428, weight: 0.65, explanation_share: 0}
  tabmwp: {weight: 0.25, explanation_share: 0.1}
  wikitablequestions: {weight: 0.1}
  tatqa: {rows: 2000, weight: 0.3}
  finqa: {rows: 2333, weight: 0.35}
  figure_facts: {rows: 6666, weight: 0.7}
  geoqa: {weight: 0.25, image_share: 0.1}
  gsm8k: {weight: 0.07, substitutions: 4, explanation_share: 0.05}
  mathqa: {weight: 0.03, rows_per_wording: 2, substitutions: 1}
  numeval: {weight: 0.04, explanation_share: 0.02}
  unigeo_proving: {weight: 0.15}
lora: {rank: 16, alpha: 32}
training:
  epochs: 1
  minutes: 51
  fit_schedule_to_minutes: true
  learning_rate: 8.0e-4
  warmup_share: 0.01
  image_loss_weight: 0.1
  batch_size: 20
  batch_tokens: 896
  hard_em_after: 1
  save_steps: 60
validation_rows: 110
