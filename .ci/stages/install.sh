# shellcheck shell=bash
# An installed tree works after it is moved: its programs, its CMake package and its swath.pc.
. .ci/common.sh
require libc6-dev # Has the static C library too.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
build install -DBUILD_TESTING=OFF -DCMAKE_INSTALL_LIBDIR=lib
cmake --install "$builds/install" --prefix "$scratch/first" >/dev/null
prefix=$scratch/moved
mv "$scratch/first" "$prefix"

"$prefix/bin/swath" contacts tests/cases/basic-circle-circle.json | grep '2 bodies, 1 contact'
"$prefix/bin/swath-perf" --help >/dev/null

user=tests/cli/installed
cmake -S $user -B "$scratch/user" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$scratch/user"
"$scratch/user/with_swath"
"$scratch/user/with_swath_static"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
read -ra shared < <(pkg-config --cflags --libs swath)
read -ra static < <(pkg-config --cflags --libs --static swath)
cc $user/main.c "${shared[@]}" -o "$scratch/shared"
LD_LIBRARY_PATH=$prefix/lib "$scratch/shared"
cc -static $user/main.c "${static[@]}" -o "$scratch/static"
"$scratch/static"
