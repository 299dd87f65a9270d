# Programs for word problems, with LoRA on the small backbone: a first run that takes minutes on a CPU.
backbone: google/flan-t5-small
tasks:
  svamp: {}
training:
  epochs: 4
  batch_size: 16
