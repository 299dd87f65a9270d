# The NumDecoders paper's row, from the released weights: every weight, on whole articles. Sized for a GPU.
extends: mathqa_long
max_context_tokens: 900
tasks:
  numeval: {explanation_share: 0}
training:
  epochs: 5
  learning_rate: 1.5e-4
  batch_size: 32
