#!/bin/sh
# Builds the npm package unless it is up to date, unpacks it beside the page, and serves the page.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/../.."

# Prints the package in build/ that is newer than all its sources, if there is one.
current_package() {
    for file in build/swath-*.tgz; do
        [ -f "$file" ] || continue
        newer=$(find CMakeLists.txt include kernels src -name node_modules -prune \
            -o -type f -newer "$file" -print)
        [ -n "$newer" ] || { echo "$file" && return; }
    done
}

[ -n "$(current_package)" ] || ./run.sh npm
package=$(current_package)
[ -n "$package" ] || { echo 'A source is newer than the package. Run this again.' >&2 && exit 1; }

# Not by npm install, which would also download the tools that only the tests need.
folder=examples/web/node_modules/swath
rm -rf $folder
mkdir -p $folder
tar -xzf "$package" -C $folder --strip-components=1
exec node examples/web/serve.js
