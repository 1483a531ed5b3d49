#!/usr/bin/env bash
# Cross-builds the libraries from Debian's source packages into build-windows/prefix, and gathers their licences.
set -euo pipefail
cd "$(dirname "$0")"
here=$PWD
work=$(realpath -m ../../build-windows)
prefix=$work/prefix

recipe=$(cat libraries.sh libraries/CMakeLists.txt mingw.cmake | cksum)
[[ $(cat "$prefix/recipe" 2>/dev/null) != "$recipe" ]] || exit 0
rm -rf "$work"/{sources,libraries,prefix}
mkdir -p "$work"/sources/{lists/partial,none} "$work/libraries" "$prefix"/{include,share/cmake,licences}
cd "$work/sources"
log=$work/libraries.log
trap 'tail -n 40 "$log" >&2' ERR
echo "Building the libraries for Windows (log: $log)"

release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# The machine's own Debian mirrors, as a list of sources that only this script sees.
{
    echo 'Dir::Etc::SourceList "'"$PWD"'/sources.list"; Dir::Etc::SourceParts "'"$PWD"'/none";'
    echo 'Dir::State::Lists "'"$PWD"'/lists"; Dir::Cache::pkgcache ""; Dir::Cache::srcpkgcache "";'
} >apt.conf
# shellcheck disable=SC2016
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E " ($release|stable|oldstable)(-security|-updates)? main$" |
    sort -u >sources.list
apt-get -c apt.conf -qq update >"$log" 2>&1
apt-get -c apt.conf -qq source fmtlib glfw3 googletest imgui libmspack libzip lua5.1 mbedtls >>"$log" 2>&1
# A mirror may list the source of a security update without having it.
if ! apt-get -c apt.conf -qq source libpng1.6 >>"$log" 2>&1; then
    echo "warning: the newest libpng is not on the mirror, so it is built without its last security update" >&2
    apt-get -c apt.conf -qq source "libpng1.6/$release" >>"$log" 2>&1
fi

source_of() { find "$PWD" -maxdepth 1 -type d -name "$1-*"; }
build() {
    local folder=$work/libraries/${1##*/}
    cmake -S "$1" -B "$folder" -G Ninja --toolchain "$here/mingw.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF "${@:2}"
    cmake --build "$folder" --target install
} >>"$log" 2>&1

build "$(source_of libzip)" -DENABLE_{BZIP2,LZMA,ZSTD,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF \
    -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF &
zip=$!
build "$(source_of fmtlib)" -DFMT_{DOC,TEST}=OFF
build "$(source_of libpng1.6)" -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF
build "$(source_of glfw3)" -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF
build "$(source_of googletest)" -DCMAKE_CXX_FLAGS_RELEASE=-O0
build "$here/libraries" -DLUA_SOURCE="$(source_of lua5.1)" -DIMGUI_SOURCE="$(source_of imgui)" \
    -DMSPACK_SOURCE="$(source_of libmspack)" -DMBEDTLS_SOURCE="$(source_of mbedtls)"
wait "$zip"

# Libraries that are only headers are the same on every system.
cp -r /usr/include/{CLI,dtl,nlohmann,toml++,utf8cpp,xxhash.h} "$prefix/include"
cp /usr/include/stb/stb_{dxt,image_resize}.h "$prefix/include"
cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"

for name in fmtlib glfw3 imgui libpng1.6 libzip lua5.1 mbedtls; do
    cp "$(source_of "$name")/debian/copyright" "$prefix/licences/$name.txt"
done
for package in libcli11-dev nlohmann-json3-dev libtomlplusplus-dev libxxhash-dev libutfcpp-dev libdtl-dev libstb-dev \
    fonts-dejavu-core libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base; do
    cp "/usr/share/doc/$package/copyright" "$prefix/licences/$package.txt"
done
# Debian's files refer to these two for GCC's runtime: the GPL, and the exception that frees programs from it.
cp /usr/share/common-licenses/GPL-3 "$prefix/licences/GPL-3.txt"
cp /usr/share/common-licenses/Apache-2.0 "$prefix/licences/Apache-2.0.txt"
cp "/usr/share/doc/gcc-$(gcc -dumpversion)-base/copyright" "$prefix/licences/gcc-runtime.txt"
echo "$recipe" >"$prefix/recipe"
