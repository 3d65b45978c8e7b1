#!/usr/bin/env bash
# refuses.sh SCHEMA-FOLDER FILE...
#
# Every action must refuse each description with status 1 and the errors of its
# CHECK lines, make no file, and leave an old output as it was.
set -euo pipefail
schema=$1
shift
for file; do
  echo old >"$file.old"
  for run in decl:old decl:new impl:old impl:new doc:new; do
    status=0
    timeout 20 frond-tblgen "--gen-directive-${run%:*}" -I "$schema" -I "$(dirname "$0")" \
      "$file" -o "$file.${run#*:}" -d "$file.d" 2>"$file.err" || status=$?
    FileCheck "$file" --input-file "$file.err" -DFILE="$file" --implicit-check-not=': error:'
    if [[ $status != 1 || -e $file.new || -e $file.d || $(<"$file.old") != old ]]; then
      echo "$file: status $status, or an output was touched" >&2
      exit 1
    fi
  done
done
