#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]] runs libFuzzer on each target of tests/fuzz/targets.cpp, ten minutes by default.
# An input that fails is left in build-fuzz/TARGET-*.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build editor test
cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_BUILD_TYPE=Check -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link" \
    -DLUPATCH_TESTS=ON -DLUPATCH_FUZZ=ON -DLUPATCH_SANITIZE=ON
cmake --build build-fuzz --target lupatch-fuzz
cd build-fuzz

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(./lupatch-fuzz)
for target in "${targets[@]}"; do
    echo "== $target"
    LUPATCH_FUZZ=$target ./lupatch-fuzz "corpus/$target" -max_total_time="$seconds" -timeout=20 -max_len=32768 \
        -artifact_prefix="$target-" -verbosity=0 -print_funcs=0 -print_final_stats=1
done
