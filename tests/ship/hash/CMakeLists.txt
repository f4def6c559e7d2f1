# The state hash as a project of its own, which needs no cmocka and so builds for any target.
cmake_minimum_required(VERSION 3.21)
project(state_hash LANGUAGES C)

# As a parent project would give them.
add_compile_options(${PARENT_OPTIONS})
add_subdirectory(../../.. swath)
add_executable(state_hash main.c crowd.c state.c yard.c)
target_link_libraries(state_hash PRIVATE swath::swath_static)
