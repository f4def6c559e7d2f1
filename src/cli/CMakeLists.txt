find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
mark_as_advanced(JANSSON_INCLUDE_DIR JANSSON_LIBRARY)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(FATAL_ERROR
    "The swath tool needs jansson (Debian: libjansson-dev). Install it, or pass -DSWATH_TOOL=OFF.")
endif()

# All but main(), so that tests and fuzzers can run the tool inside their own process.
add_library(swath_cli STATIC
  arguments.c contacts.c document.c fields.c figure.c join.c penetration.c pieces.c problem.c
  report.c scene.c scene_bodies.c scene_rules.c snapshot.c svg.c tool.c view.c)
swath_compile_options(swath_cli)
target_include_directories(swath_cli INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(swath_cli SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
# The static library, so that the installed tool runs from any prefix.
target_link_libraries(swath_cli PUBLIC swath::swath_static ${JANSSON_LIBRARY})
if(UNIX)
  target_link_libraries(swath_cli PUBLIC m)
endif()

add_executable(swath_tool main.c)
swath_compile_options(swath_tool)
set_target_properties(swath_tool PROPERTIES OUTPUT_NAME swath PDB_NAME swath_tool)
target_link_libraries(swath_tool PRIVATE swath_cli)
