# Runs `cliffs`, and the steps of `tune` and `project`, at small sizes.

include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

expect(${PERF} 2 "'cliff' is not one of teams, layers" cliffs --worlds cliff)
expect(${PERF} 2 "--frames: '1001' is not" cliffs --frames 1001)
expect(${PERF} 0 "teams.*layers.*rules.*floor.*toggle.*clusters.*bullets.*swept-walls.*giants"
  cliffs --bodies 100,1000 --frames 1)

expect(${PERF} 0 "" cliffs --worlds teams,floor,toggle,clusters --bodies 5000 --frames 3
  --format json)
expect_json("4" LENGTH cliffs)
foreach(row 0 1 2 3)
  # A comparison of no contacts would prove nothing.
  expect_json("[1-9][0-9]*" GET cliffs ${row} contacts)
  foreach(column median_ms twin_ms ratio)
    expect_json("NUMBER" TYPE cliffs ${row} ${column})
  endforeach()
endforeach()
expect_json("5000" GET cliffs 1 twin_contacts)
expect(${WRONG} 1 "wrong answer from swath in frame 1 of toggle: its twin has other contacts"
  cliffs --worlds toggle --bodies 40000 --frames 1)

expect(${PERF} 0 "" cliffs --worlds tiles,edits --bodies 2000 --frames 2 --format json)
foreach(row 0 1)
  # 400 enemies, and the whole plots that first make 5,000 tiles.
  expect_json("5[4-7][0-9][0-9]" GET cliffs ${row} bodies)
  expect_json("[1-9][0-9][0-9]+" GET cliffs ${row} contacts)
  expect_json("NUMBER" TYPE cliffs ${row} mean_ratio)
endforeach()
expect(${WRONG} 1 "of edits: an enemy's contacts with walls do not match the map"
  cliffs --worlds edits --bodies 2000 --frames 1)

foreach(command tune project)
  expect(${PERF} 2 "--calls: 'x' is not one of detect, step, all" ${command} --calls x)
  expect(${PERF} 2 "--steps: '0' is not" ${command} --steps 0)
  expect(${WRONG} 1 "packed siege: .* changed the hash"
    ${command} --calls step --bodies 100 --steps 1 --frames 1)
endforeach()

expect(${PERF} 0 "" tune --calls step --bodies 500 --max-threads 2 --frames 2 --rate 1000
  --format json)
expect_json("3" LENGTH)
expect_json("2" LENGTH step_threads)
expect_json("NUMBER" TYPE step_threads 1 paced_speedup)
expect_json("1|2" GET step_recommended 0 threads)
# It stopped well before the limit, with over two contacts for each body.
expect_json("[1-9][0-9]0" GET step_threads 0 steps)
expect_json("1[0-9][0-9][0-9]" GET step_threads 0 contacts)

expect(${PERF} 0 "" project --scenes uniform --bodies 20000 --steps 5 --frames 1 --format json)
expect_json("5" GET step_projection 0 steps)
expect_json("[1-9][0-9]*" GET step_projection 0 tasks)
foreach(table projection step_projection)
  foreach(column projected_speedup serial_percent projected_serial_percent)
    expect_json("NUMBER" TYPE ${table} 0 ${column})
  endforeach()
endforeach()

# Work too small to share is all serial.
expect(${PERF} 0 "" project --calls step --bodies 100 --frames 1 --format json)
expect_json("2" LENGTH)
expect_json("100(\\.0*)?" GET step_projection 0 serial_percent)
