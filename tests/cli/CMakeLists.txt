add_library(swath_cli_harness STATIC harness.c)
swath_compile_options(swath_cli_harness)
target_include_directories(swath_cli_harness SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(swath_cli_harness PUBLIC swath_cli ${CMOCKA_LIBRARY})

# Each test writes files, so it runs in a folder of its own. Further arguments are passed to it.
function(swath_add_cli_test name)
  add_executable(test_cli_${name} test_${name}.c)
  swath_compile_options(test_cli_${name})
  target_link_libraries(test_cli_${name} PRIVATE swath_cli_harness)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME cli_${name} COMMAND test_cli_${name} ${ARGN} WORKING_DIRECTORY ${folder})
endfunction()

set(case_folder ${PROJECT_SOURCE_DIR}/tests/cases)
file(GLOB cases CONFIGURE_DEPENDS ${case_folder}/*.json)
swath_add_cli_test(cases ${cases})
swath_add_cli_test(commands)
swath_add_cli_test(concave)
swath_add_cli_test(reader)
swath_add_cli_test(snapshots)

# The tests above skip main(), so these run the program itself.
add_test(NAME cli_program COMMAND swath_tool contacts ${case_folder}/basic-circle-circle.json)
set_tests_properties(cli_program PROPERTIES PASS_REGULAR_EXPRESSION "2 bodies, 1 contact")
add_test(NAME cli_program_fails COMMAND swath_tool contacts ${case_folder}/error-pentagram.json)
set_tests_properties(cli_program_fails PROPERTIES WILL_FAIL ON)

# Built only by name; the file says how.
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  add_executable(fuzz_scene EXCLUDE_FROM_ALL fuzz_scene.c)
  swath_compile_options(fuzz_scene)
  target_link_libraries(fuzz_scene PRIVATE swath_cli)
  target_link_options(fuzz_scene PRIVATE -fsanitize=fuzzer)
endif()
