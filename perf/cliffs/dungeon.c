#include "cliffs/dungeon.h"

#include "common/support.h"
#include "scenes/scenes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In tiles, which are 1 wide. Each square plot has one room. */
enum { PLOT = 24, LEAST_ROOM = 12, MOST_ROOM = 18, CORRIDOR = 2, LEAST_ROCK = 200 };
enum { EDITS = 100, SETTLING_STEPS = 180 };

static const float enemy_radius = 0.4F, enemy_speed = 4, enemy_acceleration = 30;
static const double depth_tolerance = 1e-3;

typedef struct area {
    uint32_t x, y, width, height;
} area;

struct dungeon {
    swath_world *world;
    uint64_t rng;
    uint32_t side, enemies, tiles;
    bool *is_rock;         /* by cell, row after row */
    uint32_t *floor_cells; /* of the rooms */
    size_t floor_count;
    uint32_t *tile_cells;
    swath_id *tile_ids, *enemy_ids;
    swath_shape tile_shape;
    uint32_t dug[EDITS], dug_count; /* numbers of tiles */
    float *x, *y;                   /* of the enemies, as the step began */
    float *deepest;                 /* of each enemy's contacts with walls */
};

static uint32_t draw(dungeon *d, size_t limit) {
    return (uint32_t)fmin(scene_random(&d->rng, 0, (double)limit), (double)limit - 1);
}

static void fill(bool *cells, uint32_t side, area a, bool value) {
    for (uint32_t y = a.y; y < a.y + a.height; y++)
        for (uint32_t x = a.x; x < a.x + a.width; x++) cells[y * side + x] = value;
}

/* Its room covers the middle of the plot, from where corridors lead to the plots before it.
 * Returns the number of tiles that are left. */
static uint32_t cut_plot(dungeon *d, uint32_t column, uint32_t row) {
    const uint32_t x = column * PLOT, y = row * PLOT, middle = (PLOT - CORRIDOR) / 2;
    area room = {.width = LEAST_ROOM + draw(d, MOST_ROOM - LEAST_ROOM + 1)};
    room.height = LEAST_ROOM + draw(d, MOST_ROOM - LEAST_ROOM + 1);
    room.x = x + 2 + draw(d, PLOT - 3 - room.width);
    room.y = y + 2 + draw(d, PLOT - 3 - room.height);
    fill(d->is_rock, d->side, (area){x, y, PLOT, PLOT}, true);
    fill(d->is_rock, d->side, room, false);
    for (uint32_t i = 0; i < room.width * room.height; i++)
        d->floor_cells[d->floor_count++] =
            (room.y + i / room.width) * d->side + room.x + i % room.width;

    const area ways[] = {{x + middle - PLOT, y + middle, column ? PLOT : 0, CORRIDOR},
                         {x + middle, y + middle - PLOT, CORRIDOR, row ? PLOT : 0}};
    uint32_t rock = PLOT * PLOT - room.width * room.height;
    for (size_t k = 0; k < COUNT_OF(ways); k++) {
        for (uint32_t i = 0; i < ways[k].width * ways[k].height; i++) {
            bool *cell = &d->is_rock[(ways[k].y + i / ways[k].width) * d->side + ways[k].x +
                                     i % ways[k].width];
            rock -= *cell;
            *cell = false;
        }
    }
    return rock;
}

/* Plots join a growing square until it has enough tiles. */
static void cut_map(dungeon *d, uint32_t least_tiles) {
    const uint32_t plots = (uint32_t)sqrt((double)least_tiles / LEAST_ROCK) + 1;
    d->side = plots * PLOT;
    d->is_rock = allocate((size_t)d->side * d->side, sizeof *d->is_rock);
    d->floor_cells = allocate((size_t)d->side * d->side, sizeof *d->floor_cells);
    for (uint32_t edge = 0; edge < plots; edge++)
        for (uint32_t k = 0; k <= 2 * edge && d->tiles < least_tiles; k++)
            d->tiles += k < edge ? cut_plot(d, edge, k) : cut_plot(d, k - edge, edge);
}

static float centre_x(const dungeon *d, uint32_t cell) {
    return (float)(cell % d->side) + 0.5F;
}

static float centre_y(const dungeon *d, uint32_t cell) {
    const uint32_t row = cell / d->side;
    return (float)row + 0.5F;
}

/* Each starts on a cell of its own, and heads for the middle of the map whatever is in the way. */
static void add_enemies(dungeon *d) {
    const float middle = 0.4F * (float)d->side + 0.25F;
    for (uint32_t i = 0; i < d->enemies; i++) {
        uint32_t *cell = &d->floor_cells[draw(d, d->floor_count)];
        const float x = centre_x(d, *cell), y = centre_y(d, *cell);
        *cell = d->floor_cells[--d->floor_count];
        const float pace = enemy_speed / hypotf(middle - x, middle - y);
        const float target_x = (middle - x) * pace, target_y = (middle - y) * pace;
        must(swath_add_bodies(d->world, 1,
                              SWATH_ARGS(swath_bodies, .x = &x, .y = &y, .radius = &enemy_radius,
                                         .target_velocity_x = &target_x,
                                         .target_velocity_y = &target_y,
                                         .max_acceleration = &enemy_acceleration),
                              &d->enemy_ids[i]));
    }
}

static swath_shape add_rectangle(const dungeon *d, uint32_t width, uint32_t height) {
    const float x = (float)width / 2, y = (float)height / 2,
                corners[] = {-x, -y, x, -y, x, y, -x, y};
    swath_shape shape = 0;
    must(swath_add_shape(d->world, 4, corners, &shape));
    return shape;
}

static swath_id add_wall(const dungeon *d, swath_shape shape, float x, float y) {
    const uint32_t motion = SWATH_STATIC;
    swath_id id = 0;
    must(swath_add_bodies(
        d->world, 1, SWATH_ARGS(swath_bodies, .x = &x, .y = &y, .shape = &shape, .motion = &motion),
        &id));
    return id;
}

static void add_tile(dungeon *d, uint32_t tile) {
    const uint32_t cell = d->tile_cells[tile];
    d->tile_ids[tile] = add_wall(d, d->tile_shape, centre_x(d, cell), centre_y(d, cell));
    d->is_rock[cell] = true;
}

static void add_tiles(dungeon *d) {
    d->tile_cells = allocate(d->tiles, sizeof *d->tile_cells);
    d->tile_ids = allocate(d->tiles, sizeof *d->tile_ids);
    d->tile_shape = add_rectangle(d, 1, 1);
    for (uint32_t cell = 0, tile = 0; cell < d->side * d->side; cell++) {
        if (!d->is_rock[cell]) continue;
        d->tile_cells[tile] = cell;
        add_tile(d, tile++);
    }
}

static uint32_t run_length(const bool *cells, uint32_t most) {
    uint32_t length = 0;
    while (length < most && cells[length]) length++;
    return length;
}

/* Greedy meshing: each box is as wide as it can be, and then as high. */
static void add_merged_walls(const dungeon *d) {
    const size_t cells = (size_t)d->side * d->side;
    bool *left = memcpy(allocate(cells, sizeof *left), d->is_rock, cells * sizeof *left);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!left[cell]) continue;
        area a = {cell % d->side, cell / d->side, 0, 1};
        a.width = run_length(left + cell, d->side - a.x);
        while (a.y + a.height < d->side &&
               run_length(left + cell + (size_t)a.height * d->side, a.width) == a.width)
            a.height++;
        fill(left, d->side, a, false);
        add_wall(d, add_rectangle(d, a.width, a.height), (float)a.x + (float)a.width / 2,
                 (float)a.y + (float)a.height / 2);
    }
    free(left);
}

static void read_enemies(const dungeon *d) {
    must(swath_get_bodies(d->world, d->enemies, d->enemy_ids,
                          SWATH_ARGS(swath_bodies_out, .x = d->x, .y = d->y)));
}

dungeon *dungeon_create(swath_world *world, dungeon_plan plan, float dt) {
    dungeon *d = allocate(1, sizeof *d);
    *d = (dungeon){.world = world,
                   .rng = plan.seed,
                   .enemies = plan.enemies,
                   .enemy_ids = allocate(plan.enemies, sizeof(swath_id)),
                   .x = allocate(plan.enemies, sizeof(float)),
                   .y = allocate(plan.enemies, sizeof(float)),
                   .deepest = allocate(plan.enemies, sizeof(float))};
    cut_map(d, plan.tiles);
    add_enemies(d);
    if (plan.is_merged)
        add_merged_walls(d);
    else
        add_tiles(d);
    for (int step = 0; step < SETTLING_STEPS; step++) must(swath_step(world, dt));
    read_enemies(d);
    return d;
}

void dungeon_destroy(dungeon *d) {
    if (!d) return;
    free(d->is_rock);
    free(d->floor_cells);
    free(d->tile_cells);
    free(d->tile_ids);
    free(d->enemy_ids);
    free(d->x);
    free(d->y);
    free(d->deepest);
    free(d);
}

void dungeon_edit(dungeon *d) {
    uint32_t dug[EDITS];
    swath_id ids[EDITS];
    for (size_t i = 0; i < EDITS; i++) {
        do dug[i] = draw(d, d->tiles);
        while (!d->is_rock[d->tile_cells[dug[i]]]);
        d->is_rock[d->tile_cells[dug[i]]] = false;
        ids[i] = d->tile_ids[dug[i]];
    }
    must(swath_remove_bodies(d->world, EDITS, ids));
    for (size_t i = 0; i < d->dug_count; i++) add_tile(d, d->dug[i]);
    memcpy(d->dug, dug, sizeof dug);
    d->dug_count = EDITS;
}

static bool is_in_the_open(const dungeon *d, float x, float y) {
    const float last = (float)d->side - 1;
    return x >= 1 && x < last && y >= 1 && y < last &&
           !d->is_rock[(uint32_t)y * d->side + (uint32_t)x];
}

/* Of an enemy that is in the open. */
static double depth_in_rock(const dungeon *d, double x, double y) {
    double depth = 0;
    for (uint32_t row = (uint32_t)y - 1; row <= (uint32_t)y + 1; row++)
        for (uint32_t column = (uint32_t)x - 1; column <= (uint32_t)x + 1; column++)
            if (d->is_rock[row * d->side + column])
                depth = fmax(depth, enemy_radius - hypot(fmax(fabs(x - column - 0.5) - 0.5, 0),
                                                         fmax(fabs(y - row - 0.5) - 0.5, 0)));
    return depth;
}

/* The enemies have the first indices. */
static void find_deepest(const dungeon *d) {
    const swath_contacts *contacts = swath_get_contacts(d->world);
    memset(d->deepest, 0, d->enemies * sizeof *d->deepest);
    for (size_t i = 0; i < contacts->count; i++) {
        const uint32_t a = contacts->a[i], b = contacts->b[i];
        if ((a < d->enemies) == (b < d->enemies)) continue;
        float *deepest = &d->deepest[a < b ? a : b];
        *deepest = fmaxf(*deepest, contacts->depth[i]);
    }
}

const char *dungeon_check(dungeon *d) {
    find_deepest(d);
    for (uint32_t i = 0; i < d->enemies; i++) {
        if (!is_in_the_open(d, d->x[i], d->y[i])) return "an enemy is inside a wall";
        if (!(fabs(d->deepest[i] - depth_in_rock(d, d->x[i], d->y[i])) <= depth_tolerance))
            return "an enemy's contacts with walls do not match the map";
    }
    read_enemies(d);
    return NULL;
}
