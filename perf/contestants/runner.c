#include "contestants/runner.h"

#include "common/support.h"

#include <stdlib.h>

enum { CONTACTS_A_BODY = 64 };

typedef struct new_body {
    swath_shape shape;
    scene_pose pose;
    float radius;
    uint32_t layer, motion;
} new_body;

static new_body *describe_bodies(const scene *s, swath_world *world) {
    new_body *list = allocate(s->count, sizeof *list);
    swath_shape outlines[SCENE_OUTLINES] = {0};
    for (uint32_t i = 0; i < s->count; i++) {
        const scene_body *body = &s->bodies[i];
        swath_shape shape = outlines[body->outline];
        if (body->vertex_count && !shape)
            must(swath_add_shape(world, (size_t)body->vertex_count, *body->vertices, &shape));
        if (body->outline) outlines[body->outline] = shape;
        list[i] = (new_body){shape, scene_pose_at(s, i, 0), body->radius, body->layer,
                             body->is_static ? SWATH_STATIC : SWATH_DYNAMIC};
    }
    return list;
}

static void make_room_for_numbers(runner *r) {
    r->number_at = reserve(r->number_at, &r->number_capacity, swath_index_limit(r->world),
                           sizeof *r->number_at);
}

static void add_bodies(runner *r) {
    const scene *s = r->scene;
    new_body *list = describe_bodies(s, r->world);
    swath_id *ids = allocate(s->count, sizeof *ids);
    must(swath_add_bodies(r->world, s->count,
                          SWATH_ARGS(swath_bodies, .stride = sizeof *list, .x = &list->pose.x,
                                     .y = &list->pose.y, .angle = &list->pose.angle,
                                     .radius = &list->radius, .shape = &list->shape,
                                     .layer = &list->layer, .motion = &list->motion),
                          ids));
    make_room_for_numbers(r);
    for (uint32_t i = 0; i < s->count; i++) r->number_at[SWATH_INDEX(ids[i])] = i;
    for (uint32_t mover = 0; mover < s->mover_count; mover++) r->ids[mover] = ids[s->movers[mover]];
    free(ids);
    free(list);
}

runner runner_create(const scene *s, swath_options options) {
    runner r = {.scene = s,
                .ids = allocate(s->mover_count, sizeof(swath_id)),
                .reborn_ids = allocate(s->mover_count, sizeof(swath_id))};
    options.struct_size = sizeof options;
    if (!options.max_contacts) options.max_contacts = (size_t)CONTACTS_A_BODY * s->count;
    must(swath_create(&options, &r.world));
    must(swath_set_rule(r.world, 1, 1, SWATH_ARGS(swath_rule, .actions = SWATH_IGNORE)));
    add_bodies(&r);
    return r;
}

void runner_destroy(runner *r) {
    swath_destroy(r->world);
    free(r->ids);
    free(r->reborn_ids);
    free(r->number_at);
    free(r->contacts);
}

static void respawn(runner *r, const playback *p) {
    for (uint32_t i = 0; i < p->reborn_count; i++) r->reborn_ids[i] = r->ids[p->reborn[i]];
    must(swath_remove_bodies(r->world, p->reborn_count, r->reborn_ids));
    must(swath_add_bodies(r->world, p->reborn_count,
                          SWATH_ARGS(swath_bodies, .radius = p->reborn_radius), r->reborn_ids));
    make_room_for_numbers(r);
    for (uint32_t i = 0; i < p->reborn_count; i++) {
        r->ids[p->reborn[i]] = r->reborn_ids[i];
        r->number_at[SWATH_INDEX(r->reborn_ids[i])] = r->scene->movers[p->reborn[i]];
    }
}

void runner_update(runner *r, const playback *p) {
    if (p->reborn_count) respawn(r, p);
    must(swath_set_bodies(r->world, r->scene->mover_count, r->ids,
                          SWATH_ARGS(swath_bodies, .x = p->x, .y = p->y,
                                     .angle = r->scene->spins ? p->angle : NULL)));
}

answer runner_answer(runner *r) {
    const swath_contacts *c = swath_get_contacts(r->world);
    r->contacts = reserve(r->contacts, &r->contact_capacity, c->count, sizeof *r->contacts);
    for (size_t i = 0; i < c->count; i++)
        r->contacts[i] = (contact){r->number_at[c->a[i]], r->number_at[c->b[i]], c->normal_x[i],
                                   c->normal_y[i], c->depth[i]};
    return (answer){r->contacts, c->count};
}

swath_stats stats_of(const swath_world *world) {
    swath_stats stats = {.struct_size = sizeof stats};
    must(swath_get_stats(world, &stats));
    return stats;
}
