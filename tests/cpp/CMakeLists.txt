# Only these tests need a C++ compiler. One may have been installed since the last search.
include(CheckLanguage)
if(NOT CMAKE_CXX_COMPILER)
  unset(CMAKE_CXX_COMPILER CACHE)
  check_language(CXX)
endif()
if(NOT CMAKE_CXX_COMPILER)
  message(WARNING "Swath: without a C++ compiler, swath.hpp is not tested")
  return()
endif()
enable_language(CXX)

# Further arguments are flags for gcc and clang.
function(add_cpp_test name source standard)
  add_executable(test_${name} ${source})
  set_target_properties(test_${name} PROPERTIES
    CXX_STANDARD ${standard} CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  if(NOT MSVC)
    target_compile_options(test_${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
      $<$<BOOL:${SWATH_STRICT}>:-Werror> ${ARGN})
  endif()
  target_link_libraries(test_${name} PRIVATE swath::swath)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# ctest ignores the exit code of a test whose output it matches, hence a second test.
function(add_cpp_program name source printed)
  add_cpp_test(${name} ${source} 17)
  add_test(NAME ${name}_output COMMAND test_${name})
  string(REPLACE . "\\." printed "${printed}")
  set_tests_properties(${name}_output PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}$")
endfunction()

add_cpp_test(cpp17 test_cpp.cpp 17 -fno-exceptions -fno-rtti)
add_cpp_test(cpp20 test_cpp.cpp 20)
foreach(target IN ITEMS test_cpp17 test_cpp20)
  target_include_directories(${target} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE ${CMOCKA_LIBRARY})
endforeach()

add_cpp_test(cpp_user ../ship/user/main.cpp 17)
add_cpp_program(cpp_example ${PROJECT_SOURCE_DIR}/examples/cpp/enemies.cpp
  "the first two stand at -2 and 2, with 2 contacts\n")

set(manual_path ${PROJECT_SOURCE_DIR}/docs/cpp.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual_path})
file(READ ${manual_path} manual)
if(NOT manual MATCHES "```cpp\n([^`]*)```\n+```text\n([^`]*)```")
  message(FATAL_ERROR "docs/cpp.md has no program with its output")
endif()
set(program "${CMAKE_MATCH_1}")
set(printed "${CMAKE_MATCH_2}")
file(CONFIGURE OUTPUT manual.cpp CONTENT "@program@" @ONLY)
add_cpp_program(cpp_manual ${CMAKE_CURRENT_BINARY_DIR}/manual.cpp "${printed}")

add_test(NAME cpp_coverage COMMAND ${CMAKE_COMMAND} -DHEADERS=${PROJECT_SOURCE_DIR}/include/swath
  -P ${CMAKE_CURRENT_SOURCE_DIR}/coverage.cmake)
