#!/usr/bin/env bash
# Runs clang-format, shellcheck and clang-tidy on all code. A pattern limits clang-tidy to the units that match it.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build editor test lint
find formats core cli gui samples tests bench scripts \( -name '*.cpp' -o -name '*.h' \) -print0 |
    xargs -0 clang-format --dry-run --Werror
shellcheck .ci/run scripts/*.sh scripts/windows/*.sh

# Most of clang-tidy's time goes on library headers, so it reads the files in CMake's unity batches.
cmake -S . -B build-lint -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DLUPATCH_TESTS=ON -DLUPATCH_BENCH=ON -DLUPATCH_FUZZ=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
sed -n 's/^ *"file": "\(.*\)".*/\1/p' build-lint/compile_commands.json | grep -v -e /generated/ -e /backends/ |
    grep -e "${1:-.}" | sort -u | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p build-lint --quiet \
    --extra-arg=-fno-caret-diagnostics
echo "Format and lint are clean."
