# shellcheck shell=bash
# clang-tidy passes on all code, tests too.
. .ci/common.sh
require clang clang-tidy libomp-dev jq "${optional_libraries[@]}"

configure tidy -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DSWATH_UNITY=OFF \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

# A file is compiled once for each library, and the kernels once for each instruction set. Keep one
# command a file, and for the kernels a second, so that both a narrow and a wide vector are read.
chosen=$builds/tidy/chosen
mkdir -p "$chosen"
jq --arg builds "$builds/" 'map(select(.file | startswith($builds) | not))
    | unique_by([.file, (.command | test("-mavx2") and (test("-mavx512") | not))])' \
    "$builds/tidy/compile_commands.json" >"$chosen/compile_commands.json"

# One process a file: given several, clang-tidy 14 reports va_lists that are fine.
jq -j 'map(.file) | unique[] + "\u0000"' "$chosen/compile_commands.json" |
    xargs -0 -n 1 -P "$cpus" clang-tidy --quiet -p "$chosen" --extra-arg=-fno-caret-diagnostics
