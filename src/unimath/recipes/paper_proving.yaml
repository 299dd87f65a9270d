# A held-out task. With --start-from the output of `paper` it is the UniMath row; without, the baseline.
extends: paper
tasks:
  unigeo_proving: {}
