#!/bin/sh
# Writes the files beside this script again, but for shapes.lua. Its argument is the program of release 0.2.0.
set -eu
lupatch=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
rm -rf mods ./*.lu expected
mkdir mods expected
"$lupatch" demo "$work/demo"

# Without the sample's pictures, each container is small.
"$lupatch" unpack "$work/demo/lu/healthpickup.lu" "$work/unpacked"
truncate -s 16 "$work"/unpacked/records/*
"$lupatch" pack "$work/unpacked" "$work/demo/lu/healthpickup.lu"

# compile SOURCE CONTAINER: a container of the sample game, with that source as its one script.
compile() {
    rm -rf "$work/game"
    mkdir "$work/game"
    cp "$work/demo/lu/healthpickup.lu" "$work/game"
    "$lupatch" put "$work/game" healthpickup "$1"
    cp "$work/game/healthpickup.lu" "$2"
}
compile shapes.lua original.lu
sed -e '1a Prepare(1, 2)' -e '/^function \(Conditions\|Loops\|Twins\)/a local extra = Extra(3)' shapes.lua >"$work/other.lua"
compile "$work/other.lua" other-edition.lu

startFrom() {
    rm -rf "$work/game"
    mkdir "$work/game"
    cp "$1.lu" "$work/game/healthpickup.lu"
}

# makeMod NAME SED-ARGUMENT...: a mod of that edit to the decompiled text, and what it makes of both editions.
makeMod() {
    name=$1
    shift
    startFrom original
    "$lupatch" cat "$work/game" healthpickup | sed -E "$@" >"$work/edited.lua"
    "$lupatch" put "$work/game" healthpickup "$work/edited.lua"
    "$lupatch" mod make "$work/game" "mods/$name" --source
    for edition in original other-edition; do
        startFrom "$edition"
        "$lupatch" mod apply "$work/game" "mods/$name"
        cp "$work/game/healthpickup.lu" "expected/$name-on-$edition.lu"
    done
}
makeMod changed -e 's/Old/New/g'
makeMod added -e 's/^( *)(Step\(.*|[a-z0-9]*:(Add|Set).*|for .*|while .*|repeat)$/\1Added()\n&/'
makeMod reshaped -e 's/^(function Loops\()/\1first, /' -e '/Step\(2[13]\)/d' -e 's/^ *OldTail.*/if Guard() then & end/'
makeMod numbers -e 's/([ (-])([1-5][1-9])\b/\19\2/g'
rm -r "$work"
