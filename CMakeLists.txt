cmake_minimum_required(VERSION 3.21)

# The header is the one place that states the version.
file(STRINGS include/swath/base.h version_lines REGEX "^#define SWATH_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)

project(swath VERSION ${version} LANGUAGES C
  DESCRIPTION "Collision detection and crowd physics for very many bodies")

option(SWATH_OPENMP "Use OpenMP where the compiler has it" ON)
option(SWATH_TOOL "Build the swath tool (needs jansson)" ${PROJECT_IS_TOP_LEVEL})
option(SWATH_PERF "Build swath-perf" ${PROJECT_IS_TOP_LEVEL})
option(SWATH_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(SWATH_STRICT "Turn strict warnings into errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests (needs cmocka)" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(GNUInstallDirs)
include(src/cmake/flags.cmake)

add_subdirectory(kernels)
add_subdirectory(src)
if(SWATH_TOOL)
  add_subdirectory(src/cli)
endif()
if(SWATH_PERF)
  add_subdirectory(perf)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SWATH_INSTALL)
  include(src/cmake/install.cmake)
endif()
