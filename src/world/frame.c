/* The entry points that run a frame and read its results. A frame works beside the last one's
 * results, and replaces them only once nothing can fail. */
#include "arguments.h"
#include "store.h"

static void publish_contacts(swath_world *world, list *contacts, bool stepped) {
    frame_results *last = &world->last;
    list_swap(&last->contacts, contacts);
    contact_details details = world->next_details;
    world->next_details = last->details;
    last->details = details;
    if (stepped) buffer_swap(&last->impulses, &world->dynamics.contacts.impulses);

    const uint32_t asked = world->bodies.rules.asked;
    const list *rows = &last->contacts;
    last->view = (swath_contacts){
        .count = listed_count(rows),
        .a = list_words(rows, CONTACT_A),
        .b = list_words(rows, CONTACT_B),
        .normal_x = list_floats(rows, CONTACT_NORMAL),
        .normal_y = list_floats(rows, CONTACT_NORMAL + 1),
        .normal_z = world->bodies.axes == 3 ? list_floats(rows, CONTACT_NORMAL + 2) : NULL,
        .depth = list_floats(rows, CONTACT_DEPTH),
        .containment = asked & SWATH_CONTAINMENT ? details.containment.data : NULL,
        .point_count = asked & SWATH_POINTS ? details.point_count.data : NULL,
        .points = asked & SWATH_POINTS ? details.points.data : NULL,
        .impulse = stepped ? last->impulses.data : NULL};
    last->candidates = world->finder.candidates;
}

static swath_events publish_events(list *published, list *found) {
    list_swap(published, found);
    return (swath_events){published->count, list_words(published, EVENT_A),
                          list_words(published, EVENT_B), list_words(published, EVENT_FLAGS)};
}

static void publish_impacts(swath_world *world, bool stepped) {
    list *rows = &world->last.impacts;
    if (stepped)
        list_swap(rows, &world->dynamics.fast.impacts);
    else
        list_clear(rows);
    world->last.impact_view = (swath_impacts){.count = rows->count,
                                              .a = list_words(rows, IMPACT_A),
                                              .b = list_words(rows, IMPACT_B),
                                              .time = list_floats(rows, IMPACT_TIME),
                                              .normal_x = list_floats(rows, IMPACT_NORMAL),
                                              .normal_y = list_floats(rows, IMPACT_NORMAL + 1),
                                              .normal_z = list_floats(rows, IMPACT_NORMAL + 2)};
}

static void commit_frame(swath_world *world, list *contacts, bool stepped) {
    publish_contacts(world, contacts, stepped);
    publish_impacts(world, stepped);
    world->last.begin_view = publish_events(&world->last.begins, &world->events.begins);
    world->last.end_view = publish_events(&world->last.ends, &world->events.ends);
    events_commit(&world->events);
    stepper_commit(&world->dynamics, &world->bodies, stepped);
    if (stepped) tile_cache_discard(&world->map.table[MOVERS]);
    store_age_indices(world);
}

/* `dt` is NULL for a frame that only detects. */
static swath_status try_frame(swath_world *world, const float *dt) {
    frame_context *frame = &world->frame;
    const scene *bodies = &world->bodies;
    stopwatch watch = {.last = clock_seconds()};
    list *contacts;
    TRY(detect_contacts(&world->finder, frame, bodies, &watch, &contacts));

    TRY(find_details(&world->next_details, frame, bodies, contacts));
    stopwatch_lap(&watch, PHASE_DETAILS);

    if (dt) TRY(plan_step(&world->dynamics, frame, bodies, &world->finder, contacts, *dt, &watch));

    TRY(find_events(&world->events, frame, bodies, contacts,
                    dt ? &world->dynamics.fast.met : NULL));
    stopwatch_lap(&watch, PHASE_EVENTS);

    commit_frame(world, contacts, dt != NULL);
    world->last.time = watch;
    return SWATH_OK;
}

static swath_status run_frame(swath_world *world, const float *dt) {
    const tile_cache_mark before = tile_cache_remember(&world->finder.statics);
    swath_status status = try_frame(world, dt);
    if (status != SWATH_OK) tile_cache_rewind(&world->finder.statics, before);
    return status;
}

swath_status swath_detect(swath_world *world) {
    REQUIRE(world);
    world_enter(world);
    return world_leave(world, run_frame(world, NULL));
}

static swath_status run_step(swath_world *world, float dt) {
    TRY(check_value("step", NO_POSITION, "dt", dt, (value_range)NOT_NEGATIVE));
    TRY(store_reserve_rows(world, ((1u << world->bodies.axes) - 1) << COLUMN_VELOCITY,
                           (const size_t[2]){0}));
    return run_frame(world, &(float){dt + 0.0f});
}

swath_status swath_step(swath_world *world, float dt) {
    REQUIRE(world);
    world_enter(world);
    return world_leave(world, run_step(world, dt));
}

static swath_status set_physics(swath_world *world, const swath_physics *input) {
    static const char *const names[] = {"gravity_x", "gravity_y", "gravity_z"};
    swath_physics copy;
    TRY(read_struct("physics", input, SIZE_UP_TO(swath_physics, iterations), &copy, sizeof copy));
    const physics settings = {{copy.gravity_x, copy.gravity_y, copy.gravity_z},
                              copy.iterations ? copy.iterations : DEFAULT_ITERATIONS};
    for (int axis = 0; axis < MAX_AXES; axis++)
        TRY(check_value("physics", NO_POSITION, names[axis], settings.gravity[axis],
                        (value_range)ANY_VALUE));
    if (world->bodies.axes == 2 && copy.gravity_z != 0)
        return FAIL(SWATH_INVALID_ARGUMENT, "physics: gravity_z is for 3D, and the world is 2D");
    if (settings.iterations > MOST_ITERATIONS)
        return FAIL(SWATH_LIMIT_EXCEEDED, "physics: iterations is %u, past the limit of %d",
                    settings.iterations, MOST_ITERATIONS);
    world->dynamics.settings = settings;
    return SWATH_OK;
}

swath_status swath_set_physics(swath_world *world, const swath_physics *physics) {
    REQUIRE(world);
    world_enter(world);
    return world_leave(world, set_physics(world, physics));
}

const swath_events *swath_get_begin_events(const swath_world *world) {
    return world ? &world->last.begin_view : NULL;
}

const swath_events *swath_get_end_events(const swath_world *world) {
    return world ? &world->last.end_view : NULL;
}

const swath_impacts *swath_get_impacts(const swath_world *world) {
    return world ? &world->last.impact_view : NULL;
}

const swath_contacts *swath_get_contacts(const swath_world *world) {
    return world ? &world->last.view : NULL;
}

swath_status swath_get_range(const swath_world *world, uint32_t list, uint32_t layer_a,
                             uint32_t layer_b, swath_range *range) {
    REQUIRE(world);
    REQUIRE(range);
    TRY(check_layers(layer_a, layer_b));
    if (list > SWATH_END_EVENTS)
        return FAIL(SWATH_INVALID_ARGUMENT, "list %u is not one of a frame's lists", list);
    const struct list *const lists[] = {&world->last.contacts, &world->last.begins,
                                        &world->last.ends};
    list_group group = list_find(lists[list], layer_pair(layer_a, layer_b));
    *range = (swath_range){group.first, group.end};
    return SWATH_OK;
}
