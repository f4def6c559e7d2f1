/* A scene file's bodies as the library takes them: a concave one is a body for each convex piece.
 */
#ifndef CLI_PIECES_H
#define CLI_PIECES_H

#include "scene.h"

/* One stride serves all columns, so each shape's handle has to lie beside its body. */
typedef struct piece {
    scene_body body;
    swath_shape shape;
    size_t next; /* The body's next piece, or zero. */
} piece;

/* By index in the world. Each body's first piece has the body's number, so that the library's
 * errors name it. The others follow. */
typedef struct piece_list {
    piece *items;
    size_t count, capacity;
} piece_list;

/* The world must be new. The caller frees `items`, also after a failure. */
bool add_pieces(swath_world *world, const scene *input, piece_list *out, problem *why);

#endif
