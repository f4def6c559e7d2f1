# Sets SWATH_SIMDE_DIR to the folder that holds simde/, or says what to install.
find_path(SWATH_SIMDE_DIR simde/x86/avx512/types.h NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/local/include /usr/include # A bare target, such as WASI, has no paths of its own.
  DOC "The folder that holds SIMDe's simde/ folder")
if(NOT SWATH_SIMDE_DIR OR NOT EXISTS ${SWATH_SIMDE_DIR}/simde/x86/avx512/types.h)
  message(FATAL_ERROR "Swath needs the SIMDe headers, 0.7.2 or later. Install libsimde-dev "
    "(Debian, Ubuntu), simde-devel (Fedora) or simde (Homebrew, vcpkg), or unpack a SIMDe release "
    "and pass -DSWATH_SIMDE_DIR=<the folder that holds simde/>.")
endif()

# SIMDe is only headers, so the host's copy serves a cross build; but the host's other headers
# beside it must stay out of sight.
if(CMAKE_CROSSCOMPILING)
  set(simde_alone ${CMAKE_CURRENT_BINARY_DIR}/simde-headers)
  file(COPY ${SWATH_SIMDE_DIR}/simde DESTINATION ${simde_alone})
  set(SWATH_SIMDE_DIR ${simde_alone})
endif()
