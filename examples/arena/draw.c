#include "draw.h"
#include "state.h"

static const colour PALETTE[] = {0xef476f, 0xf78c2b, 0xf2b705, 0x17bebb,
                                 0x2d8fdd, 0x7b61ff, 0xd65db1, 0x5c7c99};

static void draw_virus(canvas *to, const blob *virus) {
    float r = virus->radius * 0.75f;
    const vec square[] = {{-r, -r}, {r, -r}, {r, r}, {-r, r}};
    for (int i = 0; i < 5; i++) draw_body(to, virus->at, 0.314f * (float)i, square, 4, 0, 0x3fae49);
    draw_disc(to, virus->at, virus->radius * 0.8f, 0x62d26c);
}

static void draw_blob(canvas *to, const blob *b, uint32_t slot) {
    colour paint = PALETTE[(b->kind == CELL ? owner_of(slot) : slot) % COUNT_OF(PALETTE)];
    if (b->kind == VIRUS) {
        draw_virus(to, b);
    } else if (b->kind == FOOD) {
        draw_disc(to, b->at, b->radius, 0x50000000 | paint);
    } else {
        draw_disc(to, b->at, b->radius, paint - (paint >> 2 & 0x3f3f3f));
        draw_disc(to, b->at, b->radius - 0.5f, paint);
    }
}

static const player *watched_player(const arena *game) {
    const player *watched = game->players;
    for (uint32_t p = 0; p < game->player_count && !watched->human; p++)
        if (game->players[p].mass > watched->mass) watched = &game->players[p];
    return watched;
}

void arena_draw(const arena *game, canvas *to) {
    const player *watched = watched_player(game);
    canvas_begin(to, watched->centre, reach_of(watched).y, 0xf6f8fb, 0xe3e8ef);
    float edge = game->half_side;
    const vec fence[] = {{-edge, -edge}, {edge, -edge}, {edge, edge}, {-edge, edge}};
    for (size_t i = 0; i < 4; i++) draw_line(to, fence[i], fence[(i + 1) % 4], 0.3f, 0x55607a);
    /* Backwards, so that cells cover the rest. */
    for (uint32_t slot = game->first[KINDS]; slot--;)
        if (game->blobs[slot].alive) draw_blob(to, &game->blobs[slot], slot);
}
