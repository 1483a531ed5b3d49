#!/bin/sh
# Writes the files beside this script again. Its argument is the program of release 0.1.0.
set -eu
lupatch=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
rm -rf game unpacked ./*.lumod sheet.csv
"$lupatch" demo "$work/demo"
mkdir game
for name in global ep1story copbear; do cp "$work/demo/lu/$name.lu" game; done

makeMod() {
    name=$1
    shift
    cp -r game "$work/$name"
    "$lupatch" set "$work/$name" "$@"
    "$lupatch" mod make "$work/$name" "$name.lumod"
}
makeMod first finishingscare=750 combo.3.threshold=160 rules.ep1_story.objective.2=12000
makeMod second finishingscare=900 combo.4.threshold=400
cp -r game "$work/other"
"$lupatch" set "$work/other" rules.ep1_story.gate_opened=1234 rules.ep1_story.objective.2=12000

"$lupatch" set game combo.max=3000
"$lupatch" mod apply game first.lumod
"$lupatch" mod apply game second.lumod --prefer new

"$lupatch" cat game scoremanager | sed '/AddCombo(1, /a engine.HazingScoreMgr_AddCombo(1.5, 25.0, 2.0)' >"$work/edited.lua"
"$lupatch" put game scoremanager "$work/edited.lua"

"$lupatch" unpack game/copbear.lu unpacked
for record in unpacked/records/0000-*; do printf PACKED | dd of="$record" conv=notrunc status=none; done
"$lupatch" pack unpacked game/copbear.lu

# To the game's history, this is another program's work.
cp "$work/other/ep1story.lu" game
"$lupatch" set game rules.ep1_story.objective.1=11000

"$lupatch" list game "combo.*" --csv >sheet.csv
rm -r "$work"
