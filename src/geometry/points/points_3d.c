/* Where two solids touch in 3D. The work is done in the contact's frame, where z runs along the
 * normal: the patch that one core shows the other is clipped to the other's, and the best points
 * stay. */
#include "../../core/numbers.h"
#include "../distance/pair_3d.h"
#include "points.h"

#include <string.h>

/* Corners within this share of a core's reach of a plane are in it: floats place them no better. */
#define COPLANAR_SHARE 0x1p-20
/* The cosine above which a face looks along the normal. */
#define FACING_COSINE 0.999
/* The sine below which two edges lie side by side. */
#define PARALLEL_SINE 0x1p-17

/* A face with more corners is stood in for by those that lie farthest in this many directions.
 * Clipping adds at most a point for each side. */
enum { PATCH_CORNERS = 64, PATCH_ROOM = 2 * PATCH_CORNERS + 4 };

/* A core in the contact's frame. */
typedef struct contact_side {
    const hull *core;
    mat3 turn;
    vec3 shift;
    double scale, radius;
    double up;         /* The sign of z in the direction of the other core. */
    vec3 patch_normal; /* In its own frame, the normal of the plane that its patch lies in. */
} contact_side;

/* A convex polygon, counter-clockwise in x and y; or a segment, or a point. */
typedef struct contact_patch {
    uint32_t count;
    vec3 *at;
} contact_patch;

/* One side's whole patch, with its rounding. */
typedef struct contact_surface {
    const contact_side *side;
    vec3 normal; /* Of the patch, in the contact's frame. */
    uint32_t count;
    vec3 at[PATCH_CORNERS];
} contact_surface;

/* The direction of the other core, in its own frame. */
static vec3 toward_other_side(const contact_side *side) {
    return mat3_apply_inverse(&side->turn, (vec3){0, 0, side->up});
}

/* Of the faces at its foremost corner, picks the one that best faces the other core. Returns the
 * cosine of its tilt, or zero if it has no face with an area. */
static double pick_facing_face(contact_side *side) {
    const hull *core = side->core;
    vec3 outward = toward_other_side(side), foremost = hull_support(core, outward);
    double best = -1;
    side->patch_normal = core->face_count ? core->faces[0].normal : outward;
    if (core->corner_count < 3) return 0;
    for (uint32_t i = 0; i < core->face_count; i++) {
        hull_face face = core->faces[i];
        double facing = vec3_dot(face.normal, outward);
        double below = face.offset - vec3_dot(face.normal, foremost);
        if (facing <= best || below > core->reach * COPLANAR_SHARE) continue;
        best = facing;
        side->patch_normal = face.normal;
    }
    return best;
}

/* Twice the area of a triangle in x and y; positive if it goes counter-clockwise. */
static double projected_area(vec3 a, vec3 b, vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Andrew's monotone chain, over points in the order of vec3_precedes. */
static void wrap_patch(const contact_patch *sorted, contact_patch *boundary) {
    uint32_t count = 0, fixed = 1, last = sorted->count - 1;
    for (uint32_t step = 0; step <= 2 * last; step++) {
        vec3 next = sorted->at[step <= last ? step : 2 * last - step];
        while (count > fixed &&
               projected_area(boundary->at[count - 2], boundary->at[count - 1], next) <= 0)
            count--;
        boundary->at[count++] = next;
        if (step == last) fixed = count;
    }
    boundary->count = last ? count - 1 : 1;
}

/* Directions evenly round a square. */
static vec3 patch_direction(uint32_t number) {
    const uint32_t per_side = PATCH_CORNERS / 4, side = number / per_side;
    const double along = 2 * (double)(number % per_side) / per_side - 1, sign = side < 2 ? 1 : -1;
    return side % 2 ? (vec3){-sign * along, sign, 0} : (vec3){sign, sign * along, 0};
}

/* Takes a corner into an unordered patch. A full one keeps the farthest in each direction. */
static void patch_add_corner(contact_patch *patch, contact_patch *farthest, vec3 corner) {
    for (uint32_t k = 0; farthest->count && k < PATCH_CORNERS; k++)
        if (vec3_dot(vec3_sub(corner, farthest->at[k]), patch_direction(k)) > 0)
            farthest->at[k] = corner;
    if (patch->count < PATCH_CORNERS) patch->at[patch->count++] = corner;
}

static void gather_coplanar_corners(const contact_side *side, contact_patch *patch,
                                    contact_patch *farthest) {
    const hull *core = side->core;
    vec3 top = hull_support(core, side->patch_normal);
    patch->count = 0;
    for (uint32_t i = 0; i < core->corner_count; i++) {
        vec3 corner = core->corners[i];
        if (vec3_dot(vec3_sub(top, corner), side->patch_normal) <= core->reach * COPLANAR_SHARE)
            patch_add_corner(
                patch, farthest,
                vec3_add(mat3_apply(&side->turn, vec3_scale(corner, side->scale)), side->shift));
    }
}

static void sort_patch(contact_patch *patch) {
    for (uint32_t i = 1; i < patch->count; i++) {
        const vec3 moving = patch->at[i];
        uint32_t at = i;
        for (; at > 0 && vec3_precedes(moving, patch->at[at - 1]); at--)
            patch->at[at] = patch->at[at - 1];
        patch->at[at] = moving;
    }
}

/* The corners that lie farthest along the side's patch normal. Faces that rounding split are one
 * here. */
static void find_patch(const contact_side *side, contact_patch *patch, contact_patch *scratch) {
    patch->count = 0;
    gather_coplanar_corners(side, scratch, patch);
    if (scratch->count == PATCH_CORNERS) gather_coplanar_corners(side, patch, scratch);
    sort_patch(scratch);
    wrap_patch(scratch, patch);
}

/* Keeps the part of a patch where (point - origin) . inward is not negative. The corners are read
 * from the end of its room while those that stay fill the start. */
static void clip_patch(contact_patch *patch, vec3 origin, vec3 inward) {
    const uint32_t count = patch->count, spare = PATCH_ROOM - count;
    if (count == 0) return;
    const vec3 *old = memmove(patch->at + spare, patch->at, count * sizeof(vec3)), first = old[0];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && kept < spare + i; i++) {
        vec3 from = old[i], to = i + 1 < count ? old[i + 1] : first;
        double here = vec3_dot(vec3_sub(from, origin), inward);
        double there = vec3_dot(vec3_sub(to, origin), inward);
        if (here >= 0) patch->at[kept++] = from;
        bool retraces = count == 2 && i == 1;
        if (here * there < 0 && !retraces)
            patch->at[kept++] = vec3_step(from, vec3_sub(to, from), here / (here - there));
    }
    patch->count = kept;
}

static vec3 projected_offset(vec3 from, vec3 to) {
    return (vec3){to.x - from.x, to.y - from.y, 0};
}

static bool are_parallel_segments(const contact_patch *a, const contact_surface *b) {
    if (a->count != 2 || b->count != 2) return false;
    vec3 u = projected_offset(a->at[0], a->at[1]), v = projected_offset(b->at[0], b->at[1]);
    return fabs(vec3_cross(u, v).z) < vec3_length(u) * vec3_length(v) * PARALLEL_SINE;
}

/* Keeps the part of `patch` that is over `base`: a polygon, or a segment beside it. */
static void clip_patch_to(contact_patch *patch, const contact_surface *base) {
    if (base->count < 3 && !are_parallel_segments(patch, base)) patch->count = 0;
    for (uint32_t i = 0; i < base->count; i++) {
        vec3 run = projected_offset(base->at[i], base->at[i + 1 < base->count ? i + 1 : 0]);
        clip_patch(patch, base->at[i], base->count == 2 ? run : (vec3){-run.y, run.x, 0});
    }
}

static double plane_height(const contact_surface *surface, vec3 point) {
    const vec3 origin = surface->at[0];
    return origin.z -
           vec3_dot(projected_offset(origin, point), surface->normal) / surface->normal.z;
}

/* How far a rounded edge reaches towards the other side, over a point. */
static double rounded_edge_reach(vec3 from, vec3 to, vec3 point, double radius, double up) {
    const vec3 run = projected_offset(from, to), offset = projected_offset(from, point);
    const double length = vec3_length(run), rise = up * (to.z - from.z);
    const double along = length > 0 ? vec3_dot(offset, run) / length : 0,
                 square = radius * radius - (vec3_dot(offset, offset) - along * along);
    if (square < 0) return -HUGE_VAL;
    const double nearest =
                     length > 0
                         ? real_clamp(along + rise * sqrt(square / (length * length + rise * rise)),
                                      0, length)
                         : 0,
                 left = square - (along - nearest) * (along - nearest);
    return left < 0 ? -HUGE_VAL
                    : up * from.z + (length > 0 ? rise * nearest / length : 0) + sqrt(left);
}

/* The surface over a point at which its patch has height `z`. Where the patch slopes, that is
 * further out than the radius. */
static double surface_height(const contact_surface *surface, vec3 point, double z) {
    const double radius = surface->side->radius, up = surface->side->up;
    if (radius == 0) return z;
    const vec3 nearest = vec3_step(point, surface->normal, -radius);
    double reach = up * z + radius;
    bool is_over_face = surface->count > 2;
    for (uint32_t i = 0; i < surface->count; i++) {
        const vec3 from = surface->at[i], to = surface->at[(i + 1) % surface->count];
        is_over_face &= projected_area(from, to, nearest) >= 0;
        reach = real_max(reach, rounded_edge_reach(from, to, point, radius, up));
    }
    return is_over_face ? z + radius / surface->normal.z : up * reach;
}

/* `patch` gets a copy of its corners. */
static void find_surface(const contact_side *side, contact_surface *surface, contact_patch *patch) {
    surface->side = side;
    surface->normal = mat3_apply(&side->turn, side->patch_normal);
    find_patch(side, patch, &(contact_patch){.at = surface->at});
    surface->count = patch->count < PATCH_CORNERS ? patch->count : PATCH_CORNERS;
    memcpy(surface->at, patch->at, surface->count * sizeof *surface->at);
}

/* Finds the points of `other` that touch `base`, with their depths as z. */
static void clip_to_base(const contact_surface *base, const contact_side *other,
                         contact_patch *points, double slack) {
    contact_surface facing;
    find_surface(other, &facing, points);
    clip_patch_to(points, base);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        vec3 point = points->at[i];
        point.z = (surface_height(base, point, plane_height(base, point)) -
                   surface_height(&facing, point, point.z)) *
                  base->side->up;
        if (point.z >= -slack) points->at[kept++] = point;
    }
    points->count = kept;
}

/* How much a point adds to those chosen: depth for the first, distance for the second, and for the
 * others how far it lies outside their polygon. `side` gets the corner that it would follow. */
static double point_score(const vec3 *chosen, uint32_t count, vec3 point, uint32_t *side) {
    *side = 0;
    if (count == 0) return point.z;
    if (count == 1) return vec3_length(projected_offset(chosen[0], point));
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        double outside = -projected_area(chosen[i], chosen[(i + 1) % count], point);
        if (outside <= most) continue;
        most = outside;
        *side = i;
    }
    return most / vec3_length(projected_offset(chosen[*side], chosen[(*side + 1) % count]));
}

/* Chooses the deepest point, and then those that span the most, if they add more than `slack`. */
static uint32_t reduce_patch(const contact_patch *points, vec3 *chosen, double slack) {
    uint32_t count = 0;
    for (; count < SWATH_CONTACT_POINTS; count++) {
        uint32_t best = points->count, place = 0;
        double most = count ? slack : -HUGE_VAL;
        for (uint32_t i = 0; i < points->count; i++) {
            uint32_t side;
            double score = point_score(chosen, count, points->at[i], &side);
            if (score <= most) continue;
            most = score;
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
static vec3 deepest_contact_point(pair3 pair, vec3 normal, double radius_a, double radius_b) {
    vec3 across = vec3_sub(pair3_lowest_of_b(&pair, normal), pair3_highest_of_a(&pair, normal));
    double lift = pair.size * 0x1p-30 - vec3_dot(across, normal);
    if (lift < 0) lift = 0;
    pair.shift = vec3_step(pair.shift, normal, lift);
    closest3 nearest = pair3_closest_points(&pair);
    /* If the normal is a little off, the two points are not in line with it. A round surface
     * forgives that and a sharp one does not, so the place is nearer the sharper core's. */
    double radii = radius_a + radius_b, share = radii > 0 ? radius_a / radii : 0.5;
    vec3 between = vec3_sub(nearest.on_b, nearest.on_a);
    double to_middle = vec3_dot(between, normal) * (0.5 - share);
    return vec3_step(vec3_step(nearest.on_a, between, share), normal,
                     to_middle + (radius_a - radius_b - lift) / 2);
}

/* Two solids in the frame of their contact. */
typedef struct contact_frame {
    pair3 pair;
    mat3 axes; /* Of the contact's frame, in a's. */
    contact_side a, b;
    double depth, slack;
} contact_frame;

static contact_side make_contact_side(const solid *body, const mat3 *axes, const mat3 *turn,
                                      vec3 shift, double up) {
    return (contact_side){.core = solid_hull(body),
                          .turn = {mat3_apply_inverse(axes, turn->x),
                                   mat3_apply_inverse(axes, turn->y),
                                   mat3_apply_inverse(axes, turn->z)},
                          .shift = mat3_apply_inverse(axes, shift),
                          .scale = body->scale,
                          .radius = body->radius,
                          .up = up};
}

/* Writes points in a's frame, and their depths. Returns how many, which may be none. */
static uint32_t find_patch_points(contact_frame *contact, vec3 *places, double *depths) {
    contact_side *base = &contact->a, *other = &contact->b;
    if (base->core->corner_count == 1 || other->core->corner_count == 1) return 0;
    double facing_a = pick_facing_face(base), facing_b = pick_facing_face(other);
    if (facing_a < FACING_COSINE && facing_b < FACING_COSINE) {
        base->patch_normal = toward_other_side(base);
        if (other->core->corner_count > 2) other->patch_normal = toward_other_side(other);
    } else if (facing_b > facing_a) {
        base = &contact->b;
        other = &contact->a;
    }
    vec3 room[PATCH_ROOM];
    contact_patch points = {.at = room};
    contact_surface surface;
    find_surface(base, &surface, &points);
    clip_to_base(&surface, other, &points, contact->slack);
    uint32_t count = reduce_patch(&points, places, contact->slack);
    for (uint32_t i = 0; i < count; i++) {
        depths[i] = places[i].z;
        places[i].z = surface_height(&surface, places[i], plane_height(&surface, places[i])) -
                      base->up * depths[i] / 2;
        places[i] = mat3_apply(&contact->axes, places[i]);
    }
    return count;
}

/* Adds the deepest point if the patches missed it, in place of the shallowest if need be. */
static uint32_t ensure_deepest_point(const contact_frame *contact, vec3 *places, double *depths,
                                     uint32_t count) {
    uint32_t place = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (depths[i] >= contact->depth - contact->slack) return count;
        if (depths[i] < depths[place]) place = i;
    }
    if (count < SWATH_CONTACT_POINTS) place = count++;
    places[place] =
        deepest_contact_point(contact->pair, contact->axes.z, contact->a.radius, contact->b.radius);
    depths[place] = contact->depth;
    return count;
}

uint32_t contact_points_3d(const solid *a, const solid *b, const separation *between,
                           swath_point points[SWATH_CONTACT_POINTS]) {
    const mat3 frame = solid_rotation(a), unturned = mat3_identity();
    vec3 normal = vec3_unit(mat3_apply_inverse(&frame, vec3_from_doubles(between->normal)));
    vec3 tangent = vec3_across(normal);
    contact_frame contact = {.pair = pair3_relate(a, b, &frame),
                             .axes = {tangent, vec3_cross(normal, tangent), normal},
                             .depth = between->distance < 0 ? -between->distance : 0};
    contact.a = make_contact_side(a, &contact.axes, &unturned, (vec3){0, 0, 0}, 1);
    contact.b = make_contact_side(b, &contact.axes, &contact.pair.turn, contact.pair.shift, -1);
    contact.slack = (contact.pair.size + a->radius + b->radius) * COPLANAR_SHARE;

    vec3 places[SWATH_CONTACT_POINTS];
    double depths[SWATH_CONTACT_POINTS];
    uint32_t count = find_patch_points(&contact, places, depths);
    count = ensure_deepest_point(&contact, places, depths, count);
    for (uint32_t i = 0; i < count; i++) {
        vec3 at = vec3_add(vec3_from_doubles(a->position), mat3_apply(&frame, places[i]));
        double depth = depths[i] < contact.depth ? depths[i] : contact.depth;
        points[i] =
            (swath_point){(float)at.x, (float)at.y, (float)at.z, depth > 0 ? (float)depth : 0};
    }
    return count;
}
