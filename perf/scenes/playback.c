#include "scenes/playback.h"

#include "common/support.h"

#include <stdlib.h>

playback playback_create(const scene *s) {
    size_t count = s->mover_count;
    float *columns = allocate(4 * count, sizeof *columns);
    return (playback){.scene = s,
                      .poses = allocate(count, sizeof(scene_pose)),
                      .x = columns,
                      .y = columns + count,
                      .angle = columns + 2 * count,
                      .reborn = allocate(count, sizeof(uint32_t)),
                      .reborn_radius = columns + 3 * count};
}

void playback_advance(playback *p) {
    const scene *s = p->scene;
    p->frame++;
    p->reborn_count = 0;
    for (uint32_t mover = 0; mover < s->mover_count; mover++) {
        const scene_body *body = &s->bodies[s->movers[mover]];
        p->poses[mover] = scene_pose_at(s, s->movers[mover], p->frame);
        if (!scene_respawns_at(body, p->frame)) continue;
        p->reborn_radius[p->reborn_count] = body->radius;
        p->reborn[p->reborn_count++] = mover;
    }
    /* A pass of its own leaves both layouts equally fresh in the cache. */
    for (uint32_t mover = 0; mover < s->mover_count; mover++) {
        p->x[mover] = p->poses[mover].x;
        p->y[mover] = p->poses[mover].y;
        p->angle[mover] = p->poses[mover].angle;
    }
}

void playback_destroy(playback *p) {
    free(p->poses);
    free(p->x);
    free(p->reborn);
}
