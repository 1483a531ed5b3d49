#!/usr/bin/env bash
# Sets up, builds the tests with strict warnings, AddressSanitizer and UndefinedBehaviorSanitizer, and runs them.
# Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build editor test
cmake -S . -B build-test -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_BUILD_TYPE=Check -DCMAKE_CXX_FLAGS=-gline-tables-only -DCMAKE_UNITY_BUILD_BATCH_SIZE=64 \
    -DLUPATCH_TESTS=ON -DLUPATCH_STRICT=ON -DLUPATCH_SANITIZE=ON
cmake --build build-test --parallel "$(nproc)"
# The tests of the editor often wait for its window, so one more test than cores keeps those busy.
ctest --test-dir build-test --parallel "$(($(nproc) + 1))" --output-on-failure --no-tests=error --timeout 600 "$@"
