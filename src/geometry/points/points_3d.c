/* Where two solids touch in 3D. The work is done in the contact's frame, where z runs along the
 * normal: the patch that one core shows the other is clipped to the other's, and the best points
 * stay. */
#include "../distance/pair_3d.h"
#include "points.h"

#include <string.h>

/* Corners within this share of a core's reach of a plane are in it: floats place them no better. */
#define PAIR3_LEVEL 0x1p-20
/* The cosine above which a face looks along the normal. */
#define PAIR3_FACING 0.999
/* The sine below which two edges lie side by side. */
#define PAIR3_PARALLEL 0x1p-17

/* A face with more corners is stood in for by those that lie farthest in this many directions.
 * Clipping adds at most a point for each side. */
enum { PAIR3_PATCH_CORNERS = 64, PAIR3_PATCH_ROOM = 2 * PAIR3_PATCH_CORNERS + 1 };

/* A core in the contact's frame. */
typedef struct pair3_party {
    const hull *core;
    mat3 turn;
    vec3 shift;
    double radius;
    double up;  /* The sign of z in the direction of the other core. */
    vec3 slope; /* In its own frame, the normal of the plane that its patch lies in. */
} pair3_party;

/* A convex polygon, counter-clockwise in x and y; or a segment, or a point. */
typedef struct pair3_patch {
    uint32_t count;
    vec3 at[PAIR3_PATCH_ROOM];
} pair3_patch;

/* The direction of the other core, in its own frame. */
static vec3 pair3_outward(const pair3_party *party) {
    return mat3_undo(&party->turn, (vec3){0, 0, party->up});
}

/* Of the faces at its foremost corner, picks the one that best faces the other core. Returns the
 * cosine of its tilt, or zero if it has no face with an area. */
static double pair3_pick_face(pair3_party *party) {
    const hull *core = party->core;
    vec3 outward = pair3_outward(party), foremost = hull_support(core, outward);
    double best = -1;
    party->slope = core->face_count ? core->faces[0].normal : outward;
    if (core->corner_count < 3) return 0;
    for (uint32_t i = 0; i < core->face_count; i++) {
        hull_face face = core->faces[i];
        double facing = vec3_dot(face.normal, outward);
        double below = face.offset - vec3_dot(face.normal, foremost);
        if (facing <= best || below > core->reach * PAIR3_LEVEL) continue;
        best = facing;
        party->slope = face.normal;
    }
    return best;
}

/* Twice the area of a triangle in x and y; positive if it goes counter-clockwise. */
static double pair3_area(vec3 a, vec3 b, vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Andrew's monotone chain, over points in the order of vec3_precedes. */
static void pair3_chain(const pair3_patch *sorted, pair3_patch *rim) {
    uint32_t count = 0, fixed = 1, last = sorted->count - 1;
    for (uint32_t step = 0; step <= 2 * last; step++) {
        vec3 next = sorted->at[step <= last ? step : 2 * last - step];
        while (count > fixed && pair3_area(rim->at[count - 2], rim->at[count - 1], next) <= 0)
            count--;
        rim->at[count++] = next;
        if (step == last) fixed = count;
    }
    rim->count = last ? count - 1 : 1;
}

/* Directions evenly round the rim of a square. */
static vec3 pair3_compass(uint32_t number) {
    const uint32_t per_side = PAIR3_PATCH_CORNERS / 4, side = number / per_side;
    const double along = 2 * (double)(number % per_side) / per_side - 1, sign = side < 2 ? 1 : -1;
    return side % 2 ? (vec3){-sign * along, sign, 0} : (vec3){sign, sign * along, 0};
}

/* Takes a corner into an unordered patch. A full one keeps the farthest in each direction. */
static void pair3_gather_corner(pair3_patch *patch, pair3_patch *farthest, vec3 corner) {
    for (uint32_t k = 0; farthest->count && k < PAIR3_PATCH_CORNERS; k++)
        if (vec3_dot(vec3_sub(corner, farthest->at[k]), pair3_compass(k)) > 0)
            farthest->at[k] = corner;
    if (patch->count < PAIR3_PATCH_CORNERS) patch->at[patch->count++] = corner;
}

static void pair3_gather_level(const pair3_party *party, pair3_patch *patch,
                               pair3_patch *farthest) {
    const hull *core = party->core;
    vec3 top = hull_support(core, party->slope);
    patch->count = 0;
    for (uint32_t i = 0; i < core->corner_count; i++) {
        vec3 corner = core->corners[i];
        if (vec3_dot(vec3_sub(top, corner), party->slope) <= core->reach * PAIR3_LEVEL)
            pair3_gather_corner(patch, farthest,
                                vec3_add(mat3_apply(&party->turn, corner), party->shift));
    }
}

static void pair3_sort_patch(pair3_patch *patch) {
    for (uint32_t i = 1; i < patch->count; i++) {
        const vec3 moving = patch->at[i];
        uint32_t at = i;
        for (; at > 0 && vec3_precedes(moving, patch->at[at - 1]); at--)
            patch->at[at] = patch->at[at - 1];
        patch->at[at] = moving;
    }
}

/* The corners that lie farthest along the party's slope. Faces that rounding split are one here. */
static void pair3_find_patch(const pair3_party *party, pair3_patch *patch, pair3_patch *scratch) {
    patch->count = 0;
    pair3_gather_level(party, scratch, patch);
    if (scratch->count == PAIR3_PATCH_CORNERS) pair3_gather_level(party, patch, scratch);
    pair3_sort_patch(scratch);
    pair3_chain(scratch, patch);
}

/* Keeps the part of a patch where (point - origin) . inward is not negative. */
static void pair3_clip(pair3_patch *patch, pair3_patch *scratch, vec3 origin, vec3 inward) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < patch->count && kept + 2 < PAIR3_PATCH_ROOM; i++) {
        vec3 from = patch->at[i], to = patch->at[i + 1 < patch->count ? i + 1 : 0];
        double here = vec3_dot(vec3_sub(from, origin), inward);
        double there = vec3_dot(vec3_sub(to, origin), inward);
        if (here >= 0) scratch->at[kept++] = from;
        bool retraces = patch->count == 2 && i == 1;
        if (here * there < 0 && !retraces)
            scratch->at[kept++] = vec3_step(from, vec3_sub(to, from), here / (here - there));
    }
    memcpy(patch->at, scratch->at, kept * sizeof(vec3));
    patch->count = kept;
}

static vec3 pair3_level_run(vec3 from, vec3 to) {
    return (vec3){to.x - from.x, to.y - from.y, 0};
}

static bool pair3_side_by_side(const pair3_patch *a, const pair3_patch *b) {
    if (a->count != 2 || b->count != 2) return false;
    vec3 u = pair3_level_run(a->at[0], a->at[1]), v = pair3_level_run(b->at[0], b->at[1]);
    return fabs(vec3_cross(u, v).z) < vec3_length(u) * vec3_length(v) * PAIR3_PARALLEL;
}

/* Keeps the part of `patch` that is over `base`: a polygon, or a segment beside it. */
static void pair3_clip_to(pair3_patch *patch, pair3_patch *scratch, const pair3_patch *base) {
    if (base->count < 3 && !pair3_side_by_side(patch, base)) patch->count = 0;
    for (uint32_t i = 0; i < base->count; i++) {
        vec3 run = pair3_level_run(base->at[i], base->at[i + 1 < base->count ? i + 1 : 0]);
        pair3_clip(patch, scratch, base->at[i], base->count == 2 ? run : (vec3){-run.y, run.x, 0});
    }
}

/* The surface that a patch is measured against. */
typedef struct pair3_ground {
    vec3 origin, normal;
    double up, radius;
} pair3_ground;

static double pair3_ground_height(const pair3_ground *ground, vec3 point) {
    double run = vec3_dot(pair3_level_run(ground->origin, point), ground->normal);
    return ground->origin.z - run / ground->normal.z + ground->up * ground->radius;
}

/* Finds the points of `other` that touch `base`, with their depths as z. */
static pair3_ground pair3_overlay(const pair3_party *base, const pair3_party *other,
                                  pair3_patch *points, double slack) {
    pair3_patch rim, scratch;
    pair3_find_patch(base, &rim, &scratch);
    pair3_find_patch(other, points, &scratch);
    pair3_clip_to(points, &scratch, &rim);
    pair3_ground ground = {rim.at[0], mat3_apply(&base->turn, base->slope), base->up, base->radius};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        vec3 point = points->at[i];
        point.z = (pair3_ground_height(&ground, point) - point.z) * base->up + other->radius;
        if (point.z >= -slack) points->at[kept++] = point;
    }
    points->count = kept;
    return ground;
}

/* How much a point adds to those chosen: depth for the first, distance for the second, and for the
 * others how far it lies outside their polygon. `side` gets the corner that it would follow. */
static double pair3_merit(const vec3 *chosen, uint32_t count, vec3 point, uint32_t *side) {
    *side = 0;
    if (count == 0) return point.z;
    if (count == 1) return vec3_length(pair3_level_run(chosen[0], point));
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        double outside = -pair3_area(chosen[i], chosen[(i + 1) % count], point);
        if (outside <= most) continue;
        most = outside;
        *side = i;
    }
    return most / vec3_length(pair3_level_run(chosen[*side], chosen[(*side + 1) % count]));
}

/* Chooses the deepest point, and then those that span the most, if they add more than `slack`. */
static uint32_t pair3_reduce(const pair3_patch *points, vec3 *chosen, double slack) {
    uint32_t count = 0;
    for (; count < SWATH_CONTACT_POINTS; count++) {
        uint32_t best = points->count, place = 0;
        double most = count ? slack : -HUGE_VAL;
        for (uint32_t i = 0; i < points->count; i++) {
            uint32_t side;
            double merit = pair3_merit(chosen, count, points->at[i], &side);
            if (merit <= most) continue;
            most = merit;
            best = i;
            place = count ? side + 1 : 0;
        }
        if (best == points->count) break;
        memmove(chosen + place + 1, chosen + place, (count - place) * sizeof *chosen);
        chosen[place] = points->at[best];
    }
    return count;
}

/* The deepest point, in a's frame: where the cores are nearest once b is just clear of a. */
static vec3 pair3_deepest_point(pair3 pair, vec3 normal, double radius_a, double radius_b) {
    vec3 across = vec3_sub(pair3_lowest_of_b(&pair, normal), hull_support(pair.a, normal));
    double lift = pair.size * 0x1p-30 - vec3_dot(across, normal);
    if (lift < 0) lift = 0;
    pair.shift = vec3_step(pair.shift, normal, lift);
    closest3 nearest = pair3_nearest(&pair);
    /* If the normal is a little off, the two points are not in line with it. A round surface
     * forgives that and a sharp one does not, so the place is nearer the sharper core's. */
    double radii = radius_a + radius_b, share = radii > 0 ? radius_a / radii : 0.5;
    vec3 between = vec3_sub(nearest.on_b, nearest.on_a);
    double to_middle = vec3_dot(between, normal) * (0.5 - share);
    return vec3_step(vec3_step(nearest.on_a, between, share), normal,
                     to_middle + (radius_a - radius_b - lift) / 2);
}

/* Two solids in the frame of their contact. */
typedef struct pair3_rule_terms {
    pair3 pair;
    mat3 axes; /* Of the contact's frame, in a's. */
    pair3_party a, b;
    double depth, slack;
} pair3_rule_terms;

static pair3_party pair3_join(const solid *body, const mat3 *axes, const mat3 *turn, vec3 shift,
                              double up) {
    return (pair3_party){
        .core = pair3_core(body),
        .turn = {mat3_undo(axes, turn->x), mat3_undo(axes, turn->y), mat3_undo(axes, turn->z)},
        .shift = mat3_undo(axes, shift),
        .radius = body->radius,
        .up = up};
}

/* Writes points in a's frame, and their depths. Returns how many, which may be none. */
static uint32_t pair3_spread(pair3_rule_terms *rule_terms, vec3 *places, double *depths) {
    pair3_party *base = &rule_terms->a, *other = &rule_terms->b;
    if (base->core->corner_count == 1 || other->core->corner_count == 1) return 0;
    double facing_a = pair3_pick_face(base), facing_b = pair3_pick_face(other);
    if (facing_a < PAIR3_FACING && facing_b < PAIR3_FACING) {
        base->slope = pair3_outward(base);
        if (other->core->corner_count > 2) other->slope = pair3_outward(other);
    } else if (facing_b > facing_a) {
        base = &rule_terms->b;
        other = &rule_terms->a;
    }
    pair3_patch points;
    pair3_ground ground = pair3_overlay(base, other, &points, rule_terms->slack);
    uint32_t count = pair3_reduce(&points, places, rule_terms->slack);
    for (uint32_t i = 0; i < count; i++) {
        depths[i] = places[i].z;
        places[i].z = pair3_ground_height(&ground, places[i]) - ground.up * depths[i] / 2;
        places[i] = mat3_apply(&rule_terms->axes, places[i]);
    }
    return count;
}

/* Adds the deepest point if the patches missed it, in place of the shallowest if need be. */
static uint32_t pair3_ensure_deepest(const pair3_rule_terms *rule_terms, vec3 *places,
                                     double *depths, uint32_t count) {
    uint32_t place = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (depths[i] >= rule_terms->depth - rule_terms->slack) return count;
        if (depths[i] < depths[place]) place = i;
    }
    if (count < SWATH_CONTACT_POINTS) place = count++;
    places[place] = pair3_deepest_point(rule_terms->pair, rule_terms->axes.z, rule_terms->a.radius,
                                        rule_terms->b.radius);
    depths[place] = rule_terms->depth;
    return count;
}

uint32_t contact_points_3d(const solid *a, const solid *b, const separation *between,
                           swath_point points[SWATH_CONTACT_POINTS]) {
    const mat3 frame = pair3_rotation(a), unturned = mat3_identity();
    vec3 normal = vec3_unit(mat3_undo(&frame, vec3_from_doubles(between->normal)));
    vec3 tangent = vec3_across(normal);
    pair3_rule_terms rule_terms = {.pair = pair3_relate(a, b, &frame),
                                   .axes = {tangent, vec3_cross(normal, tangent), normal},
                                   .depth = between->distance < 0 ? -between->distance : 0};
    rule_terms.a = pair3_join(a, &rule_terms.axes, &unturned, (vec3){0, 0, 0}, 1);
    rule_terms.b =
        pair3_join(b, &rule_terms.axes, &rule_terms.pair.turn, rule_terms.pair.shift, -1);
    rule_terms.slack = (rule_terms.pair.size + a->radius + b->radius) * PAIR3_LEVEL;

    vec3 places[SWATH_CONTACT_POINTS];
    double depths[SWATH_CONTACT_POINTS];
    uint32_t count = pair3_spread(&rule_terms, places, depths);
    count = pair3_ensure_deepest(&rule_terms, places, depths, count);
    for (uint32_t i = 0; i < count; i++) {
        vec3 at = vec3_add(vec3_from_doubles(a->position), mat3_apply(&frame, places[i]));
        double depth = depths[i] < rule_terms.depth ? depths[i] : rule_terms.depth;
        points[i] =
            (swath_point){(float)at.x, (float)at.y, (float)at.z, depth > 0 ? (float)depth : 0};
    }
    return count;
}
