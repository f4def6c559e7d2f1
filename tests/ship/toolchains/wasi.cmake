# WebAssembly with 128-bit vectors, with Debian's clang, lld, llvm and wasi-libc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT -msimd128)
# An overflow is caught only if the stack comes first.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--stack-first)
set(SWATH_OPENMP OFF CACHE BOOL "")
