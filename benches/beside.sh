#!/usr/bin/env bash
# Measures a match beside another program, in alternating runs, and prints the ratio.
# BASELINE is a command that prints its own unit-ticks per CPU-second.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 BASELINE MAP [ROUNDS]; MOODSWARM names the binary to measure" >&2; exit 2; }
baseline=$1 map=$2 rounds=${3:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C TIMEFORMAT='%U %S'

# Unit-ticks per CPU-second of the whole process, for a personality and a seed.
measure() {
  { time "${MOODSWARM:-moodswarm}" match --map "$map" --players "strategist:$1,strategist:$1" --seed "$2" --json \
    >"$scratch/result" 2>"$scratch/errors"; } 2>"$scratch/cpu" || { cat "$scratch/errors" >&2; exit 1; }
  work=$(sed -E 's/.*"unit_ticks":([0-9]+).*/\1/' "$scratch/result")
  awk -v work="$work" '{ printf "%.0f", work / ($1 + $2) }' "$scratch/cpu"
}

printf '%-6s%12s%12s%12s\n' seed baseline steady numb
for seed in $(seq "$rounds"); do
  theirs=$(sh -c "$baseline")
  steady=$(measure steady "$seed")
  numb=$(measure numb "$seed")
  printf '%-6s%12s%12s%12s\n' "$seed" "$theirs" "$steady" "$numb" | tee -a "$scratch/table"
done
awk '{ theirs += $2; steady += $3; numb += $4 }
  END { printf "steady is %.2f times as fast as the baseline, and costs %.0f%% more than numb\n", steady / theirs, 100 * (numb / steady - 1) }' "$scratch/table"
