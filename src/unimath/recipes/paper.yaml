# UniMath as published: joint training on the three held-in tasks, with its targets, hyperparameters and decoding.
target: paper
explanations: separate
decoding: {beams: 1, choice_beams: 1, constrained: false, vote: false, max_tokens: 320}
tasks:
  svamp: {}
  geoqa: {}
  tabmwp: {}
lora: null
training:
  epochs: 80
  learning_rate: 4.0e-4
  image_learning_rate_share: 1
  weight_decay: 0.01
  warmup_share: 0.1
  max_grad_norm: 5
  dropout: 0.1
  image_loss_weight: 1
  batch_size: 16
  batch_tokens: null
  hard_em_after: 0.1
  save_steps: 1000
