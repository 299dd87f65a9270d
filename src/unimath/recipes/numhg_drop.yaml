# NumDecoders, second pipeline: NumHG and DROP's numeric questions.
extends: numhg
tasks:
  numeval: {}
  drop: {}
