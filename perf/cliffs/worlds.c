#include "cliffs/worlds.h"

#include "common/support.h"
#include "scenes/scenes.h"

#include <math.h>
#include <stdlib.h>

#define DT (1.0F / 60)

enum { TEAMS = 16, CLUSTER = 100, WALLS = 8, GIANTS = 4, BULLET_SLOWING = 3 };

struct cliff_body {
    swath_shape shape;
    float x, y, z, angle, radius, mass, velocity_x, velocity_y, velocity_z;
    uint32_t layer, owner, motion;
};

/* The pointer lasts until the next addition. */
static cliff_body *add(cliff_world *w, cliff_body body) {
    w->bodies = reserve(w->bodies, &w->capacity, w->count + 1, sizeof body);
    if (body.mass == 0) body.mass = 1;
    w->movers += body.motion != SWATH_STATIC;
    w->bodies[w->count] = body;
    return &w->bodies[w->count++];
}

static float draw(cliff_world *w, float limit) {
    return (float)scene_random(&w->rng, 0, limit);
}

/* Moves the body by up to `side` along each axis. */
static void scatter(cliff_world *w, cliff_body *body, float side) {
    body->x += draw(w, side);
    body->y += draw(w, side);
    if (w->dimensions == 3) body->z += draw(w, side);
}

/* The side of the smallest square, or cube, of at least `count` places. */
static uint32_t side_for(uint32_t count, uint32_t dimensions) {
    uint32_t side = 1;
    while (side * side * (dimensions == 3 ? side : 1) < count) side++;
    return side;
}

/* The coordinate on one axis of place `i` in a lattice. */
static float lattice(uint32_t i, uint32_t side, uint32_t axis, float spacing) {
    while (axis--) i /= side;
    return (float)(i % side) * spacing;
}

/* By half sizes. */
static swath_shape add_box(const cliff_world *w, float x, float y, float z) {
    const float square[] = {-x, -y, x, -y, x, y, -x, y};
    const float cube[] = {-x, -y, -z, x, -y, -z, x, y, -z, -x, y, -z,
                          -x, -y, z,  x, -y, z,  x, y, z,  -x, y, z};
    swath_shape shape = 0;
    bool is_3d = w->dimensions == 3;
    must(swath_add_shape(w->world, is_3d ? 8 : 4, is_3d ? cube : square, &shape));
    return shape;
}

static void set_rule(const cliff_world *w, uint32_t a, uint32_t b, uint32_t actions) {
    must(swath_set_rule(w->world, a, b, SWATH_ARGS(swath_rule, .actions = actions)));
}

/* Circles that cover a fifth of a square, on each of `layers` in turn. Returns its side. */
static float add_field(cliff_world *w, uint32_t layers, float speed) {
    float side = 2 * sqrtf((float)w->size);
    for (uint32_t i = 0; i < w->size; i++)
        scatter(w, add(w, (cliff_body){.radius = 0.5F, .velocity_x = speed, .layer = i % layers}),
                side);
    return side;
}

/* Friendly fire is off: by layers, or in the twin by owners. */
static void build_teams(cliff_world *w) {
    add_field(w, w->is_twin ? 1 : TEAMS, 0);
    if (w->is_twin) {
        must(swath_set_rule(w->world, 0, 0, SWATH_ARGS(swath_rule, .same_owner = SWATH_IGNORE)));
        for (uint32_t i = 0; i < w->size; i++) w->bodies[i].owner = 1 + i % TEAMS;
    } else {
        for (uint32_t team = 0; team < TEAMS; team++) set_rule(w, team, team, SWATH_IGNORE);
    }
}

static void build_layers(cliff_world *w) {
    uint32_t side = side_for(w->size, 2);
    for (uint32_t i = 0; i < w->size; i++)
        add(w, (cliff_body){.x = lattice(i, side, 0, 2),
                            .y = lattice(i, side, 1, 2),
                            .radius = 0.5F,
                            .velocity_x = 0.1F,
                            .layer = w->is_twin ? 0 : i % SWATH_LAYERS});
}

static void build_rules(cliff_world *w) {
    add_field(w, w->is_twin ? 1 : SWATH_LAYERS, 0);
    for (uint32_t a = 0; a < SWATH_LAYERS && !w->is_twin; a++)
        for (uint32_t b = a; b < SWATH_LAYERS; b++)
            if (draw(w, 1) < 0.5F) set_rule(w, a, b, SWATH_IGNORE);
}

/* Spheres slide on one large box. */
static void build_floor(cliff_world *w) {
    must(swath_set_physics(w->world, SWATH_ARGS(swath_physics, .gravity_y = -10)));
    uint32_t side = side_for(w->size, 2);
    for (uint32_t i = 0; i < w->size; i++)
        add(w, (cliff_body){.x = lattice(i, side, 0, 2),
                            .y = 0.495F,
                            .z = lattice(i, side, 1, 2),
                            .radius = 0.5F,
                            .velocity_x = 1});
    float half = 6 * (float)side;
    add(w, (cliff_body){.shape = add_box(w, half, 1, half),
                        .y = -1,
                        .motion = w->is_twin ? SWATH_KINEMATIC : SWATH_STATIC});
}

/* A few movers on two layers, in a band that dips into a great many tiles. */
static void build_toggle(cliff_world *w) {
    uint32_t tiles = w->size / 2 * 5, side = side_for(tiles, 2);
    set_rule(w, 1, 2, SWATH_REPORT);
    for (uint32_t i = 0; i < w->size / 50; i++) {
        cliff_body *mover = add(w, (cliff_body){.radius = 0.4F, .layer = 1 + i % 2});
        mover->x = draw(w, (float)side);
        mover->y = draw(w, (float)side / 10) - 0.4F;
    }
    swath_shape tile = add_box(w, 0.5F, 0.5F, 0);
    for (uint32_t i = 0; i < tiles; i++)
        add(w, (cliff_body){.shape = tile,
                            .x = lattice(i, side, 0, 1),
                            .y = -1 - lattice(i, side, 1, 1),
                            .motion = SWATH_STATIC});
}

static void build_clusters(cliff_world *w) {
    uint32_t clusters = w->size / CLUSTER, side = side_for(clusters, 3);
    for (uint32_t c = 0; c < clusters; c++) {
        cliff_body corner = {.radius = 0.5F};
        /* The twin draws too, so that its clusters are the same. */
        scatter(w, &corner, 2000 * (float)side);
        if (w->is_twin) {
            corner.x = lattice(c, side, 0, 10);
            corner.y = lattice(c, side, 1, 10);
            corner.z = lattice(c, side, 2, 10);
        }
        for (uint32_t i = 0; i < CLUSTER; i++) scatter(w, add(w, corner), 8);
    }
}

/* Swept bullets fly slantwise between blocks, where the bounds of a path hold mostly empty space.
 */
static void build_bullets(cliff_world *w) {
    set_rule(w, 1, 1, SWATH_IGNORE);
    set_rule(w, 0, 1, SWATH_SWEPT);
    uint32_t blocks = w->size / 25 * 16, side = side_for(blocks, 3);
    float speed = 900 / sqrtf(3) / (w->is_twin ? (float)BULLET_SLOWING : 1);
    const cliff_body bullet = {
        .radius = 0.05F, .velocity_x = speed, .velocity_y = speed, .velocity_z = speed, .layer = 1};
    for (uint32_t i = 0; i < w->size / 100; i++) scatter(w, add(w, bullet), 3 * (float)side);
    swath_shape block = add_box(w, 0.3F, 0.3F, 0.3F);
    for (uint32_t i = 0; i < blocks; i++)
        add(w, (cliff_body){.shape = block,
                            .x = lattice(i, side, 0, 4),
                            .y = lattice(i, side, 1, 4),
                            .z = lattice(i, side, 2, 4),
                            .motion = SWATH_STATIC});
}

/* Parallel walls nearly as long as the field is wide. Turned, their bounds cover half of it. */
static void build_walls(cliff_world *w) {
    float side = add_field(w, 1, 1), angle = w->is_twin ? 0 : (float)(SCENE_PI / 4);
    swath_shape wall = add_box(w, 0.475F * side, 0.5F, 0);
    for (uint32_t i = 0; i < WALLS; i++) {
        float offset = ((float)i - 0.5F * (WALLS - 1)) * fmaxf(side / 32, 3);
        add(w, (cliff_body){.shape = wall,
                            .x = side / 2 - offset * sinf(angle),
                            .y = side / 2 + offset * cosf(angle),
                            .angle = angle,
                            .layer = 1,
                            .motion = SWATH_STATIC});
    }
}

static void build_swept_walls(cliff_world *w) {
    set_rule(w, 0, 1, SWATH_SWEPT | SWATH_SEPARATE);
    build_walls(w);
}

/* The crowd has a hole for each giant, which presses on its rim. The twin's holes are empty. */
static void build_giants(cliff_world *w) {
    const float spacing = 0.99F;
    uint32_t side = side_for(w->size / 3 * 5, 2);
    float width = spacing * (float)side, radius = 0.18F * width;
    for (uint32_t i = 0; i < side * side; i++) {
        float x = lattice(i, side, 0, spacing), y = lattice(i, side, 1, spacing);
        if (hypotf(fmodf(x, width / 2) - width / 4, fmodf(y, width / 2) - width / 4) >
            radius + 0.3F)
            add(w, (cliff_body){.x = x, .y = y, .radius = 0.5F});
    }
    for (uint32_t i = 0; i < GIANTS && !w->is_twin; i++)
        add(w, (cliff_body){.x = width / 4 + lattice(i, 2, 0, width / 2),
                            .y = width / 4 + lattice(i, 2, 1, width / 2),
                            .radius = radius,
                            .mass = 4 * radius * radius});
}

static void build_dungeon(cliff_world *w, bool is_merged) {
    const dungeon_plan plan = {w->size / 5, w->size / 2 * 5, is_merged, w->rng};
    w->dungeon = dungeon_create(w->world, plan, DT);
    w->count = swath_index_limit(w->world);
}

static void build_tiles(cliff_world *w) {
    build_dungeon(w, w->is_twin);
}

static void build_edits(cliff_world *w) {
    build_dungeon(w, false);
}

static void detect(cliff_world *w, size_t frame) {
    (void)frame;
    must(swath_detect(w->world));
}

static void step(cliff_world *w, size_t frame) {
    (void)frame;
    must(swath_step(w->world, DT));
}

/* The first query after a step pays for the index. */
static void step_and_cast(cliff_world *w, size_t frame) {
    step(w, frame);
    const float middle = sqrtf((float)w->size), travel = 20;
    const swath_hits *hits = NULL;
    must(swath_query_casts(
        w->world, w->query, 1,
        SWATH_ARGS(swath_bodies, .x = &middle, .y = &middle, .velocity_x = &travel),
        SWATH_ARGS(swath_filter, .max_hits = 1), &hits));
}

static void toggle_and_step(cliff_world *w, size_t frame) {
    bool ignores = frame % 2;
    if (!w->is_twin) set_rule(w, 1, 2, ignores ? SWATH_IGNORE : SWATH_REPORT);
    step(w, frame);
    w->unmatched = (swath_range){0};
    if (w->is_twin && ignores) must(swath_get_range(w->world, SWATH_CONTACTS, 1, 2, &w->unmatched));
}

/* The twin's bullets are slower, and take more steps to go the same way. */
static void fly(cliff_world *w, size_t frame) {
    for (int steps = w->is_twin ? BULLET_SLOWING : 1; steps--;) step(w, frame);
}

static void edit_and_step(cliff_world *w, size_t frame) {
    if (!w->is_twin) dungeon_edit(w->dungeon);
    step(w, frame);
}

const cliff cliffs[CLIFFS] = {
    {"teams", "owners", build_teams, detect, .dimensions = 2, .has_same_contacts = true},
    {"layers", "one layer", build_layers, step_and_cast, .dimensions = 2},
    {"rules", "one layer", build_rules, detect, .dimensions = 2},
    {"floor", "kinematic", build_floor, step, .dimensions = 3, .has_same_contacts = true},
    {"toggle", "fixed rule", build_toggle, toggle_and_step, .dimensions = 2, .rewinds = true,
     .has_same_contacts = true},
    {"clusters", "side by side", build_clusters, detect, .dimensions = 3},
    {"bullets", "three slow steps", build_bullets, fly, .dimensions = 3, .rewinds = true},
    {"walls", "axis-aligned", build_walls, detect, .dimensions = 2},
    {"swept-walls", "axis-aligned", build_swept_walls, step, .dimensions = 2},
    {"giants", "no giants", build_giants, step, .dimensions = 2, .rewinds = true},
    {"tiles", "merged walls", build_tiles, step, .dimensions = 2},
    {"edits", "no edits", build_edits, edit_and_step, .dimensions = 2, .has_rare_work = true}};

static swath_bodies motion_columns(const cliff_world *w) {
    const cliff_body *b = w->bodies;
    bool is_3d = w->dimensions == 3;
    return (swath_bodies){.struct_size = sizeof(swath_bodies),
                          .stride = sizeof *b,
                          .x = &b->x,
                          .y = &b->y,
                          .z = is_3d ? &b->z : NULL,
                          .velocity_x = &b->velocity_x,
                          .velocity_y = &b->velocity_y,
                          .velocity_z = is_3d ? &b->velocity_z : NULL};
}

/* A column costs time once it is set, so the rarer ones go only to worlds that use them. */
static swath_bodies all_columns(const cliff_world *w) {
    const cliff_body *b = w->bodies;
    swath_bodies columns = motion_columns(w);
    columns.radius = &b->radius;
    columns.shape = &b->shape;
    columns.layer = &b->layer;
    columns.motion = &b->motion;
    for (size_t i = 0; i < w->count; i++) {
        if (b[i].angle != 0) columns.angle = &b->angle;
        if (b[i].mass != 1) columns.mass = &b->mass;
        if (b[i].owner) columns.owner = &b->owner;
    }
    return columns;
}

cliff_world cliff_create(const cliff *c, bool is_twin, uint32_t size, uint64_t seed) {
    cliff_world w = {.is_twin = is_twin, .size = size, .dimensions = c->dimensions, .rng = seed};
    must(swath_create(SWATH_ARGS(swath_options, .dimensions = c->dimensions, .threads = 1,
                                 .max_contacts = SIZE_MAX),
                      &w.world));
    must(swath_create_query(w.world, &w.query));
    c->build(&w);
    if (w.dungeon) return w;
    w.ids = allocate(w.count, sizeof *w.ids);
    swath_bodies columns = all_columns(&w);
    must(swath_add_bodies(w.world, w.count, &columns, w.ids));
    return w;
}

void cliff_destroy(cliff_world *w) {
    swath_destroy_query(w->query);
    swath_destroy(w->world);
    dungeon_destroy(w->dungeon);
    free(w->bodies);
    free(w->ids);
}

void cliff_rewind(const cliff_world *w) {
    swath_bodies columns = motion_columns(w);
    must(swath_set_bodies(w->world, w->movers, w->ids, &columns));
}
