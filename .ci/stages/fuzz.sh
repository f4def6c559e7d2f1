# shellcheck shell=bash
# A short, seeded run of each libFuzzer program, fuzz_*.c. What fails is saved in the build folder.
. .ci/sanitized.sh

mapfile -t fuzzers < <(find tests -name 'fuzz_*.c' -printf '%f\n' | sed 's/\.c$//')
[ ${#fuzzers[@]} -gt 0 ] || fail 'There are no fuzzers.'
configure_sanitized fuzz -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow \
    -DSWATH_PERF=OFF -DSWATH_EXAMPLES=OFF
compile fuzz "${fuzzers[@]}"

fuzz() {
    mkdir "$scratch/corpus"
    case $1 in
    fuzz_scene) cp -r tests/cases "$scratch/corpus" ;;
    fuzz_calls) cp -r tests/fuzz/corpus "$scratch/corpus" ;;
    fuzz_snapshot) cp -r tests/snapshots "$scratch/corpus" ;;
    esac
    "$builds/fuzz/bin/$1" -seed=1 -max_total_time=10 -timeout=60 \
        -artifact_prefix="$builds/fuzz/" "$scratch/corpus" >"$scratch/log" 2>&1 ||
        fail "$(tail -n 80 "$scratch/log")"
    echo "$1: $(tail -n 1 "$scratch/log")"
}

side_by_side fuzz "${fuzzers[@]}"
