#!/usr/bin/env bash
# Installs what a make target needs and the machine lacks: setup.sh TARGET
#
# Where it has not the tool or the rights, it stops and prints the command to run.
# UNWAIT_NO_SETUP=1 skips it, for those who provide the dependencies themselves.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -z "${UNWAIT_NO_SETUP:-}" ] || exit 0

# A Debian package, and the program or <header> that shows it is there.
build_packages=(build-essential:cc cmake:cmake 'libuv1-dev:<uv.h>' 'libjansson-dev:<jansson.h>'
  'libjsmn-dev:<jsmn.h>' 'libcurl4-openssl-dev:<curl/curl.h>' node-llhttp:/usr/share/llhttp/llhttp.c
  'libmbedtls-dev:<mbedtls/md.h>' 'zlib1g-dev:<zlib.h>' 'libbrotli-dev:<brotli/decode.h>')
unit_packages=('libcriterion-dev:<criterion/criterion.h>' 'duktape-dev:<duktape.h>')
test_packages=(git:git pkg-config:pkg-config duktape:duk mujs:mujs rhino:rhino chromium:chromium
  faketime:faketime openssl:openssl wine:wine wine64:/usr/lib/wine/wine64 firefox-esr:firefox-esr)
lint_packages=(clang-format:clang-format clang-tidy:clang-tidy)
bench_packages=(hyperfine:hyperfine time:/usr/bin/time)
fuzz_packages=(clang:clang 'libclang-rt-dev:/usr/lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.fuzzer-*')

stop() {
  printf 'setup: %s\n' "$1" >&2
  [ $# -lt 2 ] || printf 'Run this, then try again:\n\n    %s\n\n' "$2" >&2
  exit 1
}

has() {
  case $1 in
    '<'*) printf '#if !__has_include(%s)\n#error\n#endif\n' "$1" | cc -E - &>/dev/null ;;
    /*) compgen -G "$1" >/dev/null ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

need_system() {
  local entry missing=() as_root=()
  for entry in "$@"; do has "${entry#*:}" || missing+=("${entry%%:*}"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  has apt-get || stop "install your system's equivalents of Debian's ${missing[*]}"
  if [ "$(id -u)" != 0 ]; then
    as_root=(sudo -n)
    sudo -n true 2>/dev/null || stop "packages are missing, and installing them needs root" \
      "sudo apt-get update && sudo apt-get install ${missing[*]}"
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Whether the prefix $2 has every "- name version" that the environment file $1 lists.
conda_is_satisfied() {
  local name version
  while read -r name version; do
    compgen -G "$2/conda-meta/$name-$version*.json" >/dev/null || return 1
  done < <(sed -n '/^dependencies:/,$s/^ *- //p' "$1")
}

need_conda() {
  local file=$1 prefix=$PWD/$2 verb=create tool
  ! conda_is_satisfied "$file" "$2" || return 0
  [ ! -d "$prefix/conda-meta" ] || verb=install
  local specs
  mapfile -t specs < <(sed -n '/^dependencies:/,$s/^ *- //p' "$file")
  for tool in micromamba mamba conda; do
    has $tool || continue
    $tool $verb -y -q -p "$prefix" --override-channels -c conda-forge "${specs[@]}"
    return
  done
  stop "the packages in $file come from conda-forge: install micromamba, mamba or conda" \
    "micromamba create -y -p '$prefix' -f $file"
}

need_npm() {
  has node && has npm || stop "install Node.js 20.19 or later, with npm"
  ! node scripts/npm-is-satisfied.mjs "$1" || return 0
  (cd "$1" && npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error)
}

case ${1:-} in
  build | wasm | conformance) need_system "${build_packages[@]}" ;;
  test) need_system "${build_packages[@]}" "${unit_packages[@]}" "${test_packages[@]}" ;;
  lint) need_system "${build_packages[@]}" "${unit_packages[@]}" "${lint_packages[@]}" ;;
  bench | held-out) need_system "${build_packages[@]}" "${bench_packages[@]}" ;;
  fuzz) need_system "${build_packages[@]}" "${fuzz_packages[@]}" ;;
  *) stop "usage: $0 build|wasm|test|lint|conformance|fuzz|bench|held-out" ;;
esac
need_conda environment.yml .deps/conda
need_npm .
case $1 in test | conformance) need_conda tests/environment.yml .deps/node ;; esac
case $1 in wasm) need_conda src/wasm/environment.yml .deps/wasm; need_conda src/wasm/binaryen.yml .deps/binaryen ;; esac
case $1 in test | bench) need_npm tests/packages ;; esac
case $1 in test | bench) need_npm tests/toolchains ;; esac
case $1 in test) need_conda tests/engines/phantomjs.yml .deps/phantomjs; need_conda cmake/toolchains/environment.yml .deps/zig ;; esac
case $1 in test) need_npm tests/engines; need_conda tests/engines/environment.yml .deps/node6 ;; esac
case $1 in bench) need_npm bench ;; held-out) need_npm bench/held-out ;; esac
