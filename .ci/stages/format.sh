# shellcheck shell=bash
# C and C++ are formatted, and shell scripts pass shellcheck.
. .ci/common.sh
need_packages clang-format shellcheck
install_needed

sources '*.[ch]' '*.cpp' | xargs -0 clang-format --dry-run --Werror
sources '*.sh' | xargs -0 shellcheck --external-sources .ci/run
