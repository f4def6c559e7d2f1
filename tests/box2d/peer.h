/* A small scene, and how Box2D 2.4 plays it, under a gravity of ten. */
#ifndef TESTS_BOX2D_PEER_H
#define TESTS_BOX2D_PEER_H

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_PIECES = 6 };

/* A box, or with no `half_y` a disc. With no mass it is static. */
typedef struct piece {
    float x, y, angle, half_x, half_y, mass, vx, vy, spin;
    int pinned_to; /* One more than the number of an earlier piece, or zero. */
    float pin_x, pin_y;
} piece;

typedef struct small_scene {
    float friction, restitution, seconds;
    int count;
    piece pieces[MOST_PIECES];
} small_scene;

/* Moves the pieces, in steps so short that Box2D's own error is small. */
void play_in_box2d(small_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
