include(${PROJECT_SOURCE_DIR}/src/cmake/simde.cmake)
include(CheckSymbolExists)

option(SWATH_EMULATE_AVX512 "For tests: build the 512-bit kernels on AVX2, through SIMDe" OFF)
mark_as_advanced(SWATH_EMULATE_AVX512)

set(kernel_objects)
set(kernel_definitions)

# Compiles every kernel for one instruction set. Further arguments are compiler flags.
macro(swath_add_kernels isa bits)
  add_library(swath_kernels_${isa} OBJECT table.c)
  swath_compile_options(swath_kernels_${isa})
  set_target_properties(swath_kernels_${isa} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_include_directories(swath_kernels_${isa} SYSTEM PRIVATE ${SWATH_SIMDE_DIR})
  target_compile_definitions(swath_kernels_${isa} PRIVATE
    KERNEL_TABLE=swath_kernels_${isa} VECTOR_BITS=${bits})
  target_compile_options(swath_kernels_${isa} PRIVATE ${ARGN})
  string(TOUPPER ${isa} upper)
  list(APPEND kernel_objects $<TARGET_OBJECTS:swath_kernels_${isa}>)
  list(APPEND kernel_definitions SWATH_HAS_${upper})
endmacro()

# The compiler knows its target better than CMAKE_SYSTEM_PROCESSOR does.
if(MSVC)
  check_symbol_exists(_M_X64 "" SWATH_TARGET_X86_64)
  check_symbol_exists(_M_ARM64 "" SWATH_TARGET_ARM64)
  set(avx2 /arch:AVX2)
  set(avx512 /arch:AVX512)
else()
  check_symbol_exists(__x86_64__ "" SWATH_TARGET_X86_64)
  check_symbol_exists(__aarch64__ "" SWATH_TARGET_ARM64)
  set(avx2 -mavx2 -mpopcnt -mbmi)
  set(avx512 ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw)
endif()
if(SWATH_EMULATE_AVX512)
  set(avx512 ${avx2} -Wno-psabi)
  list(APPEND kernel_definitions SWATH_EMULATE_AVX512)
endif()

if(SWATH_TARGET_X86_64)
  swath_add_kernels(portable 128 -DSIMDE_NO_NATIVE)
  swath_add_kernels(sse2 128)
  swath_add_kernels(avx2 256 ${avx2})
  swath_add_kernels(avx512 512 ${avx512})
elseif(SWATH_TARGET_ARM64)
  swath_add_kernels(portable 128 -DSIMDE_NO_NATIVE)
  swath_add_kernels(neon 128)
else()
  # SIMDe uses whatever vectors the target has, such as WebAssembly's.
  swath_add_kernels(portable 128)
endif()

set(SWATH_KERNEL_OBJECTS ${kernel_objects} PARENT_SCOPE)
set(SWATH_KERNEL_DEFINITIONS ${kernel_definitions} PARENT_SCOPE)
