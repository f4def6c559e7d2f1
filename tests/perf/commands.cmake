# Runs the crowd, query, 3D, snapshot and arena commands at small sizes, with any peers built in.

cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

string(REPLACE "," ";" built_in "${DEFINITIONS}")

expect(${PERF} 2 "--steps: '0' is not" crowd --steps 0)
expect(${PERF} 2 "'calm' is not one of uniform, horde, polygons" queries --scenes calm)
expect(${PERF} 2 "'horde' is not one of terdiman" space --scenes horde)
expect(${PERF} 2 "'grid' is not one of all, none" pairs --rivals grid)

expect(${PERF} 0 "" crowd --bodies 200 --steps 120 --threads 1,2 --format json)
expect_json("0" GET steps 0 inside_pen)
expect_json("0\\.0[0-9]*" GET steps 0 mean_overlap)
expect_json("NUMBER" TYPE steps 1 thread_speedup)
expect_json("2" LENGTH phases)
expect_json("NUMBER" TYPE phases 0 update_ms)
foreach(peer box2d box2d3)
  string(TOUPPER PERF_${peer} definition)
  if(definition IN_LIST built_in)
    expect_json("3" LENGTH steps)
    expect_json(${peer} GET steps 2 contestant)
    expect_json("NUMBER" TYPE steps 2 swath_lead)
    # The crowd has closed in, and the walls and the solver have held it.
    expect_json("[0-8]\\.[0-9]*" GET steps 2 mean_radius)
    expect_json("0" GET steps 2 inside_pen)
    expect_json("0" GET steps 2 deep)
  endif()
endforeach()

expect(${PERF} 2 "cannot make the folder" crowd --charts ${PERF})
file(REMOVE_RECURSE ${SCRATCH})
# The rivals sit out the first size, so their lines start late.
expect(${PERF} 0 "" crowd --bodies 20001,100,200 --steps 1 --threads 1,2 --format json
  --charts ${SCRATCH})
file(READ ${SCRATCH}/crowd.svg chart)
string(REGEX MATCHALL "<circle" points "${chart}")
list(LENGTH points point_count)
expect_json(${point_count} LENGTH steps)
if(NOT chart MATCHES "median step, ms.*>swath, 1 thread<.*>swath, 2 threads<")
  message(FATAL_ERROR "wanted a line for each thread count in\n${chart}")
endif()

expect(${PERF} 0 "" queries --scenes all --bodies 1000 --queries 200 --frames 2 --format json)
expect_json("3" LENGTH refresh)
expect_json("NUMBER" TYPE refresh 0 first_batch_ms)
expect(${PERF} 0 ",boxes,11,.*,rays,11,.*,nearest,11,11,.*,spawn-and-box,2,"
  queries --scenes uniform --bodies 100 --queries 11 --frames 1 --rivals none --format csv)

foreach(command space pairs)
  expect(${PERF} 0 "terdiman.*swarm.*tumbling.*hulls.*plane.*stack +300 +octree"
    ${command} --bodies 300 --threads 1,2 --frames 2)
  # The published count.
  expect(${PERF} 0 "" ${command} --scenes terdiman --bodies 10000 --frames 1 --rivals none
    --format json)
  expect_json("2" LENGTH frames)
  if(NOT output MATCHES "\": 11811,.*\": 11811,")
    message(FATAL_ERROR "wanted 11811 from Swath and the octree in\n${output}")
  endif()
endforeach()

expect(${PERF} 0 "" space --scenes stack --bodies 300 --frames 1 --format json)
expect_json("normal.depth" GET frames 0 finds)
expect_json("normal.depth" GET frames 1 finds)
if(PERF_BULLET IN_LIST built_in)
  expect_json("swath-points" GET frames 2 contestant)
  expect_json("normal.depth.points" GET frames 2 finds)
  expect_json("normal.depth.points" GET frames 3 finds)
  # It is its own baseline, as it is Bullet's.
  expect_json("1|1\\.0*" GET frames 2 thread_speedup)
endif()

expect(${PERF} 2 "--tiles: '999' is not" snapshots --tiles 999)
expect(${WRONG_RESTORE} 1 "wrong answer from swath in frame 0 of the siege: the replay differs")
expect(${PERF} 0 "" snapshots --bodies 200,300 --steps 60 --tiles 2000 --threads 1,2 --frames 2
  --format json)
expect_json("4" LENGTH crowd)
expect_json("300" GET crowd 2 bodies)
expect_json("[1-9][0-9][0-9][0-9]+" GET crowd 0 bytes)
foreach(column save_per_step restore_per_step hash_per_step replay_per_step)
  expect_json("NUMBER" TYPE crowd 0 ${column})
endforeach()
expect_json("2" LENGTH level)
expect_json("2000" GET level 1 tiles)
expect_json("NUMBER" TYPE level 1 rollback_per_sorting_step)

if(WRONG_ARENA)
  expect(${WRONG_ARENA} 1 "wrong answer from swath in tick 6")
  expect(${PERF} 0 "" arena --players 20 --food 500 --frames 5 --format json)
  expect_json("all-pairs" GET ticks 1 contestant)
  expect_json("NUMBER" TYPE ticks 1 swath_lead)
else()
  expect(${PERF} 2 "unknown command 'arena'" arena)
endif()
