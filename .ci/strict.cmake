# Makes a new build folder strict, where CMake's arguments cannot be chosen.
set(SWATH_STRICT ON CACHE BOOL "Turn strict warnings into errors")
