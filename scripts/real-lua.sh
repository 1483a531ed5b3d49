#!/usr/bin/env bash
# Makes one `set` and one `put` on every script of real Lua code from Debian's packages, as a zip and as a folder.
# Stock Lua and Info-ZIP's unzip check each result, and two `undo`s must give the original bytes.
#
# Usage: scripts/real-lua.sh PROGRAM [mrrescue|minetest|penlight|luarocks]...
set -euo pipefail

program=$(realpath "${1:?name the lupatch program to run}")
shift
(($#)) || set -- mrrescue minetest penlight luarocks
"$(dirname "$0")/setup.sh" real-lua

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache XDG_CONFIG_HOME=$scratch/config
readonly new_number=987123

# Leaves the code in the folder `original` and in `original.zip`. The zip of mrrescue is the one that Debian ships.
fetch() {
    rm -rf original original.zip
    mkdir original
    case $1 in
        mrrescue) cp /usr/share/games/mrrescue/mrrescue.love original.zip && unzip -q original.zip -d original ;;
        minetest) cp -rL /usr/share/games/minetest/{builtin,games} original ;;
        penlight) cp -rL /usr/share/lua/5.1/pl original ;;
        luarocks) cp -rL /usr/share/lua/5.1/luarocks original ;;
        *) echo "There is no code base named $1." >&2 && exit 2 ;;
    esac
    [[ -f original.zip ]] || (cd original && zip -qr ../original.zip .)
}

# Succeeds if the script $1 now parses and differs from the original, and no other file does. The new script is then
# in `edited.lua`. For a zip, unzip also checks every entry's checksum.
changed_alone() {
    local tree=$game
    if [[ $form == zip ]]; then
        tree=unzipped
        rm -rf unzipped
        unzip -q "$game" -d unzipped || return
        cmp <(unzip -Z1 original.zip) <(unzip -Z1 "$game") || return
    fi
    local differences
    differences=$(LC_ALL=C diff -rq -x .lupatch original "$tree")
    [[ $differences == "Files original/$1 and $tree/$1 differ" ]] || { echo "Changed: $differences" && return 1; }
    cp "$tree/$1" edited.lua
    luac5.1 -p edited.lua
}

# Succeeds if stock Lua finds that `edited.lua` is the script $1 with one number replaced by the new one, and that
# this is a change to the compiled code, not to a comment.
holds_new_number() {
    lua5.1 - "original/$1" edited.lua "$new_number" <<'LUA' || return
local old, new = io.open(arg[1], "rb"):read("*a"), io.open(arg[2], "rb"):read("*a")
-- A literal that had an exponent keeps one.
local first, last = new:find(arg[3]:sub(1, 1) .. "%." .. arg[3]:sub(2) .. "[eE]%+?%d+")
if not first then first, last = assert(new:find(arg[3] .. "[%d.]*")) end
assert(tonumber(new:sub(first, last)) == tonumber(arg[3]), "the new number does not read back")
local before, after = new:sub(1, first - 1), new:sub(last + 1)
assert(old:sub(1, #before) == before and old:sub(#old - #after + 1) == after, "more than the number has changed")
assert(tonumber((old:sub(#before + 1, #old - #after):gsub("%s", ""))), "what was replaced is no number")
LUA
    ! cmp -s <(luac5.1 -s -o - "original/$1") <(luac5.1 -s -o - edited.lua)
}

# In a folder, two files of one name can be copies of each other, and only one of them is meant.
ship() {
    local path=$1 command=$2 only=()
    shift 2
    [[ $form == zip ]] || only=(--only "./$path")
    "$program" "$command" "$game" "$@" "${only[@]}"
}

try_set() {
    ship "$1" set --all "$2=$new_number" && changed_alone "$1" && holds_new_number "$1"
}

# The new statement goes at the top, below a first line with `#!`.
try_put() {
    lua5.1 - "original/$1" >wanted.lua <<'LUA' || return
local text = io.open(arg[1], "rb"):read("*a")
local top = text:match("^#[^\n]*\n") or ""
io.write(top, "local added = 424242 ", text:sub(#top + 1))
LUA
    ship "$1" put "$1" wanted.lua && changed_alone "$1" && cmp wanted.lua edited.lua
}

try_undo() {
    for ((; ships > 0; ships--)); do "$program" undo "$game" || return; done
    if [[ $form == zip ]]; then cmp original.zip "$game"; else diff -rq -x .lupatch original "$game"; fi
}

fresh_game() {
    rm -rf place
    mkdir place
    if [[ $form == zip ]]; then cp original.zip "$game"; else cp -r original "$game"; fi
}

# Runs one of the three trials on a script, and shows what it printed if it fails.
passes() {
    "$@" >trial.log 2>&1 </dev/null && return
    echo "FAILED: $base as a $form: $*" >&2
    sed 's/^/    /' trial.log >&2
    failures=$((failures + 1))
    return 1
}

try_every_script() {
    local scripts=0 with_numbers=0 sets=0 puts=0 undone=0 path name
    fresh_game
    "$program" list "$game" --all --json >values.json
    local -A value_of=()
    while IFS=$'\t' read -r path name; do
        value_of[$path]=$name
    done < <(jq -r '.[] | select(.value != null) | [.path, .name] | @tsv' values.json)

    while IFS= read -r path; do
        local ships=0 failures_before=$failures
        scripts=$((scripts + 1))
        if [[ -n ${value_of[$path]:-} ]]; then
            with_numbers=$((with_numbers + 1))
            passes try_set "$path" "${value_of[$path]}" && sets=$((sets + 1)) ships=1
        fi
        passes try_put "$path" && puts=$((puts + 1)) ships=$((ships + 1))
        ((failures == failures_before)) && passes try_undo "$path" && undone=$((undone + 1))
        ((failures == failures_before)) || fresh_game
    done < <(cd original && find . -name '*.lua' -type f -not -path '*/.*' -printf '%P\n' | sort)
    ((scripts > 0)) || failures=$((failures + 1))
    echo "| $base | $form | $scripts | $sets of $with_numbers | $puts | $undone |"
}

failures=0
echo "| Code | As a | Scripts | Set, of those with a number | Put | Undone |"
echo "|---|---|---|---|---|---|"
for base in "$@"; do
    fetch "$base"
    for form in zip folder; do
        game=place/game-$form
        try_every_script
    done
done
echo "Failures: $failures"
((failures == 0))
