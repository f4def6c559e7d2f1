add_library(swath_call_player STATIC input.c player.c invariants.c)
swath_compile_options(swath_call_player)
target_link_libraries(swath_call_player PUBLIC swath_test_support)

file(GLOB corpus CONFIGURE_DEPENDS corpus/*)
add_executable(test_fuzz_replay replay.c)
swath_compile_options(test_fuzz_replay)
target_link_libraries(test_fuzz_replay PRIVATE swath_call_player)
add_test(NAME fuzz_replay COMMAND test_fuzz_replay ${corpus})

# Built only by name; each file says how.
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  foreach(fuzzer fuzz_calls fuzz_snapshot)
    add_executable(${fuzzer} EXCLUDE_FROM_ALL ${fuzzer}.c)
    swath_compile_options(${fuzzer})
    target_link_libraries(${fuzzer} PRIVATE swath_call_player)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  # Tracing the loops that take digests would use most of the fuzzer's time.
  target_compile_options(swath_test_support PRIVATE -fno-sanitize=fuzzer-no-link)
endif()
