#include "seams.h"

enum { MOST_FACES = 8 };

/* Two normals with a larger product are the same. */
#define SAME_NORMAL (1 - 0x1p-20)

typedef struct wall_face {
    uint32_t pair, ref;
    double normal[MAX_AXES]; /* Out of the wall. */
    double height;           /* Of the wall along that. */
} wall_face;

typedef struct seam_job {
    const seam_scratch *scratch;
    const step_context *step;
    const uint32_t *walls;
} seam_job;

static wall_face face_of(const step_context *step, uint32_t pair) {
    const near_pair near = near_pair_at(step, pair);
    const bool is_b = step->roles[pair] & ROLE_WALL_IS_B;
    wall_face face = {.pair = pair, .ref = near.ref[is_b]};
    for (int axis = 0; axis < MAX_AXES; axis++)
        face.normal[axis] = is_b ? -near.between.normal[axis] : near.between.normal[axis];
    return face;
}

static bool move_together(const step_context *step, uint32_t ref_a, uint32_t ref_b) {
    if (ref_table(ref_a) == STATICS && ref_table(ref_b) == STATICS) return true;
    double travel[MAX_AXES];
    relative_travel(step, (const uint32_t[]){ref_a, ref_b}, travel);
    return dot3(travel, travel) == 0 &&
           inverse_mass(step->bodies, ref_a) + inverse_mass(step->bodies, ref_b) == 0 &&
           turn_of(step->bodies, ref_a, 1).most + turn_of(step->bodies, ref_b, 1).most == 0;
}

/* Heights are taken from the body, so that the normal's rounding counts only nearby. */
static double height_of(const step_context *step, uint32_t ref, const solid *body,
                        const double normal[MAX_AXES]) {
    const solid wall = scene_solid(step->bodies, ref);
    return solid_height(step->bodies->axes, &wall, body->position, normal);
}

static bool hides(const step_context *step, const solid *body, const wall_face *face,
                  const wall_face *other) {
    if (step->roles[face->pair] == ROLE_NONE || dot3(face->normal, other->normal) > SAME_NORMAL ||
        !move_together(step, face->ref, other->ref))
        return false;
    const double tolerance = SLOP / 4 * solid_thickness(body) + position_noise(body->position, 0);
    return height_of(step, other->ref, body, face->normal) <= face->height + tolerance;
}

static void hide_walls_of(const seam_job *job, size_t row) {
    const step_context *step = job->step;
    const uint32_t head = job->scratch->heads.data[row], *next = job->scratch->next.data;
    wall_face faces[MOST_FACES];
    size_t count = 0;
    for (uint32_t link = head; link && count < MOST_FACES; link = next[link - 1]) {
        faces[count] = face_of(step, job->walls[link - 1]);
        bool is_new = true;
        for (size_t k = 0; k < count; k++)
            is_new &= dot3(faces[k].normal, faces[count].normal) <= SAME_NORMAL;
        count += is_new;
    }
    if (count < 2) return;
    const solid body = scene_solid(step->bodies, make_ref(MOVERS, row));
    for (size_t k = 0; k < count; k++)
        faces[k].height = height_of(step, faces[k].ref, &body, faces[k].normal);
    for (uint32_t link = head; link; link = next[link - 1]) {
        const wall_face own = face_of(step, job->walls[link - 1]);
        for (size_t k = 0; k < count; k++) {
            if (!hides(step, &body, &faces[k], &own)) continue;
            step->roles[own.pair] = ROLE_NONE;
            step->kept[own.pair] = UNSOLVED;
            break;
        }
    }
}

static void hide_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const seam_job *job = context;
    for (size_t row = first; row < end; row++) {
        const uint32_t head = job->scratch->heads.data[row];
        if (head && job->scratch->next.data[head - 1]) hide_walls_of(job, row);
    }
}

swath_status hide_seams(seam_scratch *scratch, step_context *step, const island_set *islands) {
    if (islands->wall_count == 0) return SWATH_OK;
    frame_context *frame = step->frame;
    const size_t movers = step->bodies->table[MOVERS].count;
    TRY(ARRAY_RESERVE(frame->memory, &scratch->heads, movers));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->sunk, movers));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->next, islands->wall_count));
    uint32_t *heads = memset(scratch->heads.data, 0, movers * sizeof *heads);
    step->sunk = memset(scratch->sunk.data, 0, movers * sizeof *step->sunk);
    const float *depths = list_floats(step->pairs, CONTACT_DEPTH);
    for (size_t k = 0; k < islands->wall_count; k++) {
        const uint32_t pair = islands->walls.data[k],
                       row = ref_row(scene_ref(step->bodies, pushed_body(step, pair)));
        scratch->next.data[k] = heads[row];
        heads[row] = (uint32_t)k + 1;
        float *sunk = (step->roles[pair] & ROLE_KIND) == ROLE_STATIC ? &step->sunk[row].in_statics
                                                                     : &step->sunk[row].in_pushers;
        *sunk = depths[pair] > *sunk ? depths[pair] : *sunk;
    }
    threads_split(&frame->team, threads_for_work(&frame->team, 2 * islands->wall_count), movers,
                  BLOCK, hide_range, &(seam_job){scratch, step, islands->walls.data});
    return SWATH_OK;
}
