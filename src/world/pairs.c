/* The entry points for the broad phase alone and the narrow phase alone. */
#include "../core/atomic.h"
#include "../geometry/solid.h"
#include "boxes.h"

typedef struct box_loading {
    const kernels *kernels;
    const input_boxes *boxes;
    uint32_t *columns, layer;
    size_t pitch, invalid;
} box_loading;

static void load_boxes(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    box_loading *job = context;
    const uint32_t words = 2 * job->boxes->axes;
    if (!boxes_are_valid(job->kernels, job->boxes, first, end)) shared_add(&job->invalid, 1);
    for (uint32_t word = 0; word < words; word++) {
        uint32_t *to = job->columns + word * job->pitch + first;
        memmove(to, input_slice(&job->boxes->column[word], first, end - first, to),
                (end - first) * sizeof *to);
    }
    uint32_t *tags = job->columns + words * job->pitch, layer = job->layer;
    for (size_t i = first; i < end; i++) tags[i] = tag_make(layer, (uint32_t)i);
}

/* Copies the sets into one list of items, each set on a layer of its own. */
static swath_status box_items(frame_context *frame, const input_boxes *sets, uint32_t set_count,
                              item_columns *items) {
    const uint32_t axes = sets[0].axes;
    *items = (item_columns){.count = sets[0].count + (set_count == 2 ? sets[1].count : 0),
                            .layout = box_layout(axes),
                            .layers = (1u << set_count) - 1};
    const size_t pitch = column_pitch(items->count);
    TRY(ARRAY_RESERVE(frame->memory, &frame->columns, pitch * items->layout.words));
    uint32_t *columns = frame->columns.data;
    for (uint32_t word = 0; word < items->layout.words; word++)
        items->column[word] = columns + word * pitch;
    for (uint32_t set = 0; set < set_count; set++) {
        box_loading job = {frame->kernels, &sets[set], columns + (set ? sets[0].count : 0), set,
                           pitch,          0};
        threads_split(&frame->team, threads_for_work(&frame->team, sets[set].count / 2),
                      sets[set].count, SLICE, load_boxes, &job);
        if (job.invalid) return boxes_check(&sets[set]);
    }
    return SWATH_OK;
}

static bool consume_boxes(void *context, worker_scratch *own, const pair_origin *origin) {
    swath_world *world = context;
    const kernels *table = world->scratch.frame.kernels;
    contact_batch *found = &own->contacts;
    table->box_box(&own->pairs, found, world->state.bodies.axes);
    table->tags_to_indices(found->a, found->count);
    table->tags_to_indices(found->b, found->count);
    return collector_add(&world->scratch.box_pairs, origin->source, 0,
                         (const void *const[]){found->a, found->b}, 0, found->count);
}

static swath_status find_pairs(swath_world *world, const input_boxes *sets, uint32_t set_count) {
    const uint32_t meets[SWATH_LAYERS] = {set_count == 1 ? 1 : 2, 1},
                   classes[SWATH_LAYERS] = {1, 2};
    item_columns items;
    TRY(box_items(&world->scratch.frame, sets, set_count, &items));
    TRY(tile_set_partition(&world->scratch.box_tiles, &world->scratch.frame, &items, classes,
                           NULL));
    TRY(search_pairs(&(search){.frame = &world->scratch.frame,
                               .moving = &world->scratch.box_tiles,
                               .meets = meets,
                               .consume = consume_boxes,
                               .context = world,
                               .into = &world->scratch.box_pairs,
                               .columns = 2,
                               .limit = world->max_contacts,
                               .noun = "pairs"}));
    list *pairs;
    TRY(collector_join(&world->scratch.box_pairs, &world->scratch.frame, &pairs));
    TRY(list_refit(pairs, &world->memory));
    list_swap(&world->memory, &world->results.box_pairs, pairs);
    world->results.box_pair_view =
        (swath_pairs){world->results.box_pairs.count, list_words(&world->results.box_pairs, 0),
                      list_words(&world->results.box_pairs, 1)};
    return SWATH_OK;
}

swath_status swath_find_pairs(swath_world *world, size_t count_a, const swath_boxes *a,
                              size_t count_b, const swath_boxes *b, const swath_pairs **pairs) {
    REQUIRE(world);
    REQUIRE(pairs);
    input_boxes sets[2];
    const uint32_t set_count = b || count_b ? 2 : 1;
    TRY(boxes_open(&sets[0], world->state.bodies.axes, "a", "a: box", a, count_a));
    TRY(boxes_open(&sets[1], world->state.bodies.axes, "b", "b: box", b, count_b));
    world_enter(world);
    TRY(world_leave(world, find_pairs(world, sets, set_count)));
    *pairs = &world->results.box_pair_view;
    return SWATH_OK;
}

static swath_status read_solid(const swath_world *world, const char *name, const char *element,
                               const swath_bodies *columns, solid *body) {
    input_bodies input;
    TRY(input_open(&input, world->state.bodies.axes, name, columns, 1));
    input.element = element;
    TRY(input_check(world, &input));
    input_solids(world, &input, 0, 1, body);
    return SWATH_OK;
}

static swath_status test_pair(const swath_world *world, const swath_bodies *a,
                              const swath_bodies *b, swath_touch *touch) {
    const geometry *exact = world->state.bodies.exact;
    solid first, second;
    TRY(read_solid(world, "a", "a: body", a, &first));
    TRY(read_solid(world, "b", "b: body", b, &second));
    separation between = solids_separate(exact, &first, &second);
    touch->touching = between.distance <= 0;
    touch->depth = (float)(0 - between.distance);
    touch->normal_x = (float)between.normal[0] + 0.0f;
    touch->normal_y = (float)between.normal[1] + 0.0f;
    touch->normal_z = (float)between.normal[2] + 0.0f;
    if (touch->touching) {
        touch->containment = solids_containment(exact, &first, &second);
        touch->point_count = exact->contact_points(&first, &second, &between, touch->points);
    }
    return SWATH_OK;
}

swath_status swath_test_pair(const swath_world *world, const swath_bodies *a, const swath_bodies *b,
                             swath_touch *touch) {
    REQUIRE(world);
    size_t size;
    swath_touch ours = {0};
    TRY(check_struct_size("touch", touch, SIZE_UP_TO(swath_touch, points), sizeof ours, &size));
    float_mode mode = float_mode_enter();
    TRY(leave_with(mode, test_pair(world, a, b, &ours)));
    write_struct(touch, &ours, size);
    return SWATH_OK;
}
