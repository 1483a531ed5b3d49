#!/usr/bin/env bash
# Makes build/lupatch_VERSION_ARCH.deb.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh package
scripts/build.sh
rm -f build/*.deb
umask 022
cpack --config build/CPackConfig.cmake -B build
