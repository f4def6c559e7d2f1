/* The entry points that run a frame and read its results. A frame works beside the last one's
 * results, and replaces them only once nothing can fail. */
#include "frame.h"

#include "../dynamics/mass.h"
#include "../dynamics/wholes.h"
#include "arguments.h"
#include "joint_loads.h"
#include "refit.h"
#include "sleep.h"
#include "store.h"
#include "wake.h"

static void publish_contacts(swath_world *world, list *contacts, bool stepped) {
    heap *memory = &world->memory;
    frame_results *last = &world->results.last;
    contact_details *details = &last->details;
    list_swap(memory, &last->contacts, contacts);
    ARRAY_SWAP(memory, &details->containment, &world->scratch.details.containment);
    ARRAY_SWAP(memory, &details->point_count, &world->scratch.details.point_count);
    ARRAY_SWAP(memory, &details->points, &world->scratch.details.points);
    if (stepped) ARRAY_SWAP(memory, &last->impulses, &world->scratch.dynamics.contacts.impulses);

    const uint32_t asked = world->state.bodies.rules.asked;
    const list *rows = &last->contacts;
    last->view = (swath_contacts){
        .count = listed_count(rows),
        .a = list_words(rows, CONTACT_A),
        .b = list_words(rows, CONTACT_B),
        .normal_x = list_floats(rows, CONTACT_NORMAL),
        .normal_y = list_floats(rows, CONTACT_NORMAL + 1),
        .normal_z = world->state.bodies.axes == 3 ? list_floats(rows, CONTACT_NORMAL + 2) : NULL,
        .depth = list_floats(rows, CONTACT_DEPTH),
        .containment = asked & SWATH_CONTAINMENT ? details->containment.data : NULL,
        .point_count = asked & SWATH_POINTS ? details->point_count.data : NULL,
        .points = asked & SWATH_POINTS ? details->points.data : NULL,
        .impulse = stepped ? last->impulses.data : NULL};
    last->candidates = world->scratch.finder.candidates;
}

static swath_events publish_events(heap *memory, list *published, list *found) {
    list_swap(memory, published, found);
    return (swath_events){published->count, list_words(published, EVENT_A),
                          list_words(published, EVENT_B), list_words(published, EVENT_FLAGS)};
}

static void publish_impacts(swath_world *world, bool stepped) {
    impact_list *last = &world->results.last.impacts, *found = &world->scratch.dynamics.log.impacts;
    if (stepped && found->rows.count) {
        list_swap(&world->memory, &last->rows, &found->rows);
        list_swap(&world->memory, &last->points, &found->points);
        for (int side = 0; side < 2; side++)
            ARRAY_SWAP(&world->memory, &last->layers[side], &found->layers[side]);
    } else {
        list_clear(&last->rows);
    }
    const list *rows = &last->rows;
    world->results.last.impact_view =
        (swath_impacts){.count = rows->count,
                        .a = list_words(rows, IMPACT_A),
                        .b = list_words(rows, IMPACT_B),
                        .time = list_floats(rows, IMPACT_TIME),
                        .normal_x = list_floats(rows, IMPACT_NORMAL),
                        .normal_y = list_floats(rows, IMPACT_NORMAL + 1),
                        .normal_z = list_floats(rows, IMPACT_NORMAL + 2),
                        .impulse = list_floats(rows, IMPACT_IMPULSE),
                        .point_x = list_floats(&last->points, 0),
                        .point_y = list_floats(&last->points, 1),
                        .point_z = list_floats(&last->points, 2),
                        .layer_a = last->layers[0].data,
                        .layer_b = last->layers[1].data};
}

static void commit_frame(swath_world *world, list *contacts, const frame_pairs *pairs,
                         bool stepped) {
    heap *memory = &world->memory;
    frame_results *last = &world->results.last;
    rewrite_pair_table(&world->scratch.pairs, &world->state.bodies, pairs);
    commit_waking(world);
    publish_impacts(world, stepped);
    last->broken_view = (swath_broken_joints){0};
    last->begin_view = publish_events(memory, &last->begins, &world->scratch.pairs.begins);
    last->end_view = publish_events(memory, &last->ends, &world->scratch.pairs.ends);
    if (stepped) {
        motion_commit(&world->scratch.dynamics.moves, memory, &world->state.bodies);
        carry_parts(&world->scratch.frame, &world->state.bodies, world->scratch.dynamics.moves.dt);
        tile_cache_discard(&world->caches.queries.table[MOVERS]);
    }
    if (stepped && world->scratch.dynamics.moves.dt > 0)
        commit_joint_loads(world, world->scratch.dynamics.constraints.loads.data);
    commit_sleep(world, pairs);
    for (size_t k = 0; k < last->broken_view.count; k++) {
        wake_body(world, last->broken.a.data[k]);
        wake_body(world, last->broken.b.data[k]);
    }
    publish_contacts(world, contacts, stepped);
    store_age_indices(world);
}

/* The solver's slots use the memory of the movers' tiles, which is idle once pairs are found. */
static void swap_tiles_and_slots(swath_world *world) {
    tile_set *tiles = &world->scratch.finder.movers;
    solver *state = &world->scratch.dynamics.solver;
    buffer_swap(&world->memory, &tiles->records.raw, &state->slots.raw);
    buffer_swap(&world->memory, &tiles->kept.raw, &state->before.raw);
}

/* Gives a step the columns that it needs, and what is derived from them. */
static swath_status prepare_bodies(swath_world *world) {
    scene *bodies = &world->state.bodies;
    TRY(store_reserve_rows(
        world,
        COLUMN_BITS(COLUMN_VELOCITY, bodies->axes) |
            (bodies->flags_seen & SWATH_TURNS ? COLUMN_BITS(COLUMN_INVERSE_GYRATION, 1) : 0),
        (const size_t[TABLE_COUNT]){0}));
    measure_wholes(bodies);
    weigh_movers(world->scratch.frame.kernels, bodies);
    return SWATH_OK;
}

/* It stops early, with `*wakes` set, if the step reaches a sleeper. */
static swath_status try_phases(swath_world *world, const float *dt, frame_plan *plan, bool *wakes) {
    world_scratch *scratch = &world->scratch;
    plan->pairs = (frame_pairs){.last = &world->state.pairs, .lookup = &world->caches.pairs};
    frame_pairs *pairs = &plan->pairs;
    const bool takes_time = dt && *dt > 0;
    if (dt) TRY(prepare_bodies(world));
    if (!pairs->lookup->built)
        TRY(pair_lookup_build(pairs->lookup, &world->memory, pairs->last, 0));

    const frame_inputs in = world_frame_inputs(world, &plan->watch);
    TRY(detect_contacts(&scratch->finder, &in, dt && in.bodies->rules.asked & SWATH_SEPARATE,
                        &plan->contacts));
    pairs->contacts = plan->contacts;
    *wakes = takes_time && find_approached_islands(world, plan->contacts, *dt);
    if (*wakes) return SWATH_OK;

    if (dt) {
        swap_tiles_and_slots(world);
        const swath_status status =
            plan_step(&scratch->dynamics, &in, &world->state.settings, *dt, plan->contacts, pairs);
        swap_tiles_and_slots(world);
        TRY(status);
    }
    *wakes = takes_time && find_pushed_islands(world, pairs);
    if (*wakes) return SWATH_OK;

    TRY(find_details(&scratch->details, in.frame, in.bodies, plan->contacts));
    if (dt) place_struck_points(&scratch->dynamics.log, in.bodies, &scratch->details);
    stopwatch_lap(&plan->watch, PHASE_DETAILS);

    TRY(find_events(&scratch->pairs, in.frame, in.bodies, pairs));
    return plan_sleep(world, pairs, takes_time);
}

static swath_status run_phases(swath_world *world, const float *dt, frame_plan *plan) {
    *plan = (frame_plan){.watch = {.last = clock_seconds()}};
    TRY(wake_marked_islands(world));
    for (bool wakes = true; wakes;) {
        TRY(try_phases(world, dt, plan, &wakes));
        TRY(wake_found_islands(world));
    }
    return SWATH_OK;
}

swath_status plan_frame(swath_world *world, const float *dt, frame_plan *plan) {
    thread_pool *team = &world->scratch.frame.team;
    team->is_awake = dt && threads_for_work(team, world->state.bodies.table[MOVERS].count +
                                                      world->state.pairs.count) > 1;
    const swath_status status = run_phases(world, dt, plan);
    team->is_awake = false;
    return status;
}

static swath_status prepare_commit(swath_world *world, const float *dt, frame_plan *plan) {
    TRY(plan_frame(world, dt, plan));
    if (dt) TRY(reserve_broken_joints(world));
    return refit_results(world, plan->contacts, dt != NULL);
}

static swath_status run_frame(swath_world *world, const float *dt) {
    frame_plan plan;
    const swath_status status = prepare_commit(world, dt, &plan);
    if (status != SWATH_OK) {
        undo_waking(world);
        return status;
    }
    commit_frame(world, plan.contacts, &plan.pairs, dt != NULL);
    stopwatch_lap(&plan.watch, PHASE_EVENTS);
    world->results.last.time = plan.watch;
    return SWATH_OK;
}

swath_status swath_detect(swath_world *world) {
    REQUIRE(world);
    world_enter(world);
    return world_leave(world, run_frame(world, NULL));
}

static swath_status run_step(swath_world *world, float dt) {
    TRY(check_value("step", NO_POSITION, "dt", dt, (value_range)NOT_NEGATIVE));
    return run_frame(world, &(float){dt + 0.0f});
}

swath_status swath_step(swath_world *world, float dt) {
    REQUIRE(world);
    world_enter(world);
    return world_leave(world, run_step(world, dt));
}

swath_status set_physics(swath_world *world, const swath_physics *input) {
    static const char *const names[] = {"gravity_x", "gravity_y", "gravity_z"};
    swath_physics copy;
    TRY(read_struct("physics", input, SIZE_UP_TO(swath_physics, iterations), &copy, sizeof copy));
    const physics settings = {{copy.gravity_x, copy.gravity_y, copy.gravity_z},
                              copy.iterations ? copy.iterations : DEFAULT_ITERATIONS};
    for (int axis = 0; axis < MAX_AXES; axis++)
        TRY(check_value("physics", NO_POSITION, names[axis], settings.gravity[axis],
                        (value_range)ANY_VALUE));
    if (world->state.bodies.axes == 2 && copy.gravity_z != 0)
        return FAIL(SWATH_INVALID_ARGUMENT, "physics: gravity_z is for 3D, and the world is 2D");
    if (settings.iterations > MOST_ITERATIONS)
        return FAIL(SWATH_LIMIT_EXCEEDED, "physics: iterations is %u, past the limit of %d",
                    settings.iterations, MOST_ITERATIONS);
    for (int axis = 0; axis < MAX_AXES; axis++)
        if (settings.gravity[axis] != world->state.settings.gravity[axis])
            sleep_wake_layers(&world->state.sleep, &world->state.bodies, UINT32_MAX);
    world->state.settings = settings;
    return SWATH_OK;
}

swath_status swath_set_physics(swath_world *world, const swath_physics *physics) {
    REQUIRE(world);
    world_enter(world);
    return world_leave(world, set_physics(world, physics));
}

const swath_events *swath_get_begin_events(const swath_world *world) {
    return world ? &world->results.last.begin_view : NULL;
}

const swath_events *swath_get_end_events(const swath_world *world) {
    return world ? &world->results.last.end_view : NULL;
}

const swath_impacts *swath_get_impacts(const swath_world *world) {
    return world ? &world->results.last.impact_view : NULL;
}

const swath_contacts *swath_get_contacts(const swath_world *world) {
    return world ? &world->results.last.view : NULL;
}

swath_status swath_get_range(const swath_world *world, uint32_t list, uint32_t layer_a,
                             uint32_t layer_b, swath_range *range) {
    REQUIRE(world);
    REQUIRE(range);
    TRY(check_layers(layer_a, layer_b));
    if (list > SWATH_END_EVENTS)
        return FAIL(SWATH_INVALID_ARGUMENT, "list %u is not one of a frame's lists", list);
    const struct list *const lists[] = {&world->results.last.contacts, &world->results.last.begins,
                                        &world->results.last.ends};
    list_group group = list_find(lists[list], layer_pair(layer_a, layer_b));
    *range = (swath_range){group.first, group.end};
    return SWATH_OK;
}
