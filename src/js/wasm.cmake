# The npm package's toolchain. Debian 12's default clang makes a crowd's step a seventh slower.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# Every engine that has the first has the others.
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")
foreach(part BUILD_TESTING SWATH_OPENMP SWATH_TOOL SWATH_PERF SWATH_EXAMPLES SWATH_INSTALL)
  set(${part} OFF CACHE BOOL "")
endforeach()
