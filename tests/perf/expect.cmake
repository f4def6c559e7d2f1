# Helpers for scripts that run swath-perf.

# Leaves standard output in `output`. Either stream may match the pattern.
function(expect program status pattern)
  execute_process(COMMAND ${EMULATOR} ${program} ${ARGN}
    RESULT_VARIABLE result OUTPUT_VARIABLE out ERROR_VARIABLE errors)
  if(NOT result STREQUAL status OR NOT "${out}${errors}" MATCHES "${pattern}")
    message(FATAL_ERROR "${ARGN}: wanted ${status} and '${pattern}', got ${result}:\n${out}${errors}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

# `mode` is GET, LENGTH or TYPE; the further arguments are a path into the last output.
function(expect_json pattern mode)
  string(JSON value ${mode} "${output}" ${ARGN})
  if(NOT value MATCHES "^(${pattern})$")
    message(FATAL_ERROR "${mode} ${ARGN}: wanted '${pattern}', got '${value}' in\n${output}")
  endif()
endfunction()
