foreach(game IN ITEMS arena horde yard)
  add_executable(test_${game} test_${game}.c)
  swath_compile_options(test_${game})
  target_include_directories(test_${game} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(test_${game} PRIVATE swath_${game} ${CMOCKA_LIBRARY})
  add_test(NAME ${game} COMMAND test_${game})

  add_test(NAME ${game}_program COMMAND ${CMAKE_COMMAND}
    "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${game}>" -DGAME=${game}
    "-DFEATURES=$<TARGET_PROPERTY:swath_program,COMPILE_DEFINITIONS>"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)
endforeach()

# Sets `code` to the C blocks of `text`, joined in order, and `rest` to what follows the last.
function(join_c_blocks text)
  set(joined "")
  while(text MATCHES "```c\n([^`]*)```(.*)")
    string(APPEND joined "${CMAKE_MATCH_1}")
    set(text "${CMAKE_MATCH_2}")
  endwhile()
  set(code "${joined}" PARENT_SCOPE)
  set(rest "${text}" PARENT_SCOPE)
endfunction()

set(guide_path ${PROJECT_SOURCE_DIR}/docs/guide.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guide_path})
file(READ ${guide_path} guide)
string(FIND "${guide}" "## Recipes" recipes_start)
string(SUBSTRING "${guide}" 0 ${recipes_start} tutorial)
string(SUBSTRING "${guide}" ${recipes_start} -1 recipes)

# test_<name>.c includes the C blocks of `text` as <name>.h.
function(add_recipe_test name text)
  join_c_blocks("${text}")
  file(CONFIGURE OUTPUT ${name}.h CONTENT "@code@" @ONLY)
  add_executable(test_${name} test_${name}.c)
  swath_compile_options(test_${name})
  target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${name} PRIVATE swath_test_support)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

add_recipe_test(recipes "${recipes}")

set(manual_path ${PROJECT_SOURCE_DIR}/docs/rigid-bodies.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual_path})
file(READ ${manual_path} manual)
add_recipe_test(rigid_recipes "${manual}")

# The blocks before the recipes are one program, which must print the guide's text block.
join_c_blocks("${tutorial}")
if(NOT rest MATCHES "```text\n([^`]*)```")
  message(FATAL_ERROR "docs/guide.md does not say what its program prints")
endif()
set(printed "${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT guide.c CONTENT "@code@" @ONLY)

add_executable(guide_program ${CMAKE_CURRENT_BINARY_DIR}/guide.c)
swath_compile_options(guide_program)
target_link_libraries(guide_program PRIVATE swath::swath $<$<BOOL:${UNIX}>:m>)
# ctest ignores the exit code of a test whose output it matches, hence two tests.
add_test(NAME guide COMMAND guide_program)
add_test(NAME guide_output COMMAND guide_program)
string(REPLACE "\n" "\r?\n" printed "${printed}")
set_tests_properties(guide_output PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}$")
