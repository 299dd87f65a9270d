# Generated problems alone: a run that needs no data set, and whose result is free for commercial use.
backbone: google/flan-t5-small
tasks:
  generated: {rows: 10000}
training:
  epochs: 1
