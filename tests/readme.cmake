# Builds the README's first C block, which must print the text block that follows it.
set(readme_path ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${readme_path})
file(READ ${readme_path} readme)
if(NOT readme MATCHES "```c\n([^`]*)```(.*)")
  message(FATAL_ERROR "README.md has no C block")
endif()
set(program "${CMAKE_MATCH_1}")
set(after_program "${CMAKE_MATCH_2}")
file(CONFIGURE OUTPUT readme.c CONTENT "@program@" @ONLY)

add_executable(readme_program ${CMAKE_CURRENT_BINARY_DIR}/readme.c)
swath_compile_options(readme_program)
target_link_libraries(readme_program PRIVATE swath::swath)
add_test(NAME readme COMMAND readme_program)

# ctest ignores the exit code of a test whose output it matches, hence a second test.
if(after_program MATCHES "^[^`]*```text\n([^`]*)```")
  string(REGEX REPLACE "[][().*+?^$|\\]" "\\\\\\0" printed "${CMAKE_MATCH_1}")
  add_test(NAME readme_output COMMAND readme_program)
  set_tests_properties(readme_output PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}$")
endif()
