# Runs `rigid` at its smallest size, with any peer built in.

cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

expect(${PERF} 2 "'horde' is not one of pyramid, drum" rigid --scenes horde)
expect(${PERF} 2 "--size: '9' is not" rigid --size 9)

expect(${PERF} 0 "" rigid --size 10 --scenes rubble --threads 1,2 --rivals none --format json)
expect_json("2000" GET steps 0 bodies)
expect_json("NUMBER" TYPE steps 1 thread_speedup)
expect_json("NUMBER" TYPE phases 0 solve_ms)
expect_json("1[01]\\.[0-9]*" GET soundness 0 height)

expect(${PERF} 0 "" rigid --size 10 --scenes pyramid,drum,net,asleep --threads 1 --format json)
expect_json("NUMBER" TYPE sleep 0 asleep_percent)
if(DEFINITIONS MATCHES "PERF_BOX2D")
  expect_json("box2d3?" GET steps 1 contestant)
  expect_json("NUMBER" TYPE steps 1 swath_lead)
  # The rival was given the same scenes: at this size it plays them all soundly.
  foreach(row 1 3 5 7)
    expect_json("yes" GET soundness ${row} sound)
  endforeach()
endif()

# With no rule there is no friction, and the heap does not come to rest.
expect(${WRONG} 1 "wrong answer from swath in rubble: (height|speed) is"
  rigid --size 10 --scenes rubble --threads 1 --rivals none)
