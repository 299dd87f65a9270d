# Programs for tables, found from the answers alone. `--set target=answer` trains on the answers instead.
backbone: google/flan-t5-small
tasks:
  tabmwp: {}
training:
  epochs: 3
validation_rows: 700
