#include "seams.h"

#include "../collide/walls.h"
#include "../geometry/faces.h"

/* A link's cover is the number of the face that its wall is behind, or UNCOVERED. With STAYS, it
 * has that face's normal and stays with the solver; with LEADS too, it is that face. */
enum { MOST_FACES = 24, UNCOVERED = 31, COVER_NUMBER = 31, STAYS = 32, LEADS = 64 };
enum { MOVERS_AT_ONCE = 64 };

/* Squared differences of two normals: those that are the same, and those that may hide each other.
 */
#define SAME_NORMAL 0x1p-32
#define NEAR_NORMAL 0x1p-10

typedef struct wall_face {
    uint32_t ref;
    double normal[MAX_AXES]; /* Out of the wall. */
} wall_face;

typedef struct seam_job {
    const seam_scratch *scratch;
    const step_context *step;
    const uint32_t *walls;
} seam_job;

bool rolls_on_face(const scene *bodies, const uint32_t ref[2], const solid *a, const solid *b,
                   const separation *between) {
    const bool b_is_wall = is_wall_body(bodies, ref[1]);
    const solid *body = b_is_wall ? a : b;
    if (body->radius == 0 || b_is_wall == is_wall_body(bodies, ref[0])) return false;
    const vec3 out = vec3_scale(vec3_from_doubles(between->normal), b_is_wall ? -1 : 1);
    face_list near;
    list_near_faces(bodies->axes, b_is_wall ? b : a, body->position, 0, &near);
    for (uint32_t i = 0; i < near.count; i++) {
        const vec3 apart = vec3_sub(near.normals[i], out);
        if (vec3_dot(apart, apart) <= SAME_NORMAL) return true;
    }
    return false;
}

static inline wall_face face_of(const step_context *step, uint32_t pair) {
    const near_pair near = near_pair_at(step, pair);
    const bool is_b = step->roles[pair] & ROLE_WALL_IS_B;
    const double sign = is_b ? -1 : 1, *normal = near.between.normal;
    return (wall_face){is_b ? near.ref[1] : near.ref[0],
                       {sign * normal[0], sign * normal[1], sign * normal[2]}};
}

/* One body's walls, and the face among them that is being looked at. */
typedef struct wall_cover {
    const seam_job *job;
    uint32_t row;
    wall_face face;
    bool is_measured; /* Most bodies have one normal for all their walls, and need none of these. */
    solid body, wall;
    double height, tolerance;
} wall_cover;

/* Heights are taken from the body, so that the normal's rounding counts only nearby. */
static double height_of(const wall_cover *own, const solid *wall, const double normal[MAX_AXES]) {
    return solid_height(own->job->step->bodies->axes, wall, own->body.position, normal);
}

static double normals_apart(const wall_face *a, const wall_face *b) {
    double apart[MAX_AXES];
    for (int axis = 0; axis < MAX_AXES; axis++) apart[axis] = a->normal[axis] - b->normal[axis];
    return dot3(apart, apart);
}

static bool hides(wall_cover *own, const wall_face *other) {
    const scene *bodies = own->job->step->bodies;
    if (!own->is_measured) {
        own->is_measured = true;
        own->body = scene_solid(bodies, make_ref(MOVERS, own->row));
        own->wall = scene_solid(bodies, own->face.ref);
        own->height = height_of(own, &own->wall, own->face.normal);
        own->tolerance =
            RESTING_STEP * solid_thickness(&own->body) + position_noise(own->body.position, 0);
    }
    const solid wall = scene_solid(bodies, other->ref);
    const double excess = height_of(own, &wall, own->face.normal) - own->height;
    if (excess > own->tolerance) return false;
    /* A round body just past a seam has a corner's normal that is almost the surface's. */
    return normals_apart(&own->face, other) > NEAR_NORMAL ||
           excess <= real_max(height_of(own, &own->wall, other->normal) -
                                  height_of(own, &wall, other->normal),
                              0);
}

/* Of those with no cover. Zero if there is none. */
static uint32_t deepest_link(const seam_job *job, uint32_t head) {
    const float *depths = list_floats(job->step->pairs, CONTACT_DEPTH);
    uint32_t best = 0;
    for (uint32_t link = head; link; link = job->scratch->next.data[link - 1])
        if (job->scratch->covers.data[link - 1] == UNCOVERED &&
            (!best || depths[job->walls[link - 1]] > depths[job->walls[best - 1]]))
            best = link;
    return best;
}

/* A face that turns out to be hidden covers nothing, so every wall that is dropped lies behind one
 * that stays. Returns whether that uncovered any. */
static bool cover_walls(const seam_job *job, uint32_t row, uint32_t leader, uint8_t number) {
    const uint32_t head = job->scratch->heads.data[row], *next = job->scratch->next.data;
    uint8_t *covers = job->scratch->covers.data;
    wall_cover own;
    own.job = job, own.row = row, own.is_measured = false;
    own.face = face_of(job->step, job->walls[leader - 1]);
    covers[leader - 1] = number | STAYS | LEADS;
    uint32_t hidden_faces = 0;
    for (uint32_t link = head; link; link = next[link - 1]) {
        const uint8_t cover = covers[link - 1];
        if (link == leader || (cover != UNCOVERED && !(cover & LEADS))) continue;
        const wall_face other = face_of(job->step, job->walls[link - 1]);
        if (!walls_join(job->step->bodies, own.face.ref, other.ref)) continue;
        if (normals_apart(&own.face, &other) <= SAME_NORMAL) {
            if (cover == UNCOVERED) covers[link - 1] = number | STAYS;
        } else if (hides(&own, &other)) {
            if (cover & LEADS) hidden_faces |= 1u << (cover & COVER_NUMBER);
            covers[link - 1] = number;
        }
    }
    for (uint32_t link = head; hidden_faces && link; link = next[link - 1])
        if (hidden_faces >> (covers[link - 1] & COVER_NUMBER) & 1) covers[link - 1] = UNCOVERED;
    return hidden_faces != 0;
}

static void hide_walls_of(const seam_job *job, uint32_t row) {
    const uint32_t head = job->scratch->heads.data[row];
    const step_context *step = job->step;
    uint32_t leaders[MOST_FACES] = {0};
    for (int number = 0; number < MOST_FACES; number++) {
        const uint32_t link = deepest_link(job, head);
        if (!link) break;
        leaders[number] = link;
        if (!cover_walls(job, row, link, (uint8_t)number)) continue;
        for (int k = 0; k <= number; k++)
            if (job->scratch->covers.data[leaders[k] - 1] == (k | STAYS | LEADS))
                cover_walls(job, row, leaders[k], (uint8_t)k);
    }
    for (uint32_t link = head; link; link = job->scratch->next.data[link - 1]) {
        const uint32_t cover = job->scratch->covers.data[link - 1], pair = job->walls[link - 1];
        if (cover == UNCOVERED || cover & STAYS) continue;
        step->roles[pair] = ROLE_NONE;
        step->kept[pair] = UNSOLVED;
    }
}

/* Takes each mover at the head of its chain. Pairs come roughly in the order of their walls'
 * indices, so the walls of a large level are read in order too. */
static void hide_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const seam_job *job = context;
    const seam_scratch *scratch = job->scratch;
    for (; first < end; first += MOVERS_AT_ONCE) {
        uint32_t rows[MOVERS_AT_ONCE] = {0};
        size_t count = 0;
        for (size_t k = first; k < size_min(end, first + MOVERS_AT_ONCE); k++) {
            const uint32_t row = rows[count] = scratch->rows.data[k];
            count += (size_t)((scratch->next.data[k] != 0) & (scratch->heads.data[row] == k + 1));
        }
        uint32_t pairs[2 * MOVERS_AT_ONCE];
        for (size_t k = 0; k < count; k++) {
            const uint32_t head = scratch->heads.data[rows[k]];
            pairs[2 * k] = job->walls[head - 1];
            pairs[2 * k + 1] = job->walls[scratch->next.data[head - 1] - 1];
        }
        prefetch_statics(job->step, pairs, 2 * count);
        for (size_t k = 0; k < count; k++) hide_walls_of(job, rows[k]);
    }
}

swath_status hide_seams(seam_scratch *scratch, step_context *step, const island_set *islands) {
    if (islands->wall_count == 0) return SWATH_OK;
    frame_context *frame = step->frame;
    const size_t movers = step->bodies->table[MOVERS].count;
    TRY(ARRAY_RESERVE(frame->memory, &scratch->heads, movers));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->sunk, movers));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->next, islands->wall_count));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->rows, islands->wall_count));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->covers, islands->wall_count));
    memset(scratch->covers.data, UNCOVERED, islands->wall_count);
    uint32_t *heads = memset(scratch->heads.data, 0, movers * sizeof *heads);
    step->sunk = memset(scratch->sunk.data, 0, movers * sizeof *step->sunk);
    const float *depths = list_floats(step->pairs, CONTACT_DEPTH);
    for (size_t k = 0; k < islands->wall_count; k++) {
        const uint32_t pair = islands->walls.data[k],
                       row = ref_row(scene_ref(step->bodies, pushed_body(step, pair)));
        scratch->next.data[k] = heads[row];
        scratch->rows.data[k] = row;
        heads[row] = (uint32_t)k + 1;
        float *sunk = (step->roles[pair] & ROLE_KIND) == ROLE_STATIC ? &step->sunk[row].in_statics
                                                                     : &step->sunk[row].in_pushers;
        *sunk = depths[pair] > *sunk ? depths[pair] : *sunk;
    }
    threads_split(&frame->team, threads_for_work(&frame->team, 2 * islands->wall_count),
                  islands->wall_count, BLOCK, hide_range,
                  &(seam_job){scratch, step, islands->walls.data});
    return SWATH_OK;
}
