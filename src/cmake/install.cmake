# Install rules. Nothing installed names the prefix, so the whole tree can be moved.
include(CMakePackageConfigHelpers)

# The linker's arguments for the OpenMP runtime that the library was compiled for. Finding OpenMP
# again in the user's project would give their compiler's runtime, which may be another, and
# would fail in a project that enables only C++.
function(swath_openmp_link_flags result)
  set(flags "")
  foreach(name IN LISTS OpenMP_C_LIB_NAMES)
    cmake_path(GET OpenMP_${name}_LIBRARY PARENT_PATH folder)
    if(folder AND NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags -L${folder})
    endif()
    cmake_path(GET OpenMP_${name}_LIBRARY STEM stem)
    string(REGEX REPLACE "^lib" "" stem "${stem}")
    list(APPEND flags -l${stem})
  endforeach()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

# What a program that links the static library must link too.
set(swath_private_libraries "")
if(NOT MSVC)
  if(SWATH_USES_OPENMP)
    swath_openmp_link_flags(swath_private_libraries)
    list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE swath_dl)
    list(APPEND swath_private_libraries ${swath_dl})
  endif()
  list(APPEND swath_private_libraries -lm)
endif()

get_property(swath_build_libraries TARGET swath_static PROPERTY INTERFACE_LINK_LIBRARIES)
set_property(TARGET swath_static PROPERTY INTERFACE_LINK_LIBRARIES
  "$<BUILD_INTERFACE:${swath_build_libraries}>" "$<INSTALL_INTERFACE:${swath_private_libraries}>")

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/swath TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.hpp)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/swath)
install(TARGETS swath swath_static EXPORT swath)
if(SWATH_TOOL)
  install(TARGETS swath_tool)
endif()

set(swath_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/swath)
install(EXPORT swath NAMESPACE swath:: FILE swath-targets.cmake DESTINATION ${swath_package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/swath-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/swath-config.cmake
  ${PROJECT_BINARY_DIR}/swath-config-version.cmake DESTINATION ${swath_package_dir})

function(swath_install_pkg_config)
  if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
    set(prefix ${CMAKE_INSTALL_PREFIX})
  else()
    cmake_path(SET folder NORMALIZE ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    string(REGEX REPLACE "[^/]+" .. up ${folder})
    set(prefix "\${pcfiledir}/${up}")
  endif()
  # An absolute folder replaces the prefix.
  cmake_path(APPEND libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
  cmake_path(APPEND includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
  string(JOIN " " libs_private ${swath_private_libraries})
  set(libs -lswath)
  get_target_property(type swath TYPE)
  if(NOT type STREQUAL SHARED_LIBRARY)
    # pkg-config's plain answer must then link the static library.
    string(APPEND libs " ${libs_private}")
  endif()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/swath.pc.in ${PROJECT_BINARY_DIR}/swath.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/swath.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
swath_install_pkg_config()
