/* Finds the arena's neighbours with Swath. The game moves its own bodies, so a tick is one batch of
 * changes and one swath_detect, whose contacts are the meetings and whose events keep the views. */
#include "state.h"

/* The highest layer, so a view is always body b. */
enum { VIEW_LAYER = KINDS };

typedef struct body {
    float x, y, radius;
    uint32_t layer, motion;
} body;

typedef struct mirror {
    swath_world *world;
    swath_id *id_of_slot; /* Zero for a blob without a body. */
    uint32_t *slot_of_index;
    size_t index_capacity;
    body *bodies; /* The batch being sent, with its ids and slots. */
    swath_id *ids;
    uint32_t *slots;
    swath_id *views; /* Of each player. */
} mirror;

static void set_rules(swath_world *world) {
    for (uint32_t a = 0; a <= VIEW_LAYER; a++)
        for (uint32_t b = a; b <= VIEW_LAYER; b++) {
            uint32_t actions = a == CELL ? SWATH_REPORT : SWATH_IGNORE;
            if (a != VIEW_LAYER && b == VIEW_LAYER) actions = SWATH_EVENTS;
            check(swath_set_rule(world, a, b, SWATH_ARGS(swath_rule, .actions = actions)));
        }
}

/* All views share one box. They are the world's first bodies, so view p has index p. */
static void add_views(mirror *m, uint32_t count) {
    const float x = VIEW_HALF_WIDTH, y = VIEW_HALF_HEIGHT, corners[] = {-x, -y, x, -y, x, y, -x, y};
    const uint32_t layer = VIEW_LAYER;
    swath_shape box;
    check(swath_add_shape(m->world, 4, corners, &box));
    m->views = zeroed(count, sizeof *m->views);
    for (uint32_t p = 0; p < count; p++)
        check(swath_add_bodies(
            m->world, 1, SWATH_ARGS(swath_bodies, .shape = &box, .layer = &layer), &m->views[p]));
}

static void *create(const arena *game, uint32_t threads) {
    mirror *m = zeroed(1, sizeof *m);
    check(swath_create(SWATH_ARGS(swath_options, .threads = threads), &m->world));
    set_rules(m->world);
    add_views(m, game->player_count);
    m->id_of_slot = zeroed(game->first[KINDS], sizeof *m->id_of_slot);
    m->bodies = zeroed(game->first[KINDS], sizeof *m->bodies);
    m->ids = zeroed(game->first[KINDS], sizeof *m->ids);
    m->slots = zeroed(game->first[KINDS], sizeof *m->slots);
    return m;
}

static void destroy(void *self) {
    mirror *m = self;
    swath_destroy(m->world);
    free(m->id_of_slot);
    free(m->slot_of_index);
    free(m->bodies);
    free(m->ids);
    free(m->slots);
    free(m->views);
    free(m);
}

/* Fills the batch with the changed blobs that are alive or not, and have a body or not. */
static size_t gather(mirror *m, const arena *game, bool alive, bool has_body) {
    size_t count = 0;
    for (size_t i = 0; i < game->change_count; i++) {
        uint32_t slot = game->changes[i];
        const blob *b = &game->blobs[slot];
        if (b->alive != alive || (m->id_of_slot[slot] != 0) != has_body) continue;
        uint32_t motion = b->kind >= VIRUS ? SWATH_STATIC : SWATH_DYNAMIC;
        m->bodies[count] = (body){b->at.x, b->at.y, b->radius, b->kind, motion};
        m->ids[count] = m->id_of_slot[slot];
        m->slots[count++] = slot;
    }
    return count;
}

static void send_changes(mirror *m, const arena *game) {
    /* With a stride, the columns are members of the game's own structs. */
    const body *first = m->bodies;
    const swath_bodies *batch =
        SWATH_ARGS(swath_bodies, .stride = sizeof *first, .x = &first->x, .y = &first->y,
                   .radius = &first->radius, .layer = &first->layer, .motion = &first->motion);

    size_t eaten = gather(m, game, false, true);
    check(swath_remove_bodies(m->world, eaten, m->ids));
    for (size_t i = 0; i < eaten; i++) m->id_of_slot[m->slots[i]] = 0;

    size_t moved = gather(m, game, true, true);
    check(swath_set_bodies(m->world, moved, m->ids, batch));

    size_t born = gather(m, game, true, false);
    check(swath_add_bodies(m->world, born, batch, m->ids));
    m->slot_of_index = grown(m->slot_of_index, &m->index_capacity, swath_index_limit(m->world),
                             sizeof *m->slot_of_index);
    for (size_t i = 0; i < born; i++) {
        m->id_of_slot[m->slots[i]] = m->ids[i];
        m->slot_of_index[SWATH_INDEX(m->ids[i])] = m->slots[i];
    }
}

/* Nothing has changed since find_views, so the contacts of its frame still hold. */
static void find_meetings(void *self, arena *game) {
    mirror *m = self;
    const swath_contacts *contacts = swath_get_contacts(m->world);
    for (size_t i = 0; i < contacts->count; i++) {
        /* Body a has the lower layer, so it is always a cell. */
        uint32_t cell = m->slot_of_index[contacts->a[i]], other = m->slot_of_index[contacts->b[i]];
        arena_meet(game, cell, other);
        if (game->blobs[other].kind == CELL) arena_meet(game, other, cell);
    }
}

static void find_views(void *self, arena *game) {
    mirror *m = self;
    send_changes(m, game);
    const player *first = game->players;
    check(swath_set_bodies(m->world, game->player_count, m->views,
                           SWATH_ARGS(swath_bodies, .stride = sizeof *first, .x = &first->centre.x,
                                      .y = &first->centre.y, .scale = &first->zoom)));
    check(swath_detect(m->world));

    /* An eaten blob leaves too: its index is not used again before its end events are read. */
    const swath_events *left = swath_get_end_events(m->world);
    for (size_t i = 0; i < left->count; i++)
        leave_view(&game->players[left->b[i]], m->slot_of_index[left->a[i]]);
    const swath_events *entered = swath_get_begin_events(m->world);
    for (size_t i = 0; i < entered->count; i++)
        enter_view(&game->players[entered->b[i]], m->slot_of_index[entered->a[i]]);
}

const finder arena_on_swath = {create, destroy, find_meetings, find_views};
