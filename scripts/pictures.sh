#!/usr/bin/env bash
# Makes the manual's pictures in docs/pictures, by following the guide in the editor on the sample games.
# Its argument is a folder with both programs. Without one, it builds them.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD

scripts/setup.sh build pictures
(($#)) || scripts/build.sh
PATH=$(realpath "${1:-build}"):$PATH

scratch=$(mktemp -d)
editor=
screen=
trap 'kill $editor $screen; rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CONFIG_HOME=$scratch/config XDG_CACHE_HOME=$scratch/cache LUPATCH_SCALE=1

mkfifo display
Xvfb -displayfd 3 -screen 0 1280x720x24 3>display 2>/dev/null &
screen=$!
DISPLAY=:$(<display)
export DISPLAY

# The editor draws only when something happens, so it has done its work once it stops using the processor.
settle() {
    local before now=
    while before=$now && sleep 0.25 && now=$(cut -d ' ' -f 3,14,15 "/proc/$editor/stat"); do
        [[ $now != "$before" || $now != S* ]] || return 0
    done
}
press() {
    for key in "$@"; do
        xdotool key "$key"
        settle
    done
}
write() {
    xdotool type -- "$1"
    settle
}
enter() {
    write "$1"
    press Return
}
click() {
    xdotool mousemove "$1" "$2"
    settle
    xdotool click 1
    settle
}

go_to() {
    press ctrl+f
    enter "$1"
    press Escape
}

# Each start has the first settings, and no pending edits.
open() {
    if [[ $editor ]]; then
        kill "$editor"
        wait "$editor" || true
    fi
    rm -rf config
    lupatch-gui "$1" &
    editor=$!
    xdotool search --sync --onlyvisible --class lupatch windowfocus --sync
    settle
}

# shoot NAME AREA. The area must leave out the status bar, which shows a path.
shoot() {
    xdotool mousemove 700 10
    settle
    import-im6 -window root -crop "$2" +repage +dither -colors 96 -strip "PNG8:$checkout/docs/pictures/$1.png"
}

g++ -std=c++20 -o make-images -I"$checkout"/{formats,tests} "$checkout"/tests/{stand_in/make_images,support/xbox_writer}.cpp \
    "$checkout/formats/base/sha.cpp" -lfmt -lmbedcrypto
lupatch demo sample-game
lupatch demo sample-pip --pip
./make-images sample-game naughty-bear.iso package

window=1280x690+0+0

open naughty-bear.iso
write naughty-bear
shoot extract 680x280+300+170

open sample-game
press ctrl+f
write "cop health"
shoot search 990x220+0+22
press ctrl+f
enter finishing
enter 750
press ctrl+s
shoot ship 1140x482+70+118
press Return

# Insanity points.
click 80 124
press ctrl+a
enter "*2"
shoot scares $window
press Down
shoot editor $window
press ctrl+s Return

press alt+v
shoot medals 930x306+175+207
press Return ctrl+s Return

# Combo ladder, and the heading of threshold.
click 80 106
click 410 92
enter "*2"
press alt+3
shoot ladder $window
press ctrl+s Return alt+1

go_to bear.chubby.faction
press ctrl+k
enter cop
press Home ctrl+space
enter +50%
shoot cops 1280x238+0+22
press ctrl+s Return

go_to hat.party_hat.health
for value in 400 400 150; do
    write $value
    press Tab
done
shoot hat 700x256+0+22
press ctrl+s Return

go_to text.npc_names_chubby.en_us
press ctrl+k
enter curly
enter "Sergeant Curly"
shoot words 1280x400+0+22
press ctrl+s Return

lupatch table sample-game text --csv | sed 's/Hut: Krone/Hoed: Kroon/; s/Hut: Helm/Hoed: Helm/; s/Der Hafen/De haven/' >text.csv
press ctrl+i
enter text.csv
shoot translate 930x306+175+207
press Return ctrl+s Return

press ctrl+3 alt+m
write Overhaul
press alt+d
write "Richer scares, tougher cops"
shoot make-mod 1140x696+70+12
press Escape ctrl+4
shoot history 1280x520+0+22

lupatch restore sample-game >/dev/null
lupatch texture export sample-game pictures >/dev/null
convert-im6 pictures/5f58f323.png -modulate 100,130,0 blue.png
cp sample-game/lu/powerpill.lu naughtyclown.lu
open sample-game
press ctrl+6 alt+n
enter "$scratch/carnival"
press alt+c
enter naughtyclown.lu
go_to costume.cop_costume.life
press ctrl+n
enter clown
press End
enter NaughtyClown
go_to bear.curly.health
press ctrl+n
enter bruno
press ctrl+5 alt+r
enter blue.png
shoot textures 1280x480+0+22
press ctrl+s Return ctrl+6 alt+n
write "Carnival"
press alt+d
write "A clown costume, a new cop and blue fur"
press alt+o
write $'life\t3\t1\t5\t\tThe life of a clown'
press alt+f ctrl+End
write "costume.clown.life = life"
press ctrl+1 ctrl+6 alt+s
shoot my-mod 1280x290+0+79

open sample-pip
press ctrl+2 ctrl+shift+f
enter UpdateRage
press Down End shift+Home
write "if true then"
press Down End Left BackSpace BackSpace BackSpace
write GLOW
press Escape ctrl+Home Down
enter "GLOW = 0.8 -- How bright."
press ctrl+1 ctrl+2
shoot code 1280x330+0+22
press ctrl+s Return

press ctrl+1
go_to weapon.machete.price
press ctrl+space
enter -50%
shoot weapons 990x230+0+22

lupatch restore sample-game >/dev/null
lupatch mod apply sample-game "$checkout"/samples/mods/{longer-combo,plain-words,tough-cops} >/dev/null
open sample-game
press ctrl+3 Down Down
shoot mods 1280x430+0+22
