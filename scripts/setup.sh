# Shared by the scripts: what must be installed, and how build/ is configured.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# A script's --help is the comment at its top. scripts/run passes these on.
case ${0##*/}:${1:-} in
run:*) ;;
*:-h | *:--help) sed -n '1d; /^#/!q; s/^# \?//p' "$0" && exit ;;
*:--version) sed -n 's/^project(Frond VERSION \([0-9.]*\).*/Frond \1/p' "$root/CMakeLists.txt" && exit ;;
esac

# Debian 12's packages. LLVM's CMake package needs the headers of zlib and zstd.
# Of libpolly, only its build of isl is used.
build_packages=(g++ cmake ninja-build llvm-22-dev zlib1g-dev libzstd-dev
  libpolly-22-dev clang-22)
cc_packages=(libclang-22-dev libomp-22-dev)
cpack_packages=(dpkg-dev file)
test_packages=("${cc_packages[@]}" "${cpack_packages[@]}" llvm-22-tools gdb git make pkgconf
  jq time pre-commit libgtest-dev libgmock-dev libbenchmark-dev csmith libcsmith-dev
  libclang-rt-22-dev)
lint_packages=(git clang-format-22 clang-tidy-22 shellcheck mypy pyflakes3)

# need PACKAGE...: installs those that are missing, and says so. With
# FROND_INSTALL_PACKAGES=no it only names them.
need() {
  command -v dpkg-query >/dev/null || return 0 # CMake will say what it lacks.
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if [[ ${FROND_INSTALL_PACKAGES:-} == no ]]; then
    echo "Frond needs these packages: ${missing[*]}" >&2
    exit 2
  fi
  echo "Installing missing packages: ${missing[*]}" >&2
  apt_get update || echo "Some package lists could not be updated; going on with the others." >&2
  [[ -n $(apt-cache madison llvm-22-dev) ]] || add_security_archive
  apt_get install -y --no-install-recommends "${missing[@]}"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >&2 </dev/null
}

# Debian 12 has LLVM 22 in its security archive. Debian's installer and its
# container images list that, but debootstrap does not.
add_security_archive() {
  local mirror list=/etc/apt/sources.list.d/bookworm-security.list
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
  if [[ -n $mirror && ! -e $list ]]; then
    echo "LLVM 22 is in Debian's security archive; adding that in $list" >&2
    echo "deb ${mirror%/}-security bookworm-security main" | as_root tee "$list" >/dev/null
    apt_get update && return
    as_root rm "$list"
  fi
  echo "apt has no llvm-22-dev. On Debian 12 it is in the suite bookworm-security." >&2
  exit 2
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

# use_sanitizers address|thread: configures a build of that name below build/,
# by Clang and with assertions, and makes it the one that is used from now on.
use_sanitizers() {
  need "${build_packages[@]}" "${test_packages[@]}"
  local flags=-fsanitize=thread link='' fuzz=OFF
  if [[ $1 == address ]]; then
    flags='-O1 -fsanitize=address,undefined -fno-sanitize-recover=all'
    # The plugins and the programs must share one runtime.
    asan_runtime=$(clang-22 -print-file-name="libclang_rt.asan-$(uname -m).so")
    link="-shared-libsan -Wl,-rpath,${asan_runtime%/*}" fuzz=ON
    # libLLVM is not instrumented, so it would not undo what its headers poison.
    export ASAN_OPTIONS=allow_user_poisoning=0 UBSAN_OPTIONS=print_stacktrace=1
    export LSAN_OPTIONS=suppressions=$root/unittests/Support/leaks.txt
  fi
  build=$build/$1
  configure -DFROND_BUILD_TESTS=ON -DFROND_WARNINGS_AS_ERRORS=ON -DFROND_FUZZ=$fuzz \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_{C_COMPILER=clang-22,CXX_COMPILER=clang++-22} \
    "-DCMAKE_CXX_FLAGS=$flags -gline-tables-only -D_GLIBCXX_ASSERTIONS" "-DCMAKE_C_FLAGS=$flags" \
    -DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS="$link"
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
