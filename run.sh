#!/bin/sh
# Installs what is missing, builds Swath into build/, and runs its main job or its tests.
set -eu

usage() {
    cat <<'END'
Usage:
  ./run.sh        build, and run the horde game with 100,000 enemies
  ./run.sh test   build, and run the tests
  ./run.sh npm    build the npm package, as build/swath-VERSION.tgz
  ./run.sh web    serve the horde game on 127.0.0.1, to play in a browser
END
}

case $#:${1:-} in
0:) job=main ;;
1:test) job=tests ;;
1:npm) job=npm ;;
1:web) job=web ;;
1:-h | 1:--help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac

CDPATH='' cd -- "$(dirname -- "$0")"
[ "$job" != npm ] || exec sh src/js/build.sh build
[ "$job" != web ] || exec sh examples/web/start.sh

# shellcheck source=.ci/packages.sh
. ./.ci/packages.sh

need_program "${CC:-cc}" gcc
need_program cmake cmake
need_program make make
install_needed
if ! ${CC:-cc} --version >/dev/null 2>&1; then
    echo 'There is no C compiler. On macOS, run: xcode-select --install' >&2
    exit 1
fi
# Headers can be looked for only once there is a compiler.
need_header stdio.h libc6-dev
need_header simde/simde-common.h libsimde-dev
need_header jansson.h libjansson-dev
need_header png.h libpng-dev
# Threads and the games' window are not worth stopping for where nothing can install them.
if can_install; then
    need_header omp.h libomp-dev
    need_header SDL2/SDL_version.h libsdl2-dev
fi
if [ "$job" = tests ]; then
    need_header cmocka.h libcmocka-dev
    need_program pkg-config pkg-config
    need_program "${CXX:-c++}" g++
fi
install_needed

cpus=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)}

# The main job needs no cmocka, so a new build folder gets tests only once they are asked for.
if [ "$job" = tests ]; then
    cmake -S . -B build -DBUILD_TESTING=ON --log-level=WARNING
elif [ ! -f build/CMakeCache.txt ]; then
    cmake -S . -B build -DBUILD_TESTING=OFF --log-level=WARNING
else
    cmake -S . -B build --log-level=WARNING
fi
cmake --build build --parallel "$cpus"
grep -q '^SWATH_USES_OPENMP:INTERNAL=TRUE' build/CMakeCache.txt ||
    echo 'This build has no OpenMP, so Swath runs on one thread. See docs/building.md.'

if [ "$job" = tests ]; then
    exec ctest --test-dir build --parallel "$cpus" --output-on-failure --no-tests=error \
        --timeout 300
fi
echo 'Running the horde game. To play it: build/bin/horde --window'
echo 'For rigid bodies: build/bin/yard --window'
exec build/bin/horde --bodies 100000 --frames 240 --zoom 60 --picture "$PWD/build/horde.png"
