#!/usr/bin/env bash
# bench.sh [STREAMS [SECTION...]] prints the figures of docs/reference/performance.md. STREAMS is a folder of .xnb files from
# Microsoft's encoder; without one, the codec's rows are left out. Needs about 7 GB in the temporary folder.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh test bench
scripts/build.sh -DLUPATCH_BENCH=ON
xvfb-run -a build/lupatch-bench "${1:-../shared/lzx}" "${@:2}"
