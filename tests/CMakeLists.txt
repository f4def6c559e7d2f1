# cmocka 1.1.5 has no CMake target.
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_library(swath_test_support STATIC
  support/body.c
  support/digest.c
  support/heap.c
  support/jobs.c
  support/model.c
  support/pair_set.c
  support/reference.c
  support/reference_2d.c
  support/scene.c
  support/testing.c
  support/verify_pair.c
  support/verify_world.c)
swath_compile_options(swath_test_support)
target_include_directories(swath_test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(swath_test_support PUBLIC swath::swath ${CMOCKA_LIBRARY})
if(UNIX)
  target_link_libraries(swath_test_support PUBLIC m)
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
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

swath_add_test(reference)
swath_add_test(geometry)
swath_add_test(touching)
swath_add_test(random_worlds)
swath_add_test(same_bits)
swath_add_test(find_pairs)
swath_add_test(bodies)
swath_add_test(shapes)
swath_add_test(frames)
swath_add_test(world)
swath_add_test(memory)
swath_add_test(bad_input)
swath_add_test(struct_size)
swath_add_test(radix core/cpu.c core/crew.c core/error.c core/heap.c core/radix.c)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  swath_add_test(platform core/clock.c core/cpu.c core/lock.c)
endif()

include(readme.cmake)

if(SWATH_TOOL)
  add_subdirectory(cli)
endif()
if(SWATH_PERF)
  add_subdirectory(perf)
endif()
