# The image tokenizer alone. Continue from its output with --start-from.
trains: vqvae
images: task:geoqa
training:
  epochs: 8
  batch_size: 24
  learning_rate: 1.0e-3
  save_steps: 1000
  logging_steps: 100
