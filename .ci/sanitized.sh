# shellcheck shell=bash
# What the stages that use clang's sanitizers share.
. .ci/common.sh
require clang libclang-rt-dev libomp-dev llvm libpng-dev libgif-dev

# configure_sanitized NAME FLAGS [CMAKE_ARGUMENT...]
# The kernels are written once, so one narrow and one wide vector cover them.
configure_sanitized() {
    local flags="$2 -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only -O2"
    configure "$1" -DCMAKE_C_COMPILER=clang -DSWATH_STRICT=OFF -DSWATH_ASSERTS=ON -DSWATH_PERF_PEERS=OFF \
        -DCMAKE_BUILD_TYPE=Sanitized -DCMAKE_C_FLAGS="$flags" \
        -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$flags" \
        '-DSWATH_ISAS=portable;avx2' "${@:3}"
}
