# The UniMath paper's MathQA row, from the released weights: every weight, on every sound row. Sized for a GPU.
tasks:
  mathqa: {explanation_share: 0}
lora: null
reasoner: null
training:
  epochs: 40
  minutes: 240
  fit_schedule_to_minutes: true
  learning_rate: 4.0e-4
  warmup_share: 0.03
  batch_size: 160
  batch_tokens: 16384
  save_steps: 5000
  logging_steps: 100
