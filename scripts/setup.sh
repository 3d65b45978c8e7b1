# Shared by the scripts: what must be installed, and how build/ is configured.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Debian 12's packages. LLVM's CMake package needs the headers of zlib and zstd.
build_packages=(g++ cmake ninja-build llvm-22-dev zlib1g-dev libzstd-dev)
test_packages=(llvm-22-tools clang-22 make pkgconf jq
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
