# The arena's tick, on Swath and on all pairs. It needs nothing but the library.
add_library(swath_arena STATIC
  arena/arena.c arena/bots.c arena/on_all_pairs.c arena/on_swath.c arena/rules.c)
swath_compile_options(swath_arena)
target_include_directories(swath_arena PUBLIC .)
target_link_libraries(swath_arena PUBLIC swath::swath $<$<BOOL:${UNIX}>:m>)
