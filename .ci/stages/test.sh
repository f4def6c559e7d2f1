# shellcheck shell=bash
# What a new user runs.
sh run.sh test
sh run.sh
