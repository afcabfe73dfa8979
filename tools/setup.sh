#!/usr/bin/env bash
# Installs what a make target needs and this machine lacks: tools/setup.sh build|test|fuzz|lint
set -euo pipefail
cd "$(dirname "$0")/.."

readonly JOLT=jolt-physics=5.5
readonly JOLT_FOLDER="$PWD/.deps/jolt"
readonly LLAMA='llama.cpp=*=cpu*'
readonly LLAMA_FOLDER="$PWD/.deps/llama"
packages=()

main() {
    list_missing_packages "${1:?usage: tools/setup.sh build|test|fuzz|lint}"
    install_packages
    install_jolt
    [[ $1 != test ]] || install_llama
    check_node
    install_npm_packages
}

say() {
    printf 'setup: %s\n' "$*"
}

fail() {
    say "$@" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# These ask for the thing itself, so that one from outside Debian counts.
need_program() {
    have "$1" || packages+=("${2:-$1}")
}

need_library() {
    pkg-config --exists "$1" 2>/dev/null || packages+=("$2")
}

list_missing_packages() {
    need_program cc gcc
    need_program c++ g++
    need_program make
    need_program cmake
    need_program pkg-config
    need_program node nodejs
    need_program npm
    have npm || packages+=(ca-certificates)
    need_library jansson libjansson-dev
    need_library libwebsockets libwebsockets-dev
    need_library libqrencode libqrencode-dev
    need_library openssl libssl-dev
    need_library sqlite3 libsqlite3-dev
    need_library libcurl libcurl4-openssl-dev
    need_library speexdsp libspeexdsp-dev
    need_library libsodium libsodium-dev
    need_library opus libopus-dev
    need_library pocketsphinx libpocketsphinx-dev
    [[ -d $(pkg-config --variable=modeldir pocketsphinx 2>/dev/null)/en-us ]] || packages+=(pocketsphinx-en-us)
    need_program espeak-ng
    case $1 in
    build) ;;
    test)
        need_library cmocka libcmocka-dev
        need_program prlimit util-linux
        need_program chromium
        # It is quicker, but borrows the other package's software renderer.
        ! grep -qsx ID=debian /etc/os-release || need_program chromium-headless-shell
        ;;
    fuzz)
        need_library cmocka libcmocka-dev
        need_program clang
        compgen -G "$(clang --print-runtime-dir 2>/dev/null)/libclang_rt.fuzzer*" >/dev/null || packages+=(libclang-rt-dev)
        ;;
    lint)
        need_library cmocka libcmocka-dev
        need_program clang-format
        need_program clang-tidy
        need_program shellcheck
        ;;
    *) fail "there is no target called $1" ;;
    esac
}

install_packages() {
    ((${#packages[@]})) || return 0
    have apt-get || fail "install what Debian calls: ${packages[*]}"
    local as_root=()
    if (($(id -u) != 0)); then
        have sudo || fail "as root, run: apt-get install ${packages[*]}"
        as_root=(sudo)
    fi
    say "installing Debian packages: ${packages[*]}"
    # One unreachable source needn't stop packages that come from another.
    "${as_root[@]}" apt-get update -qq || say "apt-get update failed; trying the lists that are here"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
}

cmake_finds_jolt() {
    local probe status=0
    probe=$(mktemp -d)
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(probe CXX)' 'find_package(Jolt CONFIG REQUIRED)' \
        >"$probe/CMakeLists.txt"
    cmake -S "$probe" -B "$probe/build" >/dev/null 2>&1 || status=1
    rm -rf "$probe"
    return $status
}

# In an interactive shell these are often functions, which leave their program's path in a variable.
find_conda() {
    local program
    for program in micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}"; do
        command -v "$program" && return
    done
    return 1
}

install_jolt() {
    if [[ -e $JOLT_FOLDER/lib/libJolt.so ]] || cmake_finds_jolt; then
        return
    fi
    local own_build="build Jolt Physics 5.5 yourself and set CMAKE_PREFIX_PATH to where it is installed" conda
    if [[ $(uname -m) == x86_64 ]] && ! grep -qw avx2 /proc/cpuinfo; then
        fail "this processor lacks AVX2, which conda-forge's Jolt needs. Use another computer, or $own_build."
    fi
    conda=$(find_conda) || fail "Jolt Physics comes from conda-forge. Install micromamba, mamba or conda" \
        "(https://mamba.readthedocs.io), and run this again. Or $own_build."

    say "installing $JOLT from conda-forge into .deps/jolt, with $(basename "$conda")"
    rm -rf "$JOLT_FOLDER"
    "$conda" create --yes --quiet --prefix "$JOLT_FOLDER" --override-channels --channel conda-forge "$JOLT"
}

# Only a test needs it, to try our requests on a real server.
install_llama() {
    if [[ -x $LLAMA_FOLDER/bin/llama-server ]] || have llama-server; then
        return
    fi
    local conda
    conda=$(find_conda) || fail "the tests need llama.cpp's llama-server. Put it on the PATH, or install micromamba."
    say "installing llama.cpp from conda-forge into .deps/llama, with $(basename "$conda")"
    rm -rf "$LLAMA_FOLDER"
    "$conda" create --yes --quiet --prefix "$LLAMA_FOLDER" --override-channels --channel conda-forge "$LLAMA"
}

check_node() {
    node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
             process.exit(major > 20 || (major === 20 && minor >= 10) || (major === 18 && minor >= 19) ? 0 : 1)' ||
        fail "Node.js 18.19, 20.10 or later is needed, and $(command -v node) is $(node --version)."
}

install_npm_packages() {
    if ! npm ls --include=dev >/dev/null 2>&1; then
        say "installing the npm packages of package-lock.json into node_modules"
        npm ci --include=dev --no-audit --no-fund
    fi
}

main "$@"
