#!/usr/bin/env bash
# runs.sh PROGRAM ARGUMENT...: builds PROGRAM without optimisation, with it, and
# with it but no fast paths. It must draw no warning, and print "ok" at several
# thread counts.
set -euo pipefail
program=$1
shift
for level in -O0 -O2 '-O2 -fno-openmp-fast-paths -DPLAIN'; do
  read -ra options <<< "$level"
  frond-cc "${options[@]}" -g -march=native -Wall -Wextra -Werror -fverify-intermediate-code \
    -I "$(dirname "$0")" "$@" -o "$program" -lm
  for threads in 1 2 3 7; do
    for cancellation in false true; do
      output=$(OMP_NUM_THREADS=$threads OMP_CANCELLATION=$cancellation \
        timeout 60 "$program") || output+=" (status $?)"
      if [[ $output != ok ]]; then
        echo "$level, $threads threads, cancellation $cancellation: $output" >&2
        exit 1
      fi
    done
  done
done
