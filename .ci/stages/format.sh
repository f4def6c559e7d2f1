# shellcheck shell=bash
# C and C++ are formatted, shell scripts pass shellcheck, and Python is typed.
. .ci/common.sh
need_packages clang-format shellcheck mypy
install_needed

sources '*.[ch]' '*.[ch]pp' | xargs -0 clang-format --dry-run --Werror
sources '*.sh' | xargs -0 shellcheck --external-sources .ci/run
sources '*.py' | xargs -0 /usr/bin/mypy --strict --cache-dir "$scratch"
