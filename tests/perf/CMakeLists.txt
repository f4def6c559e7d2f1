foreach(name judge rivals figures checks rigid)
  add_executable(test_perf_${name} test_${name}.c)
  swath_compile_options(test_perf_${name})
  target_include_directories(test_perf_${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(test_perf_${name} PRIVATE swath_perf_parts ${CMOCKA_LIBRARY})
  add_test(NAME perf_${name} COMMAND test_perf_${name})
endforeach()

add_executable(perf_wrong_rival wrong_rival.c)
swath_compile_options(perf_wrong_rival)
target_link_libraries(perf_wrong_rival PRIVATE swath_perf_parts)

add_test(NAME perf_program COMMAND ${CMAKE_COMMAND}
  "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
  -DPERF=$<TARGET_FILE:swath_perf>
  -DWRONG_RIVAL=$<TARGET_FILE:perf_wrong_rival>
  -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/charts
  -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)

if(TARGET swath_arena)
  add_executable(perf_wrong_arena wrong_arena.c ${PROJECT_SOURCE_DIR}/perf/commands/arena.c)
  swath_compile_options(perf_wrong_arena)
  target_include_directories(perf_wrong_arena PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_link_libraries(perf_wrong_arena PRIVATE swath_perf_parts)
  set(wrong_arena $<TARGET_FILE:perf_wrong_arena>)
endif()

add_executable(perf_wrong_restore wrong_restore.c ${PROJECT_SOURCE_DIR}/perf/commands/snapshots.c)
swath_compile_options(perf_wrong_restore)
target_compile_definitions(perf_wrong_restore PRIVATE swath_restore=wrong_restore)
target_link_libraries(perf_wrong_restore PRIVATE swath_perf_parts)

add_test(NAME perf_commands COMMAND ${CMAKE_COMMAND}
  "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
  -DPERF=$<TARGET_FILE:swath_perf>
  "-DDEFINITIONS=$<JOIN:$<TARGET_PROPERTY:swath_perf_parts,COMPILE_DEFINITIONS>,$<COMMA>>"
  -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/crowd-charts
  -DWRONG_ARENA=${wrong_arena}
  -DWRONG_RESTORE=$<TARGET_FILE:perf_wrong_restore>
  -P ${CMAKE_CURRENT_SOURCE_DIR}/commands.cmake)

add_executable(perf_wrong_worlds wrong_worlds.c ${PROJECT_SOURCE_DIR}/perf/cliffs/dungeon.c
  ${PROJECT_SOURCE_DIR}/perf/cliffs/worlds.c ${PROJECT_SOURCE_DIR}/perf/crowd/packed.c
  ${PROJECT_SOURCE_DIR}/perf/rigid/swath.c)
swath_compile_options(perf_wrong_worlds)
target_compile_definitions(perf_wrong_worlds PRIVATE
  swath_set_rule=wrong_set_rule swath_get_hash=wrong_get_hash
  swath_remove_bodies=wrong_remove_bodies)
target_link_libraries(perf_wrong_worlds PRIVATE swath_perf_parts)

add_test(NAME perf_worlds COMMAND ${CMAKE_COMMAND}
  "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
  -DPERF=$<TARGET_FILE:swath_perf>
  -DWRONG=$<TARGET_FILE:perf_wrong_worlds>
  -P ${CMAKE_CURRENT_SOURCE_DIR}/worlds.cmake)

add_test(NAME perf_rigid_command COMMAND ${CMAKE_COMMAND}
  "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
  -DPERF=$<TARGET_FILE:swath_perf>
  "-DDEFINITIONS=$<JOIN:$<TARGET_PROPERTY:swath_perf_parts,COMPILE_DEFINITIONS>,$<COMMA>>"
  -DWRONG=$<TARGET_FILE:perf_wrong_worlds>
  -P ${CMAKE_CURRENT_SOURCE_DIR}/rigid.cmake)
