#!/usr/bin/env bash
# Fuzzes each named target, or all, for so many seconds of processor time. docs/fuzzing.md has the details.
set -euo pipefail

# A target's longest input, and the sources whose strings make its dictionary.
declare -A TARGETS=(
    [model]="12000 src/import/gltf src/import/model"
    [avatar]="24000 src/import/gltf src/import/avatar src/rig/skeleton.c"
    [bvh]="8000 src/import/clip src/import/avatar"
    [vrma]="16000 src/import/gltf src/import/clip src/rig/skeleton.c"
    [stored_clip]="16000 src/import/clip src/rig/skeleton.c"
    [scan]="12000 src/import/scan src/room"
    [scene]="8000 src/import/*.c src/room src/rig/skeleton.c"
    [input]="12000 src/import/*.c src/rig/skeleton.c"
    [save]="300000 src/import/*.c src/world/save*.c"
    [command]="6000 src/import/*.c src/character src/rig/skeleton.c"
    [words]="300 app/voice"
    [socket]="8000 app/wire app/server/boards app/server/lobby/rights.c src/import/*.c"
    [stream]="4000 app/mind/model app/net/sse.c"
)

fail() {
    echo "fuzz.sh: $1" >&2
    echo "usage: tools/fuzz.sh [--build-only | --no-build] SECONDS [TARGET...]" >&2
    exit 2
}

write_dictionary() {
    local sources
    read -r _ sources <<<"${TARGETS[$1]}"
    # shellcheck disable=SC2086 # several paths and patterns
    if [[ $1 == words ]]; then
        grep -rhoE '"[a-z |]+"' $sources | grep -oE '[a-z]+' | sed 's/.*/" & "/'
    else
        grep -rhoE '"[][A-Za-z0-9_<>/:-]{1,40}"' $sources
    fi | sort -u >"$folder/$1.dict"
}

# The gold linker crashes on clang's debugging information.
build() {
    CC=clang CXX=clang++ cmake -S . -B "$folder" -DTACTUS_TESTS=ON -DTACTUS_FUZZ=ON -DTACTUS_SANITIZE=address,undefined \
        -DCMAKE_{C,CXX}_FLAGS_RELWITHDEBINFO="-O1 -DNDEBUG" -DHAVE_GOLD=OFF >/dev/null
    cmake --build "$folder" --parallel "${JOBS:-$(nproc)}" --target fuzz.mutations mind.completion "${@/#/fuzz_}"
    mkdir -p "$folder"/seeds/{stream,words}
    cp -r tests/fuzz/seeds "$folder"
    "$folder/tests/fuzz.mutations" "$folder/seeds"
    "$folder/tests/mind.completion" "$folder/seeds/stream"
    sed -n 's/ => .*//p' tests/voice/phrasings.txt | split -l 1 -a 3 - "$folder/seeds/words/seed"
    for name; do
        write_dictionary "$name"
    done
}

# Prints a row, and fails at the first find.
fuzz() {
    local name=$1 log=$folder/logs/$1.log status=0 TIMEFORMAT='%U %S'
    mkdir -p "$folder"/{corpus,finds}/"$name" "$folder/logs"
    { time (
        ulimit -S -t "$seconds"
        "$folder/tests/fuzz/fuzz_$name" "$folder"/{corpus,seeds}/"$name" -dict="$folder/$name.dict" \
            -max_len="${TARGETS[$name]%% *}" -timeout=0 -report_slow_units=1000000 -malloc_limit_mb=1024 -reload=0 \
            -entropic_scale_per_exec_time=1 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$folder/finds/$name/"
    ) || status=$?; } >"$log" 2>&1
    awk -v name="$name" -v status="$status" '
        $3 == "cov:" { edges = $4 }
        /^stat::number_of_executed_units/ { runs = $2 }
        /Test unit written to/ { find = $NF }
        { seconds = $1 + $2 }
        END { printf "%-12s %8.0f %10d %7d  %s\n", name, seconds, runs, edges, !status ? "none" : find ? find : FILENAME }
    ' "$log"
    return "$status"
}

cd "$(dirname "$0")/.."
folder=${FUZZ_BUILD:-build-fuzz}
mode=
[[ ${1:-} != --* ]] || { mode=$1 && shift; }
[[ $mode =~ ^(--build-only|--no-build|)$ ]] || fail "there is no option $mode"
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || fail "SECONDS must be a whole number"
seconds=$1
shift
names=("$@")
((${#names[@]})) || mapfile -t names < <(printf '%s\n' "${!TARGETS[@]}" | sort)
for name in "${names[@]}"; do
    [[ ${TARGETS[$name]:-} ]] || fail "there is no target $name, only: ${!TARGETS[*]}"
done

[[ $mode == --no-build ]] || build "${names[@]}"
[[ $mode != --build-only ]] || exit 0
export UBSAN_OPTIONS=print_stacktrace=1 LC_ALL=C
printf '%-12s %8s %10s %7s  %s\n' target "CPU s" runs edges find
found=0
for name in "${names[@]}"; do
    fuzz "$name" || found=1
done
exit "$found"
