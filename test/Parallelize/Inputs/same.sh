#!/usr/bin/env bash
# same.sh PROGRAM ARGUMENT...: passes if -fauto-parallel keeps the output of -O0
# at several thread counts. Prints the functions that forked, sorted.
set -euo pipefail
program=$1
shift
frond-cc -O0 -ffp-contract=off "$@" -o "$program.serial" -lm
"$program.serial" >"$program.wanted"
frond-cc -O2 -g -ffp-contract=off -fauto-parallel -fverify-intermediate-code "$@" \
  "$(dirname "$0")/forks.c" -rdynamic -fno-optimize-sibling-calls -Wl,--wrap=__kmpc_fork_call -o "$program" -lm
for threads in 1 2 3 7; do
  KMP_BLOCKTIME=0 OMP_NUM_THREADS=$threads timeout -s KILL 60 "$program" 2>"$program.forks" |
    diff "$program.wanted" - >&2
done
LC_ALL=C sort -u "$program.forks"
