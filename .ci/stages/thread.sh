# shellcheck shell=bash
# The tests that use threads pass under ThreadSanitizer. Only libomp can tell it of its barriers.
. .ci/sanitized.sh

mapfile -t names < <(grep -lE 'pthread_create|run_on_threads' tests/test_*.c | sed 's/.*test_//; s/\.c$//')
# ThreadSanitizer does not trace loads and stores of more than 16 bytes.
configure_sanitized thread -fsanitize=thread "${library_alone[@]}" -DSWATH_ISAS=sse2
compile thread state_hash test_ship_threads "${names[@]/#/test_}"
# Archer is the part of libomp that does so, and a program that does not link libomp cannot find it.
OMP_TOOL_LIBRARIES=$(llvm-config --libdir)/libarcher.so \
    TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 \
    run_tests thread --tests-regex "^(ship_state_hash|ship_threads$(printf '|%s' "${names[@]}"))$"
