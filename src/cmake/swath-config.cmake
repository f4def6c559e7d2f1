# Defines swath::swath, and swath::swath_static, which brings libm and its OpenMP runtime with it.
include("${CMAKE_CURRENT_LIST_DIR}/swath-targets.cmake")
