/* The entry points that run a frame and read its results. A frame works beside the last one's
 * results, and replaces them only once nothing can fail. */
#include "arguments.h"
#include "store.h"

static void publish_contacts(swath_world *world, list *contacts) {
    frame_results *last = &world->last;
    list_swap(&last->contacts, contacts);
    contact_details details = world->next_details;
    world->next_details = last->details;
    last->details = details;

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
        .points = asked & SWATH_POINTS ? details.points.data : NULL};
    last->candidates = world->finder.candidates;
}

static swath_status run_frame(swath_world *world) {
    stopwatch watch = {.last = clock_seconds()};
    list *contacts;
    TRY(detect_contacts(&world->finder, &world->shop, &world->bodies, &watch, &contacts));

    TRY(find_details(&world->next_details, &world->shop, &world->bodies, contacts));
    stopwatch_lap(&watch, PHASE_DETAILS);

    publish_contacts(world, contacts);
    store_age_indices(world);
    world->last.time = watch;
    return SWATH_OK;
}

swath_status swath_detect(swath_world *world) {
    REQUIRE(world);
    float_mode mode = float_mode_enter();
    return leave_with(mode, run_frame(world));
}

const swath_contacts *swath_get_contacts(const swath_world *world) {
    return world ? &world->last.view : NULL;
}

swath_status swath_get_range(const swath_world *world, uint32_t list, uint32_t layer_a,
                             uint32_t layer_b, swath_range *range) {
    REQUIRE(world);
    REQUIRE(range);
    TRY(check_layers(layer_a, layer_b));
    if (list != SWATH_CONTACTS)
        return FAIL(SWATH_INVALID_ARGUMENT, "list %u is not one of a frame's lists", list);
    list_group group = list_find(&world->last.contacts, layer_slot(layer_a, layer_b));
    *range = (swath_range){group.first, group.end};
    return SWATH_OK;
}
