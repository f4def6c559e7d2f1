/* The API of one release, written by freeze.sh. Never edit it. */
#ifndef SWATH_FROZEN_H
#define SWATH_FROZEN_H

#include <stddef.h>
#include <stdint.h>

#define SWATH_ARGS(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})
#define SWATH_VERSION_MAJOR 1
#define SWATH_VERSION_MINOR 0
#define SWATH_VERSION_PATCH 0
const char *swath_version(void);
#define SWATH_MAX_BODIES 33554432
#define SWATH_MAX_SHAPES 33554432
#define SWATH_MAX_VERTICES 256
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
swath_status swath_remove_shape(swath_world *world, swath_shape shape);
typedef uint64_t swath_id;
#define SWATH_INDEX(id) ((uint32_t)(id))
enum { SWATH_DYNAMIC = 0, SWATH_KINEMATIC = 1, SWATH_STATIC = 2 };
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
} swath_bodies_out;
swath_status swath_add_bodies(swath_world *world, size_t count, const swath_bodies *bodies,
                              swath_id *ids);
swath_status swath_set_bodies(swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies *bodies);
swath_status swath_get_bodies(const swath_world *world, size_t count, const swath_id *ids,
                              const swath_bodies_out *out);
swath_status swath_remove_bodies(swath_world *world, size_t count, const swath_id *ids);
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
} swath_impacts;
const swath_impacts *swath_get_impacts(const swath_world *world);
typedef struct swath_range {
    size_t first, end;
} swath_range;
enum { SWATH_CONTACTS = 0, SWATH_BEGIN_EVENTS = 1, SWATH_END_EVENTS = 2 };
swath_status swath_get_range(const swath_world *world, uint32_t list, uint32_t layer_a,
                             uint32_t layer_b, swath_range *range);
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
typedef struct swath_filter {
    size_t struct_size;
    uint32_t layers;
    uint32_t max_hits;
    const swath_id *skip;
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
} swath_rule;
swath_status swath_set_rule(swath_world *world, uint32_t layer_a, uint32_t layer_b,
                            const swath_rule *rule);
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
} swath_stats;
swath_status swath_get_stats(const swath_world *world, swath_stats *stats);
typedef struct swath_tune_options {
    size_t struct_size;
    uint32_t max_threads;
    uint32_t frames;
    double period;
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
_Static_assert(sizeof(swath_bodies) == 192, "frozen");
_Static_assert(sizeof(swath_bodies_out) == 192, "frozen");
_Static_assert(sizeof(swath_point) == 16, "frozen");
_Static_assert(sizeof(swath_contacts) == 88, "frozen");
_Static_assert(sizeof(swath_physics) == 24, "frozen");
_Static_assert(sizeof(swath_events) == 32, "frozen");
_Static_assert(sizeof(swath_impacts) == 56, "frozen");
_Static_assert(sizeof(swath_range) == 16, "frozen");
_Static_assert(sizeof(swath_boxes) == 64, "frozen");
_Static_assert(sizeof(swath_pairs) == 24, "frozen");
_Static_assert(sizeof(swath_touch) == 104, "frozen");
_Static_assert(sizeof(swath_filter) == 24, "frozen");
_Static_assert(sizeof(swath_hits) == 88, "frozen");
_Static_assert(sizeof(swath_rule) == 32, "frozen");
_Static_assert(sizeof(swath_stats) == 96, "frozen");
_Static_assert(sizeof(swath_tune_options) == 24, "frozen");
_Static_assert(sizeof(swath_tuning) == 48, "frozen");
#endif

#endif
