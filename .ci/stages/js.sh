# shellcheck shell=bash
# The npm package builds and is small, all that uses it passes its tests, and scripts are linted.
. .ci/common.sh
require chromium

./run.sh npm | tee "$scratch/log"
tarball=$(tail -n 1 "$scratch/log")
size=$(wc -c <"$tarball")
[ "$size" -lt 400000 ] || fail "The package has $size bytes"

configure gcc -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++
compile gcc js_native
export SWATH_NATIVE=$builds/gcc/bin/js_native

# test_folder FOLDER runs its tests on the package as a user installs it.
test_folder() (
    cd "$1" || exit
    rm -rf node_modules/swath
    npm install --no-save --ignore-scripts --no-audit --no-fund "$tarball" && npm test
)

status=0
while IFS= read -r manifest; do
    test_folder "${manifest%/*}" </dev/null || { status=1 && echo "${manifest%/*} FAILED"; }
done < <(find tests examples perf -name node_modules -prune -o -name package.json -print | sort)

tools=src/js/node_modules/.bin
$tools/tsc --project tests/js
$tools/eslint --config src/js/eslint.config.mjs --max-warnings 0 .
if sources package-lock.json | xargs -0 grep -l '"resolved": "http'; then
    fail 'These name a registry: write them with npm install --omit-lockfile-registry-resolved'
fi
exit $status
