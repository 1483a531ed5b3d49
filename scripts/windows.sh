#!/usr/bin/env bash
# Cross-builds build-windows/lupatch-VERSION-windows.zip. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build windows
scripts/windows/libraries.sh
cmake -S . -B build-windows/lupatch -G Ninja --log-level=WARNING --toolchain "$PWD/scripts/windows/mingw.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
    -DLUPATCH_LICENCES="$PWD/build-windows/prefix/licences" "$@"
cmake --build build-windows/lupatch --parallel "$(nproc)"
rm -f build-windows/*.zip
cpack --config build-windows/lupatch/CPackConfig.cmake -B build-windows
