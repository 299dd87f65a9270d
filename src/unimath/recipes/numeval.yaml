# Headline numbers by program, converted from NumHG's calculations. Articles are cut to their most relevant sentences.
backbone: google/flan-t5-small
max_context_tokens: 128
tasks:
  numeval: {}
training:
  epochs: 2
  minutes: 40
  fit_schedule_to_minutes: true
  learning_rate: 1.5e-3
  batch_size: 32
  batch_tokens: 2560
