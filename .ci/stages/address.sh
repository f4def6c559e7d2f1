# shellcheck shell=bash
# The tests pass under AddressSanitizer and UndefinedBehaviorSanitizer.
. .ci/sanitized.sh

# One build of the suite's rivals is enough: the others have the same source.
configure_sanitized address -fsanitize=address,undefined,float-cast-overflow \
    -DSWATH_PERF_X86_BUILDS=OFF
compile address
UBSAN_OPTIONS=print_stacktrace=1 run_tests address
