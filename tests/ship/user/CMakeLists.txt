# A user's project, which CI copies out of the checkout and builds in every way.
#   LANGUAGE    C or CXX, and no other is enabled
#   LIBRARIES   the targets of Swath to link, one to a program
#   FOLDER      a source tree for add_subdirectory, or
#   REPOSITORY  a git URL for FetchContent; with neither, find_package
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES ${LANGUAGE})

# All that decides how this project's own files are built.
function(read_settings result)
  set(settings "")
  foreach(name BUILD_TYPE C_STANDARD CXX_STANDARD ${LANGUAGE}_FLAGS ${LANGUAGE}_FLAGS_RELEASE
      EXE_LINKER_FLAGS RUNTIME_OUTPUT_DIRECTORY POSITION_INDEPENDENT_CODE INSTALL_LIBDIR)
    string(APPEND settings "${name}=${CMAKE_${name}} ")
  endforeach()
  foreach(name COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    string(APPEND settings "${name}=${value} ")
  endforeach()
  set(${result} "${settings} ${BUILD_TESTING} ${BUILD_SHARED_LIBS}" PARENT_SCOPE)
endfunction()

read_settings(before)
if(FOLDER)
  add_subdirectory(${FOLDER} swath)
elseif(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(swath GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(swath)
else()
  find_package(swath 1.0 REQUIRED)
endif()
read_settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "Swath changed its parent from\n${before}\nto\n${after}")
endif()

set(source_C main.c)
set(source_CXX main.cpp)
foreach(library IN LISTS LIBRARIES)
  add_executable(with_${library} ${source_${LANGUAGE}})
  if(LANGUAGE STREQUAL CXX)
    target_compile_features(with_${library} PRIVATE cxx_std_17)
  endif()
  target_link_libraries(with_${library} PRIVATE swath::${library})
  set(passed_on "$<TARGET_PROPERTY:with_${library},COMPILE_OPTIONS>")
  string(APPEND passed_on "$<TARGET_PROPERTY:with_${library},COMPILE_DEFINITIONS>")
  file(GENERATE OUTPUT with_${library}.flags CONTENT "${passed_on}"
    CONDITION $<COMPILE_LANGUAGE:${LANGUAGE}>)
endforeach()
