# The paper's baseline: one task alone.
extends: paper
tasks:
  tabmwp: {}
