# shellcheck shell=bash
# Everything compiles without a warning: as one translation unit with gcc, file by file with clang.
. .ci/common.sh
require clang libomp-dev

build strict-gcc -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ -DSWATH_STRICT=ON
build strict-clang -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DSWATH_STRICT=ON \
    -DSWATH_UNITY=OFF
