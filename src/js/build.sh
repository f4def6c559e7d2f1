#!/bin/sh
# Usage: sh src/js/build.sh FOLDER
# Installs what is missing, and builds the npm package as FOLDER/swath-VERSION.tgz.
set -eu

mkdir -p "$1"
out=$(CDPATH='' cd -- "$1" && pwd)
CDPATH='' cd -- "$(dirname -- "$0")/../.."
# shellcheck source=.ci/packages.sh
. ./.ci/packages.sh

work=$out/npm
staged=$work/package
version=$(sed -n 's/^#define SWATH_VERSION_[A-Z]* //p' include/swath/base.h | paste -sd . -)

install_toolchain() {
    need_program node nodejs
    need_program npm npm
    need_program cmake cmake
    need_program make make
    need_packages clang-19 lld-19 llvm-19 libclang-rt-19-dev-wasm32 wasi-libc libsimde-dev
    install_needed
    cmp -s src/js/package-lock.json src/js/node_modules/.installed && return
    npm ci --prefix src/js --ignore-scripts --no-audit --no-fund
    cp src/js/package-lock.json src/js/node_modules/.installed
}

build_module() {
    cmake -S . -B "$work/wasm" --toolchain "$PWD/src/js/wasm.cmake" --log-level=WARNING \
        -DCMAKE_BUILD_TYPE=Release
    cmake --build "$work/wasm" --target swath_static --parallel 2
    # Below 2 GB, an address is positive in JavaScript too.
    clang-19 --target=wasm32-wasi -nostartfiles "$work/wasm/src/libswath.a" \
        -o "$staged/dist/swath.wasm" \
        -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=131072,--max-memory=2147418112 \
        -Wl,--export=malloc,--export=free "-Wl,@$work/exports"
    chmod -x "$staged/dist/swath.wasm"
}

install_toolchain
rm -rf "$staged"
mkdir -p "$staged/dist" src/js/lib/generated
node src/js/generate.mjs clang-19 include/swath/swath.h src/js/lib/generated "$work/exports"
build_module
src/js/node_modules/.bin/tsc --project src/js --outDir "$staged/dist"

cp LICENSE src/js/README.md src/js/package.json "$staged"
cd "$staged"
npm pkg delete devDependencies
npm pkg set version="$version"
echo "$out/$(npm pack --silent --pack-destination "$out")"
