# What needs other compilers, or an installed tree, is run by .ci/stages/{bits,link,abi}.sh.
add_library(swath_ship_state OBJECT hash/crowd.c hash/state.c hash/yard.c)
swath_compile_options(swath_ship_state)
set_target_properties(swath_ship_state PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(swath_ship_state PUBLIC ${PROJECT_SOURCE_DIR}/include)

add_executable(state_hash hash/main.c)
swath_compile_options(state_hash)
target_link_libraries(state_hash PRIVATE swath_ship_state swath::swath)
add_test(NAME ship_state_hash COMMAND state_hash)

# Builds test_NAME.c. Further arguments are libraries.
function(swath_add_ship_program name)
  add_executable(test_ship_${name} test_${name}.c)
  swath_compile_options(test_ship_${name})
  target_compile_definitions(test_ship_${name} PRIVATE _POSIX_C_SOURCE=200809L)
  target_include_directories(test_ship_${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(test_ship_${name} PRIVATE ${CMOCKA_LIBRARY} ${ARGN})
endfunction()

# It sees none of today's headers.
swath_add_ship_program(frozen_client $<LINK_ONLY:swath::swath>)
add_test(NAME ship_frozen_client COMMAND test_ship_frozen_client)

swath_add_ship_program(rigid_bits swath_ship_state swath::swath)
add_test(NAME ship_rigid_bits COMMAND test_ship_rigid_bits)

if(CMAKE_USE_PTHREADS_INIT)
  swath_add_ship_program(threads swath_ship_state swath::swath Threads::Threads)
  add_test(NAME ship_threads COMMAND test_ship_threads)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  swath_add_ship_program(fork swath_ship_state swath::swath)
  add_test(NAME ship_fork COMMAND test_ship_fork)

  swath_add_ship_program(stack swath_ship_state swath::swath Threads::Threads)
  # Sanitizers and unoptimised code take more.
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    add_test(NAME ship_stack COMMAND test_ship_stack)
  endif()

  find_package(OpenMP COMPONENTS C QUIET)
  if(SWATH_USES_OPENMP AND NOT CMAKE_C_FLAGS MATCHES sanitize)
    swath_add_ship_program(openmp swath_ship_state swath::swath OpenMP::OpenMP_C ${CMAKE_DL_LIBS} m)
    set_target_properties(test_ship_openmp PROPERTIES ENABLE_EXPORTS ON)
    add_test(NAME ship_openmp COMMAND test_ship_openmp)
    set_tests_properties(ship_openmp PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
  endif()

  add_test(NAME ship_packages COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh)

  add_executable(thread_count thread_count.c)
  swath_compile_options(thread_count)
  target_link_libraries(thread_count PRIVATE swath_ship_state swath::swath)
  add_test(NAME ship_binding COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:thread_count>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/binding.cmake)

  swath_add_ship_program(dlclose ${CMAKE_DL_LIBS})
  foreach(library swath swath_static)
    add_library(plugin_with_${library} MODULE plugin.c)
    swath_compile_options(plugin_with_${library})
    target_link_libraries(plugin_with_${library} PRIVATE swath_ship_state swath::${library})
    add_test(NAME ship_dlclose_${library}
      COMMAND test_ship_dlclose $<TARGET_FILE:plugin_with_${library}>)
    # clang 14's leak check misjudges the thread-local storage of a loaded library, and crashes.
    set_tests_properties(ship_dlclose_${library} PROPERTIES
      ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
  endforeach()
endif()

# The link stage builds these as a user would; here they get the warnings and the linter.
add_library(swath_ship_user OBJECT user/main.c)
swath_compile_options(swath_ship_user)
target_link_libraries(swath_ship_user PRIVATE swath::swath)
