/* A small software renderer, so that a picture and a window show the same pixels. */
#ifndef EXAMPLES_CANVAS_H
#define EXAMPLES_CANVAS_H

#include "basics.h"

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720, MAX_CORNERS = 8 };

typedef uint32_t colour; /* 0xTTRRGGBB, where a T of zero is opaque. */

typedef struct canvas {
    uint8_t rgb[CANVAS_HEIGHT][CANVAS_WIDTH][3];
    float zoom;
    vec centre;  /* Of the camera, in the world; y points up. */
    float scale; /* Pixels to a unit. */
} canvas;

/* Clears to a grid, and aims the camera so that it sees `half_height` up and down, before zoom. */
void canvas_begin(canvas *to, vec centre, float half_height, colour ground, colour grid);

/* Draws what Swath calls a body: a point, a segment or a counter-clockwise convex polygon, grown
 * by a radius. */
void draw_body(canvas *to, vec at, float angle, const vec *corners, size_t count, float radius,
               colour paint);
void draw_disc(canvas *to, vec at, float radius, colour paint);
void draw_line(canvas *to, vec from, vec until, float radius, colour paint);

/* A gauge at the top left, filled to a share between 0 and 1. */
void draw_gauge(canvas *to, float share, colour paint);

#endif
