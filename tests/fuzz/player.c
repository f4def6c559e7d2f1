#include "player.h"

#include "../support/heap.h"
#include "../support/inquiry.h"
#include "../support/snapshots.h"
#include "../support/state_digest.h"
#include "input.h"
#include "invariants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS = 64, BATCH = 20, KNOWN_IDS = 128, KNOWN_SHAPES = 8, LAYERS = 4, POINTS = 20 };

typedef struct player {
    input from;
    uint32_t dimensions;
    heap counts;
    swath_world *world;
    swath_query *query;
    /* Handles stay here when they go stale. */
    swath_id ids[KNOWN_IDS];
    swath_shape shapes[KNOWN_SHAPES];
    size_t added, contacts;
    const swath_pieces *pieces;
    const swath_pairs *pairs;
    const swath_hits *hits;
    size_t queries;
    swath_touch touch;
    bool uses_snapshots, uses_drives, uses_concave, uses_parts, uses_rigid;
    swath_joint joints[KNOWN_IDS];
    size_t joined;
    saved_world saves[2];
    uint64_t hashes[2];
} player;

/* One call's bodies, and the columns that point to them. */
typedef struct batch {
    size_t count;
    struct row {
        body plain;
        float damping, spin[3], scale;
    } rows[BATCH];
    swath_bodies columns;
} batch;

static void take_floats(player *p, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) values[i] = take_length(&p->from);
}

static void take_body(player *p, uint32_t sets, body *b) {
    input *from = &p->from;
    *b = body_default();
    if (sets & COLUMN_POSITION) take_floats(p, b->position, p->dimensions);
    if (sets & COLUMN_TURN)
        take_floats(p, p->dimensions == 2 ? &b->angle : b->rotation, p->dimensions == 2 ? 1 : 4);
    if (sets & COLUMN_RADIUS) b->radius = take_size(from);
    if (sets & COLUMN_SHAPE) {
        const uint32_t which = take_choice(from, KNOWN_SHAPES);
        b->shape = which < KNOWN_SHAPES ? p->shapes[which] : which;
    }
    if (sets & COLUMN_LAYER) b->layer = take_choice(from, LAYERS);
    if (sets & COLUMN_OWNER) b->owner = take_choice(from, 3);
    if (sets & COLUMN_MOTION) b->motion = take_choice(from, 3);
    if (sets & COLUMN_VELOCITY) take_floats(p, b->velocity, p->dimensions);
    if (sets & COLUMN_MASS) b->mass = take_size(from);
    if (sets & COLUMN_STEERING) {
        take_floats(p, b->target_velocity, p->dimensions);
        b->max_acceleration = take_size(from);
    }
    if (sets & COLUMN_RANK) {
        const uint32_t choice = take_choice(from, 16);
        b->rank = choice % 4;
        b->flags = (choice & 4 ? SWATH_ONE_WAY : 0U) | (choice & 8 ? SWATH_SLEEPS : 0U);
    }
    if (sets & COLUMN_GRAVITY_SCALE) b->gravity_scale = take_share(from);
    if (!p->uses_rigid) return;
    const uint32_t choice = take_byte(from);
    if (p->dimensions == 2 ? choice % 4 != 0 : choice == 255) b->flags |= SWATH_TURNS;
    if (choice & 4 && choice & 8) b->inertia = take_size(from);
    if (choice & 16) b->angular_damping = take_share(from);
    if (choice & 32) b->grip = 2 * take_share(from);
}

/* An input's first byte says whether it has these, so the corpus keeps its meaning. */
static uint32_t take_drives(player *p) {
    return p->uses_drives ? take_byte(&p->from) * COLUMN_STEERING & COLUMN_DRIVES : 0;
}

static void take_batch(player *p, size_t count, batch *out) {
    enum { DAMPING = 1 << 9, SPIN = 1 << 10, WRONG_DIMENSIONS = 31 << 11 };
    uint32_t sets = take_byte(&p->from);
    sets = (sets | take_byte(&p->from) << 8) ^ (COLUMN_POSITION | COLUMN_RADIUS);
    const bool wrong = (sets & WRONG_DIMENSIONS) == WRONG_DIMENSIONS;
    const uint32_t plain_sets =
        sets % DAMPING | take_drives(p) | (p->uses_rigid ? COLUMN_RANK : 0U);
    const bool scaled = p->uses_parts && take_byte(&p->from) % 2;
    *out = (batch){.count = count};
    for (struct row *row = out->rows; row < out->rows + count; row++) {
        take_body(p, plain_sets, &row->plain);
        if (sets & DAMPING) row->damping = take_size(&p->from);
        if (sets & SPIN) take_floats(p, row->spin, p->dimensions == 2 ? 1 : 3);
        if (scaled) row->scale = 0.125F + 3 * take_share(&p->from);
        if (scaled && row->scale == 0.125F) row->scale = take_size(&p->from);
    }
    swath_bodies *c = &out->columns;
    *c = body_view(&out->rows->plain, wrong ? 5 - p->dimensions : p->dimensions, plain_sets);
    c->stride = sizeof *out->rows;
    if (sets & DAMPING) c->damping = &out->rows->damping;
    if (scaled) c->scale = &out->rows->scale;
    if (!(sets & SPIN)) return;
    const float *spin = out->rows->spin;
    if (p->dimensions == 2)
        c->angular_velocity = spin;
    else
        c->angular_velocity_x = spin, c->angular_velocity_y = spin + 1,
        c->angular_velocity_z = spin + 2;
}

static size_t take_count(player *p) {
    const uint32_t byte = take_byte(&p->from);
    return byte < 192 ? 1 + byte % 4 : byte % (BATCH + 1);
}

static void take_ids(player *p, size_t count, swath_id *ids) {
    const size_t known = p->added && p->added < KNOWN_IDS ? p->added : KNOWN_IDS;
    for (size_t i = 0; i < count; i++) {
        const uint32_t which = take_choice(&p->from, (uint32_t)known);
        ids[i] = which < KNOWN_IDS ? p->ids[which] : (uint64_t)(which >> 24) << 32 | which % 256;
    }
}

static swath_boxes take_boxes(player *p, size_t count, float ends[BATCH][6]) {
    for (size_t i = 0; i < count; i++) {
        memset(ends[i], 0, sizeof ends[i]);
        take_floats(p, ends[i], p->dimensions);
        for (size_t k = 0; k < p->dimensions; k++)
            ends[i][3 + k] = ends[i][k] + take_size(&p->from);
    }
    const float *first = ends[0];
    swath_boxes boxes = {.struct_size = sizeof boxes, .stride = sizeof *ends};
    boxes.min_x = first, boxes.min_y = first + 1, boxes.max_x = first + 3, boxes.max_y = first + 4;
    if (p->dimensions == 3) boxes.min_z = first + 2, boxes.max_z = first + 5;
    return boxes;
}

static swath_status add_bodies(player *p) {
    batch added;
    swath_id ids[BATCH];
    take_batch(p, take_count(p), &added);
    const swath_status status = swath_add_bodies(p->world, added.count, &added.columns, ids);
    for (size_t i = 0; status == SWATH_OK && i < added.count; i++)
        p->ids[p->added++ % KNOWN_IDS] = ids[i];
    return status;
}

static swath_status set_bodies(player *p) {
    batch changed;
    swath_id ids[BATCH];
    take_batch(p, take_count(p), &changed);
    take_ids(p, changed.count, ids);
    return swath_set_bodies(p->world, changed.count, ids, &changed.columns);
}

static swath_status remove_bodies(player *p) {
    swath_id ids[BATCH];
    const size_t count = take_count(p);
    take_ids(p, count, ids);
    return swath_remove_bodies(p->world, count, ids);
}

static swath_status attach(player *p) {
    swath_id parts[BATCH], parents[BATCH], found[BATCH];
    const size_t count = take_count(p);
    take_ids(p, count, parts);
    take_ids(p, count, parents);
    for (size_t i = 0; i < count; i++)
        if (take_byte(&p->from) % 8 == 7) parents[i] = 0;
    const swath_status status = swath_attach(p->world, count, parts, parents);
    if (status != SWATH_OK || count == 0) return status;
    assert_ok(swath_get_parents(p->world, count, parts, found));
    for (size_t i = 0; i < count; i++) {
        size_t last = count - 1; /* Of a part that is listed twice, the last entry holds. */
        while (parts[last] != parts[i]) last--;
        assert_int_equal(found[i], parents[last]);
    }
    check_wholes_are_sane(p->world);
    return status;
}

/* Few random rings are simple, so one may be a star round the origin, of any radii. */
static void take_ring(player *p, size_t size, float reach, float *vertices) {
    const bool star = take_byte(&p->from) % 4;
    if (!star) take_floats(p, vertices, 2 * size);
    for (size_t i = 0; star && i < size; i++) {
        const double angle = 6.283185307179586 * (double)i / (double)size;
        const float radius = reach * take_size(&p->from);
        vertices[2 * i] = radius * (float)cos(angle);
        vertices[2 * i + 1] = radius * (float)sin(angle);
    }
}

static swath_status add_concave(player *p) {
    enum { RINGS = 3 };
    float vertices[2 * RINGS * (BATCH + 2)];
    size_t sizes[RINGS];
    swath_shape *shape = &p->shapes[take_byte(&p->from) % KNOWN_SHAPES];
    const size_t rings = 1 + take_byte(&p->from) % RINGS;
    for (size_t ring = 0, total = 0; ring < rings; total += sizes[ring++]) {
        sizes[ring] = 2 + take_count(p);
        take_ring(p, sizes[ring], ring ? 0.125F : 1, vertices + 2 * total);
    }
    const swath_status status = swath_add_concave(p->world, rings, sizes, vertices, &p->pieces);
    if (status != SWATH_OK) return status;
    for (size_t i = 0, corners = 0; i < p->pieces->count; i++) {
        assert_ok(swath_get_shape(p->world, p->pieces->shapes[i], 0, NULL, &corners));
        assert_between(corners, 3, 8);
    }
    *shape = p->pieces->shapes[0];
    return SWATH_OK;
}

static swath_status add_shape(player *p) {
    if (p->uses_concave && take_byte(&p->from) % 2) return add_concave(p);
    float vertices[3 * POINTS];
    swath_shape *shape = &p->shapes[take_byte(&p->from) % KNOWN_SHAPES];
    const size_t count = take_count(p);
    const bool ring = p->dimensions == 2 && take_byte(&p->from) % 2;
    take_floats(p, vertices, ring ? 2 : count * p->dimensions);
    /* Few random rings are convex, so the first vertex may give the axes of an ellipse. */
    for (size_t i = count; ring && i-- > 0;) {
        const double angle = 6.283185307179586 * (double)i / (double)count + 0.5;
        vertices[2 * i] = vertices[0] * (float)cos(angle);
        vertices[2 * i + 1] = vertices[1] * (float)sin(angle);
    }
    return swath_add_shape(p->world, count, vertices, shape);
}

static swath_status remove_shape(player *p) {
    return swath_remove_shape(p->world, p->shapes[take_byte(&p->from) % KNOWN_SHAPES]);
}

static uint32_t take_actions(player *p) {
    const uint32_t actions = take_choice(&p->from, 72);
    return actions >= 64 && actions < 72 ? SWATH_IGNORE : actions;
}

static swath_status set_rule(player *p) {
    const uint32_t a = take_choice(&p->from, LAYERS), b = take_choice(&p->from, LAYERS);
    swath_rule rule = {.struct_size = sizeof rule, .actions = take_actions(p)};
    rule.restitution = take_share(&p->from);
    rule.softness = take_share(&p->from);
    if (take_byte(&p->from) % 2) {
        rule.same_owner = take_actions(p);
        rule.same_owner_restitution = take_share(&p->from);
        rule.same_owner_softness = take_share(&p->from);
    }
    if (p->uses_rigid) rule.friction = 2 * take_share(&p->from);
    if (p->uses_rigid && rule.same_owner) rule.same_owner_friction = take_share(&p->from);
    return swath_set_rule(p->world, a, b, &rule);
}

static swath_status set_physics(player *p) {
    float gravity[3] = {0};
    take_floats(p, gravity, p->dimensions);
    const swath_physics physics = {sizeof physics, gravity[0], gravity[1], gravity[2],
                                   take_choice(&p->from, 16)};
    return swath_set_physics(p->world, &physics);
}

static swath_status after_frame(player *p, swath_status status, float dt) {
    if (status != SWATH_OK) return status;
    check_frame_is_sane(p->world, p->dimensions, dt);
    p->contacts += swath_get_contacts(p->world)->count;
    return status;
}

static swath_status detect(player *p) {
    return after_frame(p, swath_detect(p->world), 0);
}

static swath_status step(player *p) {
    const float dt = take_share(&p->from);
    return after_frame(p, swath_step(p->world, dt), dt);
}

static swath_status find_pairs(player *p) {
    float ends_a[BATCH][6], ends_b[BATCH][6];
    const size_t count_a = take_count(p), count_b = take_byte(&p->from) % 2 ? take_count(p) : 0;
    const swath_boxes a = take_boxes(p, count_a, ends_a), b = take_boxes(p, count_b, ends_b);
    const swath_status status =
        swath_find_pairs(p->world, count_a, &a, count_b, count_b ? &b : NULL, &p->pairs);
    if (status != SWATH_OK) return status;
    size_t wanted = 0;
    for (size_t i = 0; i < count_a; i++) {
        for (size_t j = 0; j < (count_b ? count_b : i); j++) {
            const float *own = ends_a[i], *other = count_b ? ends_b[j] : ends_a[j];
            bool meet = true;
            for (size_t k = 0; k < p->dimensions; k++)
                meet &= own[k] <= other[3 + k] && other[k] <= own[3 + k];
            wanted += meet;
        }
    }
    assert_int_equal(p->pairs->count, wanted);
    return status;
}

static swath_status test_pair(player *p) {
    batch a, b;
    take_batch(p, 1, &a);
    take_batch(p, 1, &b);
    p->touch.struct_size = sizeof p->touch;
    swath_touch touch = p->touch;
    const swath_status status = swath_test_pair(p->world, &a.columns, &b.columns, &touch);
    if (status == SWATH_OK) check_touch_is_sane(&touch);
    p->touch = touch;
    return status;
}

static swath_status ask(player *p, size_t count, const swath_filter *filter) {
    const uint32_t kind = take_byte(&p->from) % 4;
    if (kind == 3) {
        float ends[BATCH][6];
        const swath_boxes boxes = take_boxes(p, count, ends);
        return swath_query_boxes(p->world, p->query, count, &boxes, filter, &p->hits);
    }
    batch asked;
    take_batch(p, count, &asked);
    return (kind == 0 ? swath_query_shapes
            : kind == 1
                ? swath_query_nearest
                : swath_query_casts)(p->world, p->query, count, &asked.columns, filter, &p->hits);
}

static swath_status query(player *p) {
    swath_id skip[BATCH];
    const size_t count = take_count(p);
    swath_filter filter = {.struct_size = sizeof filter, .layers = take_choice(&p->from, 16)};
    const uint32_t choice = take_choice(&p->from, 8);
    filter.max_hits = choice % 4, filter.flags = choice / 4;
    if (take_byte(&p->from) % 2) take_ids(p, count, skip), filter.skip = skip;
    const swath_status status = ask(p, count, &filter);
    if (status == SWATH_OK) check_hits_are_sane(p->world, p->hits, p->queries = count);
    return status;
}

static swath_status save(player *p) {
    const size_t which = take_byte(&p->from) % COUNT_OF(p->saves);
    free(p->saves[which].bytes);
    p->saves[which] = save_world(p->world);
    p->hashes[which] = hash_of(p->world);
    return SWATH_OK;
}

static swath_status restore(player *p) {
    const size_t which = take_byte(&p->from) % COUNT_OF(p->saves);
    const saved_world saved = p->saves[which];
    const swath_status status = swath_restore(p->world, saved.size, saved.bytes);
    if (!saved.bytes || status == SWATH_OUT_OF_MEMORY) return status;
    assert_ok(status);
    assert_int_equal(hash_of(p->world), p->hashes[which]);
    assert_saves_as(p->world, saved);
    return status;
}

static swath_status trim(player *p) {
    return swath_trim(p->world);
}

static swath_status apply_impulses(player *p) {
    swath_id ids[BATCH];
    float rows[BATCH][6];
    const size_t count = take_count(p);
    const uint32_t choice = take_byte(&p->from);
    take_ids(p, count, ids);
    for (size_t i = 0; i < count; i++) take_floats(p, rows[i], COUNT_OF(*rows));
    swath_impulses c = {
        .struct_size = sizeof c, .stride = sizeof *rows, .x = *rows, .y = *rows + 1};
    const bool flat = (p->dimensions == 2) != (choice >= 248);
    if (!flat) c.z = *rows + 2;
    if (flat && choice & 1) c.point_x = *rows + 3, c.point_y = *rows + 4;
    if (flat && choice & 2) c.angular = *rows + 5;
    return swath_apply_impulses(p->world, count, ids, &c);
}

enum { JOINT_FLOATS = 16 };

typedef struct joint_row {
    swath_id ends[2];
    uint32_t kind, flags;
    float values[JOINT_FLOATS];
} joint_row;

/* Each column of numbers is given a quarter of the time. The signed ones come first. */
static swath_joints take_joints(player *p, size_t count, joint_row *rows) {
    enum { SIGNED = 9 };
    swath_joints c = {.struct_size = sizeof c, .stride = sizeof *rows, .flags = &rows->flags};
    const float **const columns[JOINT_FLOATS] = {
        &c.anchor_a_x,     &c.anchor_a_y,  &c.anchor_b_x,      &c.anchor_b_y,
        &c.axis_x,         &c.axis_y,      &c.angle,           &c.motor_speed,
        &c.lower,          &c.upper,       &c.max_motor_force, &c.spring_frequency,
        &c.spring_damping, &c.spring_rest, &c.breaking_force,  &c.breaking_torque};
    const uint32_t given = take_word(&p->from);
    for (size_t i = 0; i < count; i++) rows[i].flags = take_choice(&p->from, 2);
    for (size_t k = 0; k < JOINT_FLOATS; k++) {
        if ((given >> 2 * k & 3) != 3) continue;
        *columns[k] = &rows->values[k];
        for (size_t i = 0; i < count; i++)
            rows[i].values[k] = k < SIGNED ? take_length(&p->from) : take_size(&p->from);
    }
    return c;
}

static swath_status add_joints(player *p) {
    joint_row rows[BATCH];
    swath_joint ids[BATCH];
    const size_t count = (take_count(p) + 1) / 2;
    swath_joints c = take_joints(p, count, rows);
    for (size_t i = 0; i < count; i++) {
        take_ids(p, 2, rows[i].ends);
        rows[i].kind = take_choice(&p->from, 4);
    }
    c.a = rows->ends, c.b = rows->ends + 1, c.kind = &rows->kind;
    const swath_status status = swath_add_joints(p->world, count, &c, ids);
    for (size_t i = 0; status == SWATH_OK && i < count; i++)
        p->joints[p->joined++ % KNOWN_IDS] = ids[i];
    return status;
}

static size_t known_joints(const player *p) {
    return p->joined < KNOWN_IDS ? p->joined : KNOWN_IDS;
}

static swath_status set_or_remove_joints(player *p) {
    joint_row rows[BATCH];
    swath_joint ids[BATCH];
    const size_t count = take_count(p);
    for (size_t i = 0; i < count; i++)
        ids[i] = p->joints[take_byte(&p->from) % (known_joints(p) + !p->joined)];
    if (take_byte(&p->from) % 4 == 0) return swath_remove_joints(p->world, count, ids);
    const swath_joints c = take_joints(p, count, rows);
    return swath_set_joints(p->world, count, ids, &c);
}

static swath_status (*const rigid_calls[])(player *) = {
    apply_impulses, add_joints, add_joints, set_or_remove_joints, set_rule, step};

static uint64_t digest_joints(uint64_t digest, const player *p) {
    for (size_t i = 0; i < known_joints(p); i++) {
        float read[4] = {0};
        const swath_status status =
            swath_get_joints(p->world, 1, &p->joints[i],
                             SWATH_ARGS(swath_joints_out, .force_x = read, .force_y = read + 1,
                                        .torque = read + 2, .coordinate = read + 3));
        assert_true(status == SWATH_OK || status == SWATH_STALE_ID);
        for (size_t k = 0; k < COUNT_OF(read); k++) assert_true(isfinite(read[k]));
        digest = digest_bytes(digest, read, sizeof read);
    }
    return digest;
}

/* An input's first byte says whether it has the last few, so the corpus keeps its meaning. */
enum { SNAPSHOT_CALLS = 3 };

static swath_status (*const calls[])(player *) = {
    add_bodies,   add_bodies, add_bodies,  set_bodies, remove_bodies, add_shape, add_shape,
    remove_shape, set_rule,   set_physics, detect,     step,          step,      find_pairs,
    test_pair,    query,      save,        restore,    trim};

static uint64_t digest_player(const player *p) {
    uint64_t digest = digest_pair_list(digest_state(p->world, p->dimensions), p->pairs);
    digest = digest_joints(digest, p);
    digest = digest_bytes(digest, &p->touch.depth, sizeof p->touch.depth);
    if (p->pieces)
        digest = digest_bytes(digest, p->pieces->shapes, p->pieces->count * sizeof(swath_shape));
    return p->hits ? digest_hits(digest, p->hits, p->queries) : digest;
}

static void begin_playing(player *p, input from, uint32_t isa) {
    static const float scales[] = {1, 1, 1, 0.1F, 32, 1e-6F, 1e7F, 1e-20F};
    const uint32_t setup = take_byte(&from);
    from.scale = scales[setup / 2 % COUNT_OF(scales)];
    *p = (player){.from = from,
                  .dimensions = 2 + setup % 2,
                  .uses_snapshots = setup & 16,
                  .uses_drives = setup & 32,
                  .uses_concave = setup & 64,
                  .uses_parts = setup & 128,
                  .uses_rigid = setup & 128 && setup & 32};
    swath_options options = heap_options(&p->counts);
    options.dimensions = p->dimensions;
    options.isa = isa;
    options.threads = 1;
    options.max_contacts = setup >= 224 ? 10 : 0;
    assert_ok(swath_create(&options, &p->world));
    assert_ok(swath_create_query(p->world, &p->query));
}

static void end_playing(player *p) {
    for (size_t i = 0; i < COUNT_OF(p->saves); i++) free(p->saves[i].bytes);
    swath_destroy_query(p->query);
    swath_destroy(p->world);
    assert_int_equal(p->counts.bytes, 0);
}

/* Makes the next call, and repeats it if it ran out of memory. Returns the digest after it. */
static uint64_t play_call(player *p, uint64_t before, bool runs_short, swath_status *status) {
    const uint32_t byte = take_byte(&p->from);
    const size_t kinds = COUNT_OF(calls) - (p->uses_snapshots ? 0 : SNAPSHOT_CALLS);
    const bool attaches = p->uses_parts && take_byte(&p->from) % 5 == 4;
    const bool is_rigid = p->uses_rigid && take_byte(&p->from) % 3 == 2;
    const input arguments = p->from;
    p->counts.failing_request = runs_short ? p->counts.requests + byte / kinds : 0;
    for (;;) {
        *status = attaches   ? attach(p)
                  : is_rigid ? rigid_calls[byte % COUNT_OF(rigid_calls)](p)
                             : calls[byte % kinds](p);
        const uint64_t after = digest_player(p);
        if (*status == SWATH_OK) return after;
        assert_between(*status, SWATH_INVALID_ARGUMENT, SWATH_UNSUPPORTED);
        assert_true(*swath_last_error());
        assert_int_equal(after, before);
        if (*status != SWATH_OUT_OF_MEMORY) return after;
        assert_true(p->counts.failing_request != 0);
        p->counts.failing_request = 0;
        p->from = arguments;
    }
}

size_t play_calls(const uint8_t *data, size_t size) {
    player first, second;
    begin_playing(&first, (input){data, size, 1}, SWATH_ISA_BEST);
    begin_playing(&second, (input){data, size, 1}, SWATH_ISA_PORTABLE);
    uint64_t digest = digest_player(&first);
    for (int call = 0; call < MOST_CALLS && first.from.left; call++) {
        swath_status status, second_status;
        const uint64_t before = digest;
        digest = play_call(&first, before, false, &status);
        assert_int_equal(play_call(&second, before, true, &second_status), digest);
        assert_int_equal(second_status, status);
    }
    end_playing(&first);
    end_playing(&second);
    return first.contacts;
}
