#!/usr/bin/env bash
# Installs the Debian packages that are missing for the named jobs: those in the table below.
set -euo pipefail

declare -A packages=(
    [build]="g++ cmake ninja-build zlib1g-dev libfmt-dev nlohmann-json3-dev libcli11-dev liblua5.1-0-dev
             libtomlplusplus-dev libxxhash-dev libzip-dev libmbedtls-dev libutfcpp-dev libdtl-dev libpng-dev
             libstb-dev"
    [editor]="libimgui-dev libglfw3-dev libgl-dev libgl1-mesa-dri fonts-dejavu-core"
    [test]="clang libclang-rt-dev libgtest-dev libgmock-dev libmspack-dev xvfb xauth xdotool libx11-dev
            lua-penlight luarocks"
    [dev]="ccache mold"
    [lint]="clang-format clang-tidy shellcheck"
    [real-lua]="lua5.1 zip unzip jq mrrescue minetest-data lua-penlight luarocks"
    [bench]="imagemagick"
    [pictures]="xvfb xdotool imagemagick"
    [package]="dpkg-dev file"
    [windows]="g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev fonts-dejavu-core"
    [wine]="wine wine64 xvfb xauth xdotool libgl1 libgl1-mesa-dri unzip"
)

missing=()
for job in "$@"; do
    for package in ${packages[$job]:?is no job}; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
done
((${#missing[@]})) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing: ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
