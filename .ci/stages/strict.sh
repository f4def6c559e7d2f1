# shellcheck shell=bash
# Everything compiles without a warning: as one translation unit with gcc, file by file with clang.
. .ci/common.sh
require clang libomp-dev "${optional_libraries[@]}"

build gcc -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++
# Unlike gcc, clang finds its warnings without optimising or inlining. It also gets cmocka 2.
build clang -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DSWATH_UNITY=OFF \
    -DCMAKE_BUILD_TYPE=Unoptimised -DCMAKE_C_FLAGS=-DPLAIN_INLINE= \
    -DCMAKE_PREFIX_PATH="$(from_conda cmocka=2.0.1)"
# The test stage has no peers on a new machine, and so has not checked their answers.
run_tests gcc --tests-regex '^perf_'
