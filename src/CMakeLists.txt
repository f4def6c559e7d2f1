option(SWATH_UNITY "Build the library as one translation unit, which hides its inner names" ON)
mark_as_advanced(SWATH_UNITY)
# Not in a parent project's debug build: a game that links Swath is never aborted by it.
option(SWATH_ASSERTS "Assert the library's invariants outside its own debug builds too" OFF)
set(asserts $<OR:$<BOOL:${SWATH_ASSERTS}>,$<AND:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,$<CONFIG:Debug>>>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  core/*.c geometry/*.c collide/*.c dynamics/*.c query/*.c world/*.c)

set(SWATH_USES_OPENMP OFF CACHE INTERNAL "")
if(SWATH_OPENMP)
  include(cmake/openmp.cmake)
  set(SWATH_USES_OPENMP ${OpenMP_C_FOUND} CACHE INTERNAL "")
  if(NOT OpenMP_C_FOUND AND NOT EMSCRIPTEN)
    message(WARNING "Swath found no OpenMP, and will use one thread unless you give it a "
      "parallel_for. With clang, install libomp. -DSWATH_OPENMP=OFF accepts this quietly.")
  endif()
endif()

function(swath_add_library target kind)
  add_library(${target} ${kind} ${sources} ${SWATH_KERNEL_OBJECTS})
  swath_compile_options(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME swath POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    UNITY_BUILD ${SWATH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_definitions(${target} PRIVATE ${SWATH_KERNEL_DEFINITIONS}
    $<$<BOOL:${SWATH_UNITY}>:SWATH_UNITY> $<${asserts}:SWATH_ASSERTS>
    $<$<NOT:$<PLATFORM_ID:Windows,Darwin>>:_GNU_SOURCE>) # -std=c11 hides POSIX.
  if(SWATH_USES_OPENMP)
    target_link_libraries(${target} PRIVATE OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
  endif()
  if(UNIX)
    target_link_libraries(${target} PRIVATE m)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT SWATH_INSTALL)
    # A parent project builds only the variant that it links.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  add_library(swath::${target} ALIAS ${target})
endfunction()

swath_add_library(swath_static STATIC)
if(CMAKE_STATIC_LIBRARY_SUFFIX STREQUAL CMAKE_IMPORT_LIBRARY_SUFFIX)
  # Or it would overwrite the shared library's import library.
  set_target_properties(swath_static PROPERTIES OUTPUT_NAME swath_static)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  swath_add_library(swath SHARED)
  set_target_properties(swath PROPERTIES
    DEFINE_SYMBOL SWATH_EXPORTING VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Unloading libgomp under its idle threads crashes the process.
    target_link_options(swath PRIVATE LINKER:-z,nodelete)
  endif()
else()
  add_library(swath INTERFACE)
  target_link_libraries(swath INTERFACE swath_static)
  add_library(swath::swath ALIAS swath)
endif()
