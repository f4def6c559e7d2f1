#include "walls.h"

#include "../geometry/advance.h"

#include <math.h>

/* As shares of a body's thickness. One that travels less than SAFE_TRAVEL ends well short of the
 * depth at which a wall would push it out of the far side. */
#define WALL_SLOP 0.04
#define SAFE_TRAVEL 0.25
#define MOST_SINKING 0.5
#define LAST_DEPTH 0.75

enum { MOST_SLIDES = 4, SUSPECTS_AT_ONCE = 128 };

double wall_clearance(const solid *body, double travel) {
    return position_noise(body, travel) - WALL_SLOP * solid_thickness(body);
}

typedef struct guarding {
    const frame_context *frame;
    const scene *bodies;
    const tile_cache *statics;
    const motion *moves;
    const list *contacts;
    const solver *solved;
    uint32_t *sunk; /* By row: zero, or one more than the bits of its deepest static contact. */
    bool may_halt;
} guarding;

/* All of a body's static contacts are in one band. */
static void note_sunk(void *context, uint32_t band, uint32_t worker) {
    (void)worker;
    const guarding *job = context;
    const uint32_t *start = job->solved->colour_start[band];
    for (uint32_t row = start[FIRST_STATIC_COLOUR]; row < start[COLOURS]; row++) {
        const uint32_t contact = job->solved->contact[row];
        const uint32_t a = scene_ref(job->bodies, list_words(job->contacts, CONTACT_A)[contact]),
                       b = scene_ref(job->bodies, list_words(job->contacts, CONTACT_B)[contact]);
        const uint32_t depth =
            float_to_word(list_floats(job->contacts, CONTACT_DEPTH)[contact]) + 1;
        uint32_t *deepest = &job->sunk[ref_row(a & STATICS ? b : a)];
        if (depth > *deepest) *deepest = depth;
    }
}

/* One body's way through a step. */
typedef struct passage {
    const guarding *job;
    uint32_t tag;
    solid body;
    double travel[MAX_AXES], length; /* What is left of it. */
    double clearance, noise;
    bool past_line; /* Of some wall: rounding must get no chance to take it further. */
    bool blocked;
    approach first; /* If blocked: by what. */
    solid wall;
    float restitution;
} passage;

static passage open_passage(const guarding *job, size_t row) {
    const uint32_t ref = make_ref(MOVERS, row);
    passage way = {.job = job,
                   .tag = scene_word(job->bodies, ref, COLUMN_TAG),
                   .body = scene_solid(job->bodies, ref)};
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++)
        way.travel[axis] = motion_travel(job->moves, axis)[row];
    way.length = sqrt(dot3(way.travel, way.travel));
    return way;
}

static box passage_box(const passage *way) {
    return solid_swept_box(way->job->bodies->exact, &way->body, way->travel,
                           2 * position_noise(&way->body, way->length));
}

/* A body that is too deep already may slide or leave, but not go deeper. Sliding needs a little
 * tolerance, which in a wedge would add up; so past a last line, it may move only outwards. */
static bool runs_into(passage *way, const solid *wall, approach *hit) {
    const geometry *exact = way->job->bodies->exact;
    const separation start = solids_separate(exact, wall, &way->body);
    const double thickness = solid_thickness(&way->body);
    const double last_line = way->noise / 4 - LAST_DEPTH * thickness;
    double target = real_min(way->clearance, start.distance - 0x1p-22 * way->length);
    if (start.distance > last_line) {
        /* One that keeps a gap may use most of it up, or it would catch on the next tile. */
        target = way->clearance > 0 ? last_line : real_max(target, last_line);
    } else if (start.distance >= -thickness) {
        way->past_line = true;
        *hit = (approach){0, start};
        return dot3(start.normal, way->travel) <
               real_min(last_line - start.distance, way->noise / 2);
    }
    return solid_advance(exact, wall, &way->body, way->travel, &start, target, hit);
}

static bool meet_wall(void *context, uint32_t box_number, const uint32_t *item) {
    (void)box_number;
    passage *way = context;
    const scene *bodies = way->job->bodies;
    const uint32_t tag = item[record_tag(bodies->axes)];
    const rule_terms *terms =
        scene_terms(bodies, &bodies->rules.pair[tag_layer(way->tag)][tag_layer(tag)],
                    tag_index(way->tag), tag_index(tag));
    if (!(terms->actions & SWATH_SEPARATE)) return true;
    solid wall = record_solid(bodies, item);
    approach hit;
    if (runs_into(way, &wall, &hit) && (!way->blocked || hit.fraction < way->first.fraction)) {
        way->blocked = true;
        way->first = hit;
        way->wall = wall;
        way->restitution = terms->restitution;
    }
    return true;
}

static bool find_first_wall(passage *way, worker_scratch *own) {
    const guarding *job = way->job;
    box bounds = passage_box(way);
    way->blocked = way->past_line = false;
    tile_cache_probe(job->statics, job->frame->kernels,
                     &(tile_cache_search){1, &bounds,
                                          job->bodies->rules.separates[tag_layer(way->tag)],
                                          meet_wall, way, NULL},
                     own);
    return way->blocked;
}

static void bounce_off(const passage *way, size_t row) {
    const motion *moves = way->job->moves;
    const double *normal = way->first.between.normal;
    double speed = 0, gained = 0;
    for (uint32_t axis = 0; axis < way->job->bodies->axes; axis++) {
        speed -= normal[axis] * motion_velocity(moves, axis)[row];
        gained -= normal[axis] * moves->gain[axis];
    }
    if (speed <= 0) return;
    /* Speed that this step's gravity gave does not bounce, or a body would never come to rest. */
    double change = speed + way->restitution * real_clamp(speed - gained, 0, speed);
    for (uint32_t axis = 0; axis < way->job->bodies->axes; axis++)
        motion_velocity(moves, axis)[row] += (float)(change * normal[axis]);
}

/* Moves up to the wall, and turns the rest of the way along it. */
static void slide_along(passage *way) {
    const double *normal = way->first.between.normal, rest = 1 - way->first.fraction;
    way->body = solid_moved(&way->body, way->travel, way->first.fraction);
    /* Rounding must not walk a thin body through, so it gets back what that has taken. */
    double lost = way->clearance - way->first.between.distance;
    double outward = -dot3(normal, way->travel) * rest + real_clamp(lost, 0, way->noise);
    for (int axis = 0; axis < MAX_AXES; axis++)
        way->travel[axis] = way->travel[axis] * rest + outward * normal[axis];
    way->length = sqrt(dot3(way->travel, way->travel));
    /* The next tile is as high as this one, and must not count as in the way. */
    if (way->clearance <= 0) way->clearance -= 2 * way->noise;
}

/* Only at its first wall, while its way is still a straight line. */
static bool should_halt(const passage *way) {
    return way->job->may_halt && way->job->bodies->rules.swept[tag_layer(way->tag)] &&
           !way->past_line && way->first.fraction > 0x1p-10 &&
           is_deflection(-dot3(way->first.between.normal, way->travel), &way->body, &way->wall);
}

static void sweep_body(const guarding *job, size_t row, worker_scratch *own) {
    passage way = open_passage(job, row);
    const solid start = way.body;
    way.noise = position_noise(&start, way.length);
    /* It may enter the next tile of a wall as deep as it is in this one. */
    double sunk = job->sunk[row] ? word_to_float(job->sunk[row] - 1) + 2 * way.noise : 0;
    way.clearance = wall_clearance(&start, way.length);
    if (way.clearance < 0)
        way.clearance =
            real_min(way.clearance, -real_min(sunk, MOST_SINKING * solid_thickness(&start)));

    int slides = 0;
    for (; slides < MOST_SLIDES && way.length > 0 && find_first_wall(&way, own); slides++) {
        bounce_off(&way, row);
        if (slides == 0 && should_halt(&way)) {
            motion_halt(job->moves, row, way.first.fraction);
            return;
        }
        slide_along(&way);
    }
    if (slides == 0) return;
    if (slides < MOST_SLIDES)
        way.body = solid_moved(&way.body, way.travel, 1);
    else if (way.past_line)
        way.body = start;
    for (uint32_t axis = 0; axis < job->bodies->axes; axis++)
        motion_travel(job->moves, axis)[row] =
            (float)(way.body.position[axis] - start.position[axis]);
}

static bool is_suspect(const guarding *job, size_t row) {
    const scene *bodies = job->bodies;
    const uint32_t ref = make_ref(MOVERS, row);
    const outline *core = scene_outline(bodies, scene_word(bodies, ref, COLUMN_SHAPE));
    float safe = (float)SAFE_TRAVEL *
                 (scene_float(bodies, ref, COLUMN_RADIUS) + (core ? core->thickness : 0)),
          square = 0;
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        square += motion_travel(job->moves, axis)[row] * motion_travel(job->moves, axis)[row];
    return (square > safe * safe || job->sunk[row]) &&
           scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC &&
           bodies->rules.separates[tag_layer(scene_word(bodies, ref, COLUMN_TAG))];
}

static bool mark_near_wall(void *context, uint32_t box_number, const uint32_t *item) {
    (void)item;
    ((bool *)context)[box_number] = true;
    return true;
}

static uint32_t walls_of(const guarding *job, size_t row) {
    const uint32_t tag = table_words(&job->bodies->table[MOVERS], COLUMN_TAG)[row];
    return job->bodies->rules.separates[tag_layer(tag)];
}

/* Most suspects are nowhere near a wall, which one probe for many of them shows. Takes those that
 * have the same walls as the first, and returns how many others are left. */
static size_t guard_alike(const guarding *job, size_t *suspects, size_t count,
                          worker_scratch *own) {
    size_t rows[SUSPECTS_AT_ONCE] = {0}, left = 0;
    box boxes[SUSPECTS_AT_ONCE];
    bool near_wall[SUSPECTS_AT_ONCE] = {0};
    tile_cache_search wanted = {0,         boxes, walls_of(job, suspects[0]), mark_near_wall,
                                near_wall, NULL};
    for (size_t i = 0; i < count; i++) {
        if (walls_of(job, suspects[i]) != wanted.layers) {
            suspects[left++] = suspects[i];
            continue;
        }
        const passage way = open_passage(job, suspects[i]);
        rows[wanted.count] = suspects[i];
        boxes[wanted.count++] = passage_box(&way);
    }
    tile_cache_probe(job->statics, job->frame->kernels, &wanted, own);
    for (size_t i = 0; i < wanted.count; i++)
        if (near_wall[i]) sweep_body(job, rows[i], own);
    return left;
}

static void guard_range(void *context, size_t first, size_t end, uint32_t worker) {
    const guarding *job = context;
    while (first < end) {
        size_t suspects[SUSPECTS_AT_ONCE] = {0}, count = 0;
        for (; first < end && count < SUSPECTS_AT_ONCE; first++)
            if (is_suspect(job, first)) suspects[count++] = first;
        while (count) count = guard_alike(job, suspects, count, frame_worker(job->frame, worker));
    }
}

swath_status hold_at_walls(buffer *sunk, frame_context *frame, const scene *bodies,
                           const tile_cache *statics, motion *moves, const list *contacts,
                           const solver *solved) {
    const size_t movers = bodies->table[MOVERS].count;
    if (bodies->table[STATICS].count == 0 || !(bodies->rules.asked & SWATH_SEPARATE))
        return SWATH_OK;
    const uint32_t workers = threads_for_work(&frame->team, movers);
    TRY(frame_reserve_workers(frame, workers));
    TRY(buffer_reserve(frame->memory, sunk, movers, sizeof(uint32_t)));
    memset(sunk->data, 0, movers * sizeof(uint32_t));
    guarding job = {frame, bodies, statics, moves, contacts, solved, sunk->data, true};
    if (solver_ran(solved))
        threads_run(&frame->team, workers, solved->bands.count, note_sunk, &job);
    threads_split(&frame->team, workers, movers, BLOCK, guard_range, &job);
    return SWATH_OK;
}

void hold_again(const buffer *sunk, const frame_context *frame, const scene *bodies,
                const tile_cache *statics, const motion *moves, const uint32_t *rows,
                size_t count) {
    if (bodies->table[STATICS].count == 0) return;
    const guarding job = {
        .frame = frame, .bodies = bodies, .statics = statics, .moves = moves, .sunk = sunk->data};
    for (size_t i = 0; i < count; i++) sweep_body(&job, rows[i], frame_worker(frame, 0));
}
