# shellcheck shell=bash
# The ABI is the baseline's, and each release's constants and members are where they were.
. .ci/common.sh
bash tests/ship/abi/baseline.sh check

# layout FROZEN HEADER prints what HEADER makes of the names in FROZEN. Limits may rise.
layout() {
    {
        printf '#include "%s"\n#include <stdio.h>\nint main(void) {\n' "$2"
        grep -oP '\bSWATH_\w+(?= = | \d)' "$1" | grep -Ev '^SWATH_(MAX|VERSION)_' |
            sed 's/.*/printf("& %d\\n", (int)&);/'
        # Of each member, the name that comes last before a comma, a bracket or a semicolon.
        awk '/^typedef struct .*\{/ { type = $3; next } /^\}/ { type = "" }
            type && !/[()]/ { for (rest = $0; match(rest, /[a-z_0-9]+[,;[]/);
                rest = substr(rest, RSTART + RLENGTH))
                print type ", " substr(rest, RSTART, RLENGTH - 1) }' "$1" |
            sed 's/.*/printf("& %zu\\n", offsetof(&));/'
        printf '}\n'
    } | cc -I. -x c - -o "$scratch/layout"
    "$scratch/layout"
}

for frozen in tests/ship/abi/swath_*.h; do
    layout "$frozen" "$frozen" >"$scratch/then"
    layout "$frozen" include/swath/swath.h | diff "$scratch/then" -
    echo "$frozen: $(wc -l <"$scratch/then") constants and members are unchanged"
done
