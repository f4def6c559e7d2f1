# Gives one of Swath's own targets the language, warnings and floating-point rules that all share.
function(swath_compile_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise
      $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    return()
  endif()
  # A fused multiply-add rounds differently, and gcc's vectoriser emits them even when told not to
  # contract. -fno-fast-math overrides a parent project's flags; clang warns if it also overrides
  # their contraction, and then leaves that on.
  set(exact "-ffp-contract=on -fno-fast-math -ffp-contract=off -fno-tree-vectorize -fno-math-errno")
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    # For WebAssembly, clang 14 turns keys_to_places into wrong vector code that loses contacts.
    string(APPEND exact " -fno-slp-vectorize")
  endif()
  # As one group, since CMake drops a lone flag that a parent has given earlier.
  target_compile_options(${target} PRIVATE "SHELL:${exact}" -Wall -Wextra)
  if(SWATH_STRICT)
    target_compile_options(${target} PRIVATE -Wpedantic -Wconversion -Werror
      # In C, an enumeration's constants are plain ints.
      $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
  endif()
endfunction()
