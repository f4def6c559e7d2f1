# cmocka 1.1.5 has no CMake target.
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(swath_test_support STATIC ${support_sources})
swath_compile_options(swath_test_support)
target_include_directories(swath_test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(swath_test_support PUBLIC swath::swath ${CMOCKA_LIBRARY})
if(UNIX)
  target_link_libraries(swath_test_support PUBLIC m)
endif()
if(CMAKE_C_FLAGS MATCHES "sanitize=[^ ]*address")
  # The references never touch the library's memory, and would take most of the checked time.
  file(GLOB references support/reference*.c)
  set_source_files_properties(${references} PROPERTIES COMPILE_OPTIONS -fno-sanitize=address)
endif()
find_package(Threads)
if(CMAKE_USE_PTHREADS_INIT)
  target_compile_definitions(swath_test_support PRIVATE HAVE_PTHREADS)
  target_link_libraries(swath_test_support PUBLIC Threads::Threads)
endif()

# Builds test_NAME.c as the test NAME. Further arguments are files under src/ to compile into it,
# for the few tests that reach below the public API.
function(swath_add_test name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE internals)
  add_executable(test_${name} test_${name}.c ${internals})
  swath_compile_options(test_${name})
  target_link_libraries(test_${name} PRIVATE swath_test_support)
  if(internals)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test_${name} PRIVATE $<$<PLATFORM_ID:Linux>:_GNU_SOURCE>)
  endif()
  add_test(NAME ${name} COMMAND test_${name} ${${name}_arguments})
endfunction()

if(CMAKE_C_FLAGS MATCHES "sanitize=[^ ]*thread")
  # Traced, all its cases take minutes.
  set(out_of_memory_arguments "*2D, on threads")
endif()

set(snapshot_files_arguments ${CMAKE_CURRENT_SOURCE_DIR}/snapshots)

# Every other test_NAME.c needs only the public API.
file(GLOB api_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
list(TRANSFORM api_tests REPLACE "^test_(.*)\\.c$" "\\1")
list(REMOVE_ITEM api_tests radix platform)
foreach(name IN LISTS api_tests)
  swath_add_test(${name})
endforeach()
# It is among the longest, so it starts first. cmocka passes when a pattern matches no case.
set_tests_properties(out_of_memory PROPERTIES COST 1000 FAIL_REGULAR_EXPRESSION " 0 test.s. run")
swath_add_test(radix core/clock.c core/cpu.c core/thread_pool.c core/error.c core/heap.c
  core/libgomp.c core/radix.c)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  swath_add_test(platform core/clock.c core/cpu.c core/lock.c)
endif()

include(readme.cmake)

# What the tests of the npm package compare it with.
add_executable(js_native js/native.c)
swath_compile_options(js_native)
target_link_libraries(js_native PRIVATE swath::swath)

if(SWATH_TOOL)
  add_subdirectory(cli)
endif()
if(SWATH_PERF)
  add_subdirectory(perf)
endif()
# The suite has this target if it found Box2D 2.4.
if(TARGET swath_perf_box2d)
  add_subdirectory(box2d)
endif()
if(SWATH_EXAMPLES)
  add_subdirectory(examples)
endif()
add_subdirectory(cpp)
add_subdirectory(fuzz)
add_subdirectory(kernels)
add_subdirectory(ship)
