/* A snapshot written word by word from docs/snapshots.md, and absurd ones with a right checksum. */
#include "support/model.h"
#include "support/snapshots.h"
#include "support/state_digest.h"

#include <stdlib.h>
#include <string.h>

/* The bits of floats. */
#define ONE 0x3F800000U
#define TWO 0x40000000U
#define MINUS_ONE 0xBF800000U
#define HUGE_FLOAT 0x7F000000U
#define INFINITE 0x7F800000U
#define NOT_A_NUMBER 0x7FC00000U

#define LAST UINT32_MAX

enum { OPEN = 1 << 10, EVENTS = SWATH_REPORT | SWATH_EVENTS };

typedef struct section {
    const char *tag;
    size_t count;
    uint32_t words[28];
} section;

#define SECTION(tag, ...)                                                                          \
    {                                                                                              \
        tag, sizeof((uint32_t[]){__VA_ARGS__}) / 4, {                                              \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

enum {
    PHYS,
    RULE,
    SHAP,
    SLOT,
    GENS,
    FREE,
    WAIT,
    ROWS,
    X,
    RADIUS,
    LAYER,
    SHAPE,
    QW,
    MASS,
    STATICS,
    MOTION,
    PAIR,
    SECTIONS
};

/* Indices 0 and 1 move, 2 is static, 3 is free, 4 waits and 5 is retired. Shape slot 1 holds a
 * segment, 2 is free and 3 is retired. */
static const section sound[SECTIONS] = {
    SECTION("PHYS", 4, 0, MINUS_ONE, 0, 7),
    SECTION("RULE", 8, 0, 1, EVENTS, 0, ONE, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0),
    SECTION("SHAP", 1, 0, 2, 0, 0, 0, ONE, 0, 0, 3, 0, 0, LAST, 0, 0),
    SECTION("SLOT", 2),
    SECTION("GENS", 1, 1, 2, 6, 1, LAST),
    SECTION("FREE", 3),
    SECTION("WAIT", 0, 4),
    SECTION("ROWS", 0, 1, 0),
    SECTION("COLM", 0, 1, ONE, 0),
    SECTION("COLM", 0, 4, ONE, ONE),
    SECTION("COLM", 0, 5, 1, 0),
    SECTION("COLM", 0, 6, 0, 1),
    SECTION("COLM", 0, 10, MINUS_ONE, ONE),
    SECTION("COLM", 0, 17, TWO, ONE),
    SECTION("ROWS", 1, 2),
    SECTION("COLM", 1, 13, SWATH_STATIC),
    SECTION("PAIR", 5, 0, 1, OPEN | 1, ONE, 0, 0, 4, OPEN | 1, 0, 0),
};

static void put_word(saved_world *file, uint32_t word) {
    for (int k = 0; k < 4; k++) file->bytes[file->size++] = (uint8_t)(word >> 8 * k);
}

static void put_letters(saved_world *file, const char *letters) {
    while (*letters) file->bytes[file->size++] = (uint8_t)*letters++;
}

/* Leaves out sections without a tag. */
static saved_world write_file_in(uint32_t dimensions, const section *sections) {
    saved_world file = {zeroed(32 + SECTIONS, sizeof *sections), 0};
    put_letters(&file, "SWTHSNAP");
    put_word(&file, 1);
    put_word(&file, dimensions);
    file.size += 8;
    for (const section *s = sections; s < sections + SECTIONS; s++) {
        if (!s->tag) continue;
        put_letters(&file, s->tag);
        put_word(&file, (uint32_t)(4 * s->count));
        put_word(&file, 0);
        for (size_t i = 0; i < s->count; i++) put_word(&file, s->words[i]);
    }
    file.size += 8;
    seal_snapshot(file);
    return file;
}

static saved_world write_file(const section *sections) {
    return write_file_in(3, sections);
}

static void the_reference_checksum_is_xxh64(void **state) {
    (void)state;
    static const uint8_t text[] = "Nobody inspects the spammish repetition";
    assert_int_equal(reference_xxh64(text, 0), 0xEF46DB3751D8E999U);
    assert_int_equal(reference_xxh64(text, sizeof text - 1), 0xFBCEA83C8A378BF1U);
}

static void a_file_means_what_the_docs_say(void **state) {
    swath_world *world = ((model *)*state)->world;
    const saved_world file = write_file(sound);
    assert_ok(swath_restore(world, file.size, file.bytes));
    free(file.bytes);
    const swath_id second = (swath_id)1 << 32 | 1;
    body found;
    const swath_bodies_out out = body_view_out(&found, 3);
    assert_ok(swath_get_bodies(world, 1, &second, &out));
    assert_true(found.position[0] == 1 && found.mass == 2 && found.layer == 1 && found.shape == 0);

    assert_ok(swath_detect(world));
    const swath_events *ended = swath_get_end_events(world);
    assert_int_equal(swath_get_begin_events(world)->count, 1);
    assert_int_equal(swath_get_begin_events(world)->a[0], 2);
    assert_true(ended->count == 1 && ended->b[0] == 4 && ended->flags[0] == SWATH_B_REMOVED);

    swath_id ids[2];
    swath_shape shape = 0;
    assert_ok(swath_add_bodies(world, 2, SWATH_ARGS(swath_bodies, .x = NULL), ids));
    assert_int_equal(ids[0], (swath_id)7 << 32 | 3);
    assert_int_equal(ids[1], (swath_id)1 << 32 | 6);
    assert_ok(swath_add_shape(world, 1, found.position, &shape));
    assert_int_equal(shape, (swath_shape)4 << 32 | 2);
}

static void the_drives_have_the_documented_numbers(void **state) {
    swath_world *world = ((model *)*state)->world;
    const saved_world file = write_file((const section[SECTIONS]){
        SECTION("PHYS", 4, 0, 0, 0, 0), SECTION("GENS", 1), SECTION("ROWS", 0, 0),
        SECTION("COLM", 0, 24, ONE), SECTION("COLM", 0, 25, TWO), SECTION("COLM", 0, 26, MINUS_ONE),
        SECTION("COLM", 0, 27, TWO), SECTION("COLM", 0, 28, 0), SECTION("COLM", 0, 29, LAST),
        SECTION("COLM", 0, 30, 1)});
    assert_ok(swath_restore(world, file.size, file.bytes));
    free(file.bytes);
    body found;
    const swath_bodies_out out = body_view_out(&found, 3);
    assert_ok(swath_get_bodies(world, 1, &(swath_id){(swath_id)1 << 32}, &out));
    assert_true(found.target_velocity[0] == 1 && found.target_velocity[1] == 2 &&
                found.target_velocity[2] == -1);
    assert_true(found.max_acceleration == 2 && found.gravity_scale == 0 && found.rank == LAST);
    assert_int_equal(found.flags, SWATH_ONE_WAY);
}

static void zero_iterations_mean_the_default(void **state) {
    swath_world *world = ((model *)*state)->world;
    const uint64_t hash = hash_of(world);
    const saved_world file = write_file((const section[SECTIONS]){SECTION("PHYS", 4, 0, 0, 0, 0)});
    model_add_circle(*state, 0, 0, 1);
    assert_ok(swath_restore(world, file.size, file.bytes));
    assert_int_equal(hash_of(world), hash);
    free(file.bytes);
}

static void check_refusal(swath_world *world, saved_world file, swath_status status,
                          const char *phrases) {
    const uint64_t before = digest_state(world, 3);
    assert_refused(swath_restore(world, file.size, file.bytes), status, phrases);
    assert_int_equal(digest_state(world, 3), before);
    assert_between(stats_of(world).memory, 1, 1000000);
    free(file.bytes);
}

static swath_world *world_with_results(model *m) {
    model_add_one(m, (body){.radius = 1, .shape = model_add_box_3d(m, 1, 1, 1)});
    model_add_one(m, (body){.radius = 1});
    assert_ok(swath_step(m->world, 0.1F));
    return m->world;
}

#define BAD SWATH_INVALID_ARGUMENT
#define NEW SWATH_UNSUPPORTED

static void absurd_words_are_refused(void **state) {
    static const struct {
        uint32_t section, word, value;
        swath_status status;
        const char *phrases;
    } changes[] = {
        {PHYS, 0, 0, BAD, "PHYS,records"},
        {PHYS, 2, NOT_A_NUMBER, BAD, "gravity_y"},
        {PHYS, 4, 1001, BAD, "iterations"},
        {RULE, 0, 16, NEW, "RULE"},
        {RULE, 2, 32, BAD, "rule 0"},
        {RULE, 9, 0, BAD, "rule 1"},
        {RULE, 3, 1 << 29, NEW, "actions"},
        {RULE, 3, SWATH_POINTS, BAD, "SWATH_REPORT"},
        {RULE, 5, TWO, BAD, "restitution"},
        {SHAP, 0, 0, BAD, "slot 1,handle"},
        {SHAP, 1, 2, BAD, "slot 1,handle"},
        {SHAP, 2, 200, BAD, "slot 1,cut"},
        {SHAP, 2, LAST, BAD, "slot 1,corners"},
        {SHAP, 4, INFINITE, BAD, "slot 1,not finite"},
        {SHAP, 10, 1, BAD, "slot 2,handle"},
        {SHAP, 12, 5, BAD, "slot 3,neither"},
        {SLOT, 0, 0, BAD, "slot 0"},
        {SLOT, 0, 1, BAD, "slot 1,free"},
        {SLOT, 0, 3, BAD, "slot 3,free"},
        {SLOT, 0, 4, BAD, "slot 4,free"},
        {GENS, 0, 0, BAD, "index 0,generation"},
        {GENS, 3, LAST, BAD, "index 3,generation"},
        {GENS, 5, 9, BAD, "index 5,neither"},
        {FREE, 0, 1, BAD, "index 1,twice"},
        {FREE, 0, LAST, BAD, "range"},
        {WAIT, 0, 2, BAD, "waited"},
        {WAIT, 1, 3, BAD, "index 3,twice"},
        {ROWS, 0, 77, NEW, "table 77"},
        {ROWS, 1, 0, BAD, "index 0,twice"},
        {ROWS, 1, 30000000, BAD, "range"},
        {STATICS, 0, 0, BAD, "ROWS,twice"},
        {X, 0, 1, BAD, "column 1,rows"},
        {X, 1, 0, NEW, "column 0"},
        {X, 1, 11, NEW, "column 11,3D"},
        {X, 1, 9999, NEW, "column 9999"},
        {X, 1, 4, BAD, "COLM,twice"},
        {X, 2, NOT_A_NUMBER, BAD, "body 1,x,NaN"},
        {X, 3, HUGE_FLOAT, BAD, "body 0,x,range"},
        {RADIUS, 2, MINUS_ONE, BAD, "radius,negative"},
        {LAYER, 2, 32, BAD, "layer"},
        {SHAPE, 2, 2, BAD, "slot 2,no shape"},
        {SHAPE, 2, LAST, BAD, "no shape"},
        {SHAPE, 3, 0, BAD, "slot 1,no body"},
        {QW, 2, ONE + 100, BAD, "body 1,unit"},
        {QW, 2, 0, BAD, "unit"},
        {MASS, 2, 0, BAD, "mass"},
        {MOTION, 2, SWATH_DYNAMIC, BAD, "body 2,motion"},
        {MOTION, 2, 3, BAD, "motion,range"},
        {PAIR, 0, LAST, BAD, "PAIR,records"},
        {PAIR, 2, 0, BAD, "pair 0,two bodies"},
        {PAIR, 2, 3, BAD, "pair 0,two bodies"},
        {PAIR, 1, 6, BAD, "pair 0,two bodies"},
        {PAIR, 3, 1U << 31, NEW, "pair 0,flags"},
        {PAIR, 3, 1, BAD, "pair 0,layers"},
        {PAIR, 3, OPEN | 32, BAD, "pair 0,layers"},
        {PAIR, 4, MINUS_ONE, BAD, "impulse"},
        {PAIR, 5, NOT_A_NUMBER, BAD, "radii"},
        {PAIR, 7, 1, BAD, "0 and 1,twice"},
    };
    swath_world *world = world_with_results(*state);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        section changed[SECTIONS];
        memcpy(changed, sound, sizeof sound);
        changed[changes[i].section].words[changes[i].word] = changes[i].value;
        check_refusal(world, write_file(changed), changes[i].status, changes[i].phrases);
    }
}

static void absurd_sections_are_refused(void **state) {
    static const struct {
        section other;
        uint32_t in_place_of;
        swath_status status;
        const char *phrases;
    } changes[] = {
        {{NULL, 0, {0}}, PHYS, BAD, "physics"},
        {{NULL, 0, {0}}, GENS, BAD, "range"},
        {{NULL, 0, {0}}, ROWS, BAD, "rows"},
        {{NULL, 0, {0}}, MOTION, BAD, "motion"},
        {{"WAIT", 0, {0}}, WAIT, BAD, "short"},
        {{"SLOT", 2, {2, 2}}, SLOT, BAD, "twice"},
        {{"Zzz\n", 0, {0}}, PAIR, NEW, "Zzz?"},
        {{"JIDS", 2, {0, 1}}, PAIR, NEW, "joints,3D"},
        {{"COLM", 3, {1, 30, SWATH_TURNS}}, PAIR, NEW, "body 2,SWATH_TURNS"},
        {{"COLM", 3, {1, 32, ONE}}, PAIR, NEW, "column 32,3D"},
        {{"FREE", 0, {0}}, PAIR, BAD, "FREE,twice"},
    };
    swath_world *world = world_with_results(*state);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        section changed[SECTIONS];
        memcpy(changed, sound, sizeof sound);
        changed[changes[i].in_place_of] = changes[i].other;
        check_refusal(world, write_file(changed), changes[i].status, changes[i].phrases);
    }
}

/* Body 1 is a part of 0, and 2 of 1, each 1 further along x. Body 3 is static, and 4 is free. */
static const section whole[SECTIONS] = {
    SECTION("PART", 10, 1, 0, SWATH_STATIC, ONE, 0, 0, 0, 0, 0, ONE, 2, 1, 0, ONE, 0, 0, 0, 0, 0,
            ONE),
    SECTION("PHYS", 4, 0, 0, 0, 0),
    SECTION("GENS", 1, 1, 1, 1, 1),
    SECTION("FREE", 4),
    SECTION("ROWS", 0, 0, 1, 2),
    SECTION("COLM", 0, 1, 0, ONE, TWO),
    SECTION("COLM", 0, 31, ONE, ONE, TWO),
    SECTION("ROWS", 1, 3),
    SECTION("COLM", 1, 13, SWATH_STATIC),
};

static void parts_mean_what_the_docs_say(void **state) {
    swath_world *world = ((model *)*state)->world;
    const saved_world file = write_file(whole);
    assert_ok(swath_restore(world, file.size, file.bytes));
    free(file.bytes);
    const swath_id root = (swath_id)1 << 32, ids[] = {root, root + 1, root + 2};
    swath_id parents[3];
    assert_ok(swath_get_parents(world, 3, ids, parents));
    assert_true(parents[0] == 0 && parents[1] == ids[0] && parents[2] == ids[1]);
    assert_ok(swath_set_bodies(world, 1, ids, SWATH_ARGS(swath_bodies, .x = &(float){5})));
    assert_ok(swath_attach(world, 1, &ids[1], &(swath_id){0}));
    float x[3], scale[3];
    uint32_t motion[3];
    assert_ok(swath_get_bodies(
        world, 3, ids, SWATH_ARGS(swath_bodies_out, .x = x, .scale = scale, .motion = motion)));
    assert_true(x[1] == 6 && x[2] == 7 && scale[2] == 2 && motion[1] == SWATH_STATIC);
}

static void absurd_parts_and_scales_are_refused(void **state) {
    enum { PARTS, SCALES = 6 };
    static const struct {
        uint32_t section, word, value;
        const char *phrases;
    } changes[] = {
        {PARTS, 0, 0, "PART,records"},          {PARTS, 0, 7, "PART,records"},
        {PARTS, 1, 0, "part 0,attached"},       {PARTS, 1, 4, "part 0,attached"},
        {PARTS, 1, LAST, "part 0,attached"},    {PARTS, 2, 4, "part 0,attached"},
        {PARTS, 2, 5, "part 0,attached"},       {PARTS, 2, LAST, "part 0,attached"},
        {PARTS, 2, 2, "part 1,attached"}, /* A loop. */
        {PARTS, 11, 0, "part 1,attached"},      {PARTS, 11, 1, "part 1,attached"},
        {PARTS, 2, 3, "part 0,motion"},         {PARTS, 11, 3, "part 1,motion"},
        {PARTS, 3, 3, "part 0,motion"},         {PARTS, 4, NOT_A_NUMBER, "part 0,pose"},
        {PARTS, 16, HUGE_FLOAT, "part 1,pose"}, {PARTS, 7, NOT_A_NUMBER, "part 0,pose"},
        {PARTS, 20, TWO, "part 1,pose"},        {SCALES, 2, 0, "body 0,scale"},
        {SCALES, 3, MINUS_ONE, "body 1,scale"}, {SCALES, 4, INFINITE, "body 2,scale"},
    };
    swath_world *world = world_with_results(*state);
    const swath_id *ids = ((model *)*state)->ids;
    assert_ok(swath_attach(world, 1, &ids[0], &ids[1]));
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        section changed[SECTIONS];
        memcpy(changed, whole, sizeof whole);
        changed[changes[i].section].words[changes[i].word] = changes[i].value;
        check_refusal(world, write_file(changed), BAD, changes[i].phrases);
    }
}

static void absurd_headers_are_refused(void **state) {
    static const struct {
        uint32_t byte, value;
        swath_status status;
        const char *phrases;
    } changes[] = {{0, 's', BAD, "SWTHSNAP"},  {8, 0, BAD, "version"},
                   {9, 1, NEW, "version 257"}, {12, 2, BAD, "2 dimensions"},
                   {28, 21, BAD, "PHYS,long"}, {31, 64, BAD, "PHYS,long"},
                   {32, 1, BAD, "PHYS,long"}};
    swath_world *world = world_with_results(*state);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const saved_world file = write_file(sound);
        file.bytes[changes[i].byte] = (uint8_t)changes[i].value;
        seal_snapshot(file);
        check_refusal(world, file, changes[i].status, changes[i].phrases);
    }
}

enum { JOINT_IDS = 4, JOINT = 5 };

/* The bits of the floats 2^k, which tell the words of a record apart. */
#define POWER(k) (ONE + ((k) << 23))

/* Index 2 is free. Joint slot 2 is in use, 0 is out of generations and 1 is free. */
static const section jointed[SECTIONS] = {
    SECTION("PHYS", 4, 0, 0, 0, 0),
    SECTION("GENS", 1, 1, 1),
    SECTION("FREE", 2),
    SECTION("ROWS", 0, 0, 1),
    SECTION("JIDS", 2, 5, 0, LAST, 1, 7),
    SECTION("JOIN", 26, SWATH_SLIDER, 1, 1, 0, POWER(1), POWER(2), POWER(3), POWER(4), 0, MINUS_ONE,
            POWER(5), POWER(6), POWER(7), POWER(8), POWER(9), POWER(10), POWER(11), POWER(12),
            POWER(13), POWER(14), POWER(15), POWER(16), POWER(17), ONE, ONE, ONE),
    SECTION("RULE", 10, 0, 0, EVENTS, SWATH_REPORT, 0, 0, 0, 0, ONE, TWO),
    SECTION("COLM", 0, 32, POWER(1), 0),
    SECTION("COLM", 0, 33, POWER(2), 0),
    SECTION("COLM", 0, 34, POWER(3), 0)};

static void restore_jointed(swath_world *world, const section *sections) {
    const saved_world file = write_file_in(2, sections);
    assert_ok(swath_restore(world, file.size, file.bytes));
    free(file.bytes);
}

static void rigid_bodies_have_the_documented_words(void **state) {
    swath_world *world = ((model *)*state)->world;
    restore_jointed(world, jointed);
    float v[17], axis_y = 0;
    uint32_t kind = 0, flags = 0;
    swath_id a = 0, b = 0;
    assert_ok(swath_get_joints(
        world, 1, &(swath_joint){(swath_joint)5 << 32 | 2},
        SWATH_ARGS(swath_joints_out, .kind = &kind, .flags = &flags, .a = &a, .b = &b,
                   .axis_y = &axis_y, .anchor_a_x = v, .anchor_a_y = v + 1, .anchor_b_x = v + 2,
                   .anchor_b_y = v + 3, .angle = v + 4, .lower = v + 5, .upper = v + 6,
                   .motor_speed = v + 7, .max_motor_force = v + 8, .spring_frequency = v + 9,
                   .spring_damping = v + 10, .spring_rest = v + 11, .breaking_force = v + 12,
                   .breaking_torque = v + 13, .force_x = v + 14, .force_y = v + 15,
                   .torque = v + 16)));
    for (int k = 0; k < 17; k++) assert_near(v[k], 2 << k, 0);
    assert_true(kind == SWATH_SLIDER && flags == SWATH_JOINED_MEET && axis_y == -1);
    assert_true(SWATH_INDEX(a) == 1 && SWATH_INDEX(b) == 0);

    body found;
    const swath_bodies_out out = body_view_out(&found, 2);
    assert_ok(swath_get_bodies(world, 1, &b, &out));
    assert_true(found.inertia == 2 && found.angular_damping == 4 && found.grip == 8);
    swath_rule rule = {.struct_size = sizeof rule};
    assert_ok(swath_get_rule(world, 0, 0, &rule));
    assert_true(rule.friction == 1 && rule.same_owner_friction == 2);

    const swath_joint next[] = {(swath_joint)1 << 32 | 3, (swath_joint)8 << 32 | 1,
                                (swath_joint)1 << 32 | 4};
    for (size_t i = 0; i < COUNT_OF(next); i++) {
        swath_joint id = 0;
        assert_ok(swath_add_joints(world, 1, SWATH_ARGS(swath_joints, .a = &a, .b = &b), &id));
        assert_int_equal(id, next[i]);
    }
}

static void moving_an_anchor_clears_the_solvers_memory(void **state) {
    swath_world *world = ((model *)*state)->world;
    section moved[SECTIONS];
    memcpy(moved, jointed, sizeof jointed);
    moved[JOINT].words[5] = ONE;
    memset(moved[JOINT].words + 24, 0, 3 * sizeof(uint32_t));
    restore_jointed(world, moved);
    const uint64_t after = hash_of(world);
    restore_jointed(world, jointed);
    const uint64_t before = hash_of(world);
    for (int x = 2; x > 0; x--) {
        assert_ok(swath_set_joints(world, 1, &(swath_joint){(swath_joint)5 << 32 | 2},
                                   SWATH_ARGS(swath_joints, .anchor_a_x = &(float){(float)x})));
        assert_int_equal(hash_of(world), x == 2 ? before : after);
    }
}

static void absurd_joints_are_refused(void **state) {
    static const struct {
        uint32_t section, word, value;
        swath_status status;
        const char *phrases;
    } changes[] = {
        {JOINT_IDS, 0, 3, BAD, "joint id 0"},
        {JOINT_IDS, 1, 0, BAD, "joint id 0"},
        {JOINT_IDS, 4, 2, BAD, "joint id 2"},
        {JOINT, 0, 13, BAD, "JOIN,records"},
        {JOINT, 1, 4, NEW, "joint 0,kind"},
        {JOINT, 2, 2, NEW, "joint 0,flags"},
        {JOINT, 3, 0, BAD, "two bodies"},
        {JOINT, 3, 2, BAD, "two bodies"},
        {JOINT, 4, LAST, BAD, "two bodies"},
        {JOINT, 5, HUGE_FLOAT, BAD, "anchor_a_x,range"},
        {JOINT, 9, ONE, BAD, "axis,unit"},
        {JOINT, 13, ONE, BAD, "lower,upper"},
        {JOINT, 19, MINUS_ONE, BAD, "breaking_force,negative"},
        {JOINT, 23, INFINITE, BAD, "torque,not finite"},
        {JOINT, 26, NOT_A_NUMBER, BAD, "memory,not finite"},
        {JOINT_IDS, 6, 0, BAD, "JIDS"}, /* One word longer. */
    };
    swath_world *world = ((model *)*state)->world;
    restore_jointed(world, jointed);
    const uint64_t before = digest_state(world, 2);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        section changed[SECTIONS], *target = &changed[changes[i].section];
        memcpy(changed, jointed, sizeof jointed);
        target->words[changes[i].word] = changes[i].value;
        target->count += changes[i].word == target->count;
        const saved_world file = write_file_in(2, changed);
        assert_refused(swath_restore(world, file.size, file.bytes), changes[i].status,
                       changes[i].phrases);
        assert_int_equal(digest_state(world, 2), before);
        free(file.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_checksum_is_xxh64),
        MODEL_TEST_3D(a_file_means_what_the_docs_say),
        MODEL_TEST_3D(the_drives_have_the_documented_numbers),
        MODEL_TEST_3D(zero_iterations_mean_the_default),
        MODEL_TEST_3D(absurd_words_are_refused),
        MODEL_TEST_3D(absurd_sections_are_refused),
        MODEL_TEST_3D(parts_mean_what_the_docs_say),
        MODEL_TEST_3D(absurd_parts_and_scales_are_refused),
        MODEL_TEST_3D(absurd_headers_are_refused),
        MODEL_TEST(rigid_bodies_have_the_documented_words),
        MODEL_TEST(moving_an_anchor_clears_the_solvers_memory),
        MODEL_TEST(absurd_joints_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
