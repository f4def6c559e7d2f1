# Homebrew keeps libomp out of the folders that CMake searches.
if(APPLE AND NOT DEFINED OpenMP_ROOT AND NOT DEFINED ENV{OpenMP_ROOT})
  find_path(SWATH_LIBOMP_DIR include/omp.h NO_DEFAULT_PATH
    PATHS $ENV{HOMEBREW_PREFIX}/opt/libomp /opt/homebrew/opt/libomp /usr/local/opt/libomp)
  mark_as_advanced(SWATH_LIBOMP_DIR)
  if(SWATH_LIBOMP_DIR)
    set(OpenMP_ROOT ${SWATH_LIBOMP_DIR})
  endif()
endif()
find_package(OpenMP COMPONENTS C)
