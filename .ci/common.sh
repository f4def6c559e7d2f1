# shellcheck shell=bash
# What the stages share. They run from the project's root.
. .ci/packages.sh

cpus=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
builds=${SWATH_CI_BUILDS:-$PWD/build-ci}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Stages compile many files in the same way, the slow kernels above all.
export CCACHE_DIR=$builds/ccache CCACHE_BASEDIR=$builds CCACHE_NOHASHDIR=1
export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
# Tests run side by side, so idle threads must not spin.
export OMP_WAIT_POLICY=passive

# shellcheck disable=SC2034 # For the stages.
{
    library_alone=(-DSWATH_TOOL=OFF -DSWATH_PERF=OFF -DSWATH_EXAMPLES=OFF)
    # The code that uses these is compiled only where they are found.
    optional_libraries=(libbox2d-dev libchipmunk-dev libbullet-dev libcgal-dev libpng-dev libgif-dev
        libsdl2-dev)
}

fail() {
    echo "$*" >&2
    exit 1
}

# require PACKAGE... installs these, and all that a native build needs.
require() {
    need_packages gcc g++ libc6-dev ccache make ninja-build pkg-config libsimde-dev \
        libjansson-dev libcmocka-dev "$@"
    need_program cmake cmake
    install_needed
}

# from_conda NAME=VERSION prints the folder that holds this package of conda-forge, once installed.
from_conda() {
    conda_prefix "$builds/conda" "$1"
}

# configure NAME [CMAKE_ARGUMENT...] sets up the build folder $builds/NAME.
configure() {
    local generator=Ninja
    # These find run.sh's files in the cache only if they too are built by make.
    case $1 in gcc | package | hash-gcc) generator='Unix Makefiles' ;; esac
    cmake -S "${project:-.}" -B "$builds/$1" -G "$generator" --log-level=WARNING \
        -DSWATH_STRICT=ON "${@:2}"
}

# compile NAME [TARGET...] builds these targets of it, or all.
compile() {
    cmake --build "$builds/$1" --parallel "$cpus" -- "${@:2}"
}

# build NAME [CMAKE_ARGUMENT...] configures it and builds everything.
build() {
    configure "$@" && compile "$1"
}

# run_tests NAME [CTEST_ARGUMENT...]
run_tests() {
    ctest --test-dir "$builds/$1" --parallel "$cpus" --output-on-failure --no-tests=error \
        --timeout 600 "${@:2}"
}

# side_by_side FUNCTION ARGUMENT... calls it with each argument, all at once, for work that cannot
# keep every core busy alone. Each call has its own $scratch, and its output is kept together.
side_by_side() {
    local argument status=0
    local -A job
    for argument in "${@:2}"; do
        mkdir "$scratch/$argument"
        scratch=$scratch/$argument "$1" "$argument" >"$scratch/$argument.log" 2>&1 &
        job[$argument]=$!
    done
    for argument in "${@:2}"; do
        wait "${job[$argument]}" || { status=1 && echo "$argument FAILED:"; }
        cat "$scratch/$argument.log"
    done
    return $status
}

# sources PATTERN... lists the project's files of these names, each ended by a zero byte.
sources() {
    local pattern
    for pattern in "$@"; do
        find . \( -path './build*' -o -path ./.git -o -name node_modules \) -prune \
            -o -type f -name "$pattern" -print0
    done
}
