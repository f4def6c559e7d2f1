# shellcheck shell=bash
# The tests that use threads pass under ThreadSanitizer. Only libomp can tell it of its barriers.
. .ci/sanitized.sh

mapfile -t names < <(grep -lE 'pthread_create|run_on_threads' tests/test_*.c | sed 's/.*test_//; s/\.c$//')
# ThreadSanitizer does not trace loads and stores of more than 16 bytes.
configure_sanitized thread -fsanitize=thread "${library_alone[@]}" -DSWATH_ISAS=sse2
compile thread state_hash test_ship_threads "${names[@]/#/test_}"
# Archer is the part of libomp that does so, and a program that does not link libomp cannot find it.
OMP_TOOL_LIBRARIES=$(llvm-config --libdir)/libarcher.so
export OMP_TOOL_LIBRARIES TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1

# The slowest test runs only one of its cases with threads, beside all the others.
run_part() {
    if [ "$1" = out_of_memory ]; then
        "$builds/thread/bin/test_out_of_memory" '*2D, on threads' 2>&1 | tee "$scratch/log"
        grep -q 'OK.*on threads' "$scratch/log" || fail 'No case with threads ran.'
    else
        run_tests thread --exclude-regex '^out_of_memory$' \
            --tests-regex "^(ship_state_hash|ship_threads$(printf '|%s' "${names[@]}"))$"
    fi
}

side_by_side run_part out_of_memory others
