# The settings of `unimath finetune`, which supplies the tasks and the starting model.
max_context_tokens: 128
training:
  epochs: 3
  learning_rate: 7.0e-4
  batch_size: 16
  save_steps: 100
validation_rows: 1000
