# NumDecoders, first pipeline: the answer itself, from NumHG alone, with the paper's hyperparameters.
target: answer
max_context_tokens: 896
decoding: {beams: 1, choice_beams: 1, constrained: false, vote: false}
tasks:
  numeval: {}
lora: null
training:
  epochs: 5
  learning_rate: 5.0e-5
  warmup_share: 0
  dropout: 0.1
  batch_size: 2
  batch_tokens: null
  save_steps: 2000
  logging_steps: 200
