#!/usr/bin/env bash
# Under Wine, checks that the zip's lupatch.exe writes the same bytes as build/lupatch, that it gets from a disc
# image to a running program, and that its editor ships an edit. With --tests, it first builds and runs the test suite
# for Windows.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/setup.sh wine
[[ -n ${IN_XVFB:-} ]] || IN_XVFB=1 exec xvfb-run -a -s "-screen 0 1400x900x24" scripts/windows/check.sh "$@"
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine XDG_CACHE_HOME=$scratch/cache XDG_CONFIG_HOME=$scratch/config
trap 'wineserver -k || true; wineserver -w; rm -rf "$scratch"' EXIT
wineboot --init >/dev/null 2>&1

if [[ ${1:-} == --tests ]]; then
    scripts/windows.sh -DLUPATCH_TESTS=ON
    wine build-windows/lupatch/lupatch-tests.exe --gtest_brief=1
fi

unzip -q build-windows/lupatch-*-windows.zip -d "$scratch"
programs=$(echo "$scratch"/lupatch-*-windows)
checkout=$PWD
linux=$checkout/build/lupatch
folder="Мишка é 熊"

work_with() {
    "$@" demo "$folder"
    "$@" demo pip --pip
    "$@" demo kano --kano
    "$@" set "$folder" "insane.*=old*1.5" finishingscare=750 combo.2.multiplier=3
    "$@" set "$folder" "grade.*=old*2" --level best
    "$@" set "$folder" combo.max=3000 --compress --out "out ü"
    "$@" set pip "grade.*=old+1"
    "$@" set kano "xp.*=old*2"
    "$@" row add "$folder" bear bruno --like curly health=400 "label=Große Bär"
    "$@" texture export "$folder" "pictures ü"
    cp "pictures ü/ea7cb115.png" 5f58f323.png
    "$@" texture import "$folder" 5f58f323.png
    "$@" mod make "$folder" é.lumod
    "$@" demo other
    "$@" mod apply other é.lumod cops --option grit=2
    "$@" cat "$folder" --out sources
    "$@" list "$folder" --all --json
    "$@" score "$folder" --play "$folder/plays/rampage.play"
} >said.txt
mkdir "$scratch"/{linux,windows}
for side in linux windows; do cp -r samples/mods/tough-cops "$scratch/$side/cops"; done
(cd "$scratch/linux" && work_with "$linux")
cd "$scratch/windows"
work_with wine "$programs/lupatch.exe"
# The history and its records of ships hold times.
diff -r -x history.json -x changes ../linux .
"$linux" undo "$folder" >/dev/null
echo "Windows and Linux write the same bytes."

# The images and the stand-in for an emulator come from the tests, and the stand-in writes down how it was started.
mkdir "$scratch/Игры & é 熊"
pushd "$scratch/Игры & é 熊" >/dev/null
x86_64-w64-mingw32-g++-posix -std=c++20 -static -municode -o xenia.exe "$checkout/tests/stand_in/main.cpp"
g++ -std=c++20 -o make-images -I"$checkout"/{formats,tests} "$checkout"/tests/{stand_in/make_images,support/xbox_writer}.cpp \
    "$checkout/formats/base/sha.cpp" -lfmt -lmbedcrypto
"$linux" demo files >/dev/null
echo XEX2 >files/Default.xex
./make-images files "диск 1.iso" "пакет 2"
lupatch() { wine "$programs/lupatch.exe" "$@"; }
started_with() { diff <(printf '%s\n' "${@:2}") <(tail -n +2 "$1.started"); }
mkdir "port ü"{,/assets}
lupatch extract "диск 1.iso" "$folder" | grep "This is Naughty Bear" >/dev/null
lupatch extract "пакет 2" "port ü/assets" >/dev/null
diff -r files "$folder"
diff -r files "port ü/assets"
lupatch list "$folder" | grep insane.cop >/dev/null
lupatch set "$folder" insane.cop=77 >/dev/null
[[ $("$linux" get "$folder" insane.cop) == 77.0 ]]
awkward=("a b" "" 'say "é"' "c:\\d e\\" "& echo %PATH%")
lupatch launch "$folder" --with xenia -- "${awkward[@]}" >/dev/null
rm xenia.exe.started
lupatch launch "$folder" >/dev/null
started_with xenia.exe "${awkward[@]}" "Z:${PWD//\//\\}\\$folder\\Default.xex"
echo "echo" >run.bat
(lupatch launch "$folder" --with run.bat 2>&1 || true) | grep "only an .exe" >/dev/null
cp xenia.exe "port ü/restuff.exe"
echo "scoremanager.lua:1: boom" >"port ü/restuff.exe.log"
lupatch set "port ü" combo.max=3000 >/dev/null
lupatch launch "port ü" | grep "Error in scoremanager, changed by your own edit" >/dev/null
popd >/dev/null
echo "A disc image and a package are extracted, edited and launched."

wine "$programs/lupatch-gui.exe" "$folder" &
eventually() {
    for _ in {1..120}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.5
    done
    echo "This never came true: $*" >&2
    return 1
}
is_shipped() { [[ $("$linux" get "$folder" insane.cop) == 1234.0 ]]; }
eventually xdotool search --onlyvisible --name '^lupatch - ' windowfocus --sync
sleep 1
xdotool key --delay 100 ctrl+f
xdotool type --delay 50 insane.cop
xdotool key --delay 100 Return 1 2 3 4 Return ctrl+s Return
eventually is_shipped
echo "The editor ships an edit."
