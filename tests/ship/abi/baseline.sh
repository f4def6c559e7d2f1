#!/usr/bin/env bash
# Usage: bash tests/ship/abi/baseline.sh check|renew
# Compares the shared library's ABI with swath.abi, which is for x86-64 Linux, or rewrites that file.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
. .ci/common.sh
[[ ${1:-} =~ ^(check|renew)$ ]] || fail "Usage: bash $0 check|renew"
require abigail-tools

baseline=tests/ship/abi/swath.abi
configure abi "${library_alone[@]}" -DBUILD_TESTING=OFF -DCMAKE_C_COMPILER=gcc \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS="-ffile-prefix-map=$PWD=." -DSWATH_ISAS=sse2
compile abi swath
abidw --headers-dir include/swath --drop-private-types --exported-interfaces-only --no-show-locs \
    --no-corpus-path --no-comp-dir-path --short-locs --no-elf-needed --type-id-style hash \
    "$builds/abi/src/libswath.so" >"$scratch/today.abi"
grep -q "class-decl name='swath_bodies' size" "$scratch/today.abi" || fail 'abidw found no types.'

if [ "$1" = renew ]; then
    [ ! -f $baseline ] || abidiff --harmless --leaf-changes-only $baseline "$scratch/today.abi" || true
    cp "$scratch/today.abi" $baseline
else
    abidiff --harmless $baseline "$scratch/today.abi" ||
        fail 'The ABI has changed. docs/contributing.md says what may change, and how to renew it.'
fi
