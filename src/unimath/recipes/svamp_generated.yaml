# Word problems on the small backbone, with generated ones and copies with other numbers.
backbone: google/flan-t5-small
tasks:
  svamp: {substitutions: 1}
  generated_words: {rows: 5000}
training:
  epochs: 1.1
  batch_size: 16
