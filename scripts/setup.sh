# Shared by the scripts: what must be installed, and how build/ is configured.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Debian 12's packages. LLVM's CMake package needs the headers of zlib and zstd.
# Of libpolly, only its build of isl is used.
build_packages=(g++ cmake ninja-build llvm-22-dev zlib1g-dev libzstd-dev
  libpolly-22-dev)
test_packages=(llvm-22-tools clang-22 libclang-22-dev libomp-22-dev gdb make pkgconf jq
  libgtest-dev libgmock-dev libbenchmark-dev)
lint_packages=(git clang-format-22 clang-tidy-22 shellcheck mypy pyflakes3)

# need PACKAGE...: installs those that are missing, and says so.
need() {
  command -v dpkg-query >/dev/null || return 0 # CMake will say what it lacks.
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing missing packages: ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2 </dev/null ||
    echo "Some package lists could not be updated; going on with the others." >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure OPTION...: a new build/ is optimised, with Ninja and any ccache.
configure() {
  local first=()
  if [[ ! -f $build/CMakeCache.txt ]]; then
    first=(-G Ninja -DCMAKE_BUILD_TYPE=Release)
    if command -v ccache >/dev/null; then
      first+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
  fi
  cmake -S "$root" -B "$build" --log-level=WARNING "${first[@]}" "$@"
}

# compile [TARGET...]
compile() {
  cmake --build "$build" --parallel "$(nproc)" --target "${@:-all}"
}

# time_pair AREA/CASE FROND-COMMAND PEER-COMMAND [HYPERFINE-OPTION...]
time_pair() {
  hyperfine --style none --export-json "${work:?}/times" "${@:4}" "$2" "$3" 2>/dev/null
  jq --arg case "$1" '.results | to_entries[]
    | {run_name: "\($case)/\(["frond", "peer"][.key])", run_type: "iteration",
       real_time: .value.median, time_unit: "s"}' "$work/times"
}

# print_ratios: tabulates what time_pair wrote.
print_ratios() {
  jq -s '{benchmarks: .}' | jq -r -f "$root/benchmarks/ratios.jq"
}
