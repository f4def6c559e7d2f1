# shellcheck shell=bash
# The tests pass under AddressSanitizer and UndefinedBehaviorSanitizer.
. .ci/sanitized.sh

configure_sanitized address -fsanitize=address,undefined,float-cast-overflow
compile address
UBSAN_OPTIONS=print_stacktrace=1 run_tests address
