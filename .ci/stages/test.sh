# shellcheck shell=bash
# What a new user runs. run.sh must install the rest itself.
. .ci/common.sh
need_packages ccache
install_needed
unset OMP_WAIT_POLICY

# With the strict stage's compiler and flags, so that it finds these files compiled.
export CCACHE_BASEDIR=$PWD/build
CC=gcc CMAKE_TOOLCHAIN_FILE=$PWD/.ci/strict.cmake sh run.sh test
sh run.sh
