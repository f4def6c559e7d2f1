# OpenMP's binding pins the calling thread to one CPU, which must not cost Swath the others.
# OpenMP's own limits cap the default.
cmake_minimum_required(VERSION 3.21)

# Sets `counts` to what PROGRAM prints with these variables, and no other binding.
function(count_threads)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=OMP_PROC_BIND --unset=OMP_PLACES
    --unset=GOMP_CPU_AFFINITY --unset=KMP_AFFINITY --unset=OMP_NUM_THREADS
    ${ARGN} ${PROGRAM}
    OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(counts "${output}" PARENT_SCOPE)
endfunction()

function(expect pattern)
  count_threads(${ARGN})
  if(NOT counts MATCHES "^${pattern}$")
    message(SEND_ERROR "With '${ARGN}': wanted '${pattern}' threads, got '${counts}'")
  endif()
endfunction()

count_threads()
set(unbound "${counts}")
expect("[1-9][0-9]* [1-9][0-9]*")
expect("${unbound}" OMP_PROC_BIND=true)
expect("${unbound}" OMP_PLACES=threads)
expect("${unbound}" OMP_PROC_BIND=spread OMP_PLACES=threads)
expect("1 1" OMP_NUM_THREADS=1)
expect("1 1" OMP_NUM_THREADS=1,4)
expect("1 1" OMP_THREAD_LIMIT=1)
expect("${unbound}" OMP_NUM_THREADS=250)

# These leave all threads one CPU to share. libgomp ignores them where it cannot read the topology.
if(EXISTS /sys/devices/system/cpu/cpu0/topology/thread_siblings_list)
  expect("1 1" "OMP_PLACES=threads(1)")
  expect("[0-9]+ 1" OMP_PROC_BIND=master OMP_PLACES=threads)
endif()
