#!/bin/sh
# What run.sh would install under each package manager. They are stand-ins that print their words.
set -eu
packages=$(dirname "$0")/../../.ci/packages.sh
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# expect MANAGER COMMAND
expect() {
    mkdir "$folder/$1"
    ln -s "$(command -v env)" "$(command -v sed)" "$folder/$1"
    printf '#!/bin/sh\necho 0\n' >"$folder/$1/id"
    printf '#!/bin/sh\necho %s "$@"\n' "$1" >"$folder/$1/$1"
    chmod +x "$folder/$1/id" "$folder/$1/$1"
    got=$(
        # shellcheck disable=SC2123 # Nothing real may be found.
        PATH=$folder/$1
        # shellcheck source=.ci/packages.sh
        . "$packages"
        for name in g++ pkg-config; do need_program missing $name; done
        for name in simde jansson png omp cmocka; do need_header missing.h lib$name-dev; done
        install_needed
    )
    got=$(echo "$got" | tail -n 1)
    [ "$got" = "$1 $2" ] || { echo "wanted: $1 $2" && echo "got: $got" && exit 1; }
}

expect apt-get 'install -y -qq --no-install-recommends g++ pkg-config libsimde-dev libjansson-dev libpng-dev libomp-dev libcmocka-dev'
expect dnf 'install -y gcc-c++ pkgconf-pkg-config simde-devel jansson-devel libpng-devel libomp-devel libcmocka-devel'
expect pacman '-S --needed --noconfirm gcc pkgconf simde jansson libpng openmp cmocka'
expect brew 'install pkgconf simde jansson libpng libomp cmocka'
