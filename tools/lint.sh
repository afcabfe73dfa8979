#!/usr/bin/env bash
# Runs every static check, and fails if any does: tools/lint.sh BUILD_FOLDER [JOBS]
set -uo pipefail
cd "$(dirname "$0")/.." || exit

build=${1:?usage: tools/lint.sh BUILD_FOLDER [JOBS]}
jobs=${2:-$(nproc)}
failed=()

check() {
    local name=$1
    shift
    printf 'lint: %s\n' "$name"
    "$@" || failed+=("$name")
}

# shellcheck disable=SC2317 # called through check
tidy() {
    # How far the analyser follows each function's paths. Its own default is 225000, which takes far longer.
    local options=(--extra-arg-before={-Xclang,-analyzer-config,-Xclang,"max-nodes=${TIDY_NODES:-8000}"})
    # Where the analyser is off, the build's -Werror would apply to clang's own warnings too.
    options+=(--extra-arg=-Wno-error)
    # The sed drops the count of what it ignored in system headers.
    { echo "$build/src/JoltUnifiedSource.cpp" && printf '%s\n' "${code[@]}" | grep '\.c$'; } |
        xargs -d '\n' -P "$jobs" -n 1 clang-tidy -p "$build" --quiet "${options[@]}" 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

mapfile -t code < <(find include src app tests bench tools -name '*.c' -o -name '*.cpp' -o -name '*.h' -o -name '*.hpp' | sort)

check layers node tools/check-layers.mjs
check clang-format clang-format --dry-run --Werror "${code[@]}"
check shellcheck shellcheck tools/*.sh .ci/run
check eslint npm run --silent lint
check tsc npm run --silent typecheck
check clang-tidy tidy

if ((${#failed[@]})); then
    printf 'lint: failed: %s\n' "${failed[*]}" >&2
    exit 1
fi
