#include "path_boxes.h"

#include "../collide/bounds.h"

enum { PATHS_AT_ONCE = 64, FEW_SHARE = 8 };

/* The movers on `layer` can meet something only within `reach`. */
typedef struct culling {
    uint32_t layer;
    box reach;
} culling;

typedef struct box_run {
    float low[MAX_AXES][PATHS_AT_ONCE], high[MAX_AXES][PATHS_AT_ONCE];
} box_run;

static box first_box(const step_context *step, size_t row) {
    const path way = first_path(step, make_ref(MOVERS, row));
    return path_box(step, &way, 0, true);
}

/* A crowd that is swept against a few bullets need not all be tiled, unless something can deflect
 * those. */
static culling plan_culling(const step_context *step, uint32_t layers) {
    const body_table *movers = &step->bodies->table[MOVERS];
    const rule_table *rules = &step->bodies->rules;
    culling plan = {lowest_bit(layers),
                    {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}};
    for (uint32_t left = layers; left; left &= left - 1)
        if (movers->on_layer[lowest_bit(left)] > movers->on_layer[plan.layer])
            plan.layer = lowest_bit(left);
    const uint32_t partners = rules->swept[plan.layer] & layers,
                   present = table_layers(movers) | table_layers(&step->bodies->table[STATICS]);
    size_t count = 0;
    for (uint32_t left = partners; left; left &= left - 1)
        count += rules->separates[lowest_bit(left)] & present ? movers->count
                                                              : movers->on_layer[lowest_bit(left)];
    if (count > movers->on_layer[plan.layer] / FEW_SHARE) return (culling){.layer = SWATH_LAYERS};

    const uint32_t *tags = table_words(movers, COLUMN_TAG);
    for (size_t row = 0; row < movers->count; row++) {
        if (!(partners >> tag_layer(tags[row]) & 1)) continue;
        const box bounds = first_box(step, row);
        for (int axis = 0; axis < MAX_AXES; axis++) {
            plan.reach.low[axis] = (float)real_min(plan.reach.low[axis], bounds.low[axis]);
            plan.reach.high[axis] = (float)real_max(plan.reach.high[axis], bounds.high[axis]);
        }
    }
    return plan;
}

/* As path_box does for bodies that do not turn, with more room for rounding. */
static void stretch_cores(const step_context *step, const item_columns *cores, size_t first,
                          size_t count, box_run *run) {
    const item_layout *layout = &cores->layout;
    const float *radius = (const float *)cores->column[layout->pad] + first;
    float pad[PATHS_AT_ONCE];
    for (size_t i = 0; i < count; i++) pad[i] = radius[i] * (1 + 0x1p-20f);
    for (uint32_t axis = 0; axis < layout->axes; axis++) {
        const float *position = (const float *)cores->column[axis] + first,
                    *travel = motion_travel(step->moves, axis) + first;
        for (size_t i = 0; i < count; i++)
            pad[i] += 0x1.2p-22f * (fabsf(position[i]) + fabsf(travel[i]));
    }
    for (uint32_t axis = 0; axis < size_min(layout->axes, MAX_AXES); axis++) {
        const float *low = (const float *)cores->column[layout->low + axis] + first,
                    *high = (const float *)cores->column[layout->high + axis] + first,
                    *travel = motion_travel(step->moves, axis) + first;
        for (size_t i = 0; i < count; i++) {
            const float room = pad[i] + 0x1p-20f * (high[i] - low[i]),
                        back = travel[i] < 0 ? travel[i] : 0;
            run->low[axis][i] = low[i] + (back - room);
            run->high[axis][i] = high[i] + (travel[i] - back + room);
        }
    }
}

static void box_turning_paths(const step_context *step, size_t first, size_t count, box_run *run) {
    for (size_t i = 0; i < count; i++) {
        if (step_turn(step, make_ref(MOVERS, first + i)).most == 0) continue;
        const box bounds = first_box(step, first + i);
        for (int axis = 0; axis < MAX_AXES; axis++)
            run->low[axis][i] = bounds.low[axis], run->high[axis][i] = bounds.high[axis];
    }
}

static void keep_boxes(const box_run *run, const uint32_t *tags, size_t count, const culling *plan,
                       item_columns *items) {
    const item_layout layout = items->layout;
    uint32_t outside[PATHS_AT_ONCE] = {0}, kept[PATHS_AT_ONCE];
    for (uint32_t axis = 0; axis < size_min(layout.axes, MAX_AXES); axis++)
        for (size_t i = 0; i < count; i++)
            outside[i] |= (uint32_t)(run->low[axis][i] > plan->reach.high[axis]) |
                          (uint32_t)(run->high[axis][i] < plan->reach.low[axis]);
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t layer = tag_layer(tags[i]);
        kept[length] = i;
        length += items->layers >> layer & ~(outside[i] & (layer == plan->layer)) & 1;
    }
    for (uint32_t word = 0; word < layout.words; word++) {
        const void *from = word == layout.tag   ? (const void *)tags
                           : word < layout.high ? run->low[word]
                                                : run->high[word - layout.high];
        uint32_t *to = (uint32_t *)items->column[word] + items->count;
        for (size_t k = 0; k < length; k++)
            memcpy(to + k, (const uint32_t *)from + kept[k], sizeof *to);
    }
    items->count += length;
}

swath_status box_paths(const step_context *step, uint32_t layers, word_array *boxes,
                       item_columns *items) {
    const scene *bodies = step->bodies;
    item_columns cores;
    TRY(bound_bodies(step->frame, bodies, MOVERS, NULL, 0, &cores));
    *items = (item_columns){.layout = box_layout(bodies->axes), .layers = layers};
    const size_t pitch = column_pitch(cores.count);
    TRY(ARRAY_RESERVE(step->frame->memory, boxes, items->layout.words * pitch));
    for (uint32_t word = 0; word < items->layout.words; word++)
        items->column[word] = boxes->data + word * pitch;

    const culling plan = plan_culling(step, layers);
    box_run run = {{{0}}, {{0}}};
    for (size_t first = 0; first < cores.count; first += PATHS_AT_ONCE) {
        const size_t count = size_min(PATHS_AT_ONCE, cores.count - first);
        stretch_cores(step, &cores, first, count, &run);
        if (scene_has_spin(bodies)) box_turning_paths(step, first, count, &run);
        keep_boxes(&run, cores.column[cores.layout.tag] + first, count, &plan, items);
    }
    return SWATH_OK;
}
