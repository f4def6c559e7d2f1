# shellcheck shell=bash
# Programs outside the checkout link Swath in every usual way, from C, C++ and Python.
. .ci/common.sh
require git python3 clang llvm
cp -r tests/ship/user "$scratch/user"

# use NAME LANGUAGE LIBRARIES [CMAKE_ARGUMENT...] builds the user's project and runs its programs.
use() {
    local folder=$scratch/$1 library
    { cmake -S "$scratch/user" -B "$folder" -G Ninja -DLANGUAGE="$2" -DLIBRARIES="${3// /;}" \
        "${@:4}" && cmake --build "$folder" --parallel "$cpus"; } >"$scratch/log" 2>&1 ||
        fail "$(cat "$scratch/log")"
    for library in $3; do
        "$folder/with_$library" || fail "$1: the program with $library failed"
        [ "$(tr -d '; \n' <"$folder/with_$library.flags")" = '' ] || fail "$1: Swath passes on flags"
    done
    echo "$1: works"
}

# use_pkg_config COMPILER FILE
use_pkg_config() {
    local shared static warnings=(-Wall -Wextra -Wpedantic -Werror)
    read -ra shared < <(pkg-config --cflags --libs swath)
    read -ra static < <(pkg-config --cflags --libs --static swath)
    "$1" "${warnings[@]}" "$scratch/user/$2" "${shared[@]}" -o "$scratch/shared"
    LD_LIBRARY_PATH=$prefix/lib "$scratch/shared"
    "$1" -static "$scratch/user/$2" "${static[@]}" -o "$scratch/static"
    "$scratch/static"
    echo "pkg-config with $1: works"
}

# built_only NAME FILE: of all programs and libraries, the subproject built this one alone.
built_only() {
    local found
    found=$(find "$scratch/$1" -name CMakeFiles -prune -o -name '*-src' -prune -o -type f \
        \( -name '*.a' -o -executable \) ! -name 'with_*' -printf '%f\n')
    [[ $found =~ ^$2[.0-9]*$ ]] || fail "$1 built $found"
}

# An installed tree works after it is moved.
build package -DCMAKE_C_COMPILER=gcc -DBUILD_TESTING=OFF -DSWATH_PERF_PEERS=OFF \
    -DSWATH_EXAMPLES=OFF -DCMAKE_INSTALL_LIBDIR=lib
cmake --install "$builds/package" --prefix "$scratch/first" >/dev/null
prefix=$scratch/moved
mv "$scratch/first" "$prefix"
"$prefix/bin/swath" contacts tests/cases/basic-circle-circle.json | grep '2 bodies, 1 contact'
"$prefix/bin/swath-perf" --help >/dev/null
use find-c C 'swath swath_static' -DCMAKE_PREFIX_PATH="$prefix"
use find-c++ CXX 'swath swath_static' -DCMAKE_PREFIX_PATH="$prefix"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
use_pkg_config gcc main.c
use_pkg_config g++ main.cpp
LD_LIBRARY_PATH=$prefix/lib python3 examples/python/contacts.py |
    diff - <(printf '%s\n' '0 and 1 overlap by 0.50' '2 and 3 overlap by 0.25')

# The libraries show only their own names, and the shared one all that the headers declare.
nm --extern-only --defined-only --format=just-symbols "$prefix/lib/libswath.a" >"$scratch/names"
if grep -v '^swath_' "$scratch/names"; then fail 'The static library shows other names.'; fi
cc -E "$prefix/include/swath/swath.h" | grep -oP '\bswath_\w+(?=\()' | grep -vx swath_task | sort |
    diff - <(nm --dynamic --defined-only --format=just-symbols "$prefix/lib/libswath.so" | sort)
major=$(pkg-config --modversion swath | cut -d. -f1)
readelf --dynamic "$prefix/lib/libswath.so" | grep -F "soname: [libswath.so.$major]"

cpack --config "$builds/package/CPackConfig.cmake" -B "$scratch/cpack" >/dev/null
mkdir "$scratch/unpacked"
tar -xf "$scratch"/cpack/swath-*.tar.gz -C "$scratch/unpacked" --strip-components 1
use cpack-c C 'swath swath_static' -DCMAKE_PREFIX_PATH="$scratch/unpacked"

# One instruction set is enough to show how a subproject links.
use subdirectory-c++ CXX swath_static -DFOLDER="$PWD" -DSWATH_ISAS=sse2
built_only subdirectory-c++ libswath.a

# A repository of the files as they are now, committed or not.
mkdir "$scratch/origin"
cp -r CMakeLists.txt LICENSE examples include kernels perf src tests "$scratch/origin"
git -C "$scratch/origin" init --quiet --initial-branch main
git -C "$scratch/origin" add .
git -C "$scratch/origin" -c user.name=CI -c user.email=ci@example.invalid commit --quiet -m Swath
use fetch-c C swath -DREPOSITORY="file://$scratch/origin" -DSWATH_ISAS=sse2
built_only fetch-c libswath.so

# A source archive holds no build folder, whatever the path is called.
mkdir -p "$scratch/c++ (1)"
cp -r "$scratch/origin" "$scratch/c++ (1)/swath"
(cd "$scratch/c++ (1)/swath" && cmake -S . -B build "${library_alone[@]}" -DBUILD_TESTING=OFF &&
    cpack --config build/CPackSourceConfig.cmake -B "$scratch/source") >/dev/null
tar -tf "$scratch"/source/*.tar.gz >"$scratch/names"
grep -q /src/CMakeLists.txt "$scratch/names" || fail 'The source archive lacks the source.'
if grep -E '/(build|\.git)/' "$scratch/names"; then fail 'The source archive holds more.'; fi

# With clang's GNU driver on Windows, a static library and an import library have one suffix. There
# is no Windows SDK here, so this only generates the rules.
cmake -S . -B "$scratch/windows" -G Ninja "${library_alone[@]}" -DBUILD_TESTING=OFF \
    -DSWATH_OPENMP=OFF -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_COMPILER_TARGET=x86_64-pc-windows-msvc -DCMAKE_RC_COMPILER=llvm-rc \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY >/dev/null
ninja -C "$scratch/windows" -w dupbuild=err -t targets all | grep -F swath_static.lib:

# refuses WORDS CMAKE_ARGUMENT...
refuses() {
    rm -rf "$scratch/refused"
    if cmake -S . -B "$scratch/refused" -G Ninja "${@:2}" >"$scratch/log" 2>&1; then
        fail "CMake accepted ${*:2}"
    fi
    grep -F "$1" "$scratch/log" || fail "$(cat "$scratch/log")"
}
refuses libsimde-dev -DCMAKE_IGNORE_PATH='/usr/include;/include;/usr/local/include'
refuses 'SWATH_ISAS needs' -DSWATH_ISAS=avx2
