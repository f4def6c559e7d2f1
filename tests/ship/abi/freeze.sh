#!/usr/bin/env bash
# Usage: bash tests/ship/abi/freeze.sh >tests/ship/abi/swath_MAJOR_MINOR.h
# Prints today's declarations as one header, and the sizes of its structs on 64-bit targets.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Of the preprocessor's output, keep the lines that came from Swath's own headers.
declarations=$(cc -E -dD -Iinclude include/swath/swath.h |
    awk '/^# [0-9]/ { own = $3 ~ /include\/swath\//; next } own && NF' |
    grep -Ev '^#include|^#define SWATH_([A-Z]+_)?(H|API) *$')
{
    printf '#include <stdio.h>\n#include <swath/swath.h>\nint main(void) {\n'
    sed -nE 's/^typedef struct (swath_\w+) \{/\1/p' <<<"$declarations" |
        sed 's/.*/printf("_Static_assert(sizeof(&) == %zu, \\"frozen\\");\\n", sizeof(&));/'
    printf '}\n'
} | cc -Iinclude -x c - -o "$scratch/sizes"

clang-format --assume-filename=frozen.h <<END
/* The API of one release, written by freeze.sh. Never edit it. */
#ifndef SWATH_FROZEN_H
#define SWATH_FROZEN_H

#include <stddef.h>
#include <stdint.h>

$declarations

#if SIZE_MAX == UINT64_MAX
$("$scratch/sizes")
#endif

#endif
END
