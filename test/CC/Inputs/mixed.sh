#!/usr/bin/env bash
# mixed.sh PROGRAM NAME.main.c...: compiles each NAME.main.c with one compiler
# and NAME.other.c with the other, both ways round. The program must print "ok".
set -euo pipefail
program=$1
shift
for main in "$@"; do
  other=${main%.main.c}.other.c
  for by_clang in "$main" "$other"; do
    by_frond=$main
    [[ $by_clang == "$other" ]] || by_frond=$other
    clang -fopenmp -fopenmp-version=52 -O2 -w -c "$by_clang" -o "$program.o"
    for level in -O0 -O2; do
      frond-cc $level "$by_frond" "$program.o" -o "$program"
      for threads in 1 2 7; do
        output=$(OMP_NUM_THREADS=$threads timeout 60 "$program") || output+=" (status $?)"
        if [[ $output != ok ]]; then
          echo "$by_frond at $level, $threads threads: $output" >&2
          exit 1
        fi
      done
    done
  done
done
