/* The arena's rules. Nothing here knows how neighbours are found. */
#include "state.h"

static const float FOOD_MASS = 1, EJECTED_MASS = 4, START_MASS = 10, VIRUS_MASS = 100;
static const float SPLIT_MASS = 36; /* The least with which a cell can split or eject. */
static const float LAUNCH_SPEED = 130, DT = 1.0f / TICK_RATE;

static blob *edit(arena *game, uint32_t slot) {
    blob *b = &game->blobs[slot];
    if (!b->changed) game->changes[game->change_count++] = slot;
    b->changed = true;
    return b;
}

static void set_mass(blob *b, float mass) {
    b->mass = mass;
    b->radius = sqrtf(mass);
}

void arena_place(arena *game, uint32_t slot, vec at, vec drift, float mass) {
    blob *b = edit(game, slot);
    if (b->kind == CELL) game->players[owner_of(slot)].cells++;
    b->alive = true;
    b->at = at;
    b->drift = drift;
    set_mass(b, mass);
}

/* Launches `mass` of the cell as a new one, unless its player has all that it may have. */
static void split(arena *game, uint32_t slot, vec direction, float mass) {
    if (game->players[owner_of(slot)].cells == MAX_CELLS) return;
    uint32_t spare = owner_of(slot) * MAX_CELLS;
    while (game->blobs[spare].alive) spare++;
    blob *cell = edit(game, slot);
    set_mass(cell, cell->mass - mass);
    vec at = along(cell->at, direction, cell->radius);
    arena_place(game, spare, at, scaled(direction, LAUNCH_SPEED), mass);
    game->totals.splits++;
}

/* Ejected mass has a fixed pool of slots, in which the newest replaces the oldest. */
static void eject(arena *game, uint32_t slot, vec direction) {
    blob *cell = edit(game, slot);
    set_mass(cell, cell->mass - EJECTED_MASS);
    vec at = along(cell->at, direction, cell->radius + 3);
    arena_place(game, game->first[EJECTED] + game->next_ejected, at,
                scaled(direction, LAUNCH_SPEED), EJECTED_MASS);
    game->next_ejected = (game->next_ejected + 1) % (game->player_count * EJECTED_PER_PLAYER);
    game->totals.ejections++;
}

static bool are_siblings(const arena *game, uint32_t cell, uint32_t other) {
    return game->blobs[other].kind == CELL && owner_of(cell) == owner_of(other);
}

/* Siblings may squash a little before they push back. */
static float squash(const blob *a, const blob *b) {
    return 0.95f * (a->radius + b->radius) - length(minus(b->at, a->at));
}

static bool can_eat(const blob *cell, const blob *other) {
    float distance = length(minus(other->at, cell->at));
    if (other->kind == CELL)
        return other->mass > 10 && cell->mass > 1.1f * other->mass &&
               cell->radius > 1.75f * distance;
    return distance <= cell->radius && (other->kind != VIRUS || cell->mass > other->mass);
}

/* Every meeting is judged before any is settled, so the order of offers does not matter. */
void arena_meet(arena *game, uint32_t cell, uint32_t other) {
    const blob *a = &game->blobs[cell], *b = &game->blobs[other];
    bool matters =
        are_siblings(game, cell, other) ? cell < other && squash(a, b) > 0 : can_eat(a, b);
    if (!matters) return;
    game->meetings = grown(game->meetings, &game->meeting_capacity, game->meeting_count + 1,
                           sizeof *game->meetings);
    game->meetings[game->meeting_count++] = (meeting){cell, other};
}

static void separate(arena *game, blob *a, blob *b) {
    float push = clamped(squash(a, b), 0, a->radius + b->radius) / (a->mass + b->mass);
    vec direction = unit(minus(b->at, a->at));
    a->at = along(a->at, direction, -push * b->mass);
    b->at = along(b->at, direction, push * a->mass);
    game->totals.separations++;
}

static void burst(arena *game, uint32_t slot) {
    float piece = game->blobs[slot].mass / 12;
    for (int i = 0; i < 7; i++) split(game, slot, random_direction(&game->random), piece);
    game->blobs[slot].bursting = false;
}

static void eat(arena *game, meeting meal) {
    blob *cell = edit(game, meal.cell), *eaten = edit(game, meal.other);
    eaten->alive = false;
    if (eaten->kind == VIRUS)
        cell->bursting = true;
    else
        set_mass(cell, cell->mass + eaten->mass);
    switch (eaten->kind) {
    case FOOD: game->totals.food_eaten++; break;
    case EJECTED: game->totals.ejected_eaten++; break;
    case VIRUS: game->totals.viruses_hit++; break;
    default:
        game->totals.cells_eaten++;
        if (--game->players[owner_of(meal.other)].cells == 0) game->totals.deaths++;
    }
}

/* Where two cells reach one meal, the lower slot gets it. */
static uint64_t turn_of(const meeting *m) {
    return (uint64_t)m->other << 32 | m->cell;
}

static int by_turn(const void *a, const void *b) {
    return (turn_of(a) > turn_of(b)) - (turn_of(a) < turn_of(b));
}

void arena_settle_meetings(arena *game) {
    if (game->meeting_count == 0) return;
    qsort(game->meetings, game->meeting_count, sizeof *game->meetings, by_turn);
    for (size_t i = 0; i < game->meeting_count; i++) {
        meeting m = game->meetings[i];
        bool both_alive = game->blobs[m.cell].alive && game->blobs[m.other].alive;
        if (are_siblings(game, m.cell, m.other)) {
            if (both_alive) separate(game, edit(game, m.cell), edit(game, m.other));
        } else if (both_alive) {
            eat(game, m);
        } else {
            game->totals.contested++;
        }
    }
    /* Last, since the pieces take the slots of eaten cells, which meetings still name. */
    for (size_t i = 0; i < game->meeting_count; i++)
        if (game->blobs[game->meetings[i].cell].bursting) burst(game, game->meetings[i].cell);
    game->meeting_count = 0;
}

static void glide(arena *game, uint32_t slot, vec velocity) {
    blob *b = edit(game, slot);
    vec at = along(along(b->at, velocity, DT), b->drift, DT);
    b->at.x = clamped(at.x, -game->half_side, game->half_side);
    b->at.y = clamped(at.y, -game->half_side, game->half_side);
    b->drift = scaled(b->drift, square_length(b->drift) > 1 ? 0.88f : 0);
}

static void move_player(arena *game, uint32_t p) {
    player *who = &game->players[p];
    /* Listed first, so that a half does not split again in the same tick. */
    uint32_t slots[MAX_CELLS], count = 0;
    for (uint32_t slot = p * MAX_CELLS; owner_of(slot) == p; slot++)
        if (game->blobs[slot].alive) slots[count++] = slot;

    for (uint32_t i = 0; i < count; i++) {
        blob *cell = &game->blobs[slots[i]];
        vec way = minus(who->target, cell->at), direction = unit(way);
        if (who->split && cell->mass >= SPLIT_MASS)
            split(game, slots[i], direction, cell->mass / 2);
        if (who->eject && cell->mass >= SPLIT_MASS) eject(game, slots[i], direction);
        if (cell->mass > VIRUS_MASS) set_mass(cell, cell->mass * 0.9993f);
        float speed = clamped(length(way) / DT, 0, 60 / sqrtf(cell->radius));
        glide(game, slots[i], scaled(direction, speed));
    }
    who->split = who->eject = false;
}

void arena_move(arena *game) {
    for (uint32_t p = 0; p < game->player_count; p++) move_player(game, p);
    for (uint32_t slot = game->first[EJECTED]; slot < game->first[VIRUS]; slot++)
        if (game->blobs[slot].alive && square_length(game->blobs[slot].drift) > 0)
            glide(game, slot, (vec){0, 0});
}

static void place_anywhere(arena *game, uint32_t slot, float mass) {
    arena_place(game, slot, random_in_square(&game->random, game->half_side), (vec){0, 0}, mass);
}

/* Food and viruses grow again at once, and players come back after a second. */
void arena_respawn(arena *game) {
    for (size_t i = 0; i < game->change_count; i++) {
        const blob *b = &game->blobs[game->changes[i]];
        if (!b->alive && b->kind >= VIRUS)
            place_anywhere(game, game->changes[i], b->kind == FOOD ? FOOD_MASS : VIRUS_MASS);
    }
    for (uint32_t p = 0; p < game->player_count; p++) {
        player *who = &game->players[p];
        who->ticks_dead = who->cells ? 0 : who->ticks_dead + 1;
        if (who->ticks_dead > TICK_RATE) place_anywhere(game, p * MAX_CELLS, START_MASS);
    }
}
