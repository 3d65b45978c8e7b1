#!/usr/bin/env bash
# shellcheck disable=SC2016
# links.sh PAGE...: fails if a relative link leads nowhere.
set -uo pipefail
status=0
for page; do
  while IFS='#' read -r file anchor; do
    target=$page
    [[ -z $file ]] || target=$(dirname "$page")/$file
    if [[ ! -e $target ]] || { [[ -n $anchor ]] &&
      ! grep -q -x -F -- "$anchor" <(sed -n 's/^#\+ \(.*\)/\L\1/p' "$target" | tr -cd 'a-z0-9_ \n-' | tr ' ' -); }; then
      echo "$page: $file#$anchor leads nowhere"
      status=1
    fi
  done < <(sed '/^```./,/^```$/d; s/`[^`]*`//g' "$page" | grep -o -P '\]\(\K[^):]+(?=\))')
done
exit $status
