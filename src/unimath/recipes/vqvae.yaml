# The image tokenizer alone. Continue from its output with --start-from.
trains: vqvae
images: task:geoqa
training:
  epochs: 20
  batch_size: 32
  learning_rate: 1.0e-3
  save_steps: 1000
  logging_steps: 100
