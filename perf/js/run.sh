#!/bin/sh
# Usage: sh perf/js/run.sh [--quick]
# Builds the npm package, installs it and its rivals, and races them.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/../.."

log=$(./run.sh npm)
tarball=$(printf '%s\n' "$log" | tail -n 1)
# The race plays the example's game, which finds the package in its own folder.
for folder in examples/cells perf/js; do
    rm -rf "$folder/node_modules/swath"
    (cd "$folder" && npm install --silent --no-save --ignore-scripts --no-audit "$tarball")
done
exec node perf/js/main.js "$@"
