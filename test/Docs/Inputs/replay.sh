#!/usr/bin/env bash
# replay.sh PAGE: runs each "$ command" in the page's console blocks, and
# compares its output with the lines below it. A last line "..." matches the rest.
set -euo pipefail
command='' wanted='' count=0

check() {
  [[ -n $command ]] || return 0
  got=$(bash -c "$command" 2>&1 </dev/null || true)$'\n'
  if [[ $wanted == *$'\n...\n' ]]; then
    wanted=${wanted%$'...\n'}
    got=${got:0:${#wanted}}
  fi
  diff -u --label "$command" <(printf %s "$wanted") <(printf %s "$got")
  count=$((count + 1))
}

while IFS= read -r line; do
  if [[ $line == '$ '* ]]; then
    check
    command=${line#'$ '} wanted=''
  else
    wanted+=$line$'\n'
  fi
done < <("$(dirname "$0")/blocks.sh" console "$1")
check
((count > 0))
