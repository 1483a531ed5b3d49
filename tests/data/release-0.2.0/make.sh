#!/bin/sh
# Writes the files beside this script again. Its argument is the program of release 0.2.0.
set -eu
lupatch=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
rm -rf game mods
mkdir game mods "$work/original"
"$lupatch" demo "$work/demo"

# Without the sample's pictures, each container is small.
for name in global naughtyisland copbear armybear; do
    "$lupatch" unpack "$work/demo/lu/$name.lu" "$work/$name"
    truncate -s 16 "$work/$name"/records/*
    "$lupatch" pack "$work/$name" "$work/demo/lu/$name.lu"
    cp "$work/demo/lu/$name.lu" "$work/original"
done
cp "$work/demo/lu/global.en_us.lu" "$work/original"
cp "$work"/original/* game

# writeMod FOLDER NAME VERSION LINE...
writeMod() {
    folder=mods/$1
    mkdir "$folder"
    printf 'name = "%s"\nversion = "%s"\n' "$2" "$3" >"$folder/mod.toml"
    shift 3
    printf '%s\n' "$@" >"$folder/values.txt"
}
writeMod cops cops 1 'bear.*.max_fear = round(old*2) where faction=*cop*'
writeMod scary-1 scary 1 'finishingscare = 750' 'bear.chubby.health = 270' 'combo.max = 3000'
writeMod scary-2 scary 2 'finishingscare = 800' 'bear.chubby.health = 280' 'insane.army = 3333'
writeMod rival rival 1 'bear.chubby.health = 500' 'insane.cop = 2500'
writeMod spare spare 1 'insane.ninja = 1'

cp -r "$work/original" "$work/author"
"$lupatch" cat "$work/author" naughtyisland_npcs >"$work/edited.lua"
echo 'COPNEWBIE = NPCDef("Newbie", 0, JOCK, 0, FACTION_COP_BEAR_HASH, 55, false, {0.2, 0.3, 1.0}, 150, 1600, 1.5,
    {0.4, 0.7, 1.0}, COP_SOUNDSUFFIX, "revolver")' >>"$work/edited.lua"
"$lupatch" put "$work/author" naughtyisland_npcs "$work/edited.lua"
"$lupatch" mod make "$work/author" mods/newbie --source

"$lupatch" mod apply game mods/newbie mods/cops mods/scary-1 mods/spare
"$lupatch" set game bear.newbie.health=321
"$lupatch" mod apply game mods/rival --prefer current
"$lupatch" mod disable game spare
"$lupatch" mod apply game mods/scary-2
"$lupatch" set game "text.my_line.en_us=A new line" --add global
"$lupatch" restore game --only copbear
"$lupatch" set game combo.2.threshold=60
"$lupatch" undo game
rm -r "$work"
