include(CheckCSourceCompiles)
include(CheckLanguage)

# All but main, so that the tests can link it.
add_library(swath_perf_parts STATIC
  check/bins.c check/judge.c check/referee.c check/trial.c
  cliffs/dungeon.c cliffs/worlds.c commands/calls.c commands/cliffs.c crowd/packed.c
  commands/crowd.c commands/project.c commands/queries.c commands/rigid.c commands/shared.c
  commands/snapshots.c commands/space.c commands/tune.c
  commands/race.c commands/race_charts.c commands/race_heat.c commands/race_report.c
  common/chart.c common/options.c common/report.c common/report_write.c common/roster.c
  common/schedule.c common/statistics.c common/support.c common/system.c
  contestants/baseline.c contestants/rivals.c contestants/runner.c
  crowd/siege.c crowd/swath.c
  queries/figure.c queries/survey.c queries/swath.c
  rigid/scenes.c rigid/soundness.c rigid/swath.c
  scenes/layouts.c scenes/playback.c scenes/scenes.c
  space/hull.c space/solids.c space/swath.c space/umpire.c)
swath_compile_options(swath_perf_parts)
target_include_directories(swath_perf_parts PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(swath_perf_parts PUBLIC swath::swath_static $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(swath_perf_parts PRIVATE
  "PERF_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, $<CONFIG>\""
  $<$<NOT:$<BOOL:${APPLE}>>:_POSIX_C_SOURCE=200809L>)

add_executable(swath_perf main.c)
swath_compile_options(swath_perf)
set_target_properties(swath_perf PROPERTIES OUTPUT_NAME swath-perf)
target_link_libraries(swath_perf PRIVATE swath_perf_parts)
if(TARGET swath_arena)
  target_sources(swath_perf PRIVATE commands/arena.c)
  # By file, because the target would bring in the shared library beside the static one.
  add_dependencies(swath_perf swath_arena)
  target_link_libraries(swath_perf PRIVATE $<TARGET_LINKER_FILE:swath_arena> swath::swath_static)
  target_include_directories(swath_perf PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_compile_definitions(swath_perf PRIVATE PERF_ARENA)
endif()
if(SWATH_INSTALL)
  install(TARGETS swath_perf)
endif()

# Adds rivals to the suite. They need not give the same bits everywhere, so they get back all the
# optimisation that Swath's own rules forbid.
function(swath_add_rivals target)
  add_library(${target} OBJECT ${ARGN})
  swath_compile_options(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -O3 -ftree-vectorize -ffp-contract=fast)
  endif()
  target_sources(swath_perf_parts PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# The hand-written rivals, once for each instruction set; contestants/rivals.c picks at run time.
function(swath_add_baselines build)
  swath_add_rivals(swath_perf_${build}
    contestants/grid.c contestants/quadtree.c contestants/sweep.c space/octree.c)
  target_compile_definitions(swath_perf_${build} PRIVATE BASELINE_BUILD=${build})
  target_compile_options(swath_perf_${build} PRIVATE ${ARGN})
endfunction()

swath_add_baselines(default)
check_c_source_compiles("int main(void) { return __builtin_cpu_supports(\"avx512bw\"); }"
  SWATH_PERF_X86_BUILDS)
if(SWATH_PERF_X86_BUILDS)
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # gcc spills wide vectors with aligned moves, but does not align Windows's stack for them.
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
  endif()
  swath_add_baselines(avx2 ${avx2_flags} -mtune=haswell)
  swath_add_baselines(avx512 ${avx2_flags} -mavx512f -mavx512vl -mavx512dq -mavx512bw
    -mtune=skylake-avx512)
  target_compile_definitions(swath_perf_parts PRIVATE PERF_X86_BUILDS)
endif()

# A cross build would find the host's libraries.
if(CMAKE_CROSSCOMPILING)
  set(peers_by_default OFF)
else()
  set(peers_by_default ON)
endif()
option(SWATH_PERF_PEERS "Race against other libraries where they are found" ${peers_by_default})
if(NOT SWATH_PERF_PEERS)
  return()
endif()

find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
  swath_add_rivals(swath_perf_chipmunk contestants/chipmunk.c queries/chipmunk.c)
  target_include_directories(swath_perf_chipmunk SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
  target_link_libraries(swath_perf_parts PRIVATE ${CHIPMUNK_LIBRARY})
  target_compile_definitions(swath_perf_parts PRIVATE PERF_CHIPMUNK)
endif()

# Box2D 3 takes the place of 2.4: their headers and libraries have the same names, so a search for
# both could pair one's header with the other's library.
find_package(box2d 3 CONFIG QUIET)
if(box2d_FOUND)
  message(STATUS "swath-perf races Box2D ${box2d_VERSION} in place of 2.4")
  swath_add_rivals(swath_perf_box2d3 crowd/box2d3.c rigid/box2d3.c)
  if(box2d_VERSION VERSION_GREATER_EQUAL 3.2)
    target_compile_definitions(swath_perf_box2d3 PRIVATE PERF_BOX2D_JOINT_FRAMES)
  endif()
  target_link_libraries(swath_perf_box2d3 PRIVATE box2d::box2d)
  target_link_libraries(swath_perf_parts PRIVATE box2d::box2d)
  target_compile_definitions(swath_perf_parts PRIVATE PERF_BOX2D3)
  # Hides what an earlier run may have cached.
  set(BOX2D_INCLUDE_DIR BOX2D_INCLUDE_DIR-NOTFOUND)
else()
  # This header is in Box2D 2.4 alone: version 3 has another API.
  find_path(BOX2D_INCLUDE_DIR box2d/b2_dynamic_tree.h)
  find_library(BOX2D_LIBRARY box2d)
endif()

find_path(BULLET_INCLUDE_DIR btBulletCollisionCommon.h PATH_SUFFIXES bullet)
find_library(BULLET_COLLISION_LIBRARY BulletCollision)
find_library(BULLET_MATH_LIBRARY LinearMath)
# The part of CGAL that is used needs only its own headers and Boost's.
find_path(CGAL_INCLUDE_DIR CGAL/box_intersection_d.h)
find_path(CGAL_BOOST_INCLUDE_DIR boost/config.hpp)
if(BOX2D_INCLUDE_DIR OR BULLET_INCLUDE_DIR OR CGAL_INCLUDE_DIR)
  check_language(CXX)
endif()
if(NOT CMAKE_CXX_COMPILER)
  return()
endif()
enable_language(CXX)

# Adds a C++ library's rivals, and defines PERF_<name>, if all its folders and libraries were found.
function(swath_add_cxx_peer name)
  cmake_parse_arguments(PARSE_ARGV 1 peer "" "" "SOURCES;INCLUDES;LIBRARIES")
  if("${peer_INCLUDES};${peer_LIBRARIES}" MATCHES "-NOTFOUND")
    return()
  endif()
  string(TOLOWER swath_perf_${name} target)
  swath_add_rivals(${target} ${peer_SOURCES})
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_include_directories(${target} SYSTEM PRIVATE ${peer_INCLUDES})
  # C++ is on in this folder alone, so programs elsewhere must be told of its runtime.
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
  # Nor does the C compiler link the sanitizers' C++ runtime, which these checks need.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=vptr$<COMMA>function>)
  target_link_libraries(swath_perf_parts PRIVATE ${peer_LIBRARIES} ${cxx_runtime})
  target_compile_definitions(swath_perf_parts PRIVATE PERF_${name})
endfunction()

swath_add_cxx_peer(BOX2D SOURCES contestants/box2d.cpp crowd/box2d.cpp queries/box2d.cpp
  rigid/box2d.cpp
  INCLUDES ${BOX2D_INCLUDE_DIR} LIBRARIES ${BOX2D_LIBRARY})
swath_add_cxx_peer(BULLET SOURCES space/bullet.cpp
  INCLUDES ${BULLET_INCLUDE_DIR} LIBRARIES ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
swath_add_cxx_peer(CGAL SOURCES space/cgal.cpp INCLUDES ${CGAL_INCLUDE_DIR} ${CGAL_BOOST_INCLUDE_DIR})
