/* All the kernels for one instruction set. The build defines KERNEL_TABLE and VECTOR_BITS. */
#include "kernels.h"

#include "balls.h"
#include "box_pairs.h"
#include "columns.h"
#include "hulls.h"
#include "kinds.h"
#include "partition.h"
#include "polygons.h"
#include "probe.h"
#include "solve.h"
#include "sort_tile.h"
#include "sweep.h"

const kernels *KERNEL_TABLE(void) {
    static const kernels table = {
        .all_within = all_within,
        .all_in_order = all_in_order,
        .cosines_and_sines = cosines_and_sines,
        .copy_words = copy_words,
        .tags_to_indices = tags_to_indices,
        .count_entries = count_entries,
        .scatter_entries = scatter_entries,
        .sort_tile = sort_tile,
        .sweep_tile = sweep_tile,
        .probe_tiles = probe_tiles,
        .box_box = box_box,
        .sort_by_kind = sort_by_kind,
        .pack_verdicts = pack_verdicts,
        .ball_ball = {circle_circle, sphere_sphere},
        .shapes = {{polygon_bounds, polygon_circle, polygon_polygon},
                   {hull_bounds, hull_ball, hull_hull}},
        .accelerate = accelerate,
        .solve = solve,
        .add_columns = add_columns,
    };
    return &table;
}
