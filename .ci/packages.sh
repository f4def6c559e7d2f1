# shellcheck shell=sh
# For run.sh and CI: the need_ functions note what is missing, and install_needed fetches it.

needed=''

# need_program PROGRAM PACKAGE
need_program() {
    command -v "${1%% *}" >/dev/null 2>&1 || needed="$needed $2"
}

# need_header HEADER PACKAGE. Looks where CMake will: Homebrew, and CMAKE_PREFIX_PATH.
need_header() {
    folders=$(printf '%s' "/opt/homebrew:/usr/local:${CMAKE_PREFIX_PATH:-}:" | sed 's|:|/include:|g')
    printf '#include <%s>\n' "$1" | CPATH=$folders${CPATH:-} ${CC:-cc} -E - >/dev/null 2>&1 ||
        needed="$needed $2"
}

# need_packages PACKAGE... is for Debian alone.
need_packages() {
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            needed="$needed $package"
    done
}

install_needed() {
    [ -n "$needed" ] || return 0
    if ! command -v apt-get >/dev/null 2>&1; then
        echo "Install your system's versions of these Debian packages, and run this again:$needed" >&2
        exit 1
    fi
    as_root=''
    if [ "$(id -u)" != 0 ]; then
        as_root=sudo
        if ! command -v sudo >/dev/null 2>&1; then
            echo "Run this as root, and then try again: apt-get install$needed" >&2
            exit 1
        fi
    fi
    echo "Installing$needed"
    # One source that is down need not stop packages that come from another.
    $as_root apt-get update -qq || true
    # shellcheck disable=SC2086 # A list of words.
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $needed
    needed=''
}
