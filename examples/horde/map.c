/* The walls: a map of tiles, repeated as far as the horde reaches. Each tile is a static body of
 * its own, since Swath treats those that touch as one solid. */
#include "horde.h"

enum { COLUMNS = 49, ROWS = 33, TILE_SIZE = 2 };

/* A tile is #, a pillar o, a fence / and a room R. The player starts in the middle. */
// clang-format off
static const char MAP[ROWS][COLUMNS + 1] = {
    ".................................................",
    ".................................................",
    "...########......................................",
    "...#...............####..####............o.......",
    "...#..................#..#.......................",
    "...#.............................................",
    ".................................................",
    ".................................../.............",
    "..............o..................................",
    ".................................................",
    "......../........................................",
    ".................................................",
    ".................................................",
    ".................................................",
    ".................................................",
    "......##.........................................",
    "....######.......................................",
    "....######...............................R.......",
    "......##.........................................",
    ".................................................",
    ".................................................",
    ".................................................",
    ".................................................",
    ".................................................",
    "............##...................................",
    ".............##..................................",
    "..............##.................................",
    "....o..........##......#.....#...................",
    ".......................#.....#...................",
    ".......................#######........../........",
    ".................................................",
    ".................................................",
    ".................................................",
};

/* Round the outside, in through the door on the left, and back round the inside. */
const vec horde_room[ROOM_CORNERS] = {
    {-11, -3}, {-11, -7}, {-6, -12}, {11, -12}, {11, 12}, {-6, 12}, {-11, 7}, {-11, 3}, {-9, 3},
    {-9, 6}, {-5, 10}, {9, 10}, {9, 3}, {4, 0}, {9, -3}, {9, -10}, {-5, -10}, {-9, -6}, {-9, -3}};
// clang-format on

static void add_wall(horde *game, char symbol, vec at, const swath_pieces *room) {
    if (symbol == 'R') {
        thing piece = horde_make(game, ROOM, at);
        for (size_t i = 0; i < room->count; i++) {
            piece.shape = room->shapes[i];
            horde_add(game, &piece, 1);
        }
    } else if (symbol != '.') {
        thing wall = horde_make(game, symbol == '#' ? TILE : symbol == 'o' ? PILLAR : FENCE, at);
        if (wall.kind == FENCE) wall.angle = random_between(&game->random, -3, 3);
        horde_add(game, &wall, 1);
    }
}

/* Where a tile that is `offset` from the middle lies in a map of `size` that repeats. */
static int wrapped(int offset, int size) {
    return (offset % size + size + size / 2) % size;
}

void horde_build_map(horde *game) {
    const size_t ring_size = ROOM_CORNERS;
    const swath_pieces *room;
    check(swath_add_concave(game->world, 1, &ring_size, (const float *)horde_room, &room));

    int reach = (100 + (int)sqrtf((float)game->wanted_enemies)) / TILE_SIZE;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            add_wall(game, MAP[wrapped(-y, ROWS)][wrapped(x, COLUMNS)],
                     scaled((vec){(float)x, (float)y}, TILE_SIZE), room);
    game->wall_count = game->count;
}
