/* Random hulls, with their faces and edges found by trying every three corners. */
#include "space/solids.h"

#include "scenes/scenes.h"
#include "space/vector.h"

#include <string.h>

/* Points on an ellipsoid, so that each is a corner. */
static void draw_corners(hull *h, uint64_t *rng) {
    double radii[3];
    for (int axis = 0; axis < 3; axis++) radii[axis] = scene_random(rng, 0.45, 0.7);
    for (int i = 0; i < HULL_CORNERS; i++) {
        double height = 2 * (i + scene_random(rng, 0.2, 0.8)) / HULL_CORNERS - 1;
        double bearing = 2.4 * i + scene_random(rng, -0.3, 0.3), ring = sqrt(1 - height * height);
        h->corners[i][0] = (float)(radii[0] * ring * cos(bearing));
        h->corners[i][1] = (float)(radii[1] * height);
        h->corners[i][2] = (float)(radii[2] * ring * sin(bearing));
    }
}

/* Whether every other corner lies clearly behind these three, which go counter-clockwise. */
static bool is_face(const hull *h, const int ring[3], vec3 *normal) {
    vec3 first = vec3_of(h->corners[ring[0]]);
    *normal = vec3_cross(vec3_minus(vec3_of(h->corners[ring[1]]), first),
                         vec3_minus(vec3_of(h->corners[ring[2]]), first));
    *normal = vec3_times(*normal, 1 / sqrtf(vec3_dot(*normal, *normal)));
    int behind = 0;
    for (int i = 0; i < HULL_CORNERS; i++)
        behind += vec3_dot(*normal, vec3_minus(vec3_of(h->corners[i]), first)) < -1e-3F;
    return behind == HULL_CORNERS - 3;
}

typedef uint8_t side_table[HULL_CORNERS][HULL_CORNERS];

/* Notes one more than the face to the left of each side. Fails if two faces are nearly flush. */
static bool find_faces(hull *h, side_table left_of) {
    uint8_t count = 0;
    for (int code = 0; code < HULL_CORNERS * HULL_CORNERS * HULL_CORNERS; code++) {
        const int ring[3] = {code % HULL_CORNERS, code / HULL_CORNERS % HULL_CORNERS,
                             code / HULL_CORNERS / HULL_CORNERS};
        vec3 normal;
        if (ring[0] >= ring[1] || ring[0] >= ring[2] || ring[1] == ring[2]) continue;
        if (count == HULL_FACES || !is_face(h, ring, &normal)) continue;
        memcpy(h->normals[count], &normal, sizeof normal);
        h->offsets[count++] = vec3_dot(normal, vec3_of(h->corners[ring[0]]));
        for (int i = 0; i < 3; i++) left_of[ring[i]][ring[(i + 1) % 3]] = count;
    }
    return count == HULL_FACES;
}

hull hull_create(uint64_t *rng) {
    hull h = {0};
    side_table left_of;
    do {
        memset(left_of, 0, sizeof left_of);
        draw_corners(&h, rng);
    } while (!find_faces(&h, left_of));
    int count = 0;
    for (int from = 0; from < HULL_CORNERS; from++) {
        for (int to = 0; to < from; to++) {
            if (!left_of[from][to]) continue;
            h.edges[count].from = (uint8_t)from;
            h.edges[count].to = (uint8_t)to;
            h.edges[count].left = (uint8_t)(left_of[from][to] - 1);
            h.edges[count++].right = (uint8_t)(left_of[to][from] - 1);
        }
    }
    return h;
}
