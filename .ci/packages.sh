# shellcheck shell=sh
# For run.sh and CI: the need_ functions note what is missing, and install_needed fetches it.
# Packages are given by Debian's names.

needed=''

manager=''
for candidate in apt-get dnf pacman brew; do
    if command -v $candidate >/dev/null 2>&1; then manager=$candidate && break; fi
done

# local_name PACKAGE prints this system's name for it: nothing if it comes with the compiler.
local_name() {
    case $manager:$1 in
    dnf:libsimde-dev) echo simde-devel ;;
    dnf:libjansson-dev) echo jansson-devel ;;
    dnf:libsdl2-dev) echo 'pkgconfig(sdl2)' ;;
    dnf:libc6-dev) echo glibc-devel ;;
    dnf:g++) echo gcc-c++ ;;
    dnf:*-dev) echo "$1el" ;;
    pacman:libc6-dev) echo glibc ;;
    pacman:libomp-dev) echo openmp ;;
    pacman:g++) echo gcc ;;
    brew:libc6-dev | brew:gcc | brew:g++ | brew:make) ;;
    dnf:pkg-config) echo pkgconf-pkg-config ;;
    pacman:pkg-config | brew:pkg-config) echo pkgconf ;;
    pacman:libpng-dev | brew:libpng-dev | brew:libomp-dev) echo "${1%-dev}" ;;
    pacman:lib*-dev | brew:lib*-dev) name=${1#lib} && echo "${name%-dev}" ;;
    *) echo "$1" ;;
    esac
}

need() {
    needed="$needed $(local_name "$1")"
}

# need_program PROGRAM PACKAGE
need_program() {
    command -v "${1%% *}" >/dev/null 2>&1 || need "$2"
}

# need_header HEADER PACKAGE. Looks where CMake will: Homebrew, and CMAKE_PREFIX_PATH.
need_header() {
    prefixes=${HOMEBREW_PREFIX:-/opt/homebrew}:/usr/local
    prefixes=$prefixes:$(printf '%s:' "$prefixes" | sed 's|:|/opt/libomp:|g')${CMAKE_PREFIX_PATH:-}
    folders=$(printf '%s:' "$prefixes" | sed 's|:|/include:|g')
    printf '#include <%s>\n' "$1" | CPATH=$folders${CPATH:-} ${CC:-cc} -E - >/dev/null 2>&1 ||
        need "$2"
}

# need_packages PACKAGE... is for Debian alone.
need_packages() {
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            need "$package"
    done
}

can_install() {
    [ -n "$manager" ] &&
        { [ "$manager" = brew ] || [ "$(id -u)" = 0 ] || command -v sudo >/dev/null 2>&1; }
}

# shellcheck disable=SC2086 # $needed and $install are lists of words.
install_needed() {
    set -- $needed
    needed=''
    [ $# != 0 ] || return 0
    case $manager in
    apt-get) install='apt-get install -y -qq --no-install-recommends' ;;
    dnf) install='dnf install -y' ;;
    pacman) install='pacman -S --needed --noconfirm' ;;
    brew) install='brew install' ;;
    *)
        echo "Install your system's versions of these Debian packages, and run this again: $*" >&2
        exit 1
        ;;
    esac
    if ! can_install; then
        echo "Run this as root, and then try again: $install $*" >&2
        exit 1
    fi
    as_root=''
    [ "$manager" = brew ] || [ "$(id -u)" = 0 ] || as_root=sudo
    echo "Installing $*"
    # One source that is down need not stop packages that come from another.
    [ "$manager" != apt-get ] || $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive $install "$@"
}

# conda_prefix FOLDER NAME=VERSION installs a package of conda-forge below the folder, unless it is
# there, and prints its prefix.
conda_prefix() {
    prefix=$1/$(printf '%s' "$2" | tr '=' -)
    if [ ! -f "$prefix/.complete" ]; then
        conda=$(command -v micromamba || command -v mamba || command -v conda) ||
            { echo "Install micromamba or conda, which can get $2, and run this again." >&2 && exit 1; }
        echo "Installing $2" >&2
        rm -rf "$prefix"
        "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge "$2" >&2 || exit 1
        touch "$prefix/.complete"
    fi
    echo "$prefix"
}
