#!/usr/bin/env bash
# Trains the released model on, calibrates and packs it, scores the installed package, and writes the card's tables.
# After a kill, the same command goes on: each step leaves a file in WORK when it is whole.
#
#   scripts/release.sh DATA [WORK]
#
# STAGES (8, of 95 minutes each) sets the length, and 0 adds the scores that model_cards/scores lacks. SCALE (1)
# multiplies the rows that the confidence is fitted on. With FINAL=0 the final tests are not scored, so the weights may
# still change.
set -euo pipefail
data=$(realpath "${1:?Name the data folder.}")
work=$(realpath -m "${2:-runs/release}")
stages=${STAGES:-8}
cd "$(dirname "$0")/.."
scores=model_cards/scores
mkdir -p "$work" "$scores"

# once FILE COMMAND...: keeps the command's output as FILE, unless that is there already.
once() {
  [ -e "$1" ] && return
  "${@:2}" >"$1.partial"
  mv "$1.partial" "$1"
}

copy_released() { mkdir -p "$work/stage-0/adapter" && cp src/unimath/weights/* "$work/stage-0/adapter"; }
once "$work/stage-0.done" copy_released
seed=$(python -c 'import json, sys; print(json.load(sys.stdin)["recipe"]["seed"])' <"$work/stage-0/adapter/run.json")
for stage in $(seq "$stages"); do
  [ -e "$work/stage-$stage/run.json" ] && [ ! -e "$work/stage-$stage/checkpoints" ] && continue
  unimath train release --data-dir "$data" --start-from "$work/stage-$((stage - 1))/adapter" \
    --seed $((seed + stage)) --set validation_rows=0 --output-dir "$work/stage-$stage"
done

last=$work/stage-$stages
if [ "$stages" -gt 0 ]; then
  once "$last.calibration.md" python scripts/calibrate.py --model "$last/adapter" --data-dir "$data" --scale "${SCALE:-1}" --write
  once "$last.unscored" rm -f "$scores"/*.json
  python scripts/pack_weights.py "$last/adapter"
fi

install() { pip install --quiet --no-deps --upgrade --target "$last.installed" .; }
once "$last.installed.done" install
installed() { (cd "$work" && PYTHONPATH=$last.installed python -m unimath "$@"); }
score() {
  once "$scores/$1-$2-$3.json" installed evaluate --json --data-dir "$data" --keep "$last.outputs" \
    --split "$1" --task "$2" "${@:4}"
  python scripts/write_card_tables.py "$scores"
}

tasks="svamp gsm8k algebra tabmwp mathqa unigeo_proving geoqa geometry3k_open finqa tatqa numeval wikitablequestions"
for task in written written_sheets $tasks; do
  score validation "$task" quick --quick --limit 200
done
if [ "${FINAL:-1}" = 1 ]; then
  for task in $tasks; do
    score test "$task" quick --quick
  done
  # The reasoner takes seconds a problem, so large sets give it a seeded sample.
  for task in svamp gsm8k mathqa algebra tabmwp tatqa finqa wikitablequestions; do
    rows=$(python -c 'import json, sys; print(json.load(sys.stdin)["count"])' <"$scores/test-$task-quick.json")
    score test "$task" default --limit $((rows > 1400 ? 500 : rows))
  done
fi
