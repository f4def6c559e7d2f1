# shellcheck shell=bash
# What the stages share. They run from the project's root.
. .ci/packages.sh

cpus=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
builds=${SWATH_CI_BUILDS:-$PWD/build-ci}

# require PACKAGE... installs these, and all that a native build needs. The suite's code for
# Box2D and Chipmunk2D is compiled only where they are found, so they are included.
require() {
    need_packages gcc g++ libc6-dev ninja-build pkg-config libsimde-dev libjansson-dev \
        libcmocka-dev libbox2d-dev libchipmunk-dev "$@"
    need_program cmake cmake
    install_needed
}

# configure NAME [CMAKE_ARGUMENT...] sets up the build folder $builds/NAME.
configure() {
    cmake -S . -B "$builds/$1" -G Ninja --log-level=WARNING "${@:2}"
}

# build NAME [CMAKE_ARGUMENT...] configures it and builds everything.
build() {
    configure "$@"
    cmake --build "$builds/$1" --parallel "$cpus"
}

# sources PATTERN... lists the project's files of these names, each ended by a zero byte.
sources() {
    local pattern
    for pattern in "$@"; do
        find . \( -path './build*' -o -path ./.git \) -prune -o -type f -name "$pattern" -print0
    done
}
