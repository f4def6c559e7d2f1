# A user's project, which CI builds against an installed Swath.
cmake_minimum_required(VERSION 3.21)
project(swath_user LANGUAGES C)

find_package(swath 1.0 REQUIRED)
foreach(library swath swath_static)
  add_executable(with_${library} main.c)
  target_link_libraries(with_${library} PRIVATE swath::${library})
endforeach()
