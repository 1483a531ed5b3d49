#!/usr/bin/env bash
# Builds both programs and the tests that use threads with ThreadSanitizer, and runs those tests. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build editor test
cmake -S . -B build-races -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_BUILD_TYPE=Check -DCMAKE_CXX_FLAGS=-gline-tables-only -DCMAKE_UNITY_BUILD_BATCH_SIZE=64 \
    -DLUPATCH_TESTS=ON -DLUPATCH_SANITIZE_THREADS=ON
cmake --build build-races --parallel "$(nproc)" --target lupatch-tests

# A test may pass although the editor that it started had a race, so reports go to files, and any file fails the run.
reports=$PWD/build-races/reports
rm -rf "$reports"
mkdir "$reports"
export TSAN_OPTIONS="log_path='$reports/race'"
# The sanitizer cannot see the locks in the graphics driver, so that draws on one thread.
export LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true
# Nor can it see the lock under which the C library looks up the time zone for libzip, again and again unless one is named.
export TZ=UTC

# Newer kernels place libraries where clang 14's sanitizer keeps its own memory, unless addresses are fixed.
fixed_addresses=(setarch -R)
"${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=()
status=0
"${fixed_addresses[@]}" ctest --test-dir build-races --parallel "$(nproc)" --output-on-failure --no-tests=error \
    --timeout 600 "$@" || status=$?
if compgen -G "$reports/*" >/dev/null; then
    cat "$reports"/* >&2
    exit 1
fi
exit "$status"
