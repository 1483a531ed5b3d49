#!/usr/bin/env bash
# Runs clang-format, shellcheck and clang-tidy on all code. A pattern limits clang-tidy to the units that match it.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build editor test lint
find formats core cli gui samples tests bench scripts \( -name '*.cpp' -o -name '*.h' \) -print0 |
    xargs -0 clang-format --dry-run --Werror
shellcheck .ci/run scripts/*.sh scripts/windows/*.sh

# Most of clang-tidy's time goes on library headers, so it reads all files of a target as one unit. That also shows a
# name in an anonymous namespace that is there twice, whichever batches a build happens to make.
cmake -S . -B build-lint -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DLUPATCH_TESTS=ON -DLUPATCH_BENCH=ON -DLUPATCH_FUZZ=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
cmake --build build-lint --target lupatch_core_digest
# The largest units start first, so that no core is left waiting for one of them at the end.
sed -n 's/^ *"file": "\(.*\)".*/\1/p' build-lint/compile_commands.json | grep -v -e /generated/ -e /backends/ |
    grep -e "${1:-.}" | sort -u | xargs -d '\n' ls -S |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p build-lint --quiet --extra-arg=-fno-caret-diagnostics
echo "Format and lint are clean."
