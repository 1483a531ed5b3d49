#!/usr/bin/env bash
# Makes the release build in build/. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $* == *LUPATCH_GUI=OFF* ]]; then scripts/setup.sh build; else scripts/setup.sh build editor; fi
generator=(-G Ninja)
[[ ! -f build/CMakeCache.txt ]] || generator=()
cmake -S . -B build "${generator[@]}" -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "$@"
cmake --build build --parallel "$(nproc)"
