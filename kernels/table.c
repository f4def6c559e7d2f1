/* All the kernels for one instruction set. The build defines KERNEL_TABLE and VECTOR_BITS. */
#include "kernels.h"

#include "broad/partition.h"
#include "broad/probe.h"
#include "broad/sort_tile.h"
#include "broad/sweep.h"
#include "columns.h"
#include "narrow/box_overlap.h"
#include "narrow/margins.h"
#include "narrow/shapes_2d.h"
#include "narrow/shapes_3d.h"
#include "narrow/sort_by_kind.h"
#include "narrow/spheres.h"
#include "solver/fill_manifolds.h"
#include "solver/fill_rows.h"
#include "solver/integrate.h"
#include "solver/keep_contacts.h"
#include "solver/relax.h"
#include "solver/relax_joints.h"
#include "solver/relax_manifolds.h"

const kernels *KERNEL_TABLE(void) {
    static const kernels table = {
        .all_within = all_within,
        .all_in_order = all_in_order,
        .cosines_and_sines = cosines_and_sines,
        .copy_words = copy_words,
        .count_keys = count_keys,
        .order_by_keys = order_by_keys,
        .tags_to_indices = tags_to_indices,
        .count_entries = count_entries,
        .scatter_entries = scatter_entries,
        .sort_tile = sort_tile,
        .sweep_tile = sweep_tile,
        .probe_tiles = probe_tiles,
        .box_box = box_box,
        .sort_by_kind = sort_by_kind,
        .find_margins = find_margins,
        .pack_results = pack_results,
        .sphere_sphere = {circle_circle, sphere_sphere_3d},
        .shapes = {{polygon_bounds, polygon_circle, polygon_polygon},
                   {hull_bounds, hull_sphere, hull_hull}},
        .accelerate = accelerate,
        .list_fast = list_fast,
        .fill_rows = fill_rows,
        .relax_rows = relax_rows,
        .extrapolate_slots = extrapolate_slots,
        .measure_rows = measure_rows,
        .scale_iterates = scale_iterates,
        .rows_have_settled = rows_have_settled,
        .fill_manifolds = fill_manifolds,
        .keep_manifolds = keep_manifolds,
        .relax_wide_rows = {relax_manifolds, relax_joints},
        .measure_manifolds = measure_manifolds,
        .wide_rows_have_settled = wide_rows_have_settled,
        .keep_contacts = keep_contacts,
        .add_columns = add_columns,
    };
    return &table;
}
