#!/usr/bin/env bash
# Runs the server's tests under ThreadSanitizer: tools/check-threads.sh [TEST...]
# A TEST is a C test's name, such as server.pool, or a Node test's path. docs/fuzzing.md has the details.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

folder=$PWD/build-threads
jobs=${JOBS:-$(nproc)}
tests=("$@")
if ((${#tests[@]} == 0)); then
    mapfile -t tests < <(printf '%s\n' tests/{server,mind,net,speech,store}/test_*.c | sed -E 's|tests/(.*)/test_(.*)\.c|\1.\2|')
    tests+=(tests/server/*.test.mjs)
fi
mapfile -t programs < <(printf '%s\n' "${tests[@]}" | grep -v '\.mjs$')

cmake -S . -B "$folder" -DTACTUS_TESTS=ON -DTACTUS_SANITIZE=thread >/dev/null || exit
# frames.test.mjs runs wire.packed.
cmake --build "$folder" --parallel "$jobs" --target tactus_program wire.packed "${programs[@]}" || exit
export TACTUS_BIN=$folder/tactus TACTUS_WEB=${TACTUS_WEB:-$PWD/build/web}
unset TACTUS_PLAIN_BIN

# Reports go to files and change no exit code, so that a race is told apart from a test that fails or times out.
failed=0
for test in "${tests[@]}"; do
    [[ $test == *.mjs || $(nm -u "$folder/tests/$test") == *pthread_create* ]] || continue
    logs=$folder/logs/${test##*/}
    rm -rf "$logs" && mkdir -p "$logs"
    [[ $test == *.mjs ]] && command=(node --test --test-reporter=spec "$test") || command=("$folder/tests/$test")
    # Older runtimes can't start where addresses are as random as newer kernels make them.
    TSAN_OPTIONS="log_path=$logs/report exitcode=0 second_deadlock_stack=1" \
        setarch -R "${command[@]}" >"$logs/output" 2>&1 && result=passed || result=FAILED
    reports=$(cat "$logs"/report.* 2>/dev/null | grep -c '^SUMMARY')
    printf '%-40s %s, with %d reports\n' "$test" "$result" "$reports"
    [[ $result == passed && $reports == 0 ]] || failed=1
done
grep -rh --include='report.*' '^SUMMARY' "$folder/logs" | sort | uniq -c
((failed == 0)) || echo "The output and the reports are in $folder/logs."
exit "$failed"
