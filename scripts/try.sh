#!/usr/bin/env bash
# Sets up, builds, writes the sample game and edits it.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/build.sh
show() {
    printf '\n$ %s\n' "$*"
    "$@"
}
[[ -d sample-game ]] || show build/lupatch demo sample-game
show build/lupatch set sample-game insane.cop=2500 finishingscare=750 combo.2.multiplier=3
show build/lupatch list sample-game --changed
