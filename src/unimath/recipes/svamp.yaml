# Programs for word problems, with LoRA: a first run that takes minutes on a CPU.
tasks:
  svamp: {}
training:
  epochs: 1.5
  learning_rate: 1.5e-3
  batch_size: 16
