#include "queries/survey.h"

#include "common/support.h"
#include "queries/figure.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const double ray_length = 20, clearance = 0.02;

void hit_list_grow(hit_list *list) {
    list->hits = reserve(list->hits, &list->capacity, list->count + 1, sizeof *list->hits);
}

survey survey_create(const playback *p, uint32_t most_queries) {
    survey s = {.playback = p,
                .reach = SPAWN_RADIUS,
                .rng = ~p->scene->recipe.seed,
                .bodies.width = 2,
                .spawns.width = 2,
                .spawn_x = allocate(most_queries, sizeof(float)),
                .spawn_y = allocate(most_queries, sizeof(float)),
                .batch.queries = allocate(most_queries, sizeof(query))};
    for (uint32_t i = 0; i < p->scene->count; i++)
        s.reach = fmax(s.reach, scene_reach(&p->scene->bodies[i]));
    return s;
}

void survey_destroy(survey *s) {
    bins_destroy(&s->bodies);
    bins_destroy(&s->spawns);
    free(s->spawn_x);
    free(s->spawn_y);
    free(s->batch.queries);
}

static bool has_body_within(survey *s, const query *q, double distance) {
    for (size_t i = bins_find(&s->bodies, region_at(q->x, q->y), distance + s->reach); i--;) {
        figure f = figure_of(s->playback, s->bodies.found[i]);
        if (figure_distance(&f, q) < distance) return true;
    }
    return false;
}

/* Places follow the bodies' density. None lies in a body, where libraries differ in what a ray or
 * a distance means. */
static query draw_query(survey *s) {
    const playback *p = s->playback;
    query q = {.range = NEAREST_RANGE};
    do {
        uint32_t body = (uint32_t)scene_random(&s->rng, 0, p->scene->count);
        q.x = p->x[body] + (float)scene_random(&s->rng, -4, 4);
        q.y = p->y[body] + (float)scene_random(&s->rng, -4, 4);
    } while (has_body_within(s, &q, clearance));
    double bearing = scene_random(&s->rng, 0, 2 * SCENE_PI);
    q.travel_x = (float)(ray_length * cos(bearing));
    q.travel_y = (float)(ray_length * sin(bearing));
    float half_width = (float)scene_random(&s->rng, 1, 4);
    float half_height = (float)scene_random(&s->rng, 1, 4);
    q.min_x = q.x - half_width;
    q.max_x = q.x + half_width;
    q.min_y = q.y - half_height;
    q.max_y = q.y + half_height;
    return q;
}

void survey_draw(survey *s, query_kind kind, uint32_t count) {
    bins_fill(&s->bodies, s->playback->scene->count, s->playback->x, s->playback->y);
    s->batch.kind = kind;
    s->batch.count = count;
    for (uint32_t i = 0; i < count; i++) {
        s->batch.queries[i] = draw_query(s);
        s->spawn_x[i] = s->batch.queries[i].x;
        s->spawn_y[i] = s->batch.queries[i].y;
    }
    bins_fill(&s->spawns, kind == QUERY_SPAWNS ? count : 0, s->spawn_x, s->spawn_y);
}

/* One query with its hits. */
typedef struct claim {
    const query *query;
    const hit *hits;
    size_t count;
    uint32_t bodies; /* those that it can see have lower numbers */
    double slack;    /* for rounding */
} claim;

static figure figure_at(const survey *s, uint32_t body) {
    uint32_t first_spawn = s->playback->scene->count;
    if (body < first_spawn) return figure_of(s->playback, body);
    const query *q = &s->batch.queries[body - first_spawn];
    return (figure){.x = q->x, .y = q->y, .radius = SPAWN_RADIUS};
}

static size_t times_listed(const claim *c, uint32_t body) {
    size_t times = 0;
    for (size_t i = 0; i < c->count; i++) times += c->hits[i].body == body;
    return times;
}

static bool box_misses_any(const survey *s, bins *b, uint32_t first_number, const claim *c) {
    const query *q = c->query;
    for (size_t i = bins_find(b, (region){q->min_x, q->min_y, q->max_x, q->max_y}, s->reach);
         i--;) {
        uint32_t body = first_number + b->found[i];
        if (body >= c->bodies || times_listed(c, body)) continue;
        figure f = figure_at(s, body);
        if (figure_gap_to_box(&f, q) < -c->slack) return true;
    }
    return false;
}

static const char *check_box(survey *s, const claim *c) {
    for (size_t i = 0; i < c->count; i++) {
        figure f = figure_at(s, c->hits[i].body);
        if (figure_gap_to_box(&f, c->query) > c->slack) return "a body does not touch the box";
        if (times_listed(c, c->hits[i].body) > 1) return "a body is listed twice";
    }
    bool misses = box_misses_any(s, &s->bodies, 0, c) ||
                  box_misses_any(s, &s->spawns, s->playback->scene->count, c);
    return misses ? "a body is missing" : NULL;
}

static const char *check_ray(survey *s, const claim *c) {
    const query *q = c->query;
    double fraction = c->count ? c->hits->value : 1;
    if (c->count) {
        figure f = figure_at(s, c->hits->body);
        if (!(fraction <= 1 && fraction >= figure_entry(&f, q, c->slack)))
            return "the ray does not meet the body there";
    }
    double x = q->x + fraction * q->travel_x, y = q->y + fraction * q->travel_y;
    region way = {fmin(q->x, x), fmin(q->y, y), fmax(q->x, x), fmax(q->y, y)};
    for (size_t i = bins_find(&s->bodies, way, s->reach); i--;) {
        figure f = figure_at(s, s->bodies.found[i]);
        if (figure_entry(&f, q, -c->slack) < fraction) return "the ray meets a body sooner";
    }
    return NULL;
}

static const char *check_nearest(survey *s, const claim *c) {
    double distance = c->count ? c->hits->value : c->query->range;
    if (c->count) {
        figure f = figure_at(s, c->hits->body);
        if (!(fabs(figure_distance(&f, c->query) - distance) <= c->slack)) return "wrong distance";
        if (distance > c->query->range + c->slack) return "the body is out of range";
    }
    return has_body_within(s, c->query, distance - c->slack) ? "a body is nearer" : NULL;
}

static const char *check_claim(survey *s, const claim *c) {
    for (size_t i = 0; i < c->count; i++)
        if (c->hits[i].body >= c->bodies) return "there is no such body";
    if (s->batch.kind == QUERY_BOXES || s->batch.kind == QUERY_SPAWNS) return check_box(s, c);
    if (c->count > 1) return "more than one hit";
    return s->batch.kind == QUERY_RAYS ? check_ray(s, c) : check_nearest(s, c);
}

const char *survey_find_fault(survey *s, const hit_list *answer) {
    size_t at = 0;
    for (uint32_t number = 0; number < s->batch.count; number++) {
        const query *q = &s->batch.queries[number];
        uint32_t spawned = s->batch.kind == QUERY_SPAWNS ? number + 1 : 0;
        claim c = {.query = q,
                   .bodies = s->playback->scene->count + spawned,
                   .slack = 1e-3 + 4 * FLT_EPSILON * fmaxf(fabsf(q->x), fabsf(q->y))};
        for (; at < answer->count && answer->hits[at].query == number; at++)
            if (!c.count++) c.hits = &answer->hits[at];
        const char *fault = check_claim(s, &c);
        if (!fault) continue;
        snprintf(s->fault, sizeof s->fault, "query %u: %s", (unsigned)number, fault);
        return s->fault;
    }
    return at < answer->count ? "hits are out of order" : NULL;
}
