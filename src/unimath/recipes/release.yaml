# The released model's last stage, run with `--start-from released` on one GPU. The clock sets the schedule.
# On a CPU, use batches of 24 rows and 1,024 tokens, fewer rows, and many more minutes.
backbone: google/flan-t5-base
backbone_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
explanations: separate
max_context_tokens: 128
prompt_version: 3
language_version: 2
decoding: {max_tokens: 256}
reasoner: {model: HuggingFaceTB/SmolLM2-1.7B-Instruct, revision: 31b70e2e869a7173562077fd711b654946d38674}
tasks:
  written: {rows: 80000, explanation_share: 0.02}
  algebra: {weight: 5}
  paramawps: {weight: 0.7, substitutions: 3}
  svamp: {weight: 0.8, substitutions: 4}
  generated: {rows: 12000, weight: 0.5, explanation_share: 0.02}
  generated_everyday: {rows: 30000, weight: 0.5, explanation_share: 0.02}
  generated_headlines: {rows: 6000, weight: 0.5, explanation_share: 0}
  tabmwp: {weight: 2, explanation_share: 0.1}
  figure_facts: {rows: 40000}
  geoqa: {weight: 3, image_share: 0.1}
  gsm8k: {weight: 1.5, substitutions: 4, explanation_share: 0.05}
  mathqa: {rows_per_wording: 2, substitutions: 1}
  numeval: {weight: 1.5, explanation_share: 0.02}
  unigeo_proving: {weight: 4}
  generated_sheets: {rows: 80000, weight: 0.8, explanation_share: 0}
  wikitablequestions: {weight: 2}
  tatqa: {rows: 10000}
  finqa: {rows: 14000}
lora: {rank: 16, alpha: 32}
training:
  epochs: 4
  minutes: 18
  fit_schedule_to_minutes: true
  learning_rate: 1.5e-3
  warmup_share: 0.02
  dropout: 0.05
  image_loss_weight: 0.1
  batch_size: 256
  batch_tokens: 20480
  hard_em_after: 0.5
  save_steps: 1000
  logging_steps: 200
validation_rows: 360
