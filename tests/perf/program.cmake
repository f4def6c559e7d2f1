# Runs swath-perf as a user does. Nothing here depends on how long anything takes.

include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

expect(${WRONG_RIVAL} 1 "wrong answer from careless in frame 9 of uniform.*missing")

expect(${PERF} 0 "tune.*project.*--rivals" --help)
expect(${PERF} 0 "--rate" tune --help)
expect(${PERF} 2 "unknown command 'tunes'" tunes)
expect(${PERF} 2 "unknown option '--scene'" --scene horde)
expect(${PERF} 2 "unknown option '--rivals'" tune --rivals all)
expect(${PERF} 2 "--bodies needs a value" --bodies)
expect(${PERF} 2 "--bodies needs a value" --bodies --frames 1)
expect(${PERF} 2 "'hoard' is not one of uniform, horde" --scenes uniform,hoard)
foreach(bad 0 -1000 1e4 99 30000001 18446744073709552616 1000,)
  expect(${PERF} 2 "--bodies: .* is not a whole number" --bodies ${bad})
endforeach()
foreach(flag isa rivals variant format table threads frames seed budget)
  expect(${PERF} 2 "--${flag}: 'x' is not" --${flag} x)
endforeach()
expect(${PERF} 2 "lacks" --isa sse2,neon)
expect(${PERF} 2 "cannot make the folder" --charts ${PERF})

expect(${PERF} 0 "contacts +median_ms +p99_ms.*\nhorde +plain +1000 +swath"
  --scenes horde --bodies 1000 --rivals none --frames 2)
expect(${PERF} 0 "^scene,variant,bodies,contestant,[^\n]*\nlattice,far,900,swath,portable,1,2,1740,[^\n]*\n$"
  --scenes lattice --variant far --bodies=900 --isa portable --threads 1 --rivals none --frames 2
  --format csv)
expect(${PERF} 0 "bullets +far" --scenes all --variant all --bodies 100,1500 --isa all --threads 1
  --rivals none --frames 1)

file(REMOVE_RECURSE ${SCRATCH})
expect(${PERF} 0 "" --scenes uniform,calm --bodies 500,1000 --threads 1,2 --rivals grid,quadtree
  --frames 5 --budget 0 --format json --charts ${SCRATCH})
expect_json(".+" GET machine cpu)
expect_json("16" LENGTH frames)
expect_json("8" LENGTH phases)
expect_json("8" LENGTH geomeans)
foreach(column vs_grid bytes_per_body allocations ns_per_body)
  expect_json("NUMBER" TYPE frames 0 ${column})
endforeach()
expect_json("5" GET frames 2 frames)
expect_json("3" GET frames 3 frames)
expect_json("NUMBER" TYPE phases 0 update_ms)
expect_json("NUMBER" TYPE geomeans 1 thread_speedup)
expect_json("NUMBER" TYPE geomeans 3 swath_lead)
file(GLOB charts ${SCRATCH}/bodies-*-plain.svg ${SCRATCH}/threads-*-plain.svg)
list(LENGTH charts chart_count)
if(NOT chart_count EQUAL 5)
  message(FATAL_ERROR "wanted 5 charts, got: ${charts}")
endif()

expect(${PERF} 0 "" tune --bodies 1000 --max-threads 2 --frames 2 --rate 1000 --format json)
expect_json("2" LENGTH threads)
expect_json("1|2" GET recommended 0 threads)

# Enough bodies that adding them goes through parallel_for too.
expect(${PERF} 0 "" project --calls detect --scenes uniform --bodies 140000 --frames 1 --format json)
expect_json("16" GET projection 0 workers)
expect_json("[1-9][0-9]*" GET projection 0 tasks)
expect_json("NUMBER" TYPE projection 0 projected_speedup)
