# shellcheck shell=bash
# Every compiler and target gives the state hash of the native gcc build. Needs x86-64 with AVX2.
. .ci/common.sh
need_program node nodejs
require clang libomp-dev lld llvm qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
    gcc-arm-linux-gnueabihf libc6-dev-armhf-cross \
    gcc-mingw-w64-x86-64-posix wine wine64 wasi-libc libclang-rt-dev-wasm32

project=tests/ship/hash
toolchains=$PWD/tests/ship/toolchains
native_hash=$scratch/native
fused='\b(vfn?m(add|sub)[a-z0-9]*|vfn?m[as]|fn?m(add|sub)|fml[as])\b'
# The C libraries round these differently.
inexact='\b(a?(sin|cos|tan)h?|sincos|atan2|exp2?|log(2|10)?|pow|hypot|cbrt|fma)f?$'

# build_hash NAME [CMAKE_ARGUMENT...] builds the program, and reads its library's machine code.
build_hash() {
    local library=$builds/hash-$1/swath/src/libswath.a
    build "hash-$1" -DCMAKE_BUILD_TYPE=Release "${@:2}" >"$scratch/log" ||
        fail "$(cat "$scratch/log")"
    llvm-objdump --disassemble --no-show-raw-insn "$library" >"$scratch/code"
    grep -Eq 'mulps|fmul|vmul|f32(x4)?\.mul' "$scratch/code" || fail "$1: the disassembly has no arithmetic"
    if grep -Em 5 "$fused" "$scratch/code"; then fail "$1: fused multiply-adds"; fi
    llvm-nm --undefined-only "$library" >"$scratch/imports"
    if grep -E "$inexact" "$scratch/imports"; then fail "$1: inexact functions of libm"; fi
}

# same LABEL COMMAND...
same() {
    "${@:2}" | tr -d '\r' | diff "$native_hash" - || fail "$1: not the same bits"
    echo "$1: the same bits"
}

check_this_system() {
    same 'SSE2-only CPU' qemu-x86_64 -cpu qemu64,-sse3 "$builds/hash-gcc/state_hash" portable sse2

    build_hash clang -DCMAKE_C_COMPILER=clang
    same clang "$builds/hash-clang/state_hash"

    build_hash serial -DCMAKE_C_COMPILER=gcc -DSWATH_OPENMP=OFF -DSWATH_EMULATE_AVX512=ON \
        '-DSWATH_ISAS=sse2;avx512'
    if grep GOMP_ "$scratch/imports"; then fail 'SWATH_OPENMP=OFF still uses OpenMP'; fi
    same 'no OpenMP, and emulated AVX-512' "$builds/hash-serial/state_hash" sse2 avx512

    # Parents whose flags must not reach the results. Haswell has fused multiply-adds.
    build_hash fast -DCMAKE_C_COMPILER=gcc '-DSWATH_ISAS=sse2;avx2' \
        '-DCMAKE_C_FLAGS=-ffast-math -ffp-contract=fast -ftree-vectorize -march=haswell'
    same 'a parent with -ffast-math' "$builds/hash-fast/state_hash" sse2 avx2

    build_hash fast-clang -DCMAKE_C_COMPILER=clang '-DSWATH_ISAS=sse2;avx2' \
        '-DPARENT_OPTIONS=-march=haswell;-ffp-contract=off;-ffast-math;-Werror'
    same 'a parent with -ffast-math, under clang' "$builds/hash-fast-clang/state_hash" sse2 avx2

    for version in 0.7.2 0.8.2; do
        build_hash "simde-$version" -DSWATH_SIMDE_DIR="$(from_conda "simde=$version")/include"
        same "SIMDe $version" "$builds/hash-simde-$version/state_hash"
    done

    # With the flags of the ABI check, which has compiled these kernels.
    build_hash debug -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug -DSWATH_ISAS=sse2 \
        -DCMAKE_C_FLAGS="-ffile-prefix-map=$PWD=."
    same 'a Debug parent' "$builds/hash-debug/state_hash" sse2
}

# Debian's LLVM is too old to read what this compiler makes.
check_emscripten() {
    local prefix
    prefix=$(from_conda emscripten=4.0.9)
    export PATH=$prefix/bin:$PATH
    # The package's binaryen is too old for a link above -O1.
    local toolchain link='-DCMAKE_EXE_LINKER_FLAGS=-O1 -sALLOW_MEMORY_GROWTH'
    toolchain=$(find "$prefix" -name Emscripten.cmake)
    build_hash emscripten --toolchain "$toolchain" "$link"
    same Emscripten node "$builds/hash-emscripten/state_hash.js" portable
    build_hash emscripten-sse --toolchain "$toolchain" '-DCMAKE_C_FLAGS=-msimd128 -msse2' \
        "$link"
    same "Emscripten with SSE's names" node "$builds/hash-emscripten-sse/state_hash.js" portable
}

check_other_systems() {
    build_hash aarch64 --toolchain "$toolchains/aarch64.cmake"
    same AArch64 qemu-aarch64 -L /usr/aarch64-linux-gnu "$builds/hash-aarch64/state_hash" \
        portable neon

    build_hash armv7 --toolchain "$toolchains/armv7.cmake"
    build_hash armv7-clang --toolchain "$toolchains/armv7.cmake" -DCMAKE_C_COMPILER=clang \
        -DSWATH_OPENMP=OFF
    for name in armv7 armv7-clang; do
        same "$name" qemu-arm -L /usr/arm-linux-gnueabihf "$builds/hash-$name/state_hash" portable
    done

    (check_emscripten)

    build_hash wasi --toolchain "$toolchains/wasi.cmake"
    # With V8's fast calls into WASI, node 20 often crashes once the program has grown its memory.
    same WebAssembly node --no-warnings --no-turbo-fast-api-calls \
        --experimental-wasi-unstable-preview1 "$toolchains/wasi.mjs" \
        "$builds/hash-wasi/state_hash" portable

    build_hash mingw --toolchain "$toolchains/mingw.cmake" '-DSWATH_ISAS=sse2;avx2;avx512'
    runtime=$(dirname "$(x86_64-w64-mingw32-gcc-posix -print-file-name=libgomp-1.dll)")
    export WINEPREFIX=$builds/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    export WINEPATH="$runtime;/usr/x86_64-w64-mingw32/lib"
    same Windows wine "$builds/hash-mingw/state_hash.exe"
    wineserver --wait
}

check() {
    "check_$1"
}

build_hash gcc -DCMAKE_C_COMPILER=gcc
"$builds/hash-gcc/state_hash" | tee "$native_hash"
side_by_side check this_system other_systems
