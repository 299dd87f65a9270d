# One stage of the released model, which scripts/release.sh repeats with new seeds, and so with other rows. It is sized
# for one CPU core with bf16, where the clock ends it. With more cores or a GPU, raise `rows`.
backbone: google/flan-t5-base
backbone_revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
explanations: separate
max_context_tokens: 128
prompt_version: 3
language_version: 2
decoding: {max_tokens: 256}
reasoner: {model: HuggingFaceTB/SmolLM2-1.7B-Instruct, revision: 31b70e2e869a7173562077fd711b654946d38674}
tasks:
  written: {rows: 10500, explanation_share: 0.01}
  written_sheets: {}
  algebra: {}
  paramawps: {rows: 150}
  svamp: {rows: 400, substitutions: 1}
  generated: {rows: 100, explanation_share: 0.02}
  generated_everyday: {rows: 200, explanation_share: 0.02}
  generated_headlines: {rows: 80, explanation_share: 0}
  generated_sheets: {rows: 1200, explanation_share: 0}
  tabmwp: {rows: 650, explanation_share: 0.05}
  wikitablequestions: {rows: 400}
  tatqa: {rows: 300}
  finqa: {rows: 700}
  figure_facts: {rows: 1000}
  geoqa: {rows: 200, image_share: 0.1}
  gsm8k: {rows: 1700, explanation_share: 0.02}
  mathqa: {rows: 2500, rows_per_wording: 2}
  numeval: {rows: 450, explanation_share: 0.02}
  unigeo_proving: {rows: 450}
lora: {rank: 16, alpha: 32}
training:
  epochs: 1
  minutes: 95
  fit_schedule_to_minutes: true
  learning_rate: 5.5e-4
  warmup_share: 0.01
  image_loss_weight: 0.1
  batch_size: 24
  batch_tokens: 1280
  hard_em_after: 1
  save_steps: 60
validation_rows: 110
