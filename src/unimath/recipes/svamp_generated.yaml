# `svamp` with as many generated word problems and copies with other numbers as real rows, in the same number of steps.
extends: svamp
tasks:
  svamp: {substitutions: 1}
  generated_words: {rows: 5000}
training:
  epochs: 1.1
