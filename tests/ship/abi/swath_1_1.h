/* The API of one release, written by freeze.sh. Never edit it. */
#ifndef SWATH_FROZEN_H
#define SWATH_FROZEN_H

#include <stddef.h>
#include <stdint.h>

#define SWATH_ARGS(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})
#define SWATH_VERSION_MAJOR 1
#define SWATH_VERSION_MINOR 1
#define SWATH_VERSION_PATCH 0
const char *swath_version(void);
#define SWATH_MAX_BODIES 33554432
#define SWATH_MAX_SHAPES 33554432
#define SWATH_MAX_JOINTS 33554432
#define SWATH_MAX_VERTICES 4096
#define SWATH_MAX_VALUE 1e9f
#define SWATH_MAX_MASS 1e18f
#define SWATH_MAX_THREADS 256
#define SWATH_LAYERS 32
typedef enum swath_status {
    SWATH_OK = 0,
    SWATH_INVALID_ARGUMENT = 1,
    SWATH_STALE_ID = 2,
    SWATH_LIMIT_EXCEEDED = 3,
    SWATH_OUT_OF_MEMORY = 4,
    SWATH_UNSUPPORTED = 5
} swath_status;
const char *swath_status_text(swath_status status);
const char *swath_last_error(void);
typedef struct swath_world swath_world;
enum {
    SWATH_ISA_BEST = 0,
    SWATH_ISA_PORTABLE = 1,
    SWATH_ISA_SSE2 = 2,
    SWATH_ISA_AVX2 = 3,
    SWATH_ISA_AVX512 = 4,
    SWATH_ISA_NEON = 5
};
const char *swath_isa_name(uint32_t isa);
typedef void swath_task(void *context, uint32_t index, uint32_t worker);
typedef struct swath_options {
    size_t struct_size;
    uint32_t dimensions;
    uint32_t threads;
    uint32_t isa;
    size_t max_contacts;
    void *user;
    void (*parallel_for)(void *user, uint32_t count, uint32_t workers, swath_task *task,
                         void *context);
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *memory, size_t size);
} swath_options;
swath_status swath_create(const swath_options *options, swath_world **world);
void swath_destroy(swath_world *world);
swath_status swath_set_threads(swath_world *world, uint32_t threads);
typedef uint64_t swath_shape;
swath_status swath_add_shape(swath_world *world, size_t count, const float *vertices,
                             swath_shape *shape);
typedef struct swath_pieces {
    size_t count;
    const swath_shape *shapes;
} swath_pieces;
swath_status swath_add_concave(swath_world *world, size_t ring_count, const size_t *ring_sizes,
                               const float *vertices, const swath_pieces **pieces);
swath_status swath_remove_shape(swath_world *world, swath_shape shape);
swath_status swath_get_shape(const swath_world *world, swath_shape shape, size_t capacity,
                             float *vertices, size_t *count);
typedef uint64_t swath_id;
#define SWATH_INDEX(id) ((uint32_t)(id))
enum { SWATH_DYNAMIC = 0, SWATH_KINEMATIC = 1, SWATH_STATIC = 2 };
enum { SWATH_ONE_WAY = 1 << 0, SWATH_TURNS = 1 << 1, SWATH_SLEEPS = 1 << 2 };
typedef struct swath_bodies {
    size_t struct_size;
    size_t stride;
    const float *x, *y, *z;
    const float *angle;
    const float *qx, *qy, *qz, *qw;
    const float *radius;
    const swath_shape *shape;
    const uint32_t *layer;
    const uint32_t *owner;
    const uint32_t *motion;
    const float *velocity_x, *velocity_y, *velocity_z;
    const float *mass;
    const float *damping;
    const float *angular_velocity;
    const float *angular_velocity_x, *angular_velocity_y, *angular_velocity_z;
    const uint64_t *user_data;
    const float *target_velocity_x, *target_velocity_y, *target_velocity_z;
    const float *max_acceleration;
    const float *gravity_scale;
    const uint32_t *rank;
    const float *scale;
    const uint32_t *flags;
    const float *inertia;
    const float *angular_damping;
    const float *grip;
} swath_bodies;
typedef struct swath_bodies_out {
    size_t struct_size;
    size_t stride;
    float *x, *y, *z;
    float *angle;
    float *qx, *qy, *qz, *qw;
    float *radius;
    swath_shape *shape;
    uint32_t *layer, *owner, *motion;
    float *velocity_x, *velocity_y, *velocity_z;
    float *mass;
    float *damping;
    float *angular_velocity;
    float *angular_velocity_x, *angular_velocity_y, *angular_velocity_z;
    uint64_t *user_data;
    float *target_velocity_x, *target_velocity_y, *target_velocity_z;
    float *max_acceleration;
    float *gravity_scale;
    uint32_t *rank;
    float *scale;
    uint32_t *flags;
    float *inertia, *angular_damping, *grip;
} swath_bodies_out;
swath_status swath_add_bodies(swath_world *world, size_t count, const swath_bodies *bodies,
                              swath_id *ids);
swath_status swath_set_bodies(swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies *bodies);
swath_status swath_get_bodies(const swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies_out *out);
swath_status swath_remove_bodies(swath_world *world, size_t count, const swath_id *ids);
swath_status swath_attach(swath_world *world, size_t count, const swath_id *parts,
                          const swath_id *parents);
swath_status swath_get_parents(const swath_world *world, size_t count, const swath_id *ids,
                               swath_id *parents);
swath_status swath_get_asleep(const swath_world *world, size_t count, const swath_id *ids,
                              uint8_t *asleep);
swath_status swath_get_ids(const swath_world *world, size_t count, const uint32_t *indices,
                           swath_id *ids);
size_t swath_index_limit(const swath_world *world);
enum { SWATH_A_IN_B = 1 << 0, SWATH_B_IN_A = 1 << 1 };
#define SWATH_CONTACT_POINTS 4
typedef struct swath_point {
    float x, y, z;
    float depth;
} swath_point;
typedef struct swath_contacts {
    size_t count;
    const uint32_t *a, *b;
    const float *normal_x, *normal_y, *normal_z;
    const float *depth;
    const uint8_t *containment;
    const uint8_t *point_count;
    const swath_point *points;
    const float *impulse;
} swath_contacts;
swath_status swath_detect(swath_world *world);
swath_status swath_step(swath_world *world, float dt);
typedef struct swath_physics {
    size_t struct_size;
    float gravity_x, gravity_y, gravity_z;
    uint32_t iterations;
} swath_physics;
swath_status swath_set_physics(swath_world *world, const swath_physics *physics);
swath_status swath_get_physics(const swath_world *world, swath_physics *physics);
const swath_contacts *swath_get_contacts(const swath_world *world);
enum { SWATH_A_REMOVED = 1 << 0, SWATH_B_REMOVED = 1 << 1 };
typedef struct swath_events {
    size_t count;
    const uint32_t *a, *b;
    const uint32_t *flags;
} swath_events;
const swath_events *swath_get_begin_events(const swath_world *world);
const swath_events *swath_get_end_events(const swath_world *world);
typedef struct swath_impacts {
    size_t count;
    const uint32_t *a, *b;
    const float *time;
    const float *normal_x, *normal_y, *normal_z;
    const float *impulse;
    const float *point_x, *point_y, *point_z;
    const uint8_t *layer_a, *layer_b;
} swath_impacts;
const swath_impacts *swath_get_impacts(const swath_world *world);
typedef struct swath_range {
    size_t first, end;
} swath_range;
enum { SWATH_CONTACTS = 0, SWATH_BEGIN_EVENTS = 1, SWATH_END_EVENTS = 2 };
swath_status swath_get_range(const swath_world *world, uint32_t list, uint32_t layer_a,
                             uint32_t layer_b, swath_range *range);
typedef struct swath_impulses {
    size_t struct_size;
    size_t stride;
    const float *x, *y, *z;
    const float *point_x, *point_y;
    const float *angular;
} swath_impulses;
swath_status swath_apply_impulses(swath_world *world, size_t count, const swath_id *ids,
                                  const swath_impulses *impulses);
typedef struct swath_masses_out {
    size_t struct_size;
    size_t stride;
    float *mass;
    float *centre_x, *centre_y;
    float *inertia;
} swath_masses_out;
swath_status swath_get_masses(const swath_world *world, size_t count, const swath_id *ids,
                              const swath_masses_out *out);
typedef uint64_t swath_joint;
enum { SWATH_PIN = 0, SWATH_DISTANCE = 1, SWATH_SLIDER = 2, SWATH_WELD = 3 };
enum { SWATH_JOINED_MEET = 1 << 0 };
typedef struct swath_joints {
    size_t struct_size;
    size_t stride;
    const uint32_t *kind;
    const swath_id *a, *b;
    const float *anchor_a_x, *anchor_a_y, *anchor_b_x, *anchor_b_y;
    const float *lower, *upper;
    const float *axis_x, *axis_y;
    const float *angle;
    const float *motor_speed, *max_motor_force;
    const float *spring_frequency, *spring_damping;
    const float *spring_rest;
    const float *breaking_force, *breaking_torque;
    const uint32_t *flags;
} swath_joints;
typedef struct swath_joints_out {
    size_t struct_size;
    size_t stride;
    uint32_t *kind;
    swath_id *a, *b;
    float *anchor_a_x, *anchor_a_y, *anchor_b_x, *anchor_b_y;
    float *lower, *upper;
    float *axis_x, *axis_y;
    float *angle;
    float *motor_speed, *max_motor_force;
    float *spring_frequency, *spring_damping;
    float *spring_rest;
    float *breaking_force, *breaking_torque;
    uint32_t *flags;
    float *force_x, *force_y, *torque;
    float *coordinate;
} swath_joints_out;
swath_status swath_add_joints(swath_world *world, size_t count, const swath_joints *joints,
                              swath_joint *ids);
swath_status swath_set_joints(swath_world *world, size_t count, const swath_joint *ids,
                              const swath_joints *joints);
swath_status swath_get_joints(const swath_world *world, size_t count, const swath_joint *ids,
                              const swath_joints_out *out);
swath_status swath_remove_joints(swath_world *world, size_t count, const swath_joint *ids);
typedef struct swath_broken_joints {
    size_t count;
    const swath_joint *ids;
    const uint32_t *a, *b;
} swath_broken_joints;
const swath_broken_joints *swath_get_broken_joints(const swath_world *world);
typedef struct swath_boxes {
    size_t struct_size;
    size_t stride;
    const float *min_x, *min_y, *min_z;
    const float *max_x, *max_y, *max_z;
} swath_boxes;
typedef struct swath_pairs {
    size_t count;
    const uint32_t *a, *b;
} swath_pairs;
swath_status swath_find_pairs(swath_world *world, size_t count_a, const swath_boxes *a,
                              size_t count_b, const swath_boxes *b, const swath_pairs **pairs);
typedef struct swath_touch {
    size_t struct_size;
    uint32_t touching;
    float depth;
    float normal_x, normal_y, normal_z;
    uint32_t containment;
    size_t point_count;
    swath_point points[4];
} swath_touch;
swath_status swath_test_pair(const swath_world *world, const swath_bodies *a, const swath_bodies *b,
                             swath_touch *touch);
typedef struct swath_query swath_query;
swath_status swath_create_query(const swath_world *world, swath_query **query);
void swath_destroy_query(swath_query *query);
enum { SWATH_ENTERING = 1 << 0 };
typedef struct swath_filter {
    size_t struct_size;
    uint32_t layers;
    uint32_t max_hits;
    const swath_id *skip;
    uint64_t flags;
} swath_filter;
typedef struct swath_hits {
    size_t count;
    const uint32_t *first;
    const uint32_t *body;
    const float *distance;
    const float *fraction;
    const float *point_x, *point_y, *point_z;
    const float *normal_x, *normal_y, *normal_z;
} swath_hits;
swath_status swath_query_boxes(const swath_world *world, swath_query *query, size_t count,
                               const swath_boxes *boxes, const swath_filter *filter,
                               const swath_hits **hits);
swath_status swath_query_shapes(const swath_world *world, swath_query *query, size_t count,
                                const swath_bodies *shapes, const swath_filter *filter,
                                const swath_hits **hits);
swath_status swath_query_nearest(const swath_world *world, swath_query *query, size_t count,
                                 const swath_bodies *places, const swath_filter *filter,
                                 const swath_hits **hits);
swath_status swath_query_casts(const swath_world *world, swath_query *query, size_t count,
                               const swath_bodies *shapes, const swath_filter *filter,
                               const swath_hits **hits);
enum {
    SWATH_REPORT = 1 << 0,
    SWATH_SEPARATE = 1 << 1,
    SWATH_CONTAINMENT = 1 << 2,
    SWATH_POINTS = 1 << 3,
    SWATH_EVENTS = 1 << 4,
    SWATH_SWEPT = 1 << 5,
    SWATH_IGNORE = 1 << 30
};
typedef struct swath_rule {
    size_t struct_size;
    uint32_t actions;
    uint32_t same_owner;
    float restitution;
    float softness;
    float same_owner_restitution, same_owner_softness;
    float friction, same_owner_friction;
} swath_rule;
swath_status swath_set_rule(swath_world *world, uint32_t layer_a, uint32_t layer_b,
                            const swath_rule *rule);
swath_status swath_get_rule(const swath_world *world, uint32_t layer_a, uint32_t layer_b,
                            swath_rule *rule);
swath_status swath_save(const swath_world *world, size_t capacity, void *bytes, size_t *size);
swath_status swath_restore(swath_world *world, size_t size, const void *bytes);
swath_status swath_get_hash(const swath_world *world, uint64_t *hash);
swath_status swath_trim(swath_world *world);
typedef struct swath_stats {
    size_t struct_size;
    uint32_t isa;
    uint32_t threads;
    size_t bodies;
    size_t static_bodies;
    size_t shapes;
    size_t memory;
    size_t allocations;
    size_t contacts;
    size_t candidates;
    size_t phase_count;
    const char *const *phase_names;
    const double *phase_seconds;
    size_t joints;
    size_t sleeping_bodies;
} swath_stats;
swath_status swath_get_stats(const swath_world *world, swath_stats *stats);
typedef struct swath_tune_options {
    size_t struct_size;
    uint32_t max_threads;
    uint32_t frames;
    double period;
    double dt;
} swath_tune_options;
typedef struct swath_tuning {
    size_t count;
    const uint32_t *threads;
    const double *seconds;
    const double *paced_seconds;
    const double *paced_cpu_seconds;
    uint32_t recommended;
} swath_tuning;
swath_status swath_tune(swath_world *world, const swath_tune_options *options,
                        const swath_tuning **tuning);

#if SIZE_MAX == UINT64_MAX
_Static_assert(sizeof(swath_options) == 64, "frozen");
_Static_assert(sizeof(swath_pieces) == 16, "frozen");
_Static_assert(sizeof(swath_bodies) == 288, "frozen");
_Static_assert(sizeof(swath_bodies_out) == 288, "frozen");
_Static_assert(sizeof(swath_point) == 16, "frozen");
_Static_assert(sizeof(swath_contacts) == 88, "frozen");
_Static_assert(sizeof(swath_physics) == 24, "frozen");
_Static_assert(sizeof(swath_events) == 32, "frozen");
_Static_assert(sizeof(swath_impacts) == 104, "frozen");
_Static_assert(sizeof(swath_range) == 16, "frozen");
_Static_assert(sizeof(swath_impulses) == 64, "frozen");
_Static_assert(sizeof(swath_masses_out) == 48, "frozen");
_Static_assert(sizeof(swath_joints) == 176, "frozen");
_Static_assert(sizeof(swath_joints_out) == 208, "frozen");
_Static_assert(sizeof(swath_broken_joints) == 32, "frozen");
_Static_assert(sizeof(swath_boxes) == 64, "frozen");
_Static_assert(sizeof(swath_pairs) == 24, "frozen");
_Static_assert(sizeof(swath_touch) == 104, "frozen");
_Static_assert(sizeof(swath_filter) == 32, "frozen");
_Static_assert(sizeof(swath_hits) == 88, "frozen");
_Static_assert(sizeof(swath_rule) == 40, "frozen");
_Static_assert(sizeof(swath_stats) == 112, "frozen");
_Static_assert(sizeof(swath_tune_options) == 32, "frozen");
_Static_assert(sizeof(swath_tuning) == 48, "frozen");
#endif

#endif
