#!/usr/bin/env bash
# includes.sh: in a source tree, prints each #include that goes against the
# direction of docs/architecture.md, and each library that has no rule here.
set -euo pipefail
known=(lib/CMakeLists.txt)

# may_include PATTERN FOLDER...: of other parts, the folders see only those.
may_include() {
  known+=("${@:2}")
  grep -r -n -E '^ *# *include *["<](\.\./)*(frond|frond-c|llvm|llvm-c|clang|isl|polly|lib|tools|CAPI|IR|Polyhedral|Syntax)/' "${@:2}" |
    grep -v -E "include *[\"<]($1)" || true
}

core=frond/Directive/
tables="$core|frond/OpenMP/|frond/OpenACC/|frond/Languages.h"
syntax="$tables|frond/Syntax/"
ir="$syntax|frond/IR/|llvm/"

may_include "$core" include/frond/Directive
# The generator fills the structures of a grammar, and so knows their limits.
may_include "$core|frond/Syntax/(Id|Grammar).h|llvm/(ADT|Support|TableGen)/" DirectiveEmitter
may_include "$tables" {include/frond,lib}/Open{MP,ACC} include/frond/Languages.h
may_include "$syntax" {include/frond,lib}/Syntax
may_include "$ir" {include/frond,lib}/IR
may_include "$ir|frond/Polyhedral/" include/frond/Polyhedral tools/pass-plugin
may_include "$ir|frond/Polyhedral/|isl/" lib/Polyhedral
may_include "frond-c/|llvm-c/" include/frond-c
may_include "$ir|frond-c/" lib/CAPI
may_include "$syntax|llvm/(ADT|Support)/" tools/frond
may_include "llvm/(ADT|Option|Support|TargetParser)/|clang/Options/" tools/frond-cc
may_include "$ir|clang/" tools/clang-plugin

# in_order PART FOLDER...: each folder of the part includes only itself and those
# before it, and the part has no other folder.
in_order() {
  local folder earlier=
  for folder in "${@:2}"; do
    earlier+="${earlier:+|}$folder"
    grep -n -E '^#include "[A-Z][A-Za-z/]*/' "$1/$folder"/*.{h,cpp} -s |
      grep -v -E "\"($earlier)/[A-Za-z.]*\"|Bitcode.inc" || true
  done
  find "$1" -mindepth 1 -type d -printf '%P\n' | grep -v -x -E "$earlier" |
    sed "s,.*,$1/& has no rule," || true
  (($(find "$1" -maxdepth 1 -type f | wc -l) <= 6)) || echo "$1 has more than six files"
}

in_order lib/IR Host/Library Support Markers Recipe Transform Regions Analysis VectorABI \
  CodeGen Host Host/Fast Passes Constructs Builder
in_order lib/Syntax Support Tree Parse Rules Check Nesting Source
in_order tools/clang-plugin Basic Variants Lex Jumps Loops Markers Declarations Constructs
# Only the host's back end knows libomp, and only a recipe reads a clause's text.
grep -r -n -E '"Host/|RT::|__kmpc' lib/IR --exclude-dir={Host,Passes} --exclude={Lower.cpp,Effects.cpp} || true
grep -r -n -E 'ParsedClause|LeafClause|parseLiteral' lib/IR --exclude-dir={Recipe,VectorABI,Builder} || true

for part in include/frond/* lib/* tools/*/; do
  [[ " ${known[*]} " == *" ${part%/} "* ]] || echo "$part has no rule"
done
